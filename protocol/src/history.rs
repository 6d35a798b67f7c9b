//! Games that are kept: finished ones, and a player's list.

use engine::{Level, Moves, Outcome, Position, Side};
use serde::{Deserialize, Serialize};

use crate::{RoomCode, is_default};

/// Who played one side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct PlayerLabel {
    /// The name that the room showed.
    pub name: String,
    /// The level, if it was the computer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub computer: Option<Level>,
    /// Whether the player said that it is a program.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bot: bool,
}

/// A finished game, as `/api/rooms/CODE/games/N` gives it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct FinishedGame {
    /// The room in which it was played.
    pub room: RoomCode,
    /// Its number in that room.
    pub game: u32,
    /// The position before the first move.
    pub start: Position,
    /// The pits played.
    pub moves: Moves,
    /// Who played south.
    pub south: PlayerLabel,
    /// Who played north.
    pub north: PlayerLabel,
    /// How it ended.
    pub result: Outcome,
    /// When it ended, in milliseconds since 1970.
    pub ended_at: u64,
    /// Whether a hint or a takeback was used.
    #[serde(default, skip_serializing_if = "is_default")]
    pub assisted: bool,
    /// The plies, counted from 0, that the player's device played in the computer's place.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stand_in: Vec<u32>,
    /// In a player's history: the side that this player had.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seat: Option<Side>,
}

/// An invitation or an unfinished game of one player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct OpenGame {
    /// The room to resume.
    pub room: RoomCode,
    /// This player's side.
    pub seat: Side,
    /// Null while nobody has joined.
    pub opponent: Option<PlayerLabel>,
    /// Who moves. Null while nobody has joined.
    pub turn: Option<Side>,
    /// The board as it stands.
    pub position: Position,
}

/// A player's results over all games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Record {
    /// Games won.
    pub wins: u32,
    /// Games lost.
    pub losses: u32,
    /// Games drawn.
    pub draws: u32,
}

/// One page of a player's games.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct History {
    /// Invitations and unfinished games, latest first. Only the first page has them.
    pub open: Vec<OpenGame>,
    /// Finished games, latest first.
    pub finished: Vec<FinishedGame>,
    /// Whether another page follows.
    pub more: bool,
    /// The results over all pages.
    pub record: Record,
}
