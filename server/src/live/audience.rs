//! Who is in one room: the sockets on this node, and a count of those on others.

use std::sync::Arc;

use engine::{BySide, Side};
use protocol::ServerMessage;
use slab::Slab;
use tokio::sync::Notify;
use tokio::time::Instant;

use super::outbox::{Encoded, Outbox};
use super::spectators::Spectators;
use crate::player::PlayerId;
use crate::room::{Presence, Room};
use crate::store::Headcount;

/// A socket's place in an [`Audience`].
#[derive(Clone, Copy)]
pub enum AudienceKey {
    Player(usize),
    Spectator(usize),
}

struct PlayerSocket {
    player: PlayerId,
    outbox: Option<Arc<Outbox>>,
    /// A player whose seat was freed stays to watch.
    unseated: bool,
}

#[derive(Default)]
pub struct Audience {
    players: Slab<PlayerSocket>,
    /// Boxed because most rooms never have any.
    pub spectators: Option<Box<Spectators>>,
    pub changed: Option<Arc<Notify>>,
    pub elsewhere: Headcount,
    here: Headcount,
    away_since: BySide<Option<Instant>>,
    /// What the last push showed, unless somebody has since been shown something else.
    shown: Option<Headcount>,
    pub push_is_planned: bool,
}

impl Audience {
    pub fn add(&mut self, player: Option<PlayerId>) -> AudienceKey {
        match player {
            Some(player) => {
                AudienceKey::Player(self.players.insert(PlayerSocket { player, outbox: None, unseated: false }))
            }
            None => AudienceKey::Spectator(self.spectators.get_or_insert_default().outboxes.insert(None)),
        }
    }

    /// Starts sending to a socket, and says whose it is unless it only watches.
    pub fn connect(&mut self, key: AudienceKey, outbox: &Arc<Outbox>) -> Option<PlayerId> {
        match key {
            AudienceKey::Player(key) => {
                self.players[key].outbox = Some(outbox.clone());
                Some(self.players[key].player)
            }
            AudienceKey::Spectator(key) => {
                self.spectators.as_mut()?.outboxes[key] = Some(outbox.clone());
                None
            }
        }
    }

    pub fn remove(&mut self, key: AudienceKey) {
        match key {
            AudienceKey::Player(key) => drop(self.players.remove(key)),
            AudienceKey::Spectator(key) => {
                drop(self.spectators.as_mut().map(|spectators| spectators.outboxes.remove(key)))
            }
        }
    }

    pub fn unseat(&mut self, player: PlayerId, notice: &ServerMessage) {
        for (_, socket) in self.players.iter_mut().filter(|(_, socket)| socket.player == player) {
            socket.unseated = true;
            socket.outbox.iter().for_each(|outbox| outbox.reply(None, notice));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.sockets() == 0
    }

    pub fn spectators_here(&self) -> u32 {
        (self.sockets() - self.players.iter().filter(|(_, socket)| !socket.unseated).count()) as u32
    }

    pub fn here(&self, room: &Room) -> Headcount {
        let online = |side| self.players.iter().any(|(_, socket)| room.player(side) == Some(socket.player));
        Headcount { online: BySide::from_fn(online), spectators: self.spectators_here() }
    }

    pub fn everywhere(&self, room: &Room) -> Headcount {
        self.here(room).plus(self.elsewhere)
    }

    /// Notes who has gone when. Returns this node's headcount if it has changed.
    pub fn recount(&mut self, room: &Room) -> Option<Headcount> {
        let here = self.here(room);
        for side in Side::BOTH {
            // An absence counts from when there was a game to be absent from.
            let away = !here.online[side] && !self.elsewhere.online[side] && room.turn().is_some();
            self.away_since[side] = away.then(|| self.away_since[side].unwrap_or_else(Instant::now));
        }
        (std::mem::replace(&mut self.here, here) != here).then_some(here)
    }

    pub fn presence(&self, room: &Room) -> Presence {
        self.presence_with(room, self.elsewhere)
    }

    pub fn presence_with(&self, room: &Room, elsewhere: Headcount) -> Presence {
        let count = self.here(room).plus(elsewhere);
        let away_for = |side| self.away_since[side].map(|since: Instant| since.elapsed()).unwrap_or_default();
        Presence {
            away: BySide::from_fn(|side| (!count.online[side]).then(|| away_for(side))),
            spectators: count.spectators,
        }
    }

    pub fn has_unshown_presence(&self, room: &Room) -> bool {
        !self.is_empty() && self.shown != Some(self.everywhere(room))
    }

    /// Notes that one socket has been given a state of its own.
    pub fn shown_to_one(&mut self, room: &Room) {
        let count = self.everywhere(room);
        self.shown = (self.sockets() == 1 || self.shown == Some(count)).then_some(count);
    }

    /// Players get the state at once, and spectators when they are served.
    pub fn show_all(&mut self, room: &Room, state: Encoded) {
        self.shown = Some(self.everywhere(room));
        self.player_outboxes().for_each(|outbox| outbox.state(&state));
        self.changed.iter().for_each(|changed| changed.notify_one());
        if let Some(spectators) = &mut self.spectators {
            spectators.show(state);
        }
    }

    pub fn note_all(&mut self, note: &Encoded) {
        self.player_outboxes().for_each(|outbox| outbox.note(note));
        self.spectators.iter_mut().for_each(|spectators| spectators.note(note));
    }

    fn player_outboxes(&self) -> impl Iterator<Item = &Outbox> {
        self.players.iter().filter_map(|(_, socket)| socket.outbox.as_deref())
    }

    fn sockets(&self) -> usize {
        self.players.len() + self.spectators.as_ref().map_or(0, |spectators| spectators.outboxes.len())
    }
}
