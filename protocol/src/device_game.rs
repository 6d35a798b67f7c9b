//! A game against the computer, as the device that started it has it.

use engine::{Level, Moves, Position};
use serde::{Deserialize, Serialize};

use crate::{RoomCode, is_default};

/// The whole record of one game, in which the sender is south. It may be sent any number of times.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct DeviceGame {
    /// A random number by which the device names the room. The room's code follows from it and the player.
    pub key: u64,
    /// The room's code, once the device knows it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub room: Option<RoomCode>,
    /// The game's number in the room, from 1.
    pub game: u32,
    /// Rises with each change made on the device. An earlier one never replaces a later one.
    pub edit: u32,
    /// The computer's level.
    pub level: Level,
    /// Whether the room is listed for anybody to watch.
    #[serde(default, skip_serializing_if = "is_default")]
    pub public: bool,
    /// The position before the first move.
    pub start: Position,
    /// The pits played by both sides.
    pub moves: Moves,
    /// How the game ended, if it did before the moves reached the end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ending: Option<Ending>,
    /// Whether a hint or a takeback was used.
    #[serde(default, skip_serializing_if = "is_default")]
    pub assisted: bool,
}

/// How the player cut a game short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// It counts as a loss.
    Resigned,
    /// It was left for another game, and counts for nothing.
    CalledOff,
}
