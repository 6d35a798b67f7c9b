//! The `--solver-memory` flag, and the solver that it pays for.

use std::path::Path;

use engine::solver::{Solver, Table};

use super::table_file;

const MB: usize = 1_000_000;
/// Below this much memory the solver is meant for a quick trial, and takes a table that is ready at once.
const TRIAL_BELOW_MB: u32 = 32;
const TRIAL_TABLE_SEEDS: u8 = 12;

#[derive(clap::Args, Clone, Copy, Debug)]
pub struct ComputerOptions {
    /// Megabytes for the solver's table and cache. With less it is slower, and may not prove an opening move in time
    #[arg(long, env = "MANCALA_SOLVER_MEMORY", value_name = "MB", default_value_t = 500)]
    #[arg(value_parser = clap::value_parser!(u32).range(4..=16_000))]
    pub solver_memory: u32,
}

impl ComputerOptions {
    /// The table's seeds and the cache's bytes. The table gets up to three quarters.
    fn plan(self) -> (u8, usize) {
        let memory = self.solver_memory as usize * MB;
        let most = if self.solver_memory < TRIAL_BELOW_MB { TRIAL_TABLE_SEEDS } else { Table::MAX_SEEDS };
        let seeds = (2..=most).take_while(|&seeds| Table::size(seeds) <= memory / 4 * 3).last().unwrap_or(2);
        (seeds, memory - Table::size(seeds))
    }

    /// A solver without a book. On first use it takes some seconds to build its table.
    pub fn open_solver(self, data: &Path, threads: usize) -> Solver {
        let (seeds, cache_bytes) = self.plan();
        Solver::new(table_file::load_or_build(data, seeds, threads), cache_bytes)
    }
}

#[test]
fn memory_buys_the_tables_that_the_manual_lists() {
    let seeds = [4, 16, 32, 64, 128, 256, 500, 1200].map(|solver_memory| ComputerOptions { solver_memory }.plan().0);
    assert_eq!(seeds, [12, 12, 16, 17, 19, 20, 22, 24]);
}
