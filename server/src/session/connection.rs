//! What a transport gives a session, and the one loop that runs over any of them.

use std::future::poll_fn;
use std::pin::pin;
use std::task::{Context, Poll};
use std::time::Duration;

use protocol::{ClientMessage, ErrorReason};
use tokio::time::{Instant, sleep, timeout};

use super::Session;
use crate::live::{Outbox, RequestId};
use crate::refusal::Refusal;

pub const MOST_MESSAGE_BYTES: usize = 4096;
const HELLO_WAIT: Duration = Duration::from_secs(10);
/// A client that was silent for one of these is probed, and one that was silent for two is dropped.
pub const HEARTBEAT: Duration = Duration::from_secs(15);
const CLOSE_WAIT: Duration = Duration::from_secs(1);

/// One client's connection.
pub trait Connection: Send {
    /// Delivers what is in the outbox, and then reads. It must not read from a client that is behind.
    fn poll_next(&mut self, context: &mut Context, outbox: &Outbox) -> Poll<Incoming>;

    /// Comes at every heartbeat, with whether the client has been silent since the one before.
    fn heartbeat(&mut self, outbox: &Outbox, is_silent: bool);

    /// Delivers what is left, and then the reason for closing.
    fn close(&mut self, outbox: &Outbox, close: Close) -> impl Future<Output = ()> + Send;
}

pub enum Incoming {
    /// A message with its id, which is found even if the rest cannot be read.
    Message(Option<RequestId>, Result<ClientMessage, Refusal>),
    /// A sign of life that counts against the client's rate.
    Ping,
    /// A sign of life that the transport has already counted.
    Alive,
    /// The connection is to be closed. `None` if it is already broken.
    End(Option<Close>),
}

impl Incoming {
    pub fn parse(text: &str) -> Incoming {
        #[derive(serde::Deserialize)]
        struct Numbered {
            id: RequestId,
        }
        // Most messages have none, and are not read twice.
        let numbered = text.contains(r#""id""#).then(|| serde_json::from_str(text).ok()).flatten();
        let unreadable = |error| Refusal::unreadable(format!("This message cannot be read: {error}."));
        Incoming::Message(numbered.map(|Numbered { id }| id), serde_json::from_str(text).map_err(unreadable))
    }
}

/// Why a session ends: a WebSocket close code, and a few words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Close(pub u16, pub &'static str);

impl Close {
    pub const NORMAL: Close = Close(1000, "");
    pub const SILENT: Close = Close(1001, "no answer to a ping");
    pub const NOT_TEXT: Close = Close(1007, "not UTF-8");
    pub const TOO_BIG: Close = Close(1009, "message too big");

    /// The error that comes before it, if a message was the cause.
    fn refusal(self) -> Option<Refusal> {
        let too_big = || format!("A message may have at most {MOST_MESSAGE_BYTES} bytes.");
        match self {
            Close::NOT_TEXT => Some(Refusal::unreadable("A message must be UTF-8.")),
            Close::TOO_BIG => Some(Refusal::new(ErrorReason::TooBig, too_big())),
            _ => None,
        }
    }
}

impl Session {
    /// Serves a client until either side ends the session.
    pub async fn run(&mut self, connection: &mut impl Connection) {
        let close = self.serve(connection).await;
        tracing::debug!(?close, "session ended");
        Box::pin(self.leave()).await;
        self.identity = None;
        if let Some(close) = close {
            close.refusal().into_iter().for_each(|refusal| self.refuse(refusal));
            let _ = Box::pin(timeout(CLOSE_WAIT, connection.close(&self.outbox, close))).await;
        }
    }

    async fn serve(&mut self, connection: &mut impl Connection) -> Option<Close> {
        let mut shutdown = pin!(self.app.shutdown.clone().cancelled_owned());
        let mut heartbeat = pin!(sleep(HELLO_WAIT));
        let mut silent_beats = 0;
        while !self.is_flooding() {
            if self.is_erased() {
                return Some(Close(1008, "player erased"));
            }
            let incoming = poll_fn(|context| {
                self.outbox.set_reader(Some(context.waker()));
                let incoming = connection.poll_next(context, &self.outbox);
                if incoming.is_ready() {
                    // This task comes back to the outbox anyway, so its own move need not wake it.
                    self.outbox.set_reader(None);
                }
                incoming
            });
            // A command runs in a branch's body, where nothing can cancel it between its commit and its push. The rare
            // and large futures are boxed, so that an idle session stays small.
            tokio::select! {
                biased;
                () = &mut shutdown => return Some(Close(1012, "service restart")),
                () = &mut heartbeat => {
                    silent_beats += 1;
                    self.look_for_erasure();
                    match silent_beats {
                        _ if self.identity.is_none() => return Some(Close(1008, "no hello")),
                        1 | 2 => connection.heartbeat(&self.outbox, silent_beats == 2),
                        _ => return Some(Close::SILENT),
                    }
                    heartbeat.as_mut().reset(Instant::now() + HEARTBEAT);
                }
                () = self.seek_needs_attention() => Box::pin(self.follow_seek()).await,
                incoming = incoming => {
                    silent_beats = 0;
                    match incoming {
                        Incoming::Message(id, message) => self.answer(id, message).await,
                        Incoming::Ping => drop(self.check_rate(false)),
                        Incoming::Alive => {}
                        Incoming::End(close) => return close,
                    }
                }
            }
        }
        Some(Close(1008, "too many messages"))
    }
}
