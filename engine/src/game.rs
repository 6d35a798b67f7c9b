//! A game's record: where it started and what was played.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{IllegalMove, Pit, Ply, Position, Side};

/// The pits played, in order. As text it is a digit a ply.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Moves(Vec<Pit>);

/// A character that names no pit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {0} is not a pit from 1 to 6")]
pub struct MovesError(usize);

impl Deref for Moves {
    type Target = [Pit];

    fn deref(&self) -> &[Pit] {
        &self.0
    }
}

impl FromIterator<Pit> for Moves {
    fn from_iter<I: IntoIterator<Item = Pit>>(pits: I) -> Moves {
        Moves(pits.into_iter().collect())
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(|pit| char::from(b'0' + pit.number())).collect::<String>())
    }
}

impl FromStr for Moves {
    type Err = MovesError;

    fn from_str(text: &str) -> Result<Moves, MovesError> {
        let pit = |digit: u8| Pit::new(digit.wrapping_sub(b'0'));
        text.bytes().zip(1..).map(|(digit, number)| pit(digit).ok_or(MovesError(number))).collect()
    }
}

crate::serde_as_text!(Moves, "The pits played, in order: one digit from 1 to 6 for each ply.");

/// A record with a move that cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number} cannot be played: {cause}")]
pub struct ReplayError {
    /// Which move, from 1.
    pub number: usize,
    /// What is wrong with it.
    pub cause: IllegalMove,
}

/// A start and the legal moves played from it. Serialized as `{"start":"…","moves":"36"}`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "UncheckedGame")]
pub struct Game {
    start: Position,
    moves: Moves,
    #[serde(skip_serializing)]
    position: Position,
}

#[derive(Deserialize)]
struct UncheckedGame {
    start: Position,
    moves: Moves,
}

impl TryFrom<UncheckedGame> for Game {
    type Error = ReplayError;

    fn try_from(record: UncheckedGame) -> Result<Game, ReplayError> {
        Game::replay(record.start, &record.moves)
    }
}

impl Game {
    /// A game in which nobody has moved.
    pub fn new(start: Position) -> Game {
        Game { start, moves: Moves::default(), position: start }
    }

    /// Checks a record by playing it.
    pub fn replay(start: Position, moves: &[Pit]) -> Result<Game, ReplayError> {
        let mut game = Game::new(start);
        for (&pit, number) in moves.iter().zip(1..) {
            game.play(pit).map_err(|cause| ReplayError { number, cause })?;
        }
        Ok(game)
    }

    /// The position before the first move.
    pub fn start(&self) -> Position {
        self.start
    }

    /// The pits played.
    pub fn moves(&self) -> &Moves {
        &self.moves
    }

    /// The position after the last move.
    pub fn position(&self) -> Position {
        self.position
    }

    /// Plays a move and records it.
    pub fn play(&mut self, pit: Pit) -> Result<Ply, IllegalMove> {
        let ply = self.position.play(pit)?;
        self.position = ply.after;
        self.moves.0.push(pit);
        Ok(ply)
    }

    /// What each move did, in order.
    pub fn plies(&self) -> impl Iterator<Item = Ply> + '_ {
        self.moves.iter().scan(self.start, |position, &pit| {
            let ply = position.play(pit).ok()?;
            *position = ply.after;
            Some(ply)
        })
    }

    /// Whether this side has sown at all.
    pub fn has_moved(&self, side: Side) -> bool {
        self.plies().any(|ply| ply.side == side)
    }

    /// The game as it stood after this many plies.
    pub fn truncated(&self, plies: usize) -> Game {
        let position = self.plies().take(plies).last().map_or(self.start, |ply| ply.after);
        Game { start: self.start, moves: self.moves.iter().copied().take(plies).collect(), position }
    }

    /// The game as it stood before this side's latest sowing, if it has made one.
    pub fn taken_back(&self, side: Side) -> Option<Game> {
        let (kept, _) = self.plies().enumerate().filter(|(_, ply)| ply.side == side).last()?;
        Some(self.truncated(kept))
    }
}
