//! The floor for a Rust server: `ws-server.js` on tokio-tungstenite, with one task for both sockets of a table.

use std::collections::HashMap;

use engine::{Pit, Position, Seeds, Side};
use futures_util::{SinkExt, StreamExt};
use serde::{Deserialize, Serialize};
use tokio::net::{TcpListener, TcpStream};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::handshake::server::Request;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{WebSocketStream, accept_hdr_async_with_config};

#[derive(Deserialize)]
struct Move {
    pit: u8,
}

#[derive(Serialize)]
struct Board {
    cells: Vec<u8>,
    turn: u8,
    ply: u32,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    let port: u16 = std::env::args().nth(1).unwrap_or_default().parse()?;
    let listener = TcpListener::bind(("127.0.0.1", port)).await?;
    let config = WebSocketConfig::default().read_buffer_size(256).write_buffer_size(0);
    let mut waiting = HashMap::new();
    loop {
        let (stream, _) = listener.accept().await?;
        stream.set_nodelay(true)?;
        let mut table = String::new();
        let note_table = |request: &Request, response| {
            table = request.uri().to_string();
            Ok(response)
        };
        let Ok(socket) = accept_hdr_async_with_config(stream, note_table, Some(config)).await else { continue };
        match waiting.remove(&table) {
            Some(south) => drop(tokio::spawn(play(south, socket))),
            None => drop(waiting.insert(table, socket)),
        }
    }
}

async fn play(mut south: WebSocketStream<TcpStream>, mut north: WebSocketStream<TcpStream>) -> Option<()> {
    let mut start = Position::start(Seeds::STANDARD, Side::South);
    let (mut position, mut ply) = (start, 0);
    loop {
        if position.turn().is_none() {
            start = start.mirrored();
            position = start;
        }
        let mover = if position.turn()? == Side::South { &mut south } else { &mut north };
        let Move { pit } = serde_json::from_slice(&mover.next().await?.ok()?.into_data()).ok()?;
        position = position.play(Pit::new(pit + 1)?).ok()?.after;
        ply += 1;
        let row = |side| position.pits(side).into_iter().chain([position.store(side)]);
        let cells = row(Side::South).chain(row(Side::North)).collect();
        let board = Board { cells, turn: (position.turn() == Some(Side::North)).into(), ply };
        let message = Message::text(serde_json::to_string(&board).ok()?);
        south.send(message.clone()).await.ok()?;
        north.send(message).await.ok()?;
    }
}
