//! The real binary, over real sockets and HTTP.

mod bad_input;
mod computer;
mod friends;
mod history;
mod lobby;
mod players;
mod requests;
mod returning;
mod start_up;
mod stored_formats;
mod syncing;
mod table;
mod transports;

use mancala_tests::{Client, Server};
use serde_json::Value;

/// Ada (south) and Bo (north) in a new room with these settings.
async fn seated(server: &Server, settings: Value) -> (Client, Client) {
    let (mut ada, mut bo) = (server.player("Ada").await, server.player("Bo").await);
    let room = ada.create(settings).await.room;
    bo.enter("join", room).await;
    ada.until(|state| state.turn.is_some()).await;
    (ada, bo)
}
