//! A room's spectators on this node. A crowd is served a few at a time, so that the players' next moves never queue
//! behind all of it.

use std::sync::Arc;

use slab::Slab;

use super::outbox::{Encoded, Outbox};

const AT_ONCE: usize = 32;
const MOST_WAITING_NOTES: usize = 8;

#[derive(Default)]
pub struct Spectators {
    /// A spectator has an outbox from the moment they are told that they have entered.
    pub outboxes: Slab<Option<Arc<Outbox>>>,
    state: Option<Encoded>,
    next_pass: Pass,
    pass: Option<Pass>,
}

/// One walk over all the spectators.
#[derive(Default)]
struct Pass {
    next_key: usize,
    notes: Vec<Encoded>,
    brings_state: bool,
}

impl Spectators {
    pub fn show(&mut self, state: Encoded) {
        (self.state, self.next_pass.brings_state) = (Some(state), true);
    }

    pub fn note(&mut self, note: &Encoded) {
        let notes = &mut self.next_pass.notes;
        if notes.len() == MOST_WAITING_NOTES {
            notes.remove(0);
        }
        notes.push(note.clone());
    }

    /// Serves the first few. If it returns true, the caller must go on with [`Spectators::serve_some`].
    pub fn start_serving(&mut self) -> bool {
        self.pass.is_none() && self.serve_some()
    }

    /// Serves the next few, and says whether more are waiting.
    pub fn serve_some(&mut self) -> bool {
        let pass = self.pass.get_or_insert_with(|| std::mem::take(&mut self.next_pass));
        for outbox in (pass.next_key..).take(AT_ONCE).filter_map(|key| self.outboxes.get(key)?.as_ref()) {
            pass.notes.iter().for_each(|note| outbox.note(note));
            // Always the latest, even in mid-pass: a newcomer may have seen it already, and must not go back.
            self.state.iter().filter(|_| pass.brings_state).for_each(|state| outbox.state(state));
        }
        pass.next_key += AT_ONCE;
        if pass.next_key >= self.outboxes.capacity() {
            let is_due = self.next_pass.brings_state || !self.next_pass.notes.is_empty();
            self.pass = is_due.then(|| std::mem::take(&mut self.next_pass));
        }
        self.pass.is_some()
    }
}
