//! Benchmarks of the server. Each starts the `mancala` binary beside it on loopback, and stops by itself.
//! CPU time and memory are read from `/proc`, so they run on Linux.

mod archive;
mod crowd;
mod figures;
mod nodes;
mod paths;
mod polling;
mod soak;

use clap::Parser;

#[derive(Parser)]
enum Scenario {
    /// Games starting and ending at a human pace, then a kill and a restart
    Soak {
        #[arg(long, default_value_t = 18_000)]
        sockets: usize,
        #[arg(long, default_value_t = 10)]
        minutes: u64,
    },
    /// One game with many spectators
    Crowd {
        #[arg(long, default_value_t = 10_000)]
        spectators: usize,
    },
    /// Start-up and look-ups with a thousand stored games, and with this many
    Archive {
        #[arg(long, default_value_t = 1_000_000)]
        games: u32,
    },
    /// Every HTTP path and socket command, and a class loading the page together
    Paths {
        #[arg(long, default_value_t = 600)]
        pupils: usize,
    },
    /// A class that plays over plain HTTP requests, on one node and on two
    Polling {
        #[arg(long, default_value_t = 600)]
        pupils: usize,
    },
    /// Cost and latency on PostgreSQL and NATS, with 1, 2 and 4 nodes
    Nodes {
        #[arg(long, default_value_t = 500)]
        moves_a_second_a_node: usize,
    },
}

/// One thread, so that the server keeps the other core of a small machine.
#[tokio::main(flavor = "current_thread")]
async fn main() {
    rlimit::increase_nofile_limit(1 << 20).unwrap();
    match Scenario::parse() {
        Scenario::Soak { sockets, minutes } => soak::run(sockets, minutes).await,
        Scenario::Crowd { spectators } => crowd::run(spectators).await,
        Scenario::Archive { games } => archive::run(games).await,
        Scenario::Paths { pupils } => paths::run(pupils).await,
        Scenario::Polling { pupils } => polling::run(pupils).await,
        Scenario::Nodes { moves_a_second_a_node } => nodes::run(moves_a_second_a_node).await,
    }
}
