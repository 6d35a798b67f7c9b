//! Finding a game: quick match, the list of public games, and a player's own.

mod device_games;
mod erasures;
mod history;
mod listing;
mod retention;
mod seek;

pub use device_games::DeviceGames;
pub use erasures::Erasures;
pub use history::Histories;
pub use listing::Listing;
pub use retention::discard_old_games;
pub use seek::{Matchmaker, Seek};

/// The side that moves first where that is left to chance.
pub fn toss() -> engine::Side {
    engine::Side::BOTH[fastrand::usize(..2)]
}
