//! The `mancala` binary. `docs/architecture.md` follows one move through it.

mod app;
mod commands;
mod computer;
mod http;
mod limits;
mod live;
mod lobby;
mod player;
mod refusal;
mod room;
mod socket;
mod store;
mod study;
mod time;
mod wire;

use std::process::ExitCode;

use clap::Parser;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    match commands::Cli::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("mancala: {}", format!("{error:#}").replace('\n', " "));
            ExitCode::FAILURE
        }
    }
}
