//! The computer's strengths.

use serde::{Deserialize, Serialize};

use crate::Position;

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
}
