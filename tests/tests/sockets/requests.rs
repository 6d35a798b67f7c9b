//! Request ids, and the reasons for refusals.

use mancala_tests::{Client, Server};
use serde_json::{Value, json};

/// The direct reply as it was sent.
async fn reply(client: &mut Client, message: Value) -> Value {
    client.ask(message).await;
    serde_json::from_str(client.received.last().unwrap()).unwrap()
}

#[tokio::test]
async fn every_answer_repeats_its_requests_id_and_a_refusal_gives_a_reason() {
    let server = Server::start().await;
    let mut ada = Client::connect(server.address).await;
    for (id, mut message, kind, reason) in [
        (json!(0), json!({"type": "ping"}), "error", json!("no_hello")),
        (json!(1), json!({"type": "hello", "version": 1}), "welcome", Value::Null),
        (json!(-2), json!({"type": "dance"}), "error", json!("unreadable")),
        (json!(3.5), json!({"type": "resume", "room": "K7QM2XPD"}), "error", json!("unknown_room")),
        (json!(4), json!({"type": "create", "opponent": "easy"}), "entered", Value::Null),
        (json!(5), json!({"type": "move", "game": 1, "ply": 0, "pit": 3}), "done", Value::Null),
        (json!(6), json!({"type": "move", "game": 1, "ply": 1, "pit": 3}), "error", json!("bad_move")),
        (json!(7), json!({"type": "rematch", "game": 1}), "error", json!("game_not_over")),
        (json!(8), json!({"type": "history"}), "history", Value::Null),
    ] {
        message["id"] = id.clone();
        let answer = reply(&mut ada, message).await;
        assert_eq!((&answer["id"], &answer["type"], &answer["reason"]), (&id, &json!(kind), &reason));
    }
    ada.play(1).await;
    assert_eq!(reply(&mut ada, json!({"type": "ping"})).await, json!({"type": "pong"}));
}

#[tokio::test]
async fn an_invitation_is_cancelled_from_outside_by_its_creator_alone() {
    let server = Server::start().await;
    let (mut ada, mut eve) = (server.player("Ada").await, server.player("Eve").await);
    let retire = json!({"type": "retire", "game": 1, "room": ada.create(json!({})).await.room});
    let other = ada.create(json!({})).await.room;
    assert_eq!(reply(&mut eve, retire.clone()).await["reason"], "no_seat");
    assert_eq!(reply(&mut ada, retire.clone()).await["type"], "done");
    assert_eq!(reply(&mut ada, retire).await["reason"], "unknown_room");
    eve.enter("join", other).await;
    assert_eq!(reply(&mut ada, json!({"type": "retire", "game": 1, "room": other})).await["reason"], "opponent_joined");
}

#[tokio::test]
async fn a_create_that_is_sent_again_with_its_key_makes_no_second_room() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    let room = ada.create(json!({"key": 7})).await.room;
    assert_eq!(
        Client::greet(server.address, json!({"token": ada.token})).await.create(json!({"key": 7})).await.room,
        room
    );
    assert_ne!(ada.create(json!({"key": 8})).await.room, room);
    assert_ne!(server.player("Bo").await.create(json!({"key": 7})).await.room, room);
}
