use std::collections::HashMap;

use engine::{Level, Side};
use mancala_tests::{Client, Link, PATIENCE, Postgres, Server, Transport};
use protocol::{OfferKind, Record, ServerMessage};
use serde_json::{Value, json};
use tokio::time::timeout;

#[tokio::test]
async fn a_database_of_format_1_opens_whole() {
    let mut server = Server::stopped(&[]);
    server.database().execute_batch(include_str!("data/format-1.sql")).unwrap();
    server.restart().await;

    let mut player = Client::greet(server.address, json!({"token": "a".repeat(32)})).await;
    let ServerMessage::History(history) = player.ask(json!({"type": "history"})).await else { panic!() };
    assert_eq!(history.record, Record { wins: 1, losses: 1, draws: 0 });
    let [resigned, imported] = &history.finished[..] else { panic!("{history:?}") };
    assert_eq!((resigned.north.name.as_str(), resigned.moves.to_string().as_str()), ("李", "3"));
    assert_eq!((imported.north.computer, imported.assisted), (Some(Level::Hard), true));

    let state = player.enter("resume", history.open[0].room).await;
    assert_eq!((state.game, state.moves.to_string().as_str(), state.north.wins), (2, "11", 1));
    assert_eq!((state.offer.unwrap().kind, state.clock.unwrap().running), (OfferKind::Draw, Some(Side::North)));
    let mut opponent = Client::greet(server.address, json!({"token": "b".repeat(32)})).await;
    opponent.enter("resume", state.room).await;
    assert_eq!(opponent.play(2).await.ply, 3);
}

/// The tables and rows that release 0.1.0 left.
const RELEASED_DATABASE: &str =
    concat!(include_str!("../../../server/src/store/migrations/1.sql"), include_str!("data/release-0.1.sql"));

#[tokio::test]
async fn the_first_releases_games_and_clients_carry_on_with_sqlite() {
    let mut server = Server::stopped(&[]);
    server.database().execute_batch(&format!("{RELEASED_DATABASE} PRAGMA user_version = 1")).unwrap();
    server.restart().await;
    answers_as_released(&server).await;
}

#[tokio::test]
async fn the_first_releases_games_and_clients_carry_on_with_postgres() {
    let postgres = Postgres::start().await;
    let version = "CREATE TABLE schema_version (version BIGINT NOT NULL); INSERT INTO schema_version VALUES (1)";
    postgres.client().await.batch_execute(&format!("{RELEASED_DATABASE} {version}")).await.unwrap();
    answers_as_released(&Server::with_flags(&["--database", &postgres.url()]).await).await;
}

/// Replays what release 0.1.0 was asked on that database, as plain JSON, and expects all that it answered.
///
/// The recording leaves out what differs between runs: times, who is online, and the code of a new room.
async fn answers_as_released(server: &Server) {
    let (mut links, mut latest_room) = (HashMap::new(), Value::Null);
    for line in include_str!("data/release-0.1.jsonl").lines() {
        let mut step: Value = serde_json::from_str(line).unwrap();
        if let Some(path) = step["get"].as_str() {
            let (_, answer) = server.get(path).await;
            assert!(has_all_of(&answer, &step["answers"][0]), "{answer} is not the answer in {line}");
            continue;
        }
        let player = step["player"].to_string();
        if step["send"]["type"] == "hello" {
            links.insert(player.clone(), Link::open(&[server.address], Transport::of_this_run()).await.unwrap());
        }
        if step["send"].get("room") == Some(&Value::Null) {
            step["send"]["room"] = latest_room.clone();
        }
        let link = links.get_mut(&player).unwrap();
        link.send(step["send"].take()).await.unwrap();
        for expected in step["answers"].as_array().unwrap() {
            // What the other players have caused comes in between.
            let mut answer = Value::Null;
            while !has_all_of(&answer, expected) {
                let Ok(Ok(text)) = timeout(PATIENCE, link.next_text()).await else { panic!("{answer} ended {line}") };
                answer = serde_json::from_str(&text).unwrap();
            }
            if answer["type"] == "entered" {
                latest_room = answer["room"].take();
            }
        }
    }
}

/// Whether the two are the same, but for fields that have been added since.
fn has_all_of(found: &Value, expected: &Value) -> bool {
    match (found, expected) {
        (Value::Object(found), Value::Object(expected)) => {
            expected.iter().all(|(name, expected)| found.get(name).is_some_and(|found| has_all_of(found, expected)))
        }
        (Value::Array(found), Value::Array(expected)) => {
            found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| has_all_of(a, b))
        }
        _ => found == expected,
    }
}
