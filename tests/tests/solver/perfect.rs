use std::collections::HashSet;
use std::fs::File;

use engine::Side;
use mancala_tests::Server;
use serde_json::json;

use crate::{ENDING, true_values};

#[tokio::test]
async fn perfect_never_gives_away_a_seed() {
    let server = Server::start().await;
    for seed in 0..3 {
        let mut ada = server.player("Ada").await;
        ada.create(json!({"opponent": "perfect", "position": "2,3,2,3,2,2/0/3,2,2,2,3,2/0/s"})).await;
        let end = ada.play_out(seed).await;
        assert!(!end.unproven);
        let mut before = end.start;
        for ply in end.replay().unwrap().plies() {
            let values = true_values(&before);
            assert!(
                ply.side == Side::South || values[ply.pit.index()] == values.into_iter().max().unwrap(),
                "{before}"
            );
            before = ply.after;
        }
    }
}

#[tokio::test]
async fn perfect_opens_from_the_book_and_varies_among_equal_moves() {
    let server = Server::with_flags(&["--rate-limits", "off"]).await;
    let mut ada = server.player("Ada").await;
    ada.create(json!({"opponent": "perfect", "first": "opponent"})).await;
    let state = ada.until(|state| state.turn == Some(Side::South)).await;
    assert_eq!((state.moves.to_string().as_str(), state.unproven), ("36", false));

    let mut pits = HashSet::new();
    for _ in 0..40 {
        ada.create(json!({"opponent": "perfect", "position": ENDING})).await;
        pits.insert(ada.until(|state| state.ply > 0).await.moves[0].number());
    }
    assert_eq!(pits, HashSet::from([3, 4]));
}

#[tokio::test]
async fn a_move_that_cannot_be_proven_in_time_is_played_and_marked() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    // With the tests' small table, this takes minutes to prove.
    ada.create(json!({"opponent": "perfect", "position": "8,8,8,0,0,0/0/8,8,8,0,0,0/0/n"})).await;
    assert!(ada.until(|state| state.ply > 0).await.unproven);
}

#[tokio::test]
async fn the_server_plays_on_while_perfect_waits_for_its_table() {
    let mut server = Server::stopped(&[]);
    let another_builder = File::create(server.data().join("endgame.lock")).unwrap();
    another_builder.lock().unwrap();
    server.restart().await;
    let (mut ada, mut bo) = (server.player("Ada").await, server.player("Bo").await);
    assert!(ada.server.preparing);
    assert_eq!(ada.create(json!({"opponent": "perfect", "position": ENDING})).await.ply, 0);
    bo.create(json!({"opponent": "hard", "position": ENDING})).await;
    bo.until(|state| state.ply > 0).await;
    let (status, analysis) = server.get(&format!("/api/analysis?position={ENDING}")).await;
    assert_eq!((status, &analysis["proven"]), (202, &json!(false)));

    another_builder.unlock().unwrap();
    assert!(!ada.until(|state| state.ply > 0).await.unproven);
    assert!(!server.player("Cy").await.server.preparing);
}
