//! How a game ended, and the score of a series.

use serde::{Deserialize, Serialize};

use crate::{BySide, Side};

/// Why a game ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// A row ran empty.
    #[default]
    PlayedOut,
    /// The loser gave up.
    Resigned,
    /// The loser's clock ran out.
    Timeout,
    /// The loser left, and the winner claimed the game.
    Abandoned,
    /// The players agreed to a draw.
    Agreed,
    /// The game was called off, and scores nothing.
    Aborted,
}

/// The result of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Outcome {
    /// Null for a draw, and for a game called off.
    pub winner: Option<Side>,
    /// Why it ended.
    #[serde(default)]
    pub reason: Reason,
}

impl Outcome {
    /// A game called off.
    pub const ABORTED: Outcome = Outcome { winner: None, reason: Reason::Aborted };

    /// A win for one side.
    pub fn win(winner: Side, reason: Reason) -> Outcome {
        Outcome { winner: Some(winner), reason }
    }
}

/// The running score of a series of games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Score {
    /// Games won by each side.
    pub wins: BySide<u32>,
    /// Games drawn.
    pub draws: u32,
}

impl Score {
    /// Counts one game.
    pub fn record(&mut self, outcome: Outcome) {
        match outcome.winner {
            Some(side) => self.wins[side] += 1,
            None if outcome.reason == Reason::Aborted => {}
            None => self.draws += 1,
        }
    }

    /// Takes back a game that was counted.
    pub fn withdraw(&mut self, outcome: Outcome) {
        match outcome.winner {
            Some(side) => self.wins[side] = self.wins[side].saturating_sub(1),
            None if outcome.reason == Reason::Aborted => {}
            None => self.draws = self.draws.saturating_sub(1),
        }
    }
}
