//! The conversation with the server. It numbers each request, notices when the socket has died, and comes back.

mod http_session;
mod later;
mod transport;

use protocol::{ClientMessage, ErrorReason, ServerMessage};

use self::transport::Transport;
use crate::event::{Event, SocketEvent};
use crate::io::Io;

const IDLE_PING_MS: u64 = 8_000;
const BUSY_PING_MS: u64 = 1_000;
const ANSWER_WITHIN_MS: u64 = 5_000;
const ANSWER_ON_WAKING_WITHIN_MS: u32 = 2_500;
const WELCOME_WITHIN_MS: u32 = 10_000;
const SOCKET_WELCOME_WITHIN_MS: u32 = 2_000;
/// A hidden tab's timers may be a second late, and it must be back within 5 s of the server.
const LONGEST_RETRY_MS: u32 = 3_000;
const REFUSED_RETRY_MS: u32 = 2_000;
/// A request that has waited this long is shown as waiting.
const SLOW_MS: u64 = 600;

/// One request: waiting while the connection says so, and done or failed by its [`Event::Replied`].
///
/// One that was lost with its connection, or has not been made yet, is neither.
#[derive(Clone, Copy, Default)]
pub struct Request {
    id: u32,
    not_before: u64,
}

impl Request {
    /// The answer, if this event is it. After a refusal the request may be sent again, but not at once.
    pub fn reply<'a>(&mut self, event: &'a Event, io: &Io) -> Option<Result<&'a ServerMessage, ErrorReason>> {
        let Event::Replied(id, reply) = event else { return None };
        if *id == self.id && reply.is_err() {
            self.not_before = io.after(REFUSED_RETRY_MS);
        }
        (*id == self.id).then(|| reply.as_deref().map_err(|reason| *reason))
    }
}

/// Whether a refusal may not hold for long.
pub fn is_passing(reason: ErrorReason) -> bool {
    use protocol::ErrorCode::{RateLimited, Unavailable};
    matches!(reason.code(), RateLimited | Unavailable) || reason == ErrorReason::NoHello
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Phase {
    #[default]
    Unwanted,
    /// Until the next try.
    Resting,
    /// Until the welcome.
    Opening,
    Open,
}

#[derive(Default)]
pub struct Connection {
    pub transport: Transport,
    phase: Phase,
    /// When the phase runs out.
    deadline: Option<u64>,
    /// The id of each unanswered request, and when it was sent.
    waiting: Vec<(u32, u64)>,
    failures: u32,
    tried_at: u64,
    /// When a socket last opened, or was welcomed.
    pub opened_at: u64,
    /// When the server was last heard.
    pub heard_at: u64,
    down_since: u64,
    expects_news: bool,
}

impl Connection {
    /// Connects, in place of any socket, and keeps doing so. Nothing opens before the second download has come.
    pub fn connect(&mut self, io: &mut Io) {
        self.enter(Phase::Opening, Some(io.after(WELCOME_WITHIN_MS)), io);
        self.tried_at = io.now.ms;
        if io.is_extended {
            self.transport.open(true, io);
        }
    }

    pub fn close(&mut self, io: &mut Io) {
        self.enter(Phase::Unwanted, None, io);
        self.transport.close(io);
    }

    fn lose(&mut self, io: &mut Io) {
        // Some filters let a socket open, and nothing through it.
        if !self.is_open() && self.transport.has_socket() {
            self.enter(Phase::Opening, Some(io.after(WELCOME_WITHIN_MS)), io);
            return self.transport.open(false, io);
        }
        // The jitter keeps a restarted server from being met by everybody at once.
        let longest = LONGEST_RETRY_MS.min(400 << self.failures.min(8));
        let wait = io.random.u32(longest / 3..longest);
        self.enter(Phase::Resting, Some(io.after(wait)), io);
        self.failures += 1;
        self.transport.close(io);
    }

    fn enter(&mut self, phase: Phase, deadline: Option<u64>, io: &Io) {
        if matches!(self.phase, Phase::Open | Phase::Unwanted) {
            self.down_since = io.now.ms;
        }
        (self.phase, self.deadline) = (phase, deadline);
        self.waiting.clear();
    }

    pub fn is_wanted(&self) -> bool {
        self.phase != Phase::Unwanted
    }

    pub fn is_open(&self) -> bool {
        self.phase == Phase::Open
    }

    /// Whether there has been no connection for longer than a slow network would explain.
    pub fn is_down(&self, io: &Io) -> bool {
        !self.is_open() && io.now.ms >= self.down_at()
    }

    /// Whether it was lost, and has not come back.
    pub fn is_lost(&self) -> bool {
        self.failures > 0
    }

    fn down_at(&self) -> u64 {
        self.down_since + if self.is_lost() { 1_000 } else { 5_000 }
    }

    /// Whether a try that began at this time or later has failed.
    pub fn has_failed_since(&self, time: u64) -> bool {
        self.phase == Phase::Resting && self.tried_at >= time
    }

    /// Cuts short the rest between two tries.
    pub fn try_now(&mut self, io: &mut Io) {
        if self.phase == Phase::Resting {
            self.connect(io);
        }
    }

    /// Says that something is awaited, so that silence is looked into sooner. It holds until the next event.
    pub fn expect_news(&mut self) {
        self.expects_news = true;
    }

    pub fn is_waiting(&self, request: Request) -> bool {
        self.waiting.iter().any(|&(id, _)| id == request.id)
    }

    pub fn is_slow(&self, request: Request, io: &Io) -> bool {
        self.waiting.iter().any(|&(id, sent_at)| id == request.id && io.now.ms >= sent_at + SLOW_MS)
    }

    /// Whether a request that is still needed should be sent now, for the first time or again.
    pub fn is_ready_for(&self, request: Request, io: &mut Io) -> bool {
        self.is_open() && !self.is_waiting(request) && io.is_due(request.not_before)
    }

    /// Without a connection, the request is lost at once.
    pub fn send(&mut self, message: &ClientMessage, io: &mut Io) -> Request {
        if self.is_open() { self.write(message, io) } else { Request::default() }
    }

    fn write(&mut self, message: &ClientMessage, io: &mut Io) -> Request {
        let id = io.next_number();
        self.transport.send(later::codec().write(id, message), io);
        self.waiting.push((id, io.now.ms));
        Request { id, not_before: 0 }
    }

    /// Turns a socket's news into a reply or a push. The reply to `hello` is the one that opens the connection.
    pub fn receive(&mut self, event: &SocketEvent, hello: &ClientMessage, io: &mut Io) -> Option<Event> {
        match event {
            SocketEvent::Opened => {
                self.opened_at = io.now.ms;
                if self.transport.has_socket() {
                    // A slow network has shown itself in the opening.
                    self.deadline = Some(io.after(SOCKET_WELCOME_WITHIN_MS) + io.now.ms - self.tried_at);
                }
                self.write(hello, io);
            }
            SocketEvent::Closed => self.lose(io),
            SocketEvent::Received(text) => return self.read(text, io),
        }
        None
    }

    fn read(&mut self, text: &str, io: &mut Io) -> Option<Event> {
        self.heard_at = io.now.ms;
        self.deadline = self.deadline.filter(|_| !self.is_open());
        let (id, message) = later::codec().read(text);
        let Some(id) = id else { return message.filter(|_| self.is_open()).map(Event::Pushed) };
        self.waiting.remove(self.waiting.iter().position(|&(waiting, _)| waiting == id)?);
        let reply = match message.as_deref() {
            Some(&ServerMessage::Error { reason, .. }) => Err(reason),
            _ => message.ok_or(ErrorReason::Unreadable),
        };
        if !self.is_open() {
            if reply.is_err() {
                self.lose(io);
                return None;
            }
            self.enter(Phase::Open, None, io);
            (self.failures, self.opened_at) = (0, io.now.ms);
        }
        Some(Event::Replied(id, reply))
    }

    /// After sleep or a change of network, a connection may look open and be dead.
    pub fn check(&mut self, io: &mut Io) {
        self.try_now(io);
        if self.is_open() && self.deadline.is_none() {
            self.write(&ClientMessage::Ping, io);
            self.deadline = Some(io.after(ANSWER_ON_WAKING_WITHIN_MS));
        }
    }

    /// Gives up on a socket that has been silent too long, and opens the next.
    pub fn check_deadlines(&mut self, io: &mut Io) {
        let oldest = self.waiting.first().filter(|_| self.is_open()).map(|&(_, sent_at)| sent_at);
        let silence_ends = oldest.map(|sent_at| sent_at.max(self.heard_at) + ANSWER_WITHIN_MS);
        if [self.deadline, silence_ends].into_iter().flatten().any(|time| io.is_due(time)) {
            if self.phase == Phase::Resting { self.connect(io) } else { self.lose(io) }
        }
    }

    /// Runs after the screens have had their say.
    pub fn advance(&mut self, io: &mut Io) {
        let quiet_ms = if std::mem::take(&mut self.expects_news) { BUSY_PING_MS } else { IDLE_PING_MS };
        if self.is_open() && self.waiting.is_empty() && io.is_due(self.heard_at + quiet_ms) {
            self.write(&ClientMessage::Ping, io);
        }
        self.check_deadlines(io);
        self.transport.advance(io);
        // These two change only what is shown.
        self.waiting.iter().for_each(|&(_, sent_at)| _ = io.is_due(sent_at + SLOW_MS));
        io.is_due(self.down_at());
    }
}
