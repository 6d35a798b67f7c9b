//! A game as short text, to copy and paste: `36 25 1`, with a space between turns.
//!
//! Any start but the standard one with south to move comes first, before a colon: `5 seeds: 23`, `north first: 36`,
//! `3 seeds, north first: 5`, or position text.

use std::fmt;
use std::str::FromStr;

use crate::position_text::excerpt;
use crate::{Game, IllegalMove, Pit, Position, PositionError, ReplayError, Seeds, SeedsError, Side};

/// Why some text is not a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GameTextError {
    /// There is nothing but spaces.
    #[error("there is no game here: write the pits played, as in 36 25 1")]
    Empty,
    /// The start has this word in it.
    #[error("\"{0}\" does not say how the game starts: write, for example, 5 seeds, north first")]
    Start(String),
    /// The start names a size that no game has.
    #[error(transparent)]
    Seeds(#[from] SeedsError),
    /// The start is a bad position.
    #[error(transparent)]
    Position(#[from] PositionError),
    /// This move, from 1, is this character.
    #[error("move {0} is \"{1}\", not a pit from 1 to 6")]
    NotAPit(usize, String),
    /// A move is against the rules.
    #[error(transparent)]
    Move(#[from] ReplayError),
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start = self.start();
        let first = start.turn().unwrap_or(Side::South);
        match (Seeds::ALL.into_iter().find(|&seeds| Position::start(seeds, first) == start), first) {
            (Some(Seeds::STANDARD), Side::South) if !self.moves().is_empty() => {}
            (Some(Seeds::STANDARD), Side::North) => f.write_str("north first: ")?,
            (Some(seeds), Side::South) => write!(f, "{} seeds: ", u8::from(seeds))?,
            (Some(seeds), Side::North) => write!(f, "{} seeds, north first: ", u8::from(seeds))?,
            (None, _) => write!(f, "{start}: ")?,
        }
        let mut mover = first;
        self.plies().try_for_each(|ply| {
            let space = if std::mem::replace(&mut mover, ply.side) == ply.side { "" } else { " " };
            write!(f, "{space}{}", ply.pit)
        })
    }
}

impl FromStr for Game {
    type Err = GameTextError;

    /// Reads a game in any letter case, with any spaces, line ends, commas or hyphens between its moves.
    fn from_str(text: &str) -> Result<Game, GameTextError> {
        let (start, moves) = match text.split_once(':') {
            Some(parts) => parts,
            None if text.contains('/') => (text, ""),
            None if text.trim().is_empty() => return Err(GameTextError::Empty),
            None => ("", text),
        };
        let mut game = Game::new(if start.contains('/') { start.parse()? } else { named_start(start)? });
        for (letter, number) in moves.chars().filter(|&letter| !is_separator(letter)).zip(1..) {
            let digit = letter.to_digit(10).ok_or_else(|| GameTextError::NotAPit(number, excerpt(&letter.to_string())));
            let played: Result<_, IllegalMove> = Pit::try_from(digit? as u8).and_then(|pit| game.play(pit));
            played.map_err(|cause| ReplayError { number, cause })?;
        }
        Ok(game)
    }
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, ',' | ';' | '.' | '-' | '–')
}

fn named_start(text: &str) -> Result<Position, GameTextError> {
    let (mut seeds, mut first) = (Seeds::STANDARD, Side::South);
    for word in text.to_ascii_lowercase().split(is_separator) {
        match word.strip_suffix("seeds").or(word.strip_suffix("seed")).unwrap_or(word) {
            "" | "first" => {}
            "south" => first = Side::South,
            "north" => first = Side::North,
            count => seeds = count.parse::<u8>().map_err(|_| GameTextError::Start(excerpt(word)))?.try_into()?,
        }
    }
    Ok(Position::start(seeds, first))
}
