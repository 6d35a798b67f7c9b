//! Who this browser is: a secret token, and perhaps a typed name.

use std::cell::RefCell;
use std::thread::LocalKey;

use protocol::ClientMessage;

use crate::browser::storage;

/// The storage key of the puzzles' streaks, which go when the player does.
pub const PUZZLES_KEY: &str = "puzzles";
/// The storage key of the latest review that the visitor came to as a player: its path, and their side.
pub const REVIEWED_KEY: &str = "reviewed";

/// The storage key of the series against the computer.
pub const COMPUTER_KEY: &str = "computer";

thread_local! {
    // These stand in where storage is blocked, and hold a token that is not yet worth keeping.
    static TOKEN: RefCell<Option<String>> = const { RefCell::new(None) };
    static NAME: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// The token that all of this browser's tabs share.
pub fn token() -> Option<String> {
    storage::read("token").or_else(|| TOKEN.with_borrow(Clone::clone))
}

/// Becomes the player with this token, or a new player. Nothing is stored until [`keep`].
pub fn switch(token: Option<String>) {
    storage::write("token", None);
    TOKEN.set(token);
}

/// Stores the token, now that it has a seat or a game to its name.
pub fn keep() {
    store("token", token(), &TOKEN);
}

/// The name that the player typed.
pub fn name() -> Option<String> {
    storage::read("name").or_else(|| NAME.with_borrow(Clone::clone))
}

/// Remembers a typed name. A blank one is forgotten.
pub fn rename(name: &str) {
    let name = Some(name.trim()).filter(|name| !name.is_empty());
    store("name", name.map(str::to_owned), &NAME);
}

/// A copy left in memory would bring this player back after another tab has started fresh.
fn store(key: &str, value: Option<String>, memory: &'static LocalKey<RefCell<Option<String>>>) {
    storage::write(key, value.as_deref());
    memory.set(value.filter(|_| storage::read(key).is_none()));
}

/// A socket's first message.
pub fn hello() -> ClientMessage {
    ClientMessage::Hello { version: protocol::VERSION, token: token(), name: name(), bot: false, recall: false }
}
