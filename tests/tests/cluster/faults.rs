//! Each of these ends by checking that every client saw one history of each game, and that it is the stored one.

use std::time::Duration;

use mancala_tests::load::{Load, Plan};
use mancala_tests::{Cluster, Server, eventually, signal};
use serde_json::json;

use crate::seated;

async fn under_load(nodes: usize) -> (Cluster, Load) {
    let cluster = Cluster::start(nodes).await;
    let load = Load::start(Plan { think: Duration::from_millis(200), ..Plan::mixed(&cluster.nodes, 18) }).await;
    (cluster, load)
}

/// Both players of a table must take part before it has made this many moves.
async fn play_on(load: &mut Load) {
    for _ in 0..5 {
        load.every_table_moves().await;
    }
}

#[tokio::test]
async fn players_carry_on_when_a_node_is_killed_and_when_all_are_restarted_in_turn() {
    let (mut cluster, mut load) = under_load(3).await;
    cluster.nodes[0].kill().await;
    play_on(&mut load).await;
    cluster.nodes[0].restart().await;
    for node in &mut cluster.nodes {
        assert!(node.terminate().await.success());
        node.restart().await;
        play_on(&mut load).await;
    }
    load.stop_and_verify(&cluster.nodes[0]).await;
}

#[tokio::test]
async fn a_frozen_node_overwrites_nothing() {
    let (cluster, mut load) = under_load(2).await;
    let (mut ada, mut bo) = seated(&cluster.nodes, json!({})).await;
    signal(cluster.nodes[0].pid(), "STOP");
    let thaw = tokio::time::sleep(Duration::from_secs(30));
    ada.send(ada.move_message(1)).await;
    let mut ada_elsewhere = cluster.nodes[1].reconnect(&ada).await;
    ada_elsewhere.enter("resume", ada.room()).await;
    ada_elsewhere.play(2).await;
    bo.play(2).await;
    thaw.await;

    signal(cluster.nodes[0].pid(), "CONT");
    assert!(matches!(ada.reply().await, protocol::ServerMessage::Error { code: protocol::ErrorCode::Stale, .. }));
    assert_eq!(ada.until(|state| state.ply > 0).await.moves.to_string(), "22");
    play_on(&mut load).await;
    load.stop_and_verify(&cluster.nodes[1]).await;
}

#[tokio::test]
async fn games_go_on_while_nats_loses_messages_or_is_away() {
    let (mut cluster, mut load) = under_load(2).await;
    signal(cluster.nats.pid(), "STOP");
    play_on(&mut load).await;
    // Whatever it was sent while frozen is lost with it.
    cluster.nats.kill().await;
    cluster.nodes[1].restart().await;
    let (mut ada, mut bo) = seated(&cluster.nodes, json!({})).await;
    ada.play(1).await;
    bo.play(1).await;
    play_on(&mut load).await;

    cluster.nats.restart().await;
    eventually("news to flow again", async || {
        ada.send(json!({"type": "react", "phrase": "hello"})).await;
        tokio::time::timeout(Duration::from_millis(500), bo.reply()).await.ok()
    })
    .await;
    play_on(&mut load).await;
    load.stop_and_verify(&cluster.nodes[0]).await;
}

/// The check trusts a write from the last 400 ms.
async fn health_becomes(node: &Server, status: u16) {
    eventually("the health check to follow", async || (node.get("/healthz").await.0 == status).then_some(())).await;
}

#[tokio::test]
async fn play_resumes_after_postgres_crashes() {
    let (mut cluster, mut load) = under_load(2).await;
    for _ in 0..2 {
        let refused = load.refusals();
        cluster.postgres.crash();
        eventually("moves to be refused", async || (load.refusals() > refused).then_some(())).await;
        health_becomes(&cluster.nodes[0], 503).await;
        cluster.postgres.restart().await;
        play_on(&mut load).await;
        health_becomes(&cluster.nodes[0], 200).await;
    }
    load.stop_and_verify(&cluster.nodes[0]).await;
}
