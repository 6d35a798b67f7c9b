//! What a change of a room means to the rest of the server.

use engine::Outcome;
use protocol::RoomKind;
use serde::{Deserialize, Serialize};

use super::Room;

/// Something from which more may follow. Its serde form is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    GameStarted { game: u32, kind: RoomKind },
    GameEnded { game: u32, kind: RoomKind, outcome: Outcome, plies: u32 },
}

impl Room {
    /// What has happened since the version before, or since there was no room.
    pub fn events_since(&self, previous: Option<&Room>) -> Vec<Event> {
        let (game, kind) = (self.round.number, self.kind);
        let had_started = previous.is_some_and(|previous| previous.is_full() && previous.round.number == game);
        let started = (self.is_full() && !had_started).then_some(Event::GameStarted { game, kind });
        let outcome = self.round.outcome.filter(|_| !previous.is_some_and(|previous| previous.has_same_ending(self)));
        let ended = outcome.map(|outcome| Event::GameEnded { game, kind, outcome, plies: self.ply() });
        started.into_iter().chain(ended).collect()
    }
}
