//! The messages between the mancala server and its clients: one JSON object a text frame.
//!
//! Both ends ignore fields that they don't know. Any client message may add a numeric `id`, which its answer repeats.
//!
//! ```
//! use mancala_protocol::ClientMessage;
//!
//! let message = serde_json::from_str(r#"{"type":"move","game":1,"ply":0,"pit":3}"#)?;
//! assert!(matches!(message, ClientMessage::Move { pit: 3, .. }));
//! # Ok::<(), serde_json::Error>(())
//! ```
#![forbid(unsafe_code)]

mod device_game;
mod error;
mod history;
mod messages;
mod room_code;
mod setup;
mod site;
mod state;
mod study;

pub use device_game::{DeviceGame, Ending};
pub use error::{ErrorCode, ErrorReason};
pub use history::{FinishedGame, History, OpenGame, PlayerLabel, Record};
pub use messages::{ClientMessage, NamedServerMessage, Phrase, ServerInfo, ServerMessage};
pub use room_code::{RoomCode, RoomCodeError};
pub use setup::{First, Import, Opponent, Setup, TimeControl};
pub use site::{
    GAMES_A_PAGE, LESSON_PATH, PLAY_PATHS, POLL_PATH, TOKEN_HEADER, TWO_PLAYERS_PATH, WATCH_PATH, turn_allowance_ms,
};
pub use state::{ClockState, Offer, OfferKind, RoomKind, SeatState, State};
pub use study::{Analysis, Line, PitValue, PlyReview, Puzzle, Review};

/// The protocol version that `hello` names.
pub const VERSION: u32 = 1;

/// The longest name, in characters. A longer one is cut.
pub const MAX_NAME_CHARS: usize = 24;

/// The longest profile, in bytes.
pub const MAX_PROFILE_BYTES: usize = 1024;

/// Lets a field that holds its default be left out of the JSON.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
