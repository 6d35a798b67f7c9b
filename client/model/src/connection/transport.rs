//! What carries the messages: a WebSocket, or plain HTTP requests where that does not open first.

use crate::connection::http_session::HttpSession;
use crate::effect::Effect;
use crate::event::{Event, SocketEvent};
use crate::io::Io;

/// Some filters swallow a socket in silence, so after this long it has to race the requests.
const HEAD_START_MS: u32 = 1_500;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Socket {
    #[default]
    Closed,
    /// Until this time it is the only thing tried.
    Alone(u64),
    Racing,
    Open,
}

#[derive(Default)]
pub struct Transport {
    socket: Socket,
    socket_number: u32,
    http: Option<HttpSession>,
    /// What the connection has yet to be told, latest first.
    news: Vec<SocketEvent>,
}

impl Transport {
    pub fn open(&mut self, tries_socket: bool, io: &mut Io) {
        self.close(io);
        if tries_socket {
            self.socket = Socket::Alone(io.after(HEAD_START_MS));
            self.socket_number = io.next_number();
            io.emit(Effect::Connect(self.socket_number));
        } else {
            self.http = Some(HttpSession::open(io));
        }
    }

    pub fn close(&mut self, io: &mut Io) {
        self.close_socket(io);
        self.close_http(io);
        self.news.clear();
    }

    fn close_socket(&mut self, io: &mut Io) {
        self.socket = Socket::Closed;
        io.emit(Effect::Disconnect);
    }

    fn close_http(&mut self, io: &mut Io) {
        if let Some(http) = self.http.take() {
            http.close(io);
        }
    }

    pub fn has_socket(&self) -> bool {
        self.socket == Socket::Open
    }

    pub fn send(&mut self, text: String, io: &mut Io) {
        match &mut self.http {
            Some(http) => http.send(text),
            None => io.emit(Effect::Send(text)),
        }
    }

    pub fn next_news(&mut self) -> Option<SocketEvent> {
        self.news.pop()
    }

    pub fn update(&mut self, event: &Event, io: &mut Io) {
        self.news = match (event, self.socket) {
            (Event::Socket(number, _), _) if *number != self.socket_number || self.socket == Socket::Closed => return,
            (Event::Socket(_, SocketEvent::Closed), Socket::Alone(_)) => return self.open(false, io),
            (Event::Socket(_, SocketEvent::Closed), Socket::Racing) if self.http.is_some() => {
                return self.close_socket(io);
            }
            (Event::Socket(_, SocketEvent::Closed), _) => vec![SocketEvent::Closed],
            (Event::Socket(_, news), _) => {
                self.socket = Socket::Open;
                self.close_http(io);
                vec![news.clone()]
            }
            _ => self.http.as_mut().map(|http| http.update(event, io)).unwrap_or_default(),
        };
        self.news.reverse();
        match (self.news.first(), self.socket, &self.http) {
            (Some(SocketEvent::Opened), Socket::Racing, _) => self.close_socket(io),
            (Some(SocketEvent::Closed), Socket::Racing, Some(_)) => (self.http, self.news) = (None, Vec::new()),
            _ => {}
        }
    }

    pub fn advance(&mut self, io: &mut Io) {
        if matches!(self.socket, Socket::Alone(until) if io.is_due(until)) {
            (self.socket, self.http) = (Socket::Racing, Some(HttpSession::open(io)));
        }
        if let Some(http) = &mut self.http {
            http.flush(io);
        }
    }
}
