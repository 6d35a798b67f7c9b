//! What waits to be sent to one client, over whichever transport. A slow reader costs a few kilobytes.

use std::collections::VecDeque;
use std::task::Waker;

use bytes::Bytes;
use parking_lot::Mutex;
use protocol::ServerMessage;

use crate::json;

/// A reader with more than this waiting gets only the latest state, and no notes.
const MOST_BEHIND_BYTES: usize = 4096;

/// Any number that a client puts on a message.
pub type RequestId = serde_json::Number;

/// A message as JSON. It is serialized once, however many clients get it.
#[derive(Clone)]
pub struct Encoded(Bytes);

impl Encoded {
    pub fn new(message: &ServerMessage) -> Encoded {
        Encoded(json::text(message).into())
    }
}

#[derive(Default)]
pub struct Outbox(Mutex<Queue>);

#[derive(Default)]
struct Queue {
    messages: VecDeque<Bytes>,
    bytes: usize,
    ends_with_state: bool,
    reader: Option<Waker>,
}

impl Outbox {
    /// Sends what must arrive, with the id of the request that it answers. A client that is behind is not read from.
    pub fn reply(&self, id: Option<&RequestId>, message: &ServerMessage) {
        #[derive(serde::Serialize)]
        struct Reply<'a> {
            #[serde(flatten)]
            message: &'a ServerMessage,
            #[serde(skip_serializing_if = "Option::is_none")]
            id: Option<&'a RequestId>,
        }
        let text = json::text(&Reply { message, id });
        self.0.lock().push(text.into(), false);
    }

    /// Sends a state, which a later one may replace.
    pub fn state(&self, state: &Encoded) {
        let queue = &mut *self.0.lock();
        if queue.is_behind() && queue.ends_with_state {
            queue.bytes -= queue.messages.pop_back().map_or(0, |replaced| replaced.len());
        }
        queue.push(state.0.clone(), true);
    }

    /// Sends what a slow reader can do without.
    pub fn note(&self, note: &Encoded) {
        let queue = &mut *self.0.lock();
        if !queue.is_behind() {
            queue.push(note.0.clone(), false);
        }
    }

    /// Takes the next message, which is UTF-8.
    pub fn pop(&self) -> Option<Bytes> {
        let queue = &mut *self.0.lock();
        queue.messages.pop_front().inspect(|message| queue.bytes -= message.len())
    }

    pub fn is_empty(&self) -> bool {
        self.0.lock().messages.is_empty()
    }

    pub fn is_behind(&self) -> bool {
        self.0.lock().is_behind()
    }

    /// Says whom the next message is to wake.
    pub fn set_reader(&self, reader: Option<&Waker>) {
        self.0.lock().reader = reader.cloned();
    }
}

impl Queue {
    fn is_behind(&self) -> bool {
        self.bytes > MOST_BEHIND_BYTES
    }

    fn push(&mut self, message: Bytes, is_state: bool) {
        self.bytes += message.len();
        self.messages.push_back(message);
        self.ends_with_state = is_state;
        if let Some(reader) = self.reader.take() {
            reader.wake();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbered(number: u32) -> ServerMessage {
        ServerMessage::Transfer { secret: " ".repeat(300), expires_in_ms: number }
    }

    fn taken(outbox: &Outbox) -> Vec<u32> {
        let number = |text: Bytes| match serde_json::from_slice(&text).unwrap() {
            ServerMessage::Transfer { expires_in_ms, .. } => expires_in_ms,
            other => panic!("{other:?}"),
        };
        std::iter::from_fn(|| outbox.pop()).map(number).collect()
    }

    #[test]
    fn a_slow_reader_misses_states_and_notes_but_gets_every_reply_and_the_latest_state_in_order() {
        let outbox = Outbox::default();
        for number in (0..20_000).step_by(2) {
            outbox.state(&Encoded::new(&numbered(number)));
            outbox.note(&Encoded::new(&numbered(number + 1)));
            if number == 10_000 {
                outbox.reply(None, &numbered(number + 1));
            }
        }
        let numbers = taken(&outbox);
        assert_eq!(numbers, (0..12).chain([10_000, 10_001, 19_998]).collect::<Vec<_>>());

        (0..3).for_each(|number| outbox.state(&Encoded::new(&numbered(number))));
        assert_eq!(taken(&outbox), [0, 1, 2], "one who has caught up misses nothing");
    }
}
