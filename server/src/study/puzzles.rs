//! The puzzles that come with the server. `mancala puzzles` mines them.

use std::sync::LazyLock;

use protocol::Puzzle;

pub const HARDEST_GRADE: u8 = 5;
/// A run gets a grade harder after this many right answers.
const PUZZLES_A_GRADE: u32 = 4;

/// In order of id, from 1.
static PUZZLES: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
    let lines = include_str!("puzzles.jsonl").lines();
    lines.map(|line| serde_json::from_str(line).expect("the shipped puzzles are well-formed")).collect()
});

pub fn by_id(id: u32) -> Option<Puzzle> {
    PUZZLES.get(id.checked_sub(1)? as usize).cloned()
}

/// Neither the easiest grade nor the hardest, and none twice within a year.
pub fn daily(day: u32) -> Puzzle {
    Puzzle { day: Some(day), ..shuffled(0, day, |grade| (2..HARDEST_GRADE).contains(&grade)) }
}

pub fn in_run(seed: u32, streak: u32) -> Puzzle {
    let grades_passed = (streak / PUZZLES_A_GRADE).min(u32::from(HARDEST_GRADE) - 1);
    shuffled(seed, streak - grades_passed * PUZZLES_A_GRADE, |grade| u32::from(grade) == grades_passed + 1)
}

fn shuffled(seed: u32, place: u32, has_grade: impl Fn(u8) -> bool) -> Puzzle {
    let mut puzzles: Vec<&Puzzle> = PUZZLES.iter().filter(|puzzle| has_grade(puzzle.grade)).collect();
    fastrand::Rng::with_seed(seed.into()).shuffle(&mut puzzles);
    puzzles[place as usize % puzzles.len()].clone()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use engine::solver::{Effort, Solver, Table};
    use engine::{Game, Pit, Side};

    use super::*;

    #[test]
    fn every_puzzle_has_one_winning_pit_and_lines_that_end_as_they_claim() {
        assert!(PUZZLES.len() >= 500);
        assert_eq!(PUZZLES.iter().map(|puzzle| puzzle.position).collect::<HashSet<_>>().len(), PUZZLES.len());
        for (puzzle, id) in PUZZLES.iter().zip(1..) {
            assert_eq!((puzzle.id, puzzle.position.turn()), (id, Some(Side::South)));
            for (pit, line) in Pit::ALL.into_iter().zip(&puzzle.lines) {
                assert_eq!(line.is_some(), puzzle.position.play(pit).is_ok());
                let Some(line) = line else { continue };
                let end = Game::replay(puzzle.position, &line.moves).unwrap().position();
                assert_eq!((line.moves[0], end.turn(), end.margin(Side::South)), (pit, None, line.value));
                assert_eq!(line.value > 0, pit == puzzle.solution, "puzzle {id}");
            }
        }
    }

    #[test]
    fn a_sample_is_proven_again() {
        let solver = Solver::new(Table::build(13, 1, |_| ()), 1 << 24);
        for puzzle in PUZZLES.iter().step_by(7) {
            let claimed = puzzle.lines.each_ref().map(|line| line.as_ref().map(|line| line.value));
            assert_eq!(solver.pit_values(&puzzle.position, &Effort::unlimited(1)), Ok(claimed), "puzzle {}", puzzle.id);
        }
    }

    #[test]
    fn a_run_gets_harder_and_neither_it_nor_a_year_repeats_itself() {
        let run: Vec<Puzzle> = (0..100).map(|streak| in_run(7, streak)).collect();
        assert!(run.is_sorted_by_key(|puzzle| puzzle.grade));
        assert_eq!((run[0].grade, run[99].grade), (1, HARDEST_GRADE));
        assert_eq!(run.iter().map(|puzzle| puzzle.id).collect::<HashSet<_>>().len(), 100);
        assert_eq!((20_000..20_366).map(|day| daily(day).id).collect::<HashSet<_>>().len(), 366);
        assert_eq!(in_run(u32::MAX, u32::MAX).grade, HARDEST_GRADE);
    }
}
