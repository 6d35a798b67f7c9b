//! `mancala solve`.

use std::cell::LazyCell;
use std::io::{self, BufRead, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use clap::builder::BoolishValueParser;
use engine::solver::{Book, Effort, Solver, Stopped};
use engine::{IllegalMove, Pit, Position, Side};
use indicatif::{HumanCount, ProgressBar};
use serde::Serialize;

use super::SolverOptions;

/// A solve that takes longer than this shows its progress.
const PROGRESS_EVERY: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub struct Solve {
    /// Such as 4,4,4,4,4,4/0/4,4,4,4,4,4/0/s: south's pits and store, north's pits and store, and who moves.
    /// Without it, positions are read from standard input, one a line
    position: Vec<String>,
    /// Print a line of JSON for each position, instead of a board
    #[arg(long, env = "MANCALA_JSON", value_parser = BoolishValueParser::new())]
    json: bool,
    /// Add the value of each pit to the JSON
    #[arg(long, env = "MANCALA_ALL_PITS", value_parser = BoolishValueParser::new())]
    all_pits: bool,
    /// Search even the positions that are in the opening book
    #[arg(long, env = "MANCALA_NO_BOOK", value_parser = BoolishValueParser::new())]
    no_book: bool,
    #[command(flatten)]
    solver: SolverOptions,
}

#[derive(Serialize)]
struct Solution {
    position: Position,
    value: i8,
    best: Option<Pit>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pits: Option<[Option<i8>; 6]>,
}

impl Solve {
    pub fn run(self) -> anyhow::Result<()> {
        let open = self.solver.opener()?;
        // Opened at the first good position, so that a typing mistake does not wait for the table.
        let solver = LazyCell::new(|| if self.no_book { open() } else { open().with_book(Book::shipped()) });
        let solved = if self.position.is_empty() {
            self.solve_lines(|position| self.print(&solver, position))
        } else {
            let position = read_position(&self.position.join(" "))?;
            self.print(&solver, position)
        };
        match solved {
            Err(error) if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) => Ok(()),
            solved => solved,
        }
    }

    /// A bad line is reported, and the lines after it are still solved.
    fn solve_lines(&self, solve: impl Fn(Position) -> anyhow::Result<()>) -> anyhow::Result<()> {
        if io::stdin().is_terminal() {
            eprintln!("Type positions, one a line, such as 4,4,4,4,4,4/0/4,4,4,4,4,4/0/s");
        }
        let mut bad_lines = 0;
        for (line, number) in io::stdin().lock().split(b'\n').zip(1..) {
            let line = line.context("cannot read standard input")?;
            match String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim() {
                "" => {}
                text => match read_position(text) {
                    Ok(position) => solve(position)?,
                    Err(error) => {
                        eprintln!("mancala: line {number}: {error}");
                        bad_lines += 1;
                    }
                },
            }
        }
        ensure!(bad_lines == 0, "{bad_lines} of the lines could not be solved");
        Ok(())
    }

    fn print(&self, solver: &Solver, position: Position) -> anyhow::Result<()> {
        let effort = Effort::unlimited(self.solver.threads());
        let solution = with_progress(&effort, || {
            let pits = (self.all_pits || !self.json).then(|| solver.pit_values(&position, &effort)).transpose()?;
            let (value, best) = (solver.value(&position, &effort)?, solver.best_pit(&position, &effort)?);
            Ok::<_, Stopped>(Solution { position, value, best, pits })
        })?;
        let text = if self.json { crate::json::text(&solution) } else { solution.drawn() };
        Ok(writeln!(io::stdout(), "{text}")?)
    }
}

fn read_position(text: &str) -> anyhow::Result<Position> {
    let position: Position = text.parse()?;
    if position.turn().is_none() {
        bail!("there is no move to find: {}", IllegalMove::GameOver);
    }
    Ok(position)
}

fn with_progress<T>(effort: &Effort<'_>, solve: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return solve();
    }
    let (solving, solved) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let (spinner, started) = (ProgressBar::new_spinner(), Instant::now());
            while solved.recv_timeout(PROGRESS_EVERY) == Err(RecvTimeoutError::Timeout) {
                let (seconds, boards) = (started.elapsed().as_secs(), HumanCount(effort.boards()));
                spinner.set_message(format!("Solving: {seconds} s, {boards} positions searched"));
                spinner.tick();
            }
            spinner.finish_and_clear();
        });
        let _until_solved = solving;
        solve()
    })
}

impl Solution {
    /// The board from the mover's seat, with each pit's value under it.
    fn drawn(&self) -> String {
        let Solution { position, value, .. } = self;
        let mover = position.turn().unwrap_or(Side::South);
        let pits = self.pits.unwrap_or_default();
        let row = |cells: [String; 6]| cells.map(|cell| format!("{cell:>5}")).concat();
        let mut far_pits = position.pits(!mover);
        far_pits.reverse();
        let [far, near] = [far_pits, position.pits(mover)].map(|pits| row(pits.map(|seeds| format!("({seeds})"))));
        let [far_store, near_store] = [!mover, mover].map(|side| format!("[{}]", position.store(side)));
        let numbers = row(Pit::ALL.map(|pit| format!("{pit} ")));
        let values = row(pits.map(|value| match value {
            None => "- ".to_owned(),
            Some(0) => "0 ".to_owned(),
            Some(value) => format!("{value:+} "),
        }));
        let best = Pit::ALL.into_iter().filter(|pit| pits[pit.index()] == Some(*value));
        let best = best.map(|pit| pit.to_string()).collect::<Vec<_>>().join(" or ");
        let result = match value {
            0 => "draws".to_owned(),
            1.. => format!("wins by {value}"),
            _ => format!("loses by {}", -value),
        };
        let lines = [
            position.to_string(),
            format!("{} {far_store:>5}{far}", !mover),
            format!("{mover}      {near}  {near_store}"),
            format!("pit        {numbers}"),
            format!("margin     {values}"),
            format!("With perfect play {mover} {result}. Best is pit {best}.\n"),
        ];
        lines.map(|line| line.trim_end_matches(' ').to_owned()).join("\n")
    }
}
