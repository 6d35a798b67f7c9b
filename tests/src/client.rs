//! A small client. It sends plain JSON, as an outside program would, and panics on anything unexpected.

use std::net::SocketAddr;

use engine::Side;
use protocol::{ErrorCode, RoomCode, ServerInfo, ServerMessage, State};
use serde_json::{Value, json};
use tokio_tungstenite::WebSocketStream;

use crate::{Closed, Link, PATIENCE, Stream, Transport};

/// One socket, and the last of what it was told.
pub struct Client {
    /// For what no well-behaved client sends.
    pub link: Link,
    /// From the last `welcome`.
    pub token: String,
    /// From the last `welcome`.
    pub name: String,
    /// From the last `welcome`.
    pub server: ServerInfo,
    /// From the last `entered`.
    pub seat: Option<Side>,
    /// Every message received, in order.
    pub received: Vec<String>,
    state: Option<State>,
}

impl Client {
    /// Connects over this run's transport, and says nothing.
    pub async fn connect(address: SocketAddr) -> Client {
        Client::new(Link::open(&[address], Transport::of_this_run()).await.expect("the server lets a client in"))
    }

    /// Opens a session over plain requests, which go to each of these addresses in turn, and says hello.
    pub async fn polling(addresses: &[SocketAddr]) -> Client {
        let link = Link::open(addresses, Transport::Polling).await.expect("the server lets a client in");
        Client::new(link).hello(json!({})).await
    }

    /// Takes over a connection on which nothing has been said.
    pub fn new(link: Link) -> Client {
        let (token, name) = Default::default();
        Client { link, token, name, server: ServerInfo::default(), seat: None, received: Vec::new(), state: None }
    }

    /// Connects and says hello, with these fields added.
    pub async fn greet(address: SocketAddr, fields: Value) -> Client {
        Client::connect(address).await.hello(fields).await
    }

    /// Says hello, with these fields added.
    pub async fn hello(mut self, fields: Value) -> Client {
        self.send(merged(json!({"type": "hello", "version": 1}), fields)).await;
        let welcome = self.next().await;
        assert!(matches!(welcome, ServerMessage::Welcome { .. }), "{welcome:?}");
        self
    }

    /// The WebSocket, for a test of frames.
    pub fn socket(&mut self) -> &mut WebSocketStream<Box<dyn Stream>> {
        let Link::Socket(socket) = &mut self.link else { panic!("this test needs a WebSocket") };
        socket
    }

    /// Sends one message.
    pub async fn send(&mut self, message: Value) {
        self.link.send(message).await.expect("the connection is open");
    }

    /// The next message, however long it takes.
    pub async fn receive(&mut self) -> ServerMessage {
        let text = self.link.next_text().await.unwrap_or_else(|closed| panic!("the server closed: {closed:?}"));
        self.received.push(text.to_string());
        let message = serde_json::from_str(&text).unwrap();
        match &message {
            ServerMessage::Welcome { token, name, server, .. } => {
                (self.token, self.name, self.server) = (token.clone(), name.clone(), server.clone());
            }
            ServerMessage::Entered { seat, .. } => (self.seat, self.state) = (*seat, None),
            ServerMessage::State(state) => self.state = Some(state.clone()),
            _ => {}
        }
        message
    }

    /// The next message.
    pub async fn next(&mut self) -> ServerMessage {
        let next = tokio::time::timeout(PATIENCE, self.receive()).await;
        next.unwrap_or_else(|_| panic!("nothing came after {:?}", self.received.last()))
    }

    /// The next message that is not a state.
    pub async fn reply(&mut self) -> ServerMessage {
        loop {
            match self.next().await {
                ServerMessage::State(_) => {}
                reply => return reply,
            }
        }
    }

    /// Sends a message and returns its direct reply.
    pub async fn ask(&mut self, message: Value) -> ServerMessage {
        self.send(message).await;
        self.reply().await
    }

    /// Sends a message that must be refused with this code, and returns the cause.
    pub async fn refused(&mut self, message: Value, expected: ErrorCode) -> String {
        match self.ask(message.clone()).await {
            ServerMessage::Error { code, message, .. } if code == expected => message,
            reply => panic!("{message} should be refused as {expected:?}, but got {reply:?}"),
        }
    }

    /// The last state received.
    pub fn state(&self) -> &State {
        self.state.as_ref().expect("no state has arrived")
    }

    /// The code of the room that the socket is in.
    pub fn room(&self) -> RoomCode {
        self.state().room
    }

    /// Reads until the latest state passes the test.
    pub async fn until(&mut self, test: impl Fn(&State) -> bool) -> State {
        while !self.state.as_ref().is_some_and(&test) {
            let message = self.next().await;
            assert!(!matches!(message, ServerMessage::Error { .. }), "{message:?}");
        }
        self.state().clone()
    }

    /// Waits for `entered` and the state that follows it.
    pub async fn entered(&mut self) -> State {
        let reply = self.reply().await;
        assert!(matches!(reply, ServerMessage::Entered { .. }), "{reply:?}");
        self.until(|_| true).await
    }

    /// Opens a room for a friend, with these fields added or replaced.
    pub async fn create(&mut self, fields: Value) -> State {
        self.send(merged(json!({"type": "create", "opponent": "friend"}), fields)).await;
        self.entered().await
    }

    /// Enters a room by `join`, `resume` or `watch`.
    pub async fn enter(&mut self, how: &str, room: RoomCode) -> State {
        self.send(json!({"type": how, "room": room})).await;
        self.entered().await
    }

    /// A message of this type about the current game.
    pub fn about_game(&self, kind: &str) -> Value {
        json!({"type": kind, "game": self.state().game})
    }

    /// Sends a message of this type about the current game, such as `resign`.
    pub async fn act(&mut self, kind: &str) {
        self.send(self.about_game(kind)).await;
    }

    /// The move that answers the latest state.
    pub fn move_message(&self, pit: u8) -> Value {
        json!({"type": "move", "game": self.state().game, "ply": self.state().ply, "pit": pit})
    }

    /// Waits for this player's turn, moves, and waits for the receipt.
    pub async fn play(&mut self, pit: u8) -> State {
        let seat = self.seat;
        let rev = self.until(|state| state.turn == seat).await.rev;
        self.send(self.move_message(pit)).await;
        self.until(|state| state.rev > rev).await
    }

    /// Plays seeded random moves until the game is over.
    pub async fn play_out(&mut self, seed: u64) -> State {
        let (seat, mut random) = (self.seat, fastrand::Rng::with_seed(seed));
        loop {
            let state = self.until(|state| state.turn == seat || state.result.is_some()).await;
            if state.result.is_some() {
                return state;
            }
            let pits: Vec<_> = state.replay().unwrap().position().legal_pits().collect();
            self.play(random.choice(pits).unwrap().number()).await;
        }
    }

    /// Reads until the server closes the socket, and returns the close code and reason if it gave them.
    pub async fn closed(&mut self) -> Closed {
        loop {
            if let Err(closed) = self.link.next_text().await {
                return closed;
            }
        }
    }
}

fn merged(mut message: Value, fields: Value) -> Value {
    message.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    message
}
