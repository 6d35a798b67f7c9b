//! Sessions over plain requests, each of which may go to any node.

use std::time::Duration;

use mancala_tests::load::{Load, Plan};
use mancala_tests::{Blocking, Client, Cluster, Filter, Transport, eventually, http_client, signal};
use serde_json::json;

async fn with_nats(nodes: usize) -> Cluster {
    let cluster = Cluster::start(nodes).await;
    let all_connected = || cluster.nodes.iter().all(|node| node.log().contains("connected to NATS"));
    eventually("NATS", async || all_connected().then_some(())).await;
    cluster
}

#[tokio::test]
async fn games_go_on_with_no_sticky_sessions_through_the_loss_of_a_node() {
    let mut cluster = with_nats(3).await;
    let think = Duration::from_millis(200);
    let mut load = Load::start(Plan { transport: Transport::Polling, think, ..Plan::mixed(&cluster.nodes, 12) }).await;
    let calm_since = std::time::Instant::now();
    for _ in 0..5 {
        load.every_table_moves().await;
    }
    assert_eq!(load.seated_since(calm_since), 0, "nobody has had to come back");
    cluster.nodes[0].restart().await;
    for _ in 0..5 {
        load.every_table_moves().await;
    }
    load.stop_and_verify(&cluster.nodes[1]).await;
}

#[tokio::test]
async fn either_end_of_a_passed_on_request_learns_that_the_other_has_gone() {
    let cluster = with_nats(2).await;
    let mut ada = cluster.nodes[1].player("Ada").await;
    let join = json!({"type": "join", "room": ada.create(json!({})).await.room});
    let post = async |node: usize, body: String| {
        let response = http_client().post(cluster.nodes[node].url("/poll")).body(body).send().await.unwrap();
        (response.status(), response.text().await.unwrap().lines().next().unwrap_or_default().to_owned())
    };
    let hello = json!({"type": "hello", "version": 1});

    let mut cursor = post(0, String::new()).await.1;
    assert_eq!(post(1, format!("{cursor}\n{hello}\n{join}")).await.0, 204);
    ada.until(|state| state.north.online).await;
    while let Ok((_, next)) = tokio::time::timeout(Duration::from_secs(1), post(1, cursor.clone())).await {
        cursor = next;
    }
    ada.until(|state| !state.north.online).await;
    assert_eq!(post(0, cursor).await.0, 410);

    let cursor = post(0, String::new()).await.1;
    signal(cluster.nodes[0].pid(), "STOP");
    assert_eq!(post(1, cursor).await.0, 410);
}

#[tokio::test]
async fn without_nats_a_request_is_redirected_until_it_meets_its_node() {
    let mut cluster = with_nats(2).await;
    cluster.nats.kill().await;
    let all_know = || cluster.nodes.iter().all(|node| node.log().contains("trouble with NATS"));
    eventually("the nodes to notice", async || all_know().then_some(())).await;
    let nodes = cluster.nodes.iter().map(|node| node.address).collect();
    let balancer = Filter::start(Blocking::RefusesUpgrades, nodes).await;
    let mut ada = Client::polling(&[balancer.address]).await;
    ada.create(json!({"opponent": "easy", "seeds": 3})).await;
    assert!(ada.play_out(1).await.ply > 5);
}
