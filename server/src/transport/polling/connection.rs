//! This node's polled sessions. Requests are handed to a session's own task, which answers them.

use std::sync::Arc;
use std::task::{Context, Poll};

use axum::body::Bytes;
use axum::http::{Method, StatusCode};
use dashmap::DashMap;
use tokio::sync::{Semaphore, mpsc, oneshot};

use super::cursor::{Cursor, take_line};
use crate::live::Outbox;
use crate::player::Secret;
use crate::session::{Close, Connection, Incoming, MOST_MESSAGE_BYTES, Session};

/// A client needs one to wait and one to send. The others are for a proxy that repeats a request.
const MOST_REQUESTS_AT_ONCE: usize = 4;

/// A response's status and body.
pub struct Answer(pub StatusCode, pub Bytes);

impl Answer {
    pub const TAKEN: Answer = Answer(StatusCode::NO_CONTENT, Bytes::new());
    pub const GONE: Answer = Answer(StatusCode::GONE, Bytes::new());
}

pub struct Sessions {
    pub node: u64,
    open: DashMap<Secret, Arc<Inbox>>,
}

/// The way to one session's task.
struct Inbox {
    waits: mpsc::Sender<Wait>,
    lines: mpsc::Sender<Bytes>,
    requests: Semaphore,
}

/// A request that waits for messages, or with no number for the session to end.
struct Wait {
    number: Option<u64>,
    answer: oneshot::Sender<Answer>,
}

impl Sessions {
    pub fn new(node: u64) -> Sessions {
        Sessions { node, open: DashMap::new() }
    }

    /// Starts running a session, and answers with its first cursor.
    pub fn open(self: &Arc<Self>, mut session: Session) -> Answer {
        let cursor = Cursor { node: self.node, key: Secret::random(), number: 0 };
        let ((waits, new_waits), (lines, new_lines)) = (mpsc::channel(1), mpsc::channel(1));
        self.open.insert(cursor.key, Arc::new(Inbox { waits, lines, requests: Semaphore::new(MOST_REQUESTS_AT_ONCE) }));
        let (waiting, lines, ending) = Default::default();
        let mut connection = Polled { sessions: self.clone(), cursor, new_waits, new_lines, waiting, lines, ending };
        tokio::spawn(async move { session.run(&mut connection).await });
        Answer(StatusCode::OK, cursor.reveal().into())
    }

    /// Answers a client's `POST` or `DELETE`, or another node's `HEAD`, which only asks whether the session lives.
    pub async fn answer(&self, method: &Method, body: Bytes) -> Answer {
        let answer = async {
            let (cursor, lines) = Cursor::split(&body)?;
            let inbox = self.open.get(&cursor.key)?.clone();
            if method == Method::HEAD {
                return Some(Answer::TAKEN);
            }
            let Ok(_counted) = inbox.requests.try_acquire() else {
                return Some(Answer(StatusCode::TOO_MANY_REQUESTS, "Send one request at a time.".into()));
            };
            if method == Method::POST && !lines.is_empty() {
                return inbox.lines.send(lines).await.ok().map(|()| Answer::TAKEN);
            }
            let (answer, answered) = oneshot::channel();
            inbox.waits.send(Wait { number: (method == Method::POST).then_some(cursor.number), answer }).await.ok()?;
            answered.await.ok()
        };
        answer.await.unwrap_or(Answer::GONE)
    }
}

struct Polled {
    sessions: Arc<Sessions>,
    /// The one that the client was given last.
    cursor: Cursor,
    new_waits: mpsc::Receiver<Wait>,
    new_lines: mpsc::Receiver<Bytes>,
    waiting: Option<Wait>,
    /// What is left of the messages of one request.
    lines: Bytes,
    /// Set once the client has gone. What it sent before that is still read.
    ending: Option<Close>,
}

impl Drop for Polled {
    fn drop(&mut self) {
        self.sessions.open.remove(&self.cursor.key);
    }
}

impl Polled {
    /// Answers the request that waits, if it has the latest cursor and there is cause to.
    fn deliver(&mut self, outbox: &Outbox, even_nothing: bool) {
        let is_due = |wait: &mut Wait| wait.number == Some(self.cursor.number) && (even_nothing || !outbox.is_empty());
        let Some(wait) = self.waiting.take_if(is_due) else { return };
        self.cursor.number += 1;
        let mut body = self.cursor.reveal();
        while let Some(message) = outbox.pop() {
            body.push(b'\n');
            body.extend_from_slice(&message);
        }
        if wait.answer.send(Answer(StatusCode::OK, body.into())).is_err() {
            self.ending = Some(Close::NORMAL);
        }
    }

    fn next_message(&mut self, context: &mut Context) -> Option<Incoming> {
        if self.lines.is_empty() {
            let Poll::Ready(Some(lines)) = self.new_lines.poll_recv(context) else { return None };
            self.lines = lines;
        }
        Some(match str::from_utf8(&take_line(&mut self.lines)) {
            Ok(text) if text.len() > MOST_MESSAGE_BYTES => Incoming::End(Some(Close::TOO_BIG)),
            Ok(text) => Incoming::parse(text),
            Err(_) => Incoming::End(Some(Close::NOT_TEXT)),
        })
    }
}

impl Connection for Polled {
    fn poll_next(&mut self, context: &mut Context, outbox: &Outbox) -> Poll<Incoming> {
        if self.ending.is_none()
            && let Poll::Ready(Some(wait)) = self.new_waits.poll_recv(context)
        {
            self.ending = match wait.number {
                None => Some(Close::NORMAL),
                Some(number) => (number != self.cursor.number).then_some(Close(1002, "an answer was lost")),
            };
            self.waiting = Some(wait);
            return Poll::Ready(Incoming::Alive);
        }
        self.deliver(outbox, false);
        if self.waiting.as_mut().is_some_and(|wait| wait.answer.poll_closed(context).is_ready()) {
            self.ending = Some(Close::NORMAL);
        }
        let message = if outbox.is_behind() { None } else { self.next_message(context) };
        message.or(self.ending.map(|close| Incoming::End(Some(close)))).map_or(Poll::Pending, Poll::Ready)
    }

    /// An empty answer keeps proxies from giving up on the request, and the next one shows that the client is there.
    fn heartbeat(&mut self, outbox: &Outbox, is_silent: bool) {
        self.deliver(outbox, true);
        self.ending = self.ending.or(is_silent.then_some(Close::SILENT));
    }

    async fn close(&mut self, outbox: &Outbox, Close(code, reason): Close) {
        self.new_lines.close();
        loop {
            self.deliver(outbox, false);
            match self.waiting.take() {
                Some(wait) => {
                    return drop(wait.answer.send(Answer(StatusCode::GONE, format!("{code} {reason}").into())));
                }
                None => self.waiting = self.new_waits.recv().await,
            }
        }
    }
}
