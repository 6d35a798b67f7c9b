//! The harness for whole-system tests: the real binary, real sockets, real databases and a real browser.

pub mod browser;
mod client;
mod cluster;
mod filter;
mod link;
pub mod load;
mod polling;
mod server;
mod services;

use std::time::Duration;

pub use client::Client;
pub use cluster::Cluster;
pub use filter::{Blocking, Filter};
pub use link::{Closed, Link, Stream, Transport};
pub use polling::Polling;
pub use server::{Server, binary, free_port, http_client, mancala, signal};
pub use services::{Nats, Postgres, program};

/// How long a test waits for something that should happen. It is a deadline for a loaded machine, not a measure.
pub const PATIENCE: Duration = Duration::from_secs(30);

/// A position in which south's only move, pit 6, wins the game.
pub const SOUTH_WINS_AT_ONCE: &str = "0,0,0,0,0,1/24/1,0,0,0,0,0/22/s";

/// Asks again and again until there is an answer.
pub async fn eventually<T>(what: &str, mut ask: impl AsyncFnMut() -> Option<T>) -> T {
    let deadline = tokio::time::Instant::now() + PATIENCE;
    loop {
        if let Some(answer) = ask().await {
            return answer;
        }
        assert!(tokio::time::Instant::now() < deadline, "gave up waiting for {what}");
        tokio::time::sleep(Duration::from_millis(25)).await;
    }
}
