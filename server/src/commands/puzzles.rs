//! `mancala puzzles`.

use std::collections::HashSet;
use std::io::Write;

use engine::solver::{Effort, Solver, Stopped};
use engine::{Game, Level, Pit, Position, Seeds, Side};
use fastrand::Rng;
use indicatif::ProgressBar;
use protocol::{Line, Puzzle};

use super::SolverOptions;
use crate::study::puzzles::HARDEST_GRADE;

/// For each grade, how many positions a player must look at to be sure of the answer, and the most seeds in play.
const GRADES: [(u32, u8); HARDEST_GRADE as usize] = [(10, 16), (60, 20), (400, 24), (3_000, 28), (30_000, 30)];
const FEWEST_SEEDS: u8 = 7;
const FEWEST_CHOICES: usize = 3;

#[derive(clap::Args)]
pub struct MinePuzzles {
    /// Puzzles of each of the five grades
    #[arg(long, env = "MANCALA_PER_GRADE", value_name = "N", default_value_t = 150)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=10_000))]
    per_grade: u32,
    /// The same number mines the same puzzles
    #[arg(long, env = "MANCALA_RANDOM_SEED", value_name = "N", default_value_t = 1)]
    random_seed: u64,
    #[command(flatten)]
    solver: SolverOptions,
}

impl MinePuzzles {
    pub fn run(self) -> anyhow::Result<()> {
        let (solver, effort) = (self.solver.opener()?(), Effort::unlimited(1));
        let mut random = Rng::with_seed(self.random_seed);
        let mut wanted = GRADES.map(|_| self.per_grade);
        let total = wanted.iter().sum::<u32>();
        let (bar, mut seen) = (ProgressBar::new(total.into()), HashSet::new());
        while seen.len() < total as usize {
            // One puzzle a game, so that no two are alike.
            for position in candidates(&mut random) {
                let Some(solution) = only_win(&solver, &position, &effort)? else { continue };
                let Some(grade) = grade(&position, solution).filter(|&grade| wanted[grade] > 0) else { continue };
                if seen.insert(position.bare()) {
                    wanted[grade] -= 1;
                    let (id, lines) = (seen.len() as u32, lines(&solver, position, &effort)?);
                    let puzzle = Puzzle { id, day: None, grade: grade as u8 + 1, position, solution, lines };
                    bar.suspend(|| writeln!(std::io::stdout(), "{}", crate::json::text(&puzzle)))?;
                    bar.inc(1);
                    break;
                }
            }
        }
        bar.finish_and_clear();
        Ok(())
    }
}

/// The positions of a game between two Medium players that might make a puzzle, shuffled, each with south to move.
fn candidates(random: &mut Rng) -> Vec<Position> {
    let mut next =
        |position: &Position| Some(position.play(Level::Medium.choose(position, random.u64(..))?).ok()?.after);
    let mut positions: Vec<Position> =
        std::iter::successors(Some(Position::start(Seeds::STANDARD, Side::South)), &mut next)
            .filter(|position| (FEWEST_SEEDS..=GRADES[GRADES.len() - 1].1).contains(&position.seeds_in_play()))
            .filter(|position| position.legal_pits().count() >= FEWEST_CHOICES)
            .map(|position| if position.turn() == Some(Side::South) { position } else { position.mirrored() })
            .collect();
    random.shuffle(&mut positions);
    positions
}

fn only_win(solver: &Solver, position: &Position, effort: &Effort<'_>) -> Result<Option<Pit>, Stopped> {
    let values = solver.pit_values(position, effort)?;
    let wins = values.iter().flatten().filter(|&&value| value > 0).count();
    Ok(Pit::best(&values).filter(|_| wins == 1))
}

/// The first grade, from 0, at which the solution stands out and stays so in every deeper look.
fn grade(position: &Position, solution: Pit) -> Option<usize> {
    let stands_out = |&(positions, _): &(u32, u8)| {
        let values = position.estimate_pits(positions);
        values.iter().filter(|&&value| value >= values[solution.index()]).count() == 1
    };
    let grade = GRADES.len() - GRADES.iter().rev().take_while(|grade| stands_out(grade)).count();
    (position.seeds_in_play() <= GRADES.get(grade)?.1).then_some(grade)
}

fn lines(solver: &Solver, position: Position, effort: &Effort<'_>) -> anyhow::Result<[Option<Line>; 6]> {
    let mut lines = <[Option<Line>; 6]>::default();
    for first in position.legal_pits() {
        let mut game = Game::replay(position, &[first])?;
        while let Some(pit) = solver.best_pit(&game.position(), effort)? {
            game.play(pit)?;
        }
        lines[first.index()] = Some(Line { value: game.position().margin(Side::South), moves: game.moves().clone() });
    }
    Ok(lines)
}
