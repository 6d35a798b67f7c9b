//! One socket's stay in one room. It is a drop guard, so no way out can forget to end it.

use std::sync::Arc;

use protocol::ServerMessage;
use tokio::sync::Notify;

use super::RoomHandle;
use super::audience::AudienceKey;
use super::outbox::{Outbox, RequestId};
use crate::player::PlayerId;
use crate::refusal::Refusal;

/// It counts as present at once, but is sent nothing until [`Visit::enter`].
pub struct Visit {
    room: RoomHandle,
    key: AudienceKey,
}

impl RoomHandle {
    /// Visits as a player, who is online for as long as they have a seat, or with `None` as a spectator.
    pub fn visit(self, player: Option<PlayerId>) -> Visit {
        let key = {
            let contents = &mut *self.contents();
            let key = contents.audience.add(player);
            self.presence_changed(contents);
            key
        };
        Visit { room: self, key }
    }
}

impl Visit {
    pub fn room(&self) -> &RoomHandle {
        &self.room
    }

    pub fn is_spectator(&self) -> bool {
        matches!(self.key, AudienceKey::Spectator(_))
    }

    /// Sends `entered` and the room as it stands, and from then on every change.
    pub fn enter(&self, outbox: &Arc<Outbox>, request: Option<&RequestId>) -> Result<(), Refusal> {
        let contents = &mut *self.room.contents();
        let stored = contents.stored.as_ref().ok_or_else(Refusal::no_such_room)?;
        let seat = contents.audience.connect(self.key, outbox).and_then(|player| stored.room.seat_of(player));
        outbox.reply(request, &ServerMessage::Entered { room: stored.code, seat });
        self.room.show_to(contents, outbox);
        Ok(())
    }

    /// Sends the room as it stands to this socket alone.
    pub fn refresh(&self, outbox: &Outbox) {
        self.room.show_to(&mut self.room.contents(), outbox);
    }

    /// Is notified whenever the room changes, for a player who waits in it without having entered.
    pub fn changed(&self) -> Arc<Notify> {
        self.room.contents().audience.changed.get_or_insert_default().clone()
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        let contents = &mut *self.room.contents();
        contents.audience.remove(self.key);
        self.room.presence_changed(contents);
    }
}
