//! Simple players to measure the levels against, and matches between them.

use std::fmt;

use fastrand::Rng;

use crate::{Level, Pit, Position, Score, Seeds, Side};

/// Somebody to play a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sparring {
    /// Sows any pit.
    Random,
    /// Takes an extra turn, the nearest to its store first; else the biggest capture; else sows any pit.
    Greedy,
    /// The computer.
    Level(Level),
}

impl Sparring {
    /// Picks a move, or `None` once the game is over.
    pub fn choose(self, position: &Position, random: &mut Rng) -> Option<Pit> {
        let plies = Pit::ALL.map(|pit| position.play(pit).ok());
        match self {
            Sparring::Level(level) => level.choose(position, random.u64(..)),
            Sparring::Random => Pit::best(&plies.map(|ply| ply.map(|_| random.u32(..)))),
            Sparring::Greedy => Pit::best(&plies.map(|ply| {
                let ply = ply?;
                Some((ply.extra_turn.then_some(ply.pit), ply.capture.map(|capture| capture.seeds), random.u32(..)))
            })),
        }
    }

    /// Plays games as south, with the first move alternating. Returns the score, and how many moves south made.
    pub fn play_match(self, north: Sparring, seeds: Seeds, games: u32, random_seed: u64) -> (Score, u32) {
        let (mut score, mut moves, mut random) = (Score::default(), 0, Rng::with_seed(random_seed));
        for first in Side::BOTH.into_iter().cycle().take(games as usize) {
            let mut position = Position::start(seeds, first);
            while let Some(side) = position.turn() {
                let pit = if side == Side::South { self } else { north }.choose(&position, &mut random);
                position = pit.and_then(|pit| position.play(pit).ok()).expect("players pick legal moves").after;
                moves += u32::from(side == Side::South);
            }
            score.record(position.outcome().expect("the game is over"));
        }
        (score, moves)
    }
}

impl fmt::Display for Sparring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Sparring::Random => f.pad("random"),
            Sparring::Greedy => f.pad("greedy"),
            Sparring::Level(level) => f.pad(&format!("{level:?}")),
        }
    }
}
