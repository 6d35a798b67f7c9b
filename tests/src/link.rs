//! A connection to the server, over either transport. It expects failures instead of panicking at them.

use std::net::SocketAddr;
use std::sync::atomic::{AtomicU32, Ordering};

use futures_util::{SinkExt, StreamExt};
use protocol::ServerMessage;
use serde_json::{Value, json};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpSocket;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Message, Utf8Bytes};

use crate::polling::Polling;

/// One loopback address has too few ports for the largest loads.
const SOCKETS_A_SOURCE: u32 = 2000;

/// A way to carry messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transport {
    /// `/ws`.
    WebSocket,
    /// `/poll`.
    Polling,
}

impl Transport {
    /// The one for tests that name none: polling if `TEST_TRANSPORT` says so.
    pub fn of_this_run() -> Transport {
        match std::env::var("TEST_TRANSPORT").as_deref() {
            Ok("polling") => Transport::Polling,
            Ok("websocket") | Err(_) => Transport::WebSocket,
            Ok(other) => panic!("TEST_TRANSPORT is websocket or polling, not {other}"),
        }
    }
}

/// What a WebSocket can run on.
pub trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}

impl<T: AsyncRead + AsyncWrite + Send + Unpin> Stream for T {}

/// The close code and its reason, if the server gave them.
pub type Closed = Option<(u16, String)>;

/// Every method gives `None` or an error once the connection is lost.
pub enum Link {
    /// A WebSocket.
    Socket(Box<WebSocketStream<Box<dyn Stream>>>),
    /// A session over plain requests.
    Polling(Polling),
}

impl Link {
    /// Connects to the first of these loopback addresses. Polling sends its later requests to each in turn.
    pub async fn open(nodes: &[SocketAddr], transport: Transport) -> Option<Link> {
        static OPENED: AtomicU32 = AtomicU32::new(0);
        assert!(nodes.iter().all(|node| node.ip().is_loopback()));
        if transport == Transport::Polling {
            return Polling::open(nodes).await.map(Link::Polling);
        }
        let socket = TcpSocket::new_v4().ok()?;
        let source = (OPENED.fetch_add(1, Ordering::Relaxed) / SOCKETS_A_SOURCE % 200) as u8;
        if source > 0 && cfg!(target_os = "linux") {
            socket.bind(([127, 0, 1, source], 0).into()).ok()?;
        }
        let stream = socket.connect(nodes[0]).await.ok()?;
        stream.set_nodelay(true).ok()?;
        Link::upgrade(&nodes[0].to_string(), stream).await
    }

    /// Opens a WebSocket on a stream that leads to the server.
    pub async fn upgrade(host: &str, stream: impl Stream + 'static) -> Option<Link> {
        let config = WebSocketConfig::default().read_buffer_size(1024).write_buffer_size(0);
        let (url, stream): (_, Box<dyn Stream>) = (format!("ws://{host}/ws"), Box::new(stream));
        let (socket, _) = tokio_tungstenite::client_async_with_config(url, stream, Some(config)).await.ok()?;
        Some(Link::Socket(Box::new(socket)))
    }

    /// Opens a WebSocket and says hello. Returns the player's token too.
    pub async fn greet(node: SocketAddr, token: Option<&str>) -> Option<(Link, String)> {
        Link::open(&[node], Transport::WebSocket).await?.hello(token).await
    }

    /// Says hello, and returns the player's token too.
    pub async fn hello(mut self, token: Option<&str>) -> Option<(Link, String)> {
        match self.ask(json!({"type": "hello", "version": 1, "token": token})).await? {
            ServerMessage::Welcome { token, .. } => Some((self, token)),
            _ => None,
        }
    }

    /// Sends one message.
    pub async fn send(&mut self, message: Value) -> Option<()> {
        self.send_text(message.to_string()).await
    }

    /// Sends one line of anything.
    pub async fn send_text(&mut self, text: String) -> Option<()> {
        match self {
            Link::Socket(socket) => socket.send(Message::text(text)).await.ok(),
            Link::Polling(polling) => polling.send(&text).await,
        }
    }

    /// Sends one message and returns the next.
    pub async fn ask(&mut self, message: Value) -> Option<ServerMessage> {
        self.send(message).await?;
        self.next().await
    }

    /// The next message. Safe to cancel.
    pub async fn next(&mut self) -> Option<ServerMessage> {
        Some(serde_json::from_str(&self.next_text().await.ok()?).unwrap())
    }

    /// The next message, unparsed. Safe to cancel.
    pub async fn next_text(&mut self) -> Result<Utf8Bytes, Closed> {
        match self {
            Link::Polling(polling) => polling.next().await.map(Utf8Bytes::from),
            Link::Socket(socket) => loop {
                match socket.next().await {
                    Some(Ok(Message::Text(text))) => return Ok(text),
                    Some(Ok(Message::Close(frame))) => {
                        return Err(frame.map(|frame| (frame.code.into(), frame.reason.to_string())));
                    }
                    Some(Ok(_)) => {}
                    Some(Err(_)) | None => return Err(None),
                }
            },
        }
    }

    /// Closes politely, and waits until the server has.
    pub async fn close(&mut self) {
        match self {
            Link::Socket(socket) => drop(socket.send(Message::Close(None)).await),
            Link::Polling(polling) => polling.close().await,
        }
        while self.next_text().await.is_ok() {}
    }
}
