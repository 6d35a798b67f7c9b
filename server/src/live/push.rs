//! Showing a room to the people in it: each state is serialized once for all of them.

use std::sync::atomic::Ordering;
use std::time::Duration;

use engine::Side;
use protocol::{Phrase, ServerMessage};

use super::RoomHandle;
use super::audience::Audience;
use super::handle::Contents;
use super::outbox::{Encoded, Outbox};
use crate::cluster::Notice;
use crate::store::{Headcount, StoredRoom};

/// Comings and goings are gathered for this long, and for longer the more people would be told of them.
const PRESENCE_WAIT: Duration = Duration::from_millis(50);
const PRESENCE_WAIT_A_SPECTATOR: Duration = Duration::from_micros(200);

impl RoomHandle {
    /// Takes in what this node has committed: the next version, or the room's deletion.
    pub(super) fn adopt_own(&self, next: Option<Box<StoredRoom>>) {
        let contents = &mut *self.contents();
        let listed = |stored: &Option<Box<StoredRoom>>| stored.as_ref().and_then(|stored| stored.room.listed_at());
        if listed(&contents.stored) != listed(&next) {
            self.rooms.listing_changes.fetch_add(1, Ordering::Relaxed);
        }
        match next {
            Some(next) => {
                let plies = |stored: &StoredRoom| stored.room.game().moves().len();
                if contents.stored.as_ref().is_some_and(|current| plies(current) < plies(&next)) {
                    self.rooms.moves.fetch_add(1, Ordering::Relaxed);
                }
                self.advance(contents, next);
                self.prompt_computer(contents, true);
            }
            None => {
                contents.audience.note_all(&Encoded::new(&ServerMessage::Left));
                self.serve_spectators(&mut contents.audience);
                (contents.stored, contents.computer_turn, contents.deleted) = (None, None, true);
            }
        }
    }

    /// Takes in what was read from the store, which may be nothing new.
    pub(super) fn adopt_stored(&self, stored: StoredRoom, elsewhere: Headcount) {
        let contents = &mut *self.contents();
        if !contents.deleted {
            contents.audience.elsewhere = elsewhere;
            self.advance(contents, Box::new(stored));
            self.presence_changed(contents);
        }
    }

    fn advance(&self, contents: &mut Contents, next: Box<StoredRoom>) {
        if let Some(current) = &contents.stored {
            if current.version >= next.version {
                return;
            }
            if let Some(guest) = current.room.player(Side::North).filter(|_| !next.room.is_full()) {
                contents.audience.unseat(guest, &ServerMessage::Entered { room: next.code, seat: None });
            }
        }
        contents.stored = Some(next);
        self.recount(contents);
        self.push(contents);
    }

    /// To be called after anybody has come or gone, here or on another node.
    pub(super) fn presence_changed(&self, contents: &mut Contents) {
        self.recount(contents);
        self.prompt_computer(contents, false);
        let Contents { stored: Some(stored), audience, .. } = contents else { return };
        if !audience.has_unshown_presence(&stored.room) || std::mem::replace(&mut audience.push_is_planned, true) {
            return;
        }
        let wait = PRESENCE_WAIT + PRESENCE_WAIT_A_SPECTATOR * audience.spectators_here().min(10_000);
        let room = self.clone();
        tokio::spawn(async move {
            tokio::time::sleep(wait).await;
            let contents = &mut *room.contents();
            contents.audience.push_is_planned = false;
            if contents.stored.as_ref().is_some_and(|stored| contents.audience.has_unshown_presence(&stored.room)) {
                room.push(contents);
            }
        });
    }

    fn recount(&self, contents: &mut Contents) {
        if let Some(stored) = &contents.stored
            && let Some(here) = contents.audience.recount(&stored.room)
            && self.rooms.store.is_shared()
        {
            self.rooms.unannounced.lock().insert(stored.code, here);
        }
    }

    pub(super) fn push(&self, contents: &mut Contents) {
        if let Contents { stored: Some(stored), audience, .. } = contents
            && !audience.is_empty()
        {
            audience.show_all(&stored.room, self.encoded_state(stored, audience));
            self.serve_spectators(audience);
        }
    }

    pub(super) fn show_to(&self, contents: &mut Contents, outbox: &Outbox) {
        if let Contents { stored: Some(stored), audience, .. } = contents {
            outbox.state(&self.encoded_state(stored, audience));
            audience.shown_to_one(&stored.room);
        }
    }

    fn encoded_state(&self, stored: &StoredRoom, audience: &Audience) -> Encoded {
        let view = self.rooms.view(audience.presence(&stored.room));
        Encoded::new(&ServerMessage::State(stored.room.state(stored.code, &view)))
    }

    /// Shows a phrase to everybody in the room, on every node. It is not stored.
    pub fn react(&self, side: Side, phrase: Phrase) {
        self.show_reaction(side, phrase);
        self.rooms.tell_other_nodes(self.code(), Notice::Reaction { side, phrase });
    }

    pub(super) fn show_reaction(&self, side: Side, phrase: Phrase) {
        let audience = &mut self.contents().audience;
        audience.note_all(&Encoded::new(&ServerMessage::Reaction { side, phrase }));
        self.serve_spectators(audience);
    }

    fn serve_spectators(&self, audience: &mut Audience) {
        if audience.spectators.as_mut().is_some_and(|spectators| spectators.start_serving()) {
            let room = self.clone();
            tokio::spawn(async move {
                while room.contents().audience.spectators.as_mut().is_some_and(|spectators| spectators.serve_some()) {
                    tokio::task::yield_now().await;
                }
            });
        }
    }
}
