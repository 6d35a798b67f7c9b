//! The strength of Easy, Medium and Hard. Games are seeded and bounded by work, so the scores are always the same.

use std::collections::HashSet;

use mancala_engine::solver::{Effort, Solver, Table};
use mancala_engine::{Game, Level, Position, Seeds, Side, Sparring};

/// The percentages won and lost.
fn results(level: Level, opponent: Sparring, seeds: Seeds, games: u32) -> (u32, u32) {
    let (score, _) = Sparring::Level(level).play_match(opponent, seeds, games, 11);
    (score.wins.south * 100 / games, score.wins.north * 100 / games)
}

#[test]
fn easy_beats_a_random_player_narrowly_and_loses_to_a_greedy_one() {
    for seeds in Seeds::ALL {
        let (won, _) = results(Level::Easy, Sparring::Random, seeds, 1000);
        assert!((55..75).contains(&won), "{won}% with {seeds:?}");
        assert!(results(Level::Easy, Sparring::Greedy, seeds, 1000).1 > 50, "{seeds:?}");
    }
}

#[test]
fn medium_beats_greedy_and_easy() {
    for seeds in Seeds::ALL {
        for opponent in [Sparring::Greedy, Sparring::Level(Level::Easy)] {
            let (won, _) = results(Level::Medium, opponent, seeds, 1000);
            assert!(won >= 75, "{won}% against {opponent} with {seeds:?}");
        }
    }
}

#[test]
fn hard_beats_medium() {
    let (won, _) = results(Level::Hard, Sparring::Level(Level::Medium), Seeds::STANDARD, 60);
    assert!(won >= 85, "{won}%");
}

#[test]
fn every_level_varies_its_games() {
    for level in [Level::Easy, Level::Medium, Level::Hard] {
        let opening = |seed: u64| {
            let mut game = Game::new(Position::start(Seeds::STANDARD, Side::South));
            for ply in 0..14 {
                let Some(pit) = level.choose(&game.position(), seed * 100 + ply) else { break };
                game.play(pit).unwrap();
            }
            game.to_string()
        };
        assert_eq!(opening(1), opening(1));
        assert!((0..20).map(opening).collect::<HashSet<_>>().len() >= 10, "{level:?}");
    }
}

#[test]
fn an_estimate_that_sees_to_the_end_is_exact() {
    let position: Position = "0,0,1,0,2,1/20/0,0,0,1,0,1/22/s".parse().unwrap();
    let solver = Solver::new(Table::build(6, 1, |_| ()), 0);
    let exact = solver.pit_values(&position, &Effort::unlimited(1));
    assert_eq!(Ok(position.estimate_pits(100_000)), exact);
}
