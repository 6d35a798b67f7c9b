//! The computer's strengths.

use serde::{Deserialize, Serialize};

use crate::lookahead::{SEED, Sight, best_pit};
use crate::{Pit, Position};

/// How well the computer plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Level {
    /// For a first game.
    #[default]
    Easy,
    /// Sees a few moves ahead.
    Medium,
    /// The strongest level that also runs in a browser.
    Hard,
    /// Never gives away a seed. Needs the solver.
    Perfect,
}

impl Level {
    /// Weakest first.
    pub const ALL: [Level; 4] = [Level::Easy, Level::Medium, Level::Hard, Level::Perfect];

    /// The most seeds in play with which [`Level::Perfect`] is offered.
    pub const PERFECT_MAX_SEEDS: u8 = 48;

    /// Whether this level is offered for a game that starts here.
    pub fn plays(self, start: &Position) -> bool {
        self != Level::Perfect || start.seeds_in_play() <= Level::PERFECT_MAX_SEEDS
    }

    /// Picks a move, or `None` once the game is over. The same seed gives the same move on any machine.
    ///
    /// [`Level::Perfect`] plays as Hard here: perfection takes the solver.
    pub fn choose(self, position: &Position, seed: u64) -> Option<Pit> {
        let sight = self.sight();
        let scores = sight.scores(position.board(position.turn()?));
        let mut random = fastrand::Rng::with_seed(seed);
        // A level cannot tell apart two moves that are closer than its spread.
        best_pit(&scores.map(|score| Some(score? + random.i32(0..=sight.spread))))
    }

    fn sight(self) -> Sight {
        match self {
            Level::Easy => Sight { turns: 0, positions: 0, spread: 8 * SEED },
            Level::Medium => Sight { turns: 2, positions: 2_000, spread: 2 * SEED },
            Level::Hard | Level::Perfect => Sight { turns: u8::MAX, positions: 100_000, spread: SEED / 2 },
        }
    }
}
