//! Finding a game: quick match, the list of public games, and a player's own.

pub mod device_games;
pub mod erasures;
pub mod history;
mod listing;
mod seek;

pub use listing::Listing;
pub use seek::{Matchmaker, Seek};
