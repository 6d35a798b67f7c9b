//! Who this browser is: a secret token, which its tabs share and a cookie backs up.

use engine::Score;
use protocol::ClientMessage;
use serde::{Deserialize, Serialize};

use crate::event::Event;
use crate::io::Io;
use crate::json;
use crate::poll::{Poll, Progress};
use crate::storage::{Key, Storage, Streaks};

/// Two tabs may each store a new token at the same moment. After this long they agree on which one stands.
const SETTLE_MS: u32 = 250;

#[derive(Default)]
pub struct Player {
    /// The token that the server issued, which is stored only once there is something to keep.
    pub issued: Option<String>,
    /// The name that the server shows for this player.
    pub shown_name: String,
    /// The stored token when this tab last looked.
    known: Option<String>,
    /// Whether the cookie may say who this is, as it may after the browser has cleared its storage.
    may_recall: bool,
    settled_at: u64,
    /// The token that this tab last gave the cookie, and that request.
    cookie: Option<(Option<String>, Poll)>,
}

/// What moves with a player to another device. The server keeps it as text.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Profile {
    name: Option<String>,
    computer: Score,
    pair: Score,
    puzzles: Streaks,
}

/// How the stored token has changed.
#[derive(PartialEq, Eq)]
pub enum TokenChange {
    /// There was none, and now there is one that this tab was not issued.
    Named,
    /// The last player has gone.
    Replaced,
}

impl Player {
    pub fn new(storage: &Storage) -> Player {
        let known = storage.get(Key::TOKEN).map(str::to_owned);
        Player { may_recall: known.is_none() && storage.get(Key::STALE_COOKIE).is_none(), known, ..Player::default() }
    }

    pub fn token<'a>(&'a self, storage: &'a Storage) -> Option<&'a str> {
        storage.get(Key::TOKEN).or(self.issued.as_deref())
    }

    pub fn hello(&self, storage: &Storage) -> ClientMessage {
        let (token, name) = (self.token(storage).map(str::to_owned), storage.get(Key::NAME).map(str::to_owned));
        ClientMessage::Hello {
            version: protocol::VERSION,
            token,
            name,
            bot: false,
            recall: self.may_recall || storage.get(Key::TOKEN).is_some(),
        }
    }

    /// Stores the token, now that it is to have a seat or a game. Says whether every tab will agree on it.
    pub fn keep(&mut self, storage: &mut Storage, io: &mut Io) -> bool {
        if storage.get(Key::TOKEN).is_none() && self.issued.is_some() {
            storage.set(Key::TOKEN, self.issued.as_deref());
            self.settled_at = io.after(SETTLE_MS);
        }
        storage.get(Key::TOKEN).is_some() && io.is_due(self.settled_at)
    }

    /// Stops being the player that this tab was, whatever is stored.
    pub fn forget(&mut self, storage: &Storage) {
        *self = Player { cookie: self.cookie.take(), ..Player::new(storage) };
    }

    /// Looks whether the browser has become another player.
    pub fn follow(&mut self, storage: &Storage, io: &Io) -> Option<TokenChange> {
        let stored = storage.get(Key::TOKEN);
        self.may_recall &= stored.is_none() && storage.get(Key::STALE_COOKIE).is_none();
        if self.known.as_deref() == stored {
            return None;
        }
        self.settled_at = io.after(SETTLE_MS);
        match std::mem::replace(&mut self.known, stored.map(str::to_owned)) {
            Some(_) => Some(TokenChange::Replaced),
            None => (self.issued.as_deref() != stored).then_some(TokenChange::Named),
        }
    }

    /// Brings the cookie up to the stored token, one request at a time so that they cannot cross.
    pub fn update_cookie(&mut self, event: &Event, storage: &mut Storage, io: &mut Io) {
        let (mut progress, mut given) = (Progress::Done, None);
        if let Some((token, request)) = &mut self.cookie {
            if request.body(event, io).is_some() && token.as_deref() == storage.get(Key::TOKEN) {
                storage.set(Key::STALE_COOKIE, None);
            }
            (progress, given) = (request.progress, token.as_deref());
        }
        let (wanted, is_stale) = (storage.get(Key::TOKEN), storage.get(Key::STALE_COOKIE).is_some());
        // Storage that is merely empty may have been cleared by the browser, and then the cookie is all that is left.
        if progress != Progress::Working && given != wanted && (wanted.is_some() || is_stale)
            || progress == Progress::Done && is_stale
        {
            let (method, not_before) = if wanted.is_some() { ("PUT", self.settled_at) } else { ("DELETE", 0) };
            let request = Poll::new(method, "player".to_owned(), not_before);
            self.cookie = Some((wanted.map(str::to_owned), request));
        }
        if let Some((token, request)) = &mut self.cookie {
            request.advance(token.as_deref(), io);
        }
    }
}

/// Whether a profile has nothing to move to another device.
pub fn is_blank(profile: &str) -> bool {
    profile == json::write(&Profile::default())
}

pub fn profile(storage: &Storage) -> String {
    let (computer, pair) = (storage.computer.series.score(), storage.pair.score());
    json::write(&Profile { name: storage.get(Key::NAME).map(str::to_owned), computer, pair, puzzles: *storage.puzzles })
}

/// Becomes the player with this token, or catches up with their other devices. A score is replaced only by more.
pub fn adopt(token: &str, kept: &str, storage: &mut Storage) {
    let Profile { name, computer, pair, puzzles } = json::read(kept).unwrap_or_default();
    // A name that was typed here and has not been sent is the later one.
    if storage.get(Key::NAME).is_none() && storage.get(Key::KEPT_PROFILE).is_none() || is_kept(storage) {
        storage.set(Key::NAME, name.as_deref());
    }
    storage.set(Key::TOKEN, Some(token));
    storage.set(Key::KEPT_PROFILE, Some(kept));
    // Another device may already have counted the game that is under way here.
    if storage.computer.is_idle() {
        storage.computer.series.raise_score(computer);
    }
    storage.pair.raise_score(pair);
    storage.puzzles.raise(puzzles);
}

/// Whether the server has the profile as it now is.
fn is_kept(storage: &Storage) -> bool {
    storage.get(Key::KEPT_PROFILE) == Some(&profile(storage))
}
