//! `mancala book`.

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{fs, io};

use anyhow::Context;
use engine::solver::{Book, Effort};
use engine::{Position, Seeds, Side};
use indicatif::ProgressBar;

use super::SolverOptions;

const SAVE_EVERY: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub struct MakeBook {
    /// The book to write. What it already holds is kept, so a run that was stopped goes on where it left off
    file: PathBuf,
    /// Take every position of the 4-seed game up to this many moves in
    #[arg(long, env = "MANCALA_PLIES", value_name = "N", default_value_t = 3)]
    #[arg(value_parser = clap::value_parser!(u8).range(..=8))]
    plies: u8,
    #[command(flatten)]
    solver: SolverOptions,
}

impl MakeBook {
    pub fn run(self) -> anyhow::Result<()> {
        let mut book: Book = match fs::read_to_string(&self.file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Book::default(),
            text => text.with_context(|| format!("cannot read {}", self.file.display()))?.parse()?,
        };
        self.save(&book)?;
        let mut missing = Vec::new();
        openings(Position::start(Seeds::STANDARD, Side::South), self.plies, &mut missing);
        let mut seen = HashSet::new();
        missing.retain(|position| !book.contains(position) && seen.insert(position.bare()));

        let solver = self.solver.opener()?();
        let (bar, mut saved_at) = (ProgressBar::new(missing.len() as u64), Instant::now());
        for position in bar.wrap_iter(missing.iter()) {
            let value = solver.value(position, &Effort::unlimited(self.solver.threads()))?;
            book.insert(position, value).context("the solver gave an impossible value")?;
            if saved_at.elapsed() >= SAVE_EVERY {
                self.save(&book)?;
                saved_at = Instant::now();
            }
        }
        bar.finish_and_clear();
        self.save(&book)?;
        println!("Solved {} positions. {} holds {}.", missing.len(), self.file.display(), book.entries().len());
        Ok(())
    }

    fn save(&self, book: &Book) -> anyhow::Result<()> {
        let partial = self.file.with_added_extension("partial");
        let saved = fs::write(&partial, book.to_string()).and_then(|()| fs::rename(&partial, &self.file));
        saved.with_context(|| format!("cannot write {}", self.file.display()))
    }
}

/// Lists each position after those that follow from it, which leaves their proofs in the cache for it.
fn openings(position: Position, plies: u8, list: &mut Vec<Position>) {
    if let Some(plies_left) = plies.checked_sub(1) {
        for ply in position.legal_pits().filter_map(|pit| position.play(pit).ok()) {
            openings(ply.after, plies_left, list);
        }
    }
    list.push(position);
}
