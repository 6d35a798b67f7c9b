//! The flags of the commands that use the solver.

use std::io::IsTerminal;

use engine::solver::Solver;

use super::DataFolder;
use crate::computer::{ComputerOptions, cores};

#[derive(clap::Args)]
pub struct SolverOptions {
    /// Threads to search with [default: one for each core]
    #[arg(long, env = "MANCALA_THREADS", value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    #[command(flatten)]
    data: DataFolder,
    #[command(flatten)]
    computer: ComputerOptions,
}

impl SolverOptions {
    pub fn threads(&self) -> usize {
        self.threads.map_or_else(cores, usize::from)
    }

    /// Checks the flags now, and leaves the slow part, opening the solver, for the caller to start.
    pub fn opener(&self) -> anyhow::Result<impl Fn() -> Solver> {
        let data = self.data.path()?;
        let warnings = tracing_subscriber::fmt().with_max_level(tracing::Level::WARN).with_writer(std::io::stderr);
        warnings.without_time().with_target(false).with_ansi(std::io::stderr().is_terminal()).init();
        Ok(move || self.computer.open_solver(&data, self.threads()))
    }
}
