//! The messages between the mancala server and its clients: one JSON object a text frame.
//!
//! Both ends ignore fields that they don't know.
//!
//! ```
//! use mancala_protocol::ClientMessage;
//!
//! let message = serde_json::from_str(r#"{"type":"move","game":1,"ply":0,"pit":3}"#)?;
//! assert!(matches!(message, ClientMessage::Move { pit: 3, .. }));
//! # Ok::<(), serde_json::Error>(())
//! ```
#![forbid(unsafe_code)]

mod history;
mod messages;
mod room_code;
mod setup;
mod state;
mod study;

pub use history::{FinishedGame, History, OpenGame, PlayerLabel, Record};
pub use messages::{ClientMessage, ErrorCode, Phrase, ServerInfo, ServerMessage};
pub use room_code::{RoomCode, RoomCodeError};
pub use setup::{First, Import, Opponent, Setup, TimeControl};
pub use state::{ClockState, Offer, OfferKind, RoomKind, SeatState, State};
pub use study::{Analysis, Line, PitValue, PlyReview, Puzzle, Review};

/// The protocol version that `hello` names.
pub const VERSION: u32 = 1;

/// The longest name, in characters. A longer one is cut.
pub const MAX_NAME_CHARS: usize = 24;

/// Lets a field that holds its default be left out of the JSON.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
