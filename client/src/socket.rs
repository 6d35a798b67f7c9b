//! The connection to the server. It says hello, notices when it has died, and comes back by itself.

use std::cell::RefCell;
use std::rc::Rc;

use protocol::{ClientMessage, ServerMessage};
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, WebSocket};

use crate::browser::{address, callback, dom, json, timer, window};
use crate::player;

const TICK_MS: u32 = 250;
const IDLE_PING_MS: u32 = 8_000;
const BUSY_PING_MS: u32 = 1_000;
const PONG_WITHIN_MS: u32 = 5_000;
const PONG_ON_WAKING_WITHIN_MS: u32 = 2_500;
const WELCOME_WITHIN_MS: u32 = 10_000;
const LONGEST_RETRY_MS: u32 = 5_000;

/// A handle to one connection and those that follow it.
#[derive(Clone)]
pub struct Socket {
    line: Rc<RefCell<Line>>,
    listener: Rc<dyn Fn(Option<ServerMessage>)>,
}

/// Countdowns run on ticks, not on the clock, so a device that has slept gives the server its full time to answer.
#[derive(Default)]
struct Line {
    wire: Option<WebSocket>,
    /// The token under which the server has welcomed this connection.
    token: Option<String>,
    new: bool,
    /// Whether a token has been overtaken once. After that, the server has the last word.
    overtaken: bool,
    failures: u32,
    retry_at: f64,
    down_ms: u32,
    ping_in_ms: u32,
    dead_in_ms: Option<u32>,
    pongs_due: u32,
    /// Until this many more pongs have come, news of a room is about the one that was left.
    pongs_until_current: u32,
}

impl Socket {
    /// Connects. The listener gets each message, a `welcome` first on every connection, and `None` when one is lost.
    pub fn open(listener: impl Fn(Option<ServerMessage>) + 'static) -> Socket {
        let socket = Socket { line: Rc::default(), listener: Rc::new(listener) };
        let this = socket.clone();
        timer::every(TICK_MS, move || this.tick());
        for event in ["online", "offline", "pageshow", "visibilitychange"] {
            let this = socket.clone();
            dom::on(&window(), event, move |_| this.check_now());
        }
        socket.connect();
        socket
    }

    /// Whether the server has welcomed the current connection.
    pub fn is_ready(&self) -> bool {
        self.line.borrow().token.is_some()
    }

    /// Whether the latest `welcome` began a connection, and did not answer a later message.
    pub fn is_new(&self) -> bool {
        self.line.borrow().new
    }

    /// Whether the server has been heard to get as far as the latest [`Socket::enter`].
    pub fn is_current(&self) -> bool {
        self.line.borrow().pongs_until_current == 0
    }

    /// For how long there has been no connection.
    pub fn down_ms(&self) -> u32 {
        self.line.borrow().down_ms
    }

    /// Sends a message, and says whether there was a connection to send it on.
    pub fn send(&self, message: &ClientMessage) -> bool {
        self.expect_news();
        self.is_ready() && self.line.borrow_mut().send(message)
    }

    /// Sends a message that changes rooms. Whatever is still on its way about the last room is dropped.
    pub fn enter(&self, message: &ClientMessage) {
        if self.send(&ClientMessage::Ping) {
            let mut line = self.line.borrow_mut();
            line.pongs_until_current = line.pongs_due;
            line.send(message);
        }
    }

    /// Says that something is awaited, so that silence is looked into sooner.
    pub fn expect_news(&self) {
        let mut line = self.line.borrow_mut();
        line.ping_in_ms = line.ping_in_ms.min(BUSY_PING_MS);
    }

    /// Connects anew if the browser has become another player since the welcome, and says whether it has.
    pub fn follow_player(&self) -> bool {
        let changed = self.is_ready() && self.line.borrow().token != player::token();
        if changed {
            self.connect();
        }
        changed
    }

    fn connect(&self) {
        let mut line = self.line.borrow_mut();
        line.hang_up();
        line.dead_in_ms = Some(WELCOME_WITHIN_MS);
        let Ok(wire) = WebSocket::new(&["ws", address::base().strip_prefix("http").unwrap_or_default(), "ws"].concat())
        else {
            return;
        };
        let [opened, heard, closed] = [self.clone(), self.clone(), self.clone()];
        wire.set_onopen(Some(&callback(move |_| _ = opened.line.borrow_mut().send(&player::hello()))));
        wire.set_onmessage(Some(&callback(move |event| heard.receive(event.unchecked_ref()))));
        wire.set_onclose(Some(&callback(move |_| closed.lose())));
        line.wire = Some(wire);
    }

    fn receive(&self, event: &MessageEvent) {
        let mut line = self.line.borrow_mut();
        (line.ping_in_ms, line.dead_in_ms) = (IDLE_PING_MS, None);
        #[derive(serde::Deserialize)]
        struct Named(#[serde(with = "protocol::NamedServerMessage")] ServerMessage);
        let Some(Named(message)) = json::parse(&event.data().as_string().unwrap_or_default()) else { return };
        match &message {
            ServerMessage::Welcome { token, .. } => {
                // Another tab may have stored a token while this one was being issued.
                line.new = line.token.is_none();
                let overtaken = line.new && player::token().is_some_and(|ours| ours != *token);
                if overtaken && !std::mem::replace(&mut line.overtaken, true) {
                    drop(line);
                    return self.lose();
                }
                if player::token().as_ref() != Some(token) {
                    player::switch(Some(token.clone()));
                }
                (line.token, line.failures, line.down_ms) = (Some(token.clone()), 0, 0);
            }
            ServerMessage::Pong => {
                line.pongs_due = line.pongs_due.saturating_sub(1);
                line.pongs_until_current = line.pongs_until_current.saturating_sub(1);
            }
            ServerMessage::History(_) | ServerMessage::Transfer { .. } | ServerMessage::Imported { .. } => {}
            // A refused hello would otherwise leave the connection neither ready nor dying.
            _ if line.token.is_none() => line.dead_in_ms = Some(PONG_WITHIN_MS),
            _ if line.pongs_until_current > 0 => return,
            _ => {}
        }
        drop(line);
        (self.listener)(Some(message));
    }

    fn lose(&self) {
        let mut line = self.line.borrow_mut();
        line.hang_up();
        // The jitter keeps a restarted server from being met by everybody at once.
        let longest = LONGEST_RETRY_MS.min(400 << line.failures.min(8));
        line.retry_at = timer::now() + f64::from(longest) * (0.3 + 0.7 * js_sys::Math::random());
        line.failures += 1;
        drop(line);
        (self.listener)(None);
    }

    fn tick(&self) {
        let mut line = self.line.borrow_mut();
        line.ping_in_ms = line.ping_in_ms.saturating_sub(TICK_MS);
        line.dead_in_ms = line.dead_in_ms.map(|ms| ms.saturating_sub(TICK_MS));
        if line.token.is_none() {
            line.down_ms = line.down_ms.saturating_add(TICK_MS);
        } else if line.ping_in_ms == 0 && line.dead_in_ms.is_none() {
            line.ping(PONG_WITHIN_MS);
        }
        let (dead, due) = (line.dead_in_ms == Some(0), line.dead_in_ms.is_none() && timer::now() >= line.retry_at);
        let retry = due && line.wire.is_none();
        drop(line);
        if dead {
            self.lose();
        } else if retry {
            self.connect();
        }
    }

    /// After sleep or a change of network, a connection may look open and be dead.
    fn check_now(&self) {
        let mut line = self.line.borrow_mut();
        line.retry_at = 0.0;
        if line.token.is_some() {
            line.ping(PONG_ON_WAKING_WITHIN_MS);
        }
    }
}

impl Line {
    fn send(&mut self, message: &ClientMessage) -> bool {
        let Some(wire) = self.wire.as_ref().filter(|wire| wire.ready_state() == WebSocket::OPEN) else { return false };
        self.pongs_due += u32::from(matches!(message, ClientMessage::Ping));
        serde_json::to_string(message).is_ok_and(|json| wire.send_with_str(&json).is_ok())
    }

    fn ping(&mut self, within_ms: u32) {
        self.send(&ClientMessage::Ping);
        self.dead_in_ms = Some(self.dead_in_ms.map_or(within_ms, |ms| ms.min(within_ms)));
    }

    fn hang_up(&mut self) {
        if let Some(wire) = self.wire.take() {
            wire.set_onopen(None);
            wire.set_onmessage(None);
            wire.set_onclose(None);
            let _ = wire.close();
        }
        (self.token, self.dead_in_ms, self.pongs_due, self.pongs_until_current) = (None, None, 0, 0);
    }
}
