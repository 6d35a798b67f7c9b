//! The command line.

mod backup;
mod book;
mod health;
mod logging;
mod migrate;
mod puzzles;
mod serve;
mod solve;
mod solver_options;
mod tournament;

use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;

use anyhow::Context;

use self::solver_options::SolverOptions;

/// Play Kalah online: against a friend, against the computer, or as a spectator.
///
/// Without a command it serves the game. Every flag is also an environment variable.
#[derive(clap::Parser)]
#[command(name = "mancala", version, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Serve,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Serve the game (the default)
    Serve(Box<serve::Serve>),
    /// Find the exact value of a position, and its best move
    Solve(solve::Solve),
    /// Copy the database to a file, even while the server runs
    Backup(backup::Backup),
    /// Copy a SQLite data folder into PostgreSQL
    Migrate(migrate::Migrate),
    /// Ask a running server whether it can serve, for a container's health check
    Health(health::Health),
    /// Play the computer's levels against each other and against simple players
    Tournament(tournament::Tournament),
    /// Solve the openings of the 4-seed game, for the solver's book
    Book(book::MakeBook),
    /// Mine puzzles from the computer's games, and print each as a line of JSON
    Puzzles(puzzles::MinePuzzles),
}

impl Cli {
    pub fn run(self) -> anyhow::Result<()> {
        match self.command {
            None => self.serve.run(),
            Some(Command::Serve(serve)) => serve.run(),
            Some(Command::Solve(solve)) => solve.run(),
            Some(Command::Tournament(tournament)) => tournament.run(),
            Some(Command::Book(book)) => book.run(),
            Some(Command::Puzzles(puzzles)) => puzzles.run(),
            Some(Command::Backup(backup)) => backup.run(),
            Some(Command::Migrate(migrate)) => migrate.run(),
            Some(Command::Health(health)) => health.run(),
        }
    }
}

/// The `--data` flag.
#[derive(clap::Args, Clone, Debug)]
pub struct DataFolder {
    /// The folder for the database and the solver's table [default: "mancala" in the platform's data folder]
    #[arg(long, env = "MANCALA_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
}

impl DataFolder {
    pub fn path(&self) -> anyhow::Result<PathBuf> {
        let platform_folder = || dirs::data_local_dir().map(|folder| folder.join("mancala"));
        self.data.clone().or_else(platform_folder).context("this account has no data folder: name one with --data")
    }
}

/// A port alone is open to the local network, as the default address is.
fn listen_address(text: &str) -> Result<SocketAddr, &'static str> {
    socket_address(text, Ipv4Addr::UNSPECIFIED)
}

/// A port alone stays on this machine.
fn private_address(text: &str) -> Result<SocketAddr, &'static str> {
    socket_address(text, Ipv4Addr::LOCALHOST)
}

/// Reads `ADDR:PORT`, `localhost:PORT`, or a port alone.
fn socket_address(text: &str, implied: Ipv4Addr) -> Result<SocketAddr, &'static str> {
    let text = text.trim().to_lowercase().replace("localhost:", "127.0.0.1:");
    let port_alone = |_| text.trim_start_matches(':').parse().map(|port| (implied, port).into());
    text.parse().or_else(port_alone).map_err(|_| "it must be like 8080, 127.0.0.1:8080 or [::]:8080")
}

#[cfg(test)]
mod tests {
    #[test]
    fn addresses_are_read_as_typed() {
        for (typed, address) in
            [("8090", "0.0.0.0:8090"), (":80", "0.0.0.0:80"), (" LocalHost:1\r\n", "127.0.0.1:1"), ("[::]:2", "[::]:2")]
        {
            assert_eq!(super::listen_address(typed).unwrap().to_string(), address);
        }
        assert!(super::listen_address("127.0.0.1").is_err());
        assert_eq!(super::private_address("9090").unwrap().to_string(), "127.0.0.1:9090");
    }
}
