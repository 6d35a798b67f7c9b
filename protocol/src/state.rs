//! The whole of a room, as everybody in it sees it.

use engine::{Game, Level, Moves, Outcome, Position, ReplayError, Side};
use serde::{Deserialize, Serialize};

use crate::{RoomCode, is_default};

/// A room. Any one state is enough to draw, animate or replay its current game.
///
/// Times count from the moment at which the state was sent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct State {
    /// The room's code.
    pub room: RoomCode,
    /// The number of the current game, from 1.
    pub game: u32,
    /// How many sowings the game has had.
    pub ply: u32,
    /// Rises with every move and takeback in the room.
    pub rev: u32,
    /// Who moves. Null while a seat is free, and after the end.
    pub turn: Option<Side>,
    /// The position before the game's first move.
    pub start: Position,
    /// The pits played since.
    pub moves: Moves,
    /// The creator's seat.
    pub south: SeatState,
    /// The other seat.
    pub north: SeatState,
    /// Games drawn in this room.
    pub draws: u32,
    /// How many are watching.
    pub spectators: u32,
    /// How the game ended. Null until then.
    pub result: Option<Outcome>,
    /// How the room came about. Left out for a room between friends.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: RoomKind,
    /// Whether the room is listed for anybody to watch.
    #[serde(default, skip_serializing_if = "is_default")]
    pub public: bool,
    /// The clocks of a timed game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<ClockState>,
    /// An offer that awaits its answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offer: Option<Offer>,
    /// The time until a quick match is called off for want of a first move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub abort_in_ms: Option<u32>,
    /// Whether a hint or a takeback was used in this game.
    #[serde(default, skip_serializing_if = "is_default")]
    pub assisted: bool,
    /// The plies, counted from 0, that the player's device played in the computer's place.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stand_in: Vec<u32>,
    /// The latest `edit` that a `sync` has brought to this game.
    #[serde(default, skip_serializing_if = "is_default")]
    pub edit: u32,
    /// Whether Perfect has played a move in this game that it could not prove in time.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unproven: bool,
    /// Whether the game waits for Perfect to get ready.
    #[serde(default, skip_serializing_if = "is_default")]
    pub preparing: bool,
    /// Whether the creator may still send `free_seat`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seat_can_be_freed: bool,
}

impl State {
    /// One side's seat.
    pub fn seat(&self, side: Side) -> &SeatState {
        match side {
            Side::South => &self.south,
            Side::North => &self.north,
        }
    }

    /// The current game's record.
    pub fn replay(&self) -> Result<Game, ReplayError> {
        Game::replay(self.start, &self.moves)
    }
}

/// One side of the board, and who sits there.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SeatState {
    /// The seeds in pits 1 to 6.
    pub pits: [u8; 6],
    /// The seeds in the store.
    pub store: u8,
    /// Null while the seat is free.
    pub name: Option<String>,
    /// Whether the player has a socket in the room. The computer always has.
    pub online: bool,
    /// Games won in this room.
    pub wins: u32,
    /// The level, if the server's computer sits here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub computer: Option<Level>,
    /// Whether the player has said that it is a program.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bot: bool,
    /// Whether the player has asked for a rematch.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rematch: bool,
    /// While this player is away from a timed game: the time until the other may claim it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub claimable_in_ms: Option<u32>,
}

/// How a room came about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum RoomKind {
    /// By invitation.
    #[default]
    Friend,
    /// A person against the computer.
    Computer,
    /// By quick match.
    Quick,
    /// Two computers, playing for spectators.
    Exhibition,
    /// One finished game that was played elsewhere.
    Imported,
}

/// The clocks of a timed game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ClockState {
    /// The time that each side started with.
    pub initial_ms: u32,
    /// The time added after each turn.
    pub increment_ms: u32,
    /// South's time left.
    pub south_ms: u32,
    /// North's time left.
    pub north_ms: u32,
    /// Whose clock runs. Null until each side has had a turn, and after the end.
    pub running: Option<Side>,
    /// The allowance for lag and animation that is used up before the running clock falls.
    pub grace_ms: u32,
}

/// Something that one player has proposed to the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Offer {
    /// What is proposed.
    pub kind: OfferKind,
    /// Who proposed it.
    pub by: Side,
}

/// What can be proposed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum OfferKind {
    /// To end the game as a draw.
    Draw,
    /// To go back to before the proposer's latest sowing.
    Takeback,
}
