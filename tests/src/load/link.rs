//! A light socket that expects failures instead of panicking at them.

use std::net::SocketAddr;
use std::sync::atomic::{AtomicU32, Ordering};

use futures_util::{SinkExt, StreamExt};
use protocol::ServerMessage;
use serde_json::{Value, json};
use tokio::net::{TcpSocket, TcpStream};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Message, Utf8Bytes};

/// One loopback address has too few ports for the largest loads.
const SOCKETS_A_SOURCE: u32 = 2000;

/// Every method gives `None` once the connection is lost.
pub struct Link(WebSocketStream<TcpStream>);

impl Link {
    /// Connects to a loopback address and says hello. Returns the player's token too.
    pub async fn greet(node: SocketAddr, token: Option<&str>) -> Option<(Link, String)> {
        static OPENED: AtomicU32 = AtomicU32::new(0);
        assert!(node.ip().is_loopback());
        let socket = TcpSocket::new_v4().ok()?;
        let source = (OPENED.fetch_add(1, Ordering::Relaxed) / SOCKETS_A_SOURCE % 200) as u8;
        if source > 0 && cfg!(target_os = "linux") {
            socket.bind(([127, 0, 1, source], 0).into()).ok()?;
        }
        let stream = socket.connect(node).await.ok()?;
        stream.set_nodelay(true).ok()?;
        let config = WebSocketConfig::default().read_buffer_size(1024).write_buffer_size(0);
        let (socket, _) =
            tokio_tungstenite::client_async_with_config(format!("ws://{node}/ws"), stream, Some(config)).await.ok()?;
        let mut link = Link(socket);
        match link.ask(json!({"type": "hello", "version": 1, "token": token})).await? {
            ServerMessage::Welcome { token, .. } => Some((link, token)),
            _ => None,
        }
    }

    /// Sends one message.
    pub async fn send(&mut self, message: Value) -> Option<()> {
        self.0.send(Message::text(message.to_string())).await.ok()
    }

    /// Sends one message and returns the next.
    pub async fn ask(&mut self, message: Value) -> Option<ServerMessage> {
        self.send(message).await?;
        self.next().await
    }

    /// The next message. Safe to cancel.
    pub async fn next(&mut self) -> Option<ServerMessage> {
        Some(serde_json::from_str(&self.next_text().await?).unwrap())
    }

    /// The next message, unparsed. Safe to cancel.
    pub async fn next_text(&mut self) -> Option<Utf8Bytes> {
        loop {
            if let Message::Text(text) = self.0.next().await?.ok()? {
                return Some(text);
            }
        }
    }
}
