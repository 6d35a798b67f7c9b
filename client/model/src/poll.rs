//! A question over HTTP, which is asked again until the server has answered it in full.

use serde::de::DeserializeOwned;

use crate::event::Event;
use crate::io::Io;
use crate::json;

/// How long a server that is busy or away is left alone.
const RETRY_MS: u32 = 2_000;
const ANSWER_WITHIN_MS: u32 = 10_000;

/// How far an answer has got.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Progress {
    /// More is to come.
    #[default]
    Working,
    Done,
    /// The server has no room for the work now.
    Busy,
    /// The server cannot be reached.
    Offline,
    /// There is no such thing to ask about.
    Refused,
}

impl Progress {
    /// What to say while the server cannot do the work.
    pub fn hindrance(self) -> Option<&'static str> {
        match self {
            Progress::Busy => Some(say!(server_busy)),
            Progress::Offline => Some(say!(server_away)),
            _ => None,
        }
    }
}

/// Dropping it ends the asking, and the server then drops the work.
#[derive(Default)]
pub struct Poll {
    pub progress: Progress,
    method: &'static str,
    path: String,
    /// The number of the fetch that is under way.
    fetch: Option<u32>,
    /// When to ask next, or to stop waiting for an answer.
    due_at: Option<u64>,
}

impl Poll {
    pub fn get(path: String) -> Poll {
        Poll::new("GET", path, 0)
    }

    pub fn new(method: &'static str, path: String, not_before: u64) -> Poll {
        Poll { method, path, due_at: Some(not_before), ..Poll::default() }
    }

    /// Asks again at this time, though the answer is complete.
    pub fn repeat_at(&mut self, time: u64) {
        self.due_at = Some(time);
    }

    /// The token lets a class behind one address not share one player's limits.
    pub fn advance(&mut self, token: Option<&str>, io: &mut Io) {
        if self.due_at.is_some_and(|time| io.is_due(time)) {
            if self.fetch.replace(io.fetch(self.method, &self.path, token, None)).is_some() {
                self.progress = Progress::Offline;
            }
            self.due_at = Some(io.after(ANSWER_WITHIN_MS));
            io.is_due(io.after(ANSWER_WITHIN_MS));
        }
    }

    /// The body, if this event is a whole or partial answer.
    pub fn body<'a>(&mut self, event: &'a Event, io: &Io) -> Option<&'a str> {
        let Event::Fetched(number, status, body) = event else { return None };
        self.fetch.take_if(|fetch| fetch == number)?;
        let again_in_ms;
        (self.progress, again_in_ms) = match status {
            200 | 204 => (Progress::Done, None),
            202 => (Progress::Working, Some(50)),
            400 | 404 => (Progress::Refused, None),
            429 | 503 => (Progress::Busy, Some(RETRY_MS)),
            _ => (Progress::Offline, Some(RETRY_MS)),
        };
        self.due_at = again_in_ms.map(|ms| io.after(ms));
        (*status < 300 && *status > 0).then_some(body)
    }

    /// The same as a value. What cannot be read is a filter's or a hotel's page, and is asked for again.
    pub fn answer<T: DeserializeOwned>(&mut self, event: &Event, io: &Io) -> Option<T> {
        let value = json::read(self.body(event, io)?);
        if value.is_none() {
            (self.progress, self.due_at) = (Progress::Offline, Some(io.after(RETRY_MS)));
        }
        value
    }
}
