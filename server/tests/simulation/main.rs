//! The page's real model against the real room rules, over a network that delays, drops, duplicates and stalls, with
//! reloads, two tabs and restarts. A seed fixes all of it, and `SEEDS=100..5000` tries others.

mod host;
mod network;
mod player;
mod tab;
mod world;

use std::collections::BTreeMap;

use engine::{Reason, Side};

use crate::world::World;

const TROUBLE_MS: u64 = 240_000;

#[test]
fn no_game_is_lost_or_counted_twice() {
    let seeds = std::env::var("SEEDS").unwrap_or("0..30".to_owned());
    let (first, end) = seeds.split_once("..").expect("SEEDS is such as 100..5000");
    let mut reached = BTreeMap::new();
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        println!("seed {seed}");
        let mut world = World::new(seed);
        world.run_with_trouble(TROUBLE_MS);
        world.settle();
        check_the_end(&mut world);
        world.reached.into_iter().for_each(|(what, count)| *reached.entry(what).or_insert(0) += count);
    }
    println!("{reached:#?}");
    let wanted = [
        "finished game",
        "game with a stand-in",
        "backlog of three games",
        "unseen answer replaced",
        "consent to a stand-in",
        "review",
        "erasure",
        "cancelled invitation",
    ];
    wanted.into_iter().for_each(|what| assert!(reached.contains_key(what), "the simulation never reached: {what}"));
}

fn check_the_end(world: &mut World) {
    let history = world.host.history(world.token().as_deref());
    let counted = history.finished.iter().filter(|game| game.result.reason != Reason::Aborted);
    let mut listed: Vec<_> =
        counted.map(|game| format!("{}:{} {:?}", game.start, game.moves, game.result.winner)).collect();
    let mut seen: Vec<_> =
        world.seen.values().map(|(game, winner)| format!("{}:{} {winner:?}", game.start(), game.moves())).collect();
    listed.sort();
    seen.sort();
    assert_eq!(listed, seen, "My games, and the games that the player saw");
    let unfinished = history.open.iter().filter(|game| game.opponent.is_some()).count();
    assert!(unfinished <= 1, "a game that was left is still open: {:?}", history.open);

    let count = |winner| world.seen.values().filter(|(_, won)| *won == winner).count();
    let (wins, losses, draws) = (count(Some(Side::South)), count(Some(Side::North)), count(None));
    assert_eq!(world.tabs[0].score(), [wins, losses, draws], "the score on the page");
    let record = world.open_my_games();
    assert!(seen.is_empty() || record == format!("Won {wins} · Lost {losses} · Drawn {draws}"), "{record}");

    for token in &world.erased {
        assert!(world.host.is_erased(token), "an erasure never happened");
    }
    assert!(world.cancelled.iter().all(|&room| !world.host.has_room(room)), "a cancelled invitation is still open");
    let with_stand_in = history.finished.iter().filter(|game| !game.stand_in.is_empty()).count();
    (0..with_stand_in).for_each(|_| world.reach("game with a stand-in"));
    (0..world.host.replaced_answers).for_each(|_| world.reach("unseen answer replaced"));
}
