//! All that the browser keeps between visits, and shares between tabs.
//!
//! Every field has a default. A value that cannot be read whole is left as it is, and its successor goes under the
//! same key with a `+` added. Where storage is blocked, this copy is the only one and play goes on.

mod computer_game;
mod series;
mod streaks;
#[cfg(test)]
mod tests;

use std::ops::{Deref, DerefMut};

use protocol::RoomCode;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use self::computer_game::ComputerGame;
use self::computer_game::FirstRelease;
pub use self::series::Series;
pub use self::streaks::Streaks;
use crate::effect::Effect;
use crate::json::{self, Json};

/// What every key begins with. The number is the version of the stored format.
pub const PREFIX: &str = "mancala.1.";

/// A key that holds plain text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Key(&'static str);

impl Key {
    pub const TOKEN: Key = Key("token");
    pub const NAME: Key = Key("name");
    /// Present while the last game played on this device was between 2 players.
    pub const PAIR_LAST: Key = Key("pair-last");
    /// The invitation that nobody has taken yet.
    pub const INVITATION: Key = Key("invitation");
    /// The latest unfinished game with another person.
    pub const UNFINISHED: Key = Key("unfinished");
    /// The latest review that the visitor came to as a player: its path, and their side.
    pub const REVIEWED: Key = Key("reviewed");
    /// Present while the cookie may still name a player who has gone.
    pub const STALE_COOKIE: Key = Key("stale-cookie");
    /// The profile that the server is known to have.
    pub const KEPT_PROFILE: Key = Key("kept-profile");
    /// The release for which the page last reloaded itself.
    pub const UPGRADE: Key = Key("upgrade");
    pub const THEME: Key = Key("theme");
    pub const SPEED: Key = Key("speed");
    pub const SOUND: Key = Key("sound");
    pub const REACTIONS: Key = Key("reactions");

    /// These belong to the device, and stay when its player goes.
    const OF_DEVICE: [Key; 5] = [Key::UPGRADE, Key::THEME, Key::SPEED, Key::SOUND, Key::REACTIONS];
}

/// What the server has yet to be told.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Outbox {
    /// The tokens of players to erase.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub erasures: Vec<String>,
    /// Invitations to cancel, each with its game's number.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub invitations: Vec<(RoomCode, u32)>,
    /// Games against the computer that are over, oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub games: Vec<ComputerGame>,
}

/// A value that is stored as JSON. Changing it stores it.
#[derive(Default)]
pub struct Stored<T> {
    value: T,
    key: String,
    is_changed: bool,
}

impl<T> Deref for Stored<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Stored<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.is_changed = true;
        &mut self.value
    }
}

#[derive(Default)]
pub struct Storage {
    pub outbox: Stored<Outbox>,
    pub computer: Stored<ComputerGame>,
    pub pair: Stored<Series>,
    pub puzzles: Stored<Streaks>,
    texts: Texts,
    token_key: String,
}

/// Each key's text, and the changes that the browser has yet to make.
#[derive(Default)]
struct Texts {
    all: Vec<(String, String)>,
    writes: Vec<Effect>,
}

impl Texts {
    fn get(&self, key: &str) -> Option<&str> {
        self.all.iter().find(|(known, _)| known == key).map(|(_, text)| text.as_str())
    }

    fn set(&mut self, key: &str, text: Option<&str>) {
        if self.get(key) != text {
            self.all.retain(|(known, _)| known != key);
            self.all.extend(text.map(|text| (key.to_owned(), text.to_owned())));
            self.writes.push(Effect::Store(key.to_owned(), text.map(str::to_owned)));
        }
    }

    /// The first of a key and its successors that is free, or that holds what can be read whole.
    fn writable_key(&self, key: &str, read_whole: &mut dyn FnMut(&str) -> bool) -> String {
        let mut key = key.to_owned();
        while self.get(&key).is_some_and(|text| !read_whole(text)) {
            key.push('+');
        }
        key
    }

    fn load<T: Default + DeserializeOwned>(&self, key: &str) -> Stored<T> {
        let mut value = T::default();
        let key = self.writable_key(key, &mut |text| {
            Json::parse(text).and_then(|json| json.read()).is_some_and(|(read, is_whole)| {
                value = read;
                is_whole
            })
        });
        Stored { value, key, is_changed: false }
    }

    fn save<T: Serialize>(&mut self, stored: &mut Stored<T>) {
        if std::mem::take(&mut stored.is_changed) {
            let text = json::write(&stored.value);
            self.set(&stored.key, (text != "{}" || stored.key.ends_with('+')).then_some(&text));
        }
    }
}

impl Storage {
    pub fn new(all: Vec<(String, String)>) -> Storage {
        let mut storage = Storage { texts: Texts { all, writes: Vec::new() }, ..Storage::default() };
        storage.load();
        storage
    }

    fn load(&mut self) {
        let texts = &self.texts;
        (self.outbox, self.computer) = (texts.load("outbox"), texts.load("computer-game"));
        (self.pair, self.puzzles) = (texts.load("pair"), texts.load("puzzles"));
        self.token_key = texts.writable_key(Key::TOKEN.0, &mut |text| {
            text.len() == 32 && text.bytes().all(|byte| byte.is_ascii_hexdigit())
        });
        // The first release's key is only read, because a tab of that release may still be writing to it.
        if texts.get("computer-game").is_none() && texts.get("computer").is_some() {
            *self.computer = texts.load::<FirstRelease>("computer").value.into();
        }
    }

    /// The changes since the last call. The outbox goes first, so that no tab sees a game in neither place.
    pub fn take_writes(&mut self) -> Vec<Effect> {
        self.texts.save(&mut self.outbox);
        self.texts.save(&mut self.computer);
        self.texts.save(&mut self.pair);
        self.texts.save(&mut self.puzzles);
        std::mem::take(&mut self.texts.writes)
    }

    pub fn get(&self, key: Key) -> Option<&str> {
        self.texts.get(if key == Key::TOKEN { &self.token_key } else { key.0 })
    }

    pub fn set(&mut self, key: Key, text: Option<&str>) {
        self.texts.set(if key == Key::TOKEN { &self.token_key } else { key.0 }, text);
    }

    pub fn room(&self, key: Key) -> Option<RoomCode> {
        self.get(key)?.parse().ok()
    }

    /// Stores a room's code under a key, or removes it from there.
    pub fn remember_room(&mut self, key: Key, room: RoomCode, keep: bool) {
        if keep != (self.room(key) == Some(room)) {
            self.set(key, keep.then(|| room.to_string()).as_deref());
        }
    }

    pub fn is_all_sent(&self) -> bool {
        let Outbox { erasures, invitations, games } = &*self.outbox;
        erasures.is_empty() && invitations.is_empty() && games.is_empty() && self.computer.is_synced()
    }

    /// How many finished games against the computer the server has yet to hear of.
    pub fn unsaved_games(&self) -> usize {
        let all = self.outbox.games.iter().chain([&*self.computer]);
        all.filter(|game| !game.is_synced() && game.series.result().is_some()).count()
    }

    /// Leaves the settings, and the erasures that still wait.
    pub fn forget_player(&mut self) {
        let erasures = std::mem::take(&mut self.outbox.erasures);
        for (key, _) in self.texts.all.clone() {
            if Key::OF_DEVICE.iter().all(|kept| kept.0 != key) {
                self.texts.set(&key, None);
            }
        }
        self.load();
        self.outbox.erasures = erasures;
        self.set(Key::STALE_COOKIE, Some("yes"));
    }
}
