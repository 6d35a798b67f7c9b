//! A session over plain HTTP requests, for networks that block WebSockets. `docs/protocol.md` has the format.

use crate::event::{Event, SocketEvent};
use crate::io::Io;

pub struct HttpSession {
    /// Empty until the session has opened.
    cursor: String,
    /// The number of the fetch that waits for messages.
    receiving: u32,
    sending: Option<u32>,
    unsent: Vec<String>,
}

impl HttpSession {
    pub fn open(io: &mut Io) -> HttpSession {
        HttpSession { cursor: String::new(), receiving: request("POST", "", io), sending: None, unsent: Vec::new() }
    }

    pub fn close(self, io: &mut Io) {
        if !self.cursor.is_empty() {
            request("DELETE", &self.cursor, io);
        }
    }

    pub fn send(&mut self, text: String) {
        self.unsent.push(text);
    }

    /// One request at a time, so that messages stay in order.
    pub fn flush(&mut self, io: &mut Io) {
        if self.sending.is_none() && !self.unsent.is_empty() {
            let lines = self.unsent.drain(..).fold(self.cursor.clone(), |lines, text| lines + "\n" + &text);
            self.sending = Some(request("POST", &lines, io));
        }
    }

    /// What a socket would have done in this event's place.
    pub fn update(&mut self, event: &Event, io: &mut Io) -> Vec<SocketEvent> {
        match event {
            Event::Fetched(number, 200, body) if *number == self.receiving => {
                let mut lines = body.split('\n').map(str::to_owned);
                let is_new = std::mem::replace(&mut self.cursor, lines.next().unwrap_or_default()).is_empty();
                self.receiving = request("POST", &self.cursor, io);
                if is_new { vec![SocketEvent::Opened] } else { lines.map(SocketEvent::Received).collect() }
            }
            Event::Fetched(number, 204, _) if self.sending.take_if(|sending| sending == number).is_some() => Vec::new(),
            Event::Fetched(number, ..) if *number == self.receiving || Some(*number) == self.sending => {
                vec![SocketEvent::Closed]
            }
            _ => Vec::new(),
        }
    }
}

fn request(method: &'static str, body: &str, io: &mut Io) -> u32 {
    io.fetch(method, protocol::POLL_PATH, None, Some(body))
}
