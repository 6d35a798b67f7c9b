//! Trains the solver's move ordering, starting from the shipped one, and writes it to the file named.
//!
//! `cargo run --release -p mancala-engine --example train_ordering engine/src/solver/ordering.bin`

use fastrand::Rng;
use mancala_engine::solver::{Effort, Network, Solver, Table};
use mancala_engine::{BySide, Level, Position, Seeds, Side, Sparring};

const ROUNDS: usize = 3;
const LESSONS_A_ROUND: usize = 1_000_000;
const STEPS_A_LESSON: usize = 6;
/// About as many boards as the cache holds.
const BOARDS_A_SAMPLE: u64 = 3_000_000;

fn main() -> std::io::Result<()> {
    let file = std::env::args_os().nth(1).ok_or_else(|| std::io::Error::other("name the file to write"))?;
    let mut solver = Solver::new(Table::build(20, 2, |_| ()), 1 << 25);
    let (mut lessons, mut random) = (Vec::new(), Rng::with_seed(1));
    for round in 1..=ROUNDS {
        while lessons.len() < round * LESSONS_A_ROUND {
            solver.clear_cache();
            let effort = Effort::unlimited(1);
            while effort.boards() < BOARDS_A_SAMPLE {
                let position = if random.f32() < 0.15 { made_up(&mut random) } else { opening(&mut random) };
                solver.value(&position, &effort).map_err(std::io::Error::other)?;
            }
            lessons.extend(solver.lessons(0.03, &mut random));
        }
        let network = Network::fit(&lessons, lessons.len() * STEPS_A_LESSON, &mut random);
        std::fs::write(&file, network.to_bytes())?;
        println!("Round {round} of {ROUNDS}: fitted to {} lessons", lessons.len());
        solver = solver.with_network(network);
    }
    Ok(())
}

fn opening(random: &mut Rng) -> Position {
    let (mut position, seeds) = (Position::start(Seeds::STANDARD, Side::South), random.u8(40..=48));
    while position.seeds_in_play() > seeds {
        let player = if random.f32() < 0.7 { Sparring::Random } else { Sparring::Level(Level::Medium) };
        position = player.choose(&position, random).and_then(|pit| position.play(pit).ok()).expect("it is legal").after;
    }
    position
}

/// Any spread of 36 to 44 seeds is as likely as any other.
fn made_up(random: &mut Rng) -> Position {
    let seeds = random.u8(36..=44);
    let mut cuts: Vec<u8> = (0..11).map(|_| random.u8(..=seeds)).chain([0, seeds]).collect();
    cuts.sort_unstable();
    let row = |first: usize| std::array::from_fn(|pit| cuts[first + pit + 1] - cuts[first + pit]);
    let position = Position::new(BySide { south: row(0), north: row(6) }, BySide::default(), Some(Side::South));
    position.unwrap_or_else(|_| made_up(random))
}
