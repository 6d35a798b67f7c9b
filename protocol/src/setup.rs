//! What a player asks for when opening a room.

use engine::{Level, Moves, Position, Seeds, Side};
use serde::{Deserialize, Serialize};

use crate::is_default;

/// The terms of a new room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Setup {
    /// Who takes the north seat.
    pub opponent: Opponent,
    /// Seeds a pit, 3 to 6. The default is 4.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seeds: Option<Seeds>,
    /// Who moves first. The default is the sender.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first: Option<First>,
    /// A position to start from. It takes the place of `seeds` and `first`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<Position>,
    /// Whether the room is listed for anybody to watch.
    #[serde(default, skip_serializing_if = "is_default")]
    pub public: bool,
    /// The clocks. The default is an untimed game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<TimeControl>,
    /// A random number. Sent again with the same one, the request returns to the room that it made.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<u64>,
}

/// A person who has the link, or the computer at some level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Opponent {
    /// Whoever joins first.
    #[default]
    Friend,
    /// The computer, for a first game.
    Easy,
    /// The computer, seeing a few moves ahead.
    Medium,
    /// The computer, searching deeply.
    Hard,
    /// The solver, for games of up to 48 seeds.
    Perfect,
}

impl Opponent {
    /// The computer's level, unless the opponent is a friend.
    pub fn level(self) -> Option<Level> {
        Level::ALL.into_iter().find(|&level| Opponent::from(level) == self)
    }
}

impl From<Level> for Opponent {
    fn from(level: Level) -> Opponent {
        match level {
            Level::Easy => Opponent::Easy,
            Level::Medium => Opponent::Medium,
            Level::Hard => Opponent::Hard,
            Level::Perfect => Opponent::Perfect,
        }
    }
}

/// Who moves first in a room's first game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum First {
    /// The room's creator.
    #[default]
    Me,
    /// The other seat.
    Opponent,
    /// Either, by the toss of a coin.
    Random,
}

/// The time that each side has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct TimeControl {
    /// The time at the start, from 10 seconds to 3 hours.
    pub initial_ms: u32,
    /// The time added after each turn, up to 3 minutes.
    #[serde(default)]
    pub increment_ms: u32,
}

impl TimeControl {
    /// The clock of a quick match that names none.
    pub const QUICK: TimeControl = TimeControl { initial_ms: 180_000, increment_ms: 2_000 };
}

/// A finished game that was played away from the server.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Import {
    /// The position before the first move.
    pub start: Position,
    /// The pits played.
    pub moves: Moves,
    /// The level that played north against the sender. Without it, the game was between two people.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub computer: Option<Level>,
    /// Who gave up, if the moves don't reach the end. Without it, such a game is kept as called off.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resigned: Option<Side>,
    /// Whether a hint or a takeback was used.
    #[serde(default, skip_serializing_if = "is_default")]
    pub assisted: bool,
}
