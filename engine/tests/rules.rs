//! The rules, against reference games and as properties.

use mancala_engine::{BySide, Game, Hole, Moves, Outcome, Pit, Position, Reason, Score, Seeds, Side};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn after(position: &str, pit: u8) -> String {
    let position: Position = position.parse().unwrap();
    position.play(Pit::new(pit).unwrap()).unwrap().after.to_string()
}

#[test]
fn every_reference_game_replays() {
    let lines: Vec<_> = include_str!("data/games.jsonl").lines().collect();
    assert_eq!(lines.len(), 40);
    for line in lines {
        let reference: serde_json::Value = serde_json::from_str(line).unwrap();
        let moves: Moves = reference["moves"].as_str().unwrap().parse().unwrap();
        let game = Game::replay(Position::start(Seeds::STANDARD, Side::South), &moves).unwrap();
        let positions: Vec<_> = game.plies().map(|ply| ply.after.to_string()).collect();
        assert_eq!(serde_json::json!(positions), reference["after"]);
    }
}

#[test]
fn a_last_seed_with_nothing_across_stays() {
    assert_eq!(after("1,0,0,0,0,2/0/1,1,1,1,0,1/0/s", 1), "0,1,0,0,0,2/0/1,1,1,1,0,1/0/n");
}

#[test]
fn thirteen_seeds_always_capture() {
    assert_eq!(after("13,0,0,0,0,0/0/1,0,0,0,0,0/0/s", 1), "0,1,1,1,1,1/3/2,1,1,1,1,0/0/n");
}

#[test]
fn an_empty_row_ends_the_game_despite_an_extra_turn_or_by_capture() {
    assert_eq!(after("0,0,0,0,0,1/5/1,2,0,0,0,0/1/s", 6), "0,0,0,0,0,0/6/0,0,0,0,0,0/4/-");
    assert_eq!(after("1,0,0,3,0,0/0/0,0,0,0,2,0/9/s", 1), "0,0,0,0,0,0/6/0,0,0,0,0,0/9/-");
}

#[test]
fn positions_are_read_as_typed() {
    let typed: Position = " 4, 4,4 ,4,4,4 / 0 / 4,4,4,4,4,4/0/ S\r\n".parse().unwrap();
    assert_eq!(typed, Position::start(Seeds::STANDARD, Side::South));
}

#[test]
fn a_bad_position_names_its_cause() {
    for (text, cause) in [
        ("", "5 parts"),
        ("4,4,4/0/4,4,4,4,4,4/0/s", "south's row needs 6 pits, and has 3"),
        ("4,4,4,4,4,x/0/4,4,4,4,4,4/0/s", "\"x\" is not a number"),
        ("4,4,4,4,4,4/0/4,4,4,4,4,4/0/w", "not \"w\""),
        ("99,99,99,4,4,4/0/4,4,4,4,4,4/0/s", "this has 333"),
        ("4,4,4,4,4,4/0/0,0,0,0,0,0/0/s", "north's row is empty"),
        ("4,4,4,4,4,4/0/0,0,0,0,0,0/0/-", "south's row still holds seeds"),
    ] {
        let error = text.parse::<Position>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_game_called_off_scores_nothing() {
    let mut score = Score::default();
    score.record(Outcome::ABORTED);
    score.record(Outcome::win(Side::North, Reason::Resigned));
    score.record(Outcome { winner: None, reason: Reason::Agreed });
    assert_eq!(score, Score { wins: BySide { south: 0, north: 1 }, draws: 1 });
}

fn positions() -> impl Strategy<Value = Position> {
    let row = || prop::array::uniform6(prop_oneof![3 => 0..2u8, 4 => 0..7u8, 1 => 0..42u8]);
    (row(), row(), 0..10u8, 0..10u8, prop::sample::select(&Side::BOTH[..])).prop_filter_map(
        "not a position",
        |(south, north, south_store, north_store, turn)| {
            Position::new(BySide { south, north }, BySide { south: south_store, north: north_store }, Some(turn)).ok()
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn games_conserve_seeds_end_and_are_the_same_from_both_seats(start in positions(), seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut game = Game::new(start);
        while let Some(pit) = random.choice(game.position().legal_pits().collect::<Vec<_>>()) {
            let mirrored = game.position().mirrored().play(pit).unwrap().after;
            let after = game.play(pit).unwrap().after;
            prop_assert_eq!(after.total_seeds(), start.total_seeds());
            prop_assert_eq!(mirrored, after.mirrored());
            prop_assert_eq!(after.to_string().parse(), Ok(after));
            prop_assert!(game.moves().len() < 1000);
        }
        prop_assert!(game.position().outcome().is_some());
        let stored = serde_json::to_string(&game).unwrap();
        prop_assert_eq!(serde_json::from_str::<Game>(&stored).unwrap(), game);
    }

    #[test]
    fn a_path_accounts_for_every_seed_sown(position in positions()) {
        for pit in position.legal_pits() {
            let ply = position.play(pit).unwrap();
            prop_assert!(ply.path().all(|hole| hole != Hole::Store(!ply.side)));
            if ply.capture.is_some() || ply.sweep.is_some() {
                continue;
            }
            for hole in ply.path() {
                let kept = if hole == Hole::Pit(ply.side, pit) { 0 } else { position.seeds(hole) };
                let fallen = ply.path().filter(|&other| other == hole).count() as u8;
                prop_assert_eq!(ply.after.seeds(hole), kept + fallen);
            }
        }
    }
}
