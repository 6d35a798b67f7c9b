//! The `mancala` binary.

use std::process::ExitCode;

use clap::Parser;
use mancala::commands::Cli;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    match Cli::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("mancala: {}", format!("{error:#}").replace('\n', " "));
            ExitCode::FAILURE
        }
    }
}
