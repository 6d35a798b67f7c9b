//! The page's address, which is relative to the site's root, so that the site works under any path.

use engine::Side;
use protocol::RoomCode;

use crate::effect::Effect;
use crate::io::Io;

pub struct Address {
    pub base: String,
    pub current: String,
    /// Which player this step of the history was shown to: empty for nobody yet, and `None` for a new step.
    pub stamp: Option<String>,
    /// A step that was left because it was another player's: its stamp and its address.
    pub withheld: Option<(String, String)>,
    /// Whether the screens have yet to be told that it has changed.
    pub has_moved: bool,
}

impl Address {
    /// Goes to an address as a new step in the browser's history.
    pub fn go(&mut self, address: &str, io: &mut Io) {
        self.push(address, io);
        self.has_moved = true;
    }

    /// Shows an address as a new step.
    pub fn push(&mut self, address: &str, io: &mut Io) {
        self.show(address, true, io);
    }

    /// Shows an address in place of the current one.
    pub fn replace(&mut self, address: &str, io: &mut Io) {
        self.show(address, false, io);
    }

    pub fn restamp(&mut self, stamp: &str, io: &mut Io) {
        if self.stamp.as_deref() != Some(stamp) {
            self.stamp = Some(stamp.to_owned());
            self.write(false, io);
        }
    }

    fn show(&mut self, address: &str, is_new: bool, io: &mut Io) {
        if address != self.current {
            self.current = address.to_owned();
            self.write(is_new, io);
        }
    }

    fn write(&self, is_new: bool, io: &mut Io) {
        io.emit(Effect::Address {
            address: self.current.clone(),
            stamp: self.stamp.clone().unwrap_or_default(),
            is_new,
        });
    }

    pub fn path(&self) -> &str {
        path(&self.current)
    }

    pub fn parameter(&self, name: &str) -> Option<String> {
        parameter(&self.current, name)
    }
}

/// The part of an address before its query and fragment.
pub fn path(address: &str) -> &str {
    address.split(['?', '#']).next().unwrap_or_default().trim_end_matches('/')
}

/// The value of a name in an address's query or fragment. A name that stands alone has the empty value.
pub fn parameter(address: &str, name: &str) -> Option<String> {
    let value = address.split(['?', '#', '&']).skip(1).find_map(|pair| match pair.strip_prefix(name)? {
        "" => Some(""),
        rest => rest.strip_prefix('='),
    })?;
    Some(decoded(value))
}

/// A part of an address with its escapes undone.
pub fn decoded(part: &str) -> String {
    percent_encoding::percent_decode_str(part).decode_utf8_lossy().into_owned()
}

pub fn room(code: RoomCode) -> String {
    ["r/", &code.to_string()].concat()
}

/// The permanent link of a finished game, for somebody who may have had a seat in it.
pub fn finished_game(code: RoomCode, game: u32, seat: Option<Side>) -> String {
    let you = seat.map_or("", |side| if side == Side::South { "?you=south" } else { "?you=north" });
    [&room(code), "/", &game.to_string(), you].concat()
}
