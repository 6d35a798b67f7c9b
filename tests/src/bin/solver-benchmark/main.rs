//! Measures the solver through the `mancala` binary beside this one. Build both in release mode first.

mod cmancala;
mod serving;

use std::path::PathBuf;
use std::time::Duration;

use clap::Parser;

#[derive(Parser)]
enum Benchmark {
    /// Builds the 20-seed endgame table with both solvers
    Table(Peer),
    /// Solves the 4-seed start and random openings with both solvers. Builds the tables if they are missing
    Search(Peer),
    /// Times Perfect's moves in games from the standard start
    Perfect(Games),
    /// Times the reviews of 4-seed games
    Review(Games),
    /// Times moves between friends, and against Hard, while the computer is busy
    Crowd(Folder),
}

#[derive(clap::Args)]
struct Folder {
    /// Where the endgame tables are kept between runs
    #[arg(long, default_value = "target/solver-benchmark")]
    folder: PathBuf,
}

#[derive(clap::Args)]
struct Peer {
    /// CMancala's binary
    cmancala: PathBuf,
    #[command(flatten)]
    folder: Folder,
}

#[derive(clap::Args)]
struct Games {
    /// Games for each kind of player
    #[arg(long, default_value_t = 100)]
    games: u64,
    #[command(flatten)]
    folder: Folder,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    match Benchmark::parse() {
        Benchmark::Table(peer) => cmancala::table(&peer).await,
        Benchmark::Search(peer) => cmancala::search(&peer).await,
        Benchmark::Perfect(games) => serving::perfect(&games).await,
        Benchmark::Review(games) => serving::review(&games).await,
        Benchmark::Crowd(folder) => serving::crowd(&folder).await,
    }
}

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort();
    let ms = |percent: usize| times[(times.len() - 1) * percent / 100].as_secs_f64() * 1000.0;
    let [median, p95, p99, most] = [50, 95, 99, 100].map(ms);
    println!("{what}: {} times, median {median:.1} ms, 95% {p95:.1}, 99% {p99:.1}, most {most:.1}", times.len());
}
