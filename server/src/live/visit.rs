//! One socket's stay in one room. It is a drop guard, so no way out can forget to end it.

use std::sync::Arc;

use axum::extract::ws::Utf8Bytes;

use super::RoomHandle;
use super::audience::{Outbox, Ticket};
use crate::player::PlayerId;

pub struct Visit {
    room: RoomHandle,
    outbox: Arc<Outbox>,
    ticket: Ticket,
}

impl RoomHandle {
    /// Enters as a player, who is online for as long as they have a seat, or with `None` as a spectator.
    pub fn visit(self, player: Option<PlayerId>) -> Visit {
        let outbox = Arc::new(Outbox::default());
        let ticket = {
            let contents = &mut *self.contents();
            let ticket = contents.audience.add(player, outbox.clone());
            self.presence_changed(contents);
            ticket
        };
        Visit { room: self, outbox, ticket }
    }
}

impl Visit {
    pub fn room(&self) -> &RoomHandle {
        &self.room
    }

    pub fn is_spectator(&self) -> bool {
        matches!(self.ticket, Ticket::Spectator(_))
    }

    /// Queues the room as it stands, for this socket alone.
    pub fn refresh(&self) {
        let contents = &mut *self.room.contents();
        if let Some(stored) = &contents.stored {
            let state = self.room.state_frame(stored, &contents.audience);
            contents.audience.show_one(&stored.room, &self.outbox, &state);
        }
    }

    /// The next frame to send. Safe to cancel.
    pub fn next(&self) -> impl Future<Output = Utf8Bytes> {
        self.outbox.next()
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        let contents = &mut *self.room.contents();
        contents.audience.remove(self.ticket, &self.outbox);
        self.room.presence_changed(contents);
    }
}
