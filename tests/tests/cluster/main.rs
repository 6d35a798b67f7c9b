//! Several copies of the real binary, on a real PostgreSQL and NATS.

mod connections;
mod faults;
mod features;
mod migrate;
mod polling;

use mancala_tests::{Client, Server};
use serde_json::Value;

/// Ada (south) on the first node and Bo (north) on the second, in a new room with these settings.
async fn seated(nodes: &[Server], settings: Value) -> (Client, Client) {
    let (mut ada, mut bo) = (nodes[0].player("Ada").await, nodes[1].player("Bo").await);
    bo.enter("join", ada.create(settings).await.room).await;
    for player in [&mut ada, &mut bo] {
        player.until(|state| state.south.online && state.north.online).await;
    }
    (ada, bo)
}
