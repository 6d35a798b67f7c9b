//! The solver, against reference values and against a plain minimax.

use std::collections::HashMap;
use std::sync::LazyLock;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use mancala_engine::solver::{Book, Effort, Solver, Stopped, Table};
use mancala_engine::{BySide, Game, Moves, Pit, Position, Seeds, Side};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn solver(table_seeds: u8, cache_bytes: usize) -> Solver {
    Solver::new(Table::build(table_seeds, 2, |_| ()), cache_bytes)
}

static SOLVER: LazyLock<Solver> = LazyLock::new(|| solver(17, 1 << 25));
static LARGE_SOLVER: LazyLock<Solver> = LazyLock::new(|| solver(20, 1 << 27));

/// South's final margin, by trying everything.
fn minimax(position: Position, seen: &mut HashMap<Position, i8>) -> i8 {
    let Some(mover) = position.turn() else { return position.margin(Side::South) };
    if let Some(&value) = seen.get(&position) {
        return value;
    }
    let values = position.legal_pits().map(|pit| minimax(position.play(pit).unwrap().after, seen));
    let value = if mover == Side::South { values.max() } else { values.min() }.unwrap();
    seen.insert(position, value);
    value
}

fn check_reference_values(solver: &Solver, wanted: impl Fn(u8) -> bool) {
    let mut checked = 0;
    for (line, threads) in include_str!("data/solved.jsonl").lines().zip([1, 2, 3].into_iter().cycle()) {
        let reference: serde_json::Value = serde_json::from_str(line).unwrap();
        let position: Position = reference["position"].as_str().unwrap().parse().unwrap();
        if wanted(position.seeds_in_play()) {
            let effort = Effort::unlimited(threads);
            assert_eq!(solver.value(&position, &effort).unwrap(), reference["value"], "{position}");
            let best = solver.best_pit(&position, &effort).unwrap().unwrap();
            assert_eq!(reference["pits"][best.index()], reference["value"], "{position}");
            assert_eq!(serde_json::json!(solver.pit_values(&position, &effort).unwrap()), reference["pits"]);
            checked += 1;
        }
    }
    assert!(checked >= 10);
}

/// Each first turn is written as its moves and the first player's margin.
fn check_first_turns(solver: &Solver, seeds: u8, turns: &str) {
    for (moves, margin) in turns.split(", ").map(|turn| turn.split_once(": ").unwrap()) {
        let start = Position::start(seeds.try_into().unwrap(), Side::South);
        let position = Game::replay(start, &moves.parse::<Moves>().unwrap()).unwrap().position();
        let value = solver.value_for(Side::South, &position, &Effort::unlimited(2));
        assert_eq!(value, Ok(margin.parse().unwrap()), "{moves}");
    }
}

const FOUR_SEED_TURNS: &str = "1: -14, 2: -10, 31: -6, 32: 0, 34: 2, 35: 4, 36: 8, 4: -2, 5: -8, 6: 4";

#[test]
fn reference_values_up_to_40_seeds() {
    check_reference_values(&SOLVER, |seeds| seeds <= 40);
}

#[test]
#[ignore = "builds a large table and takes a minute"]
fn reference_values_above_40_seeds() {
    check_reference_values(&LARGE_SOLVER, |seeds| seeds > 40);
}

#[test]
fn the_three_seed_first_turns() {
    check_first_turns(&SOLVER, 3, "1: -14, 2: -16, 3: -10, 41: -4, 42: -8, 43: -4, 45: -2, 46: -4, 5: 2, 6: 0");
}

#[test]
#[ignore = "builds a large table and takes a minute"]
fn the_four_seed_first_turns_without_the_book() {
    check_first_turns(&LARGE_SOLVER, 4, FOUR_SEED_TURNS);
}

#[test]
fn the_book_has_the_four_seed_first_turns_and_agrees_with_itself() {
    let (book, booked) = (Book::shipped(), solver(0, 0).with_book(Book::shipped()));
    assert!(book.to_string().len() < 2_000_000);
    assert!(book.contains(&Position::start(Seeds::STANDARD, Side::North)));
    check_first_turns(&booked, 4, FOUR_SEED_TURNS);
    let never_search = Effort::until(1, &|| true);
    for (position, value) in book.entries() {
        if position.legal_pits().all(|pit| book.contains(&position.play(pit).unwrap().after)) {
            let pits = booked.pit_values(&position, &never_search).unwrap();
            assert_eq!(pits.into_iter().max(), Some(Some(value)), "{position}");
        }
    }
}

#[test]
fn a_sample_of_the_book_is_proven_again() {
    let entries: Vec<_> = Book::shipped().entries().filter(|(position, _)| position.seeds_in_play() <= 45).collect();
    for (position, value) in entries.iter().step_by(entries.len() / 4) {
        assert_eq!(SOLVER.value(position, &Effort::unlimited(1)), Ok(*value), "{position}");
    }
}

#[test]
fn a_search_that_is_stopped_again_and_again_still_gets_there() {
    let (solver, checks) = (solver(10, 1 << 22), AtomicU32::new(0));
    let should_stop = || checks.fetch_add(1, Relaxed) % 20 == 19;
    let start = Position::start(Seeds::ALL[0], Side::South);
    let mut attempts =
        [1, 2].into_iter().cycle().map(|threads| solver.value(&start, &Effort::until(threads, &should_stop)));
    assert_eq!(attempts.next(), Some(Err(Stopped)));
    assert_eq!(attempts.take(100_000).find_map(Result::ok), Some(2));
}

#[test]
fn pits_too_full_for_a_short_key_are_told_apart() {
    let (cached, uncached, effort) = (solver(14, 1 << 19), solver(14, 0), Effort::unlimited(1));
    for heap in 15..=18 {
        for text in [format!("0,1,0,0,1,{heap}/0/1,0,0,1,0,1/0/s"), format!("1,0,0,0,1,1/0/0,1,0,{heap},0,1/0/s")] {
            let position = text.parse().unwrap();
            assert_eq!(cached.pit_values(&position, &effort), uncached.pit_values(&position, &effort), "{text}");
        }
    }
}

#[test]
fn the_extremes_of_a_position_fit() {
    for (text, value) in [
        ("0,0,0,0,0,1/118/1,0,0,0,0,0/0/s", 118),
        ("0,0,0,0,0,1/0/119,0,0,0,0,0/0/s", -118),
        ("118,0,0,0,0,1/0/0,0,0,0,0,1/0/n", -118),
    ] {
        assert_eq!(SOLVER.value(&text.parse().unwrap(), &Effort::unlimited(1)), Ok(value), "{text}");
    }
}

fn positions(seeds: std::ops::Range<usize>) -> impl Strategy<Value = Position> {
    (prop::collection::vec(0..12usize, seeds), 0..20u8, 0..20u8, any::<bool>()).prop_filter_map(
        "a row is empty",
        |(places, south, north, south_moves)| {
            let row =
                |first: usize| std::array::from_fn(|pit| places.iter().filter(|&&at| at == first + pit).count() as u8);
            let turn = if south_moves { Side::South } else { Side::North };
            Position::new(BySide { south: row(0), north: row(6) }, BySide { south, north }, Some(turn)).ok()
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn it_agrees_with_minimax_with_and_without_table_and_cache(position in positions(2..12)) {
        static SOLVERS: LazyLock<[Solver; 5]> =
            LazyLock::new(|| [(0, 0), (0, 1 << 19), (6, 0), (6, 1 << 19), (11, 0)].map(|(table, cache)| solver(table, cache)));
        let (mut seen, sign) = (HashMap::new(), if position.turn() == Some(Side::South) { 1 } else { -1 });
        let expected = Pit::ALL.map(|pit| Some(sign * minimax(position.play(pit).ok()?.after, &mut seen)));
        let value = expected.into_iter().max().unwrap();
        for (solver, threads) in SOLVERS.iter().flat_map(|solver| [(solver, 3), (solver, 1)]) {
            let effort = Effort::unlimited(threads);
            prop_assert_eq!(solver.value(&position, &effort).ok(), value);
            prop_assert_eq!(solver.pit_values(&position, &effort), Ok(expected));
            prop_assert_eq!(expected[solver.best_pit(&position, &effort).unwrap().unwrap().index()], value);
            let first_best = Pit::ALL.into_iter().find(|pit| expected[pit.index()] == value);
            prop_assert_eq!(solver.first_best_pit(&position, &Pit::ALL, &effort), Ok(first_best));
        }
    }

    /// These are long enough for helper threads to join in, and for the smallest cache to overflow.
    #[test]
    fn threads_with_no_table_agree_with_the_table(position in positions(15..18)) {
        static BARE: LazyLock<Solver> = LazyLock::new(|| solver(0, 1 << 19));
        prop_assert_eq!(BARE.value(&position, &Effort::unlimited(3)), SOLVER.value(&position, &Effort::unlimited(1)));
    }
}
