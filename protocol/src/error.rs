//! Why a request was refused: a broad code, and a finer reason.

use serde::{Deserialize, Serialize};

/// The kinds of refusal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum ErrorCode {
    /// The message cannot be read, or asks for something impossible.
    #[default]
    Malformed,
    /// `hello` names another protocol version.
    UnsupportedVersion,
    /// No room has this code, or a transfer's secret is used or expired.
    NoSuchRoom,
    /// No seat is free.
    RoomFull,
    /// The sender has no seat in the room.
    NotSeated,
    /// The other side, or nobody, is to move.
    NotYourTurn,
    /// The rules of the game or of the table forbid this now.
    IllegalMove,
    /// The message answers a `game`, `ply` or `rev` that is not the current one.
    Stale,
    /// A limit was reached.
    RateLimited,
    /// Storage is down. Trust the next state, and try again.
    Unavailable,
}

/// A stable word for a refusal's cause, from which a client can word its own message. More may be added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "docs/protocol.md has the table")]
pub enum ErrorReason {
    #[default]
    Unreadable,
    TooBig,
    NoHello,
    SecondHello,
    BadClock,
    BadPosition,
    TooManySeeds,
    OtherVersion,
    UnknownRoom,
    UnknownGame,
    UnknownPuzzle,
    UnknownPlayer,
    LinkExpired,
    SeatTaken,
    SeatReserved,
    NoSeat,
    NoRoom,
    OpponentsTurn,
    NobodysTurn,
    BadMove,
    GameOver,
    GameNotOver,
    GameNotStarted,
    NothingToTakeBack,
    NotClaimable,
    OpponentJoined,
    OpponentMoved,
    NotAllowed,
    Outdated,
    TimeUp,
    Diverged,
    AlreadyAsked,
    TooManyOffers,
    TooManyMessages,
    TooManyGames,
    TooManyReactions,
    TooManyWrongCodes,
    TooManySockets,
    TooManyStudies,
    ComputerBusy,
    ServerBusy,
    StorageDown,
}

impl ErrorReason {
    /// The kind of refusal that this is.
    pub fn code(self) -> ErrorCode {
        use ErrorReason::*;
        match self {
            Unreadable | TooBig | NoHello | SecondHello | BadClock | BadPosition | TooManySeeds => ErrorCode::Malformed,
            OtherVersion => ErrorCode::UnsupportedVersion,
            UnknownRoom | UnknownGame | UnknownPuzzle | UnknownPlayer | LinkExpired => ErrorCode::NoSuchRoom,
            SeatTaken | SeatReserved => ErrorCode::RoomFull,
            NoSeat | NoRoom => ErrorCode::NotSeated,
            OpponentsTurn | NobodysTurn => ErrorCode::NotYourTurn,
            BadMove | GameOver | GameNotOver | GameNotStarted | NothingToTakeBack | NotClaimable | OpponentJoined
            | OpponentMoved | NotAllowed => ErrorCode::IllegalMove,
            Outdated | TimeUp | Diverged => ErrorCode::Stale,
            AlreadyAsked | TooManyOffers | TooManyMessages | TooManyGames | TooManyReactions | TooManyWrongCodes
            | TooManySockets | TooManyStudies | ComputerBusy => ErrorCode::RateLimited,
            ServerBusy | StorageDown => ErrorCode::Unavailable,
        }
    }
}
