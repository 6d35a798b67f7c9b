//! The sockets in one room on this node, and what each has yet to be sent.

use std::collections::VecDeque;
use std::sync::Arc;
use std::task::{Poll, Waker};
use std::time::Instant;

use axum::extract::ws::Utf8Bytes;
use engine::{BySide, Side};
use parking_lot::Mutex;
use slab::Slab;

use crate::player::PlayerId;
use crate::room::{Presence, Room};
use crate::store::Headcount;

/// A reader that falls further behind than this loses its oldest notes.
const MOST_NOTES: usize = 8;
const SPECTATORS_AT_ONCE: usize = 32;

/// Holds the latest state and a few notes, so a slow reader costs no more memory than a quick one.
#[derive(Default)]
pub struct Outbox(Mutex<Mail>);

#[derive(Default)]
struct Mail {
    state: Option<Utf8Bytes>,
    notes: VecDeque<Utf8Bytes>,
    reader: Option<Waker>,
}

impl Outbox {
    pub fn show(&self, state: &Utf8Bytes) {
        self.post(|mail| mail.state = Some(state.clone()));
    }

    fn note(&self, note: &Utf8Bytes) {
        self.post(|mail| add_note(&mut mail.notes, note));
    }

    fn post(&self, add: impl FnOnce(&mut Mail)) {
        let mail = &mut self.0.lock();
        add(mail);
        if let Some(reader) = mail.reader.take() {
            reader.wake();
        }
    }

    /// Notes come before the state. Safe to cancel.
    pub fn next(&self) -> impl Future<Output = Utf8Bytes> {
        std::future::poll_fn(|context| {
            let mail = &mut *self.0.lock();
            let next = mail.notes.pop_front().or_else(|| mail.state.take());
            mail.reader = next.is_none().then(|| context.waker().clone());
            next.map_or(Poll::Pending, Poll::Ready)
        })
    }
}

fn add_note(notes: &mut VecDeque<Utf8Bytes>, note: &Utf8Bytes) {
    if notes.len() == MOST_NOTES {
        notes.pop_front();
    }
    notes.push_back(note.clone());
}

/// A socket's place in an [`Audience`].
#[derive(Clone, Copy)]
pub enum Ticket {
    Player,
    Spectator(usize),
}

struct PlayerSocket {
    player: PlayerId,
    outbox: Arc<Outbox>,
    /// A player whose seat was freed stays to watch.
    unseated: bool,
}

#[derive(Default)]
pub struct Audience {
    players: Vec<PlayerSocket>,
    /// Boxed because most rooms never have any.
    spectators: Option<Box<Spectators>>,
    pub elsewhere: Headcount,
    here: Headcount,
    away_since: BySide<Option<Instant>>,
    /// What the last push showed, unless somebody has since been shown something else.
    shown: Option<Headcount>,
    pub push_is_planned: bool,
}

#[derive(Default)]
struct Spectators {
    outboxes: Slab<Arc<Outbox>>,
    state: Option<Utf8Bytes>,
    /// Notes for the next pass, and whether it has a new state to bring.
    notes: VecDeque<Utf8Bytes>,
    state_is_new: bool,
    pass: Option<Pass>,
}

/// One walk over all the spectators.
#[derive(Default)]
struct Pass {
    next: usize,
    notes: VecDeque<Utf8Bytes>,
    brings_state: bool,
}

impl Audience {
    pub fn add(&mut self, player: Option<PlayerId>, outbox: Arc<Outbox>) -> Ticket {
        match player {
            Some(player) => {
                self.players.reserve_exact(1);
                self.players.push(PlayerSocket { player, outbox, unseated: false });
                Ticket::Player
            }
            None => Ticket::Spectator(self.spectators.get_or_insert_default().outboxes.insert(outbox)),
        }
    }

    pub fn remove(&mut self, ticket: Ticket, outbox: &Arc<Outbox>) {
        match (ticket, &mut self.spectators) {
            (Ticket::Spectator(key), Some(spectators)) => drop(spectators.outboxes.remove(key)),
            _ => self.players.retain(|socket| !Arc::ptr_eq(&socket.outbox, outbox)),
        }
    }

    pub fn unseat(&mut self, player: PlayerId, note: &Utf8Bytes) {
        for socket in self.players.iter_mut().filter(|socket| socket.player == player) {
            socket.unseated = true;
            socket.outbox.note(note);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.players.is_empty() && self.spectators_here() == 0
    }

    pub fn spectators_here(&self) -> u32 {
        let unseated = self.players.iter().filter(|socket| socket.unseated).count();
        (unseated + self.spectators.as_ref().map_or(0, |spectators| spectators.outboxes.len())) as u32
    }

    pub fn here(&self, room: &Room) -> Headcount {
        let online = |side| self.players.iter().any(|socket| room.player(side) == Some(socket.player));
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

    /// Gives one socket a state of its own.
    pub fn show_one(&mut self, room: &Room, outbox: &Outbox, state: &Utf8Bytes) {
        outbox.show(state);
        let count = self.everywhere(room);
        let alone = self.players.len() + self.spectators.as_ref().map_or(0, |crowd| crowd.outboxes.len()) == 1;
        self.shown = (alone || self.shown == Some(count)).then_some(count);
    }

    /// Players get the state at once, and spectators through [`Audience::start_serving`].
    pub fn show_all(&mut self, room: &Room, state: Utf8Bytes) {
        self.shown = Some(self.everywhere(room));
        self.players.iter().for_each(|socket| socket.outbox.show(&state));
        if let Some(spectators) = &mut self.spectators {
            (spectators.state, spectators.state_is_new) = (Some(state), true);
        }
    }

    pub fn note_all(&mut self, note: &Utf8Bytes) {
        self.players.iter().for_each(|socket| socket.outbox.note(note));
        if let Some(spectators) = &mut self.spectators {
            add_note(&mut spectators.notes, note);
        }
    }

    /// Serves the first few spectators. If it returns true, the caller must go on with [`Audience::serve_some`].
    pub fn start_serving(&mut self) -> bool {
        self.spectators.as_ref().is_some_and(|spectators| spectators.pass.is_none()) && self.serve_some()
    }

    /// Serves the next few spectators, and says whether more are waiting.
    pub fn serve_some(&mut self) -> bool {
        let Some(crowd) = self.spectators.as_deref_mut() else { return false };
        let pass = crowd.pass.get_or_insert_default();
        if pass.next == 0 {
            pass.notes = std::mem::take(&mut crowd.notes);
            pass.brings_state = std::mem::take(&mut crowd.state_is_new);
        }
        for outbox in (pass.next..).take(SPECTATORS_AT_ONCE).filter_map(|key| crowd.outboxes.get(key)) {
            pass.notes.iter().for_each(|note| outbox.note(note));
            // Always the latest, even in mid-pass: a newcomer may have seen it already, and must not go back.
            crowd.state.iter().filter(|_| pass.brings_state).for_each(|state| outbox.show(state));
        }
        pass.next += SPECTATORS_AT_ONCE;
        if pass.next >= crowd.outboxes.capacity() {
            crowd.pass = (crowd.state_is_new || !crowd.notes.is_empty()).then(Pass::default);
        }
        crowd.pass.is_some()
    }
}
