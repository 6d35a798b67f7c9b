use mancala_tests::{Client, Server};
use protocol::{ErrorCode, ServerMessage};
use serde_json::json;

use crate::seated;

#[tokio::test]
async fn a_bad_move_is_named_and_changes_nothing() {
    let server = Server::start().await;
    let (mut ada, mut bo) = seated(&server, json!({})).await;
    let mut spectator = server.reconnect(&ada).await;
    spectator.enter("watch", ada.room()).await;
    assert_eq!(bo.refused(bo.move_message(1), ErrorCode::NotYourTurn).await, "It is south's turn.");
    spectator.refused(ada.move_message(1), ErrorCode::NotSeated).await;
    server.player("Cy").await.refused(ada.move_message(1), ErrorCode::NotSeated).await;

    let first = ada.move_message(3);
    ada.play(3).await;
    assert!(ada.refused(first, ErrorCode::Stale).await.contains("ply 0"));
    assert!(ada.refused(ada.move_message(3), ErrorCode::IllegalMove).await.contains("pit 3 is empty"));
    assert!(ada.refused(ada.move_message(7), ErrorCode::IllegalMove).await.contains("no pit 7"));
    ada.refused(json!({"type": "move", "game": 2, "ply": 1, "pit": 1}), ErrorCode::Stale).await;
    ada.refused(ada.about_game("rematch"), ErrorCode::IllegalMove).await;
    ada.refused(ada.about_game("hint"), ErrorCode::IllegalMove).await;
    ada.refused(ada.about_game("retire"), ErrorCode::IllegalMove).await;
    ada.play(1).await;
    assert_eq!(bo.until(|state| state.ply == 2).await.moves.to_string(), "31");
}

#[tokio::test]
async fn a_bad_request_leaves_the_socket_in_its_room() {
    let server = Server::start().await;
    let (mut ada, _bo) = seated(&server, json!({})).await;
    for room in ["ZZZZZZZZ", "nope", ""] {
        ada.refused(json!({"type": "join", "room": room}), ErrorCode::NoSuchRoom).await;
    }
    for (field, value, cause) in [
        ("position", json!("0,0,0,0,0,0/4/1,0,0,0,0,0/4/s"), "south's row is empty"),
        ("position", json!("0,0,0,0,0,0/4/0,0,0,0,0,0/4/-"), "already over"),
        ("position", json!("4,4,4"), "5 parts"),
        ("seeds", json!(7), "3 to 6"),
        ("opponent", json!("grandmaster"), "grandmaster"),
        ("clock", json!({"initial_ms": 9999, "increment_ms": 0}), "10 seconds"),
    ] {
        let mut create = json!({"type": "create", "opponent": "friend"});
        create[field] = value;
        let message = ada.refused(create, ErrorCode::Malformed).await;
        assert!(message.contains(cause), "{message}");
    }
    for text in ["{", "null", r#"{"type":"dance"}"#] {
        ada.link.send_text(text.to_owned()).await.unwrap();
        assert!(matches!(ada.reply().await, ServerMessage::Error { code: ErrorCode::Malformed, .. }));
    }
    assert_eq!(ada.play(1).await.ply, 1);
}

#[tokio::test]
async fn hello_comes_first_and_names_the_version() {
    let server = Server::start().await;
    let mut client = Client::connect(server.address).await;
    assert!(
        client.refused(json!({"type": "create", "opponent": "easy"}), ErrorCode::Malformed).await.contains("hello")
    );
    client.refused(json!({"type": "hello", "version": 2}), ErrorCode::UnsupportedVersion).await;
    client.ask(json!({"type": "hello", "version": 1, "unknown": true})).await;
    assert_eq!(client.name.split(' ').count(), 2);
    client.refused(json!({"type": "hello", "version": 1}), ErrorCode::Malformed).await;
    assert_eq!(client.ask(json!({"type": "ping"})).await, ServerMessage::Pong);
}

#[tokio::test]
async fn a_name_stays_text() {
    let server = Server::start().await;
    let mut ada = server.player("  <b>'); DROP\r\n\u{0}--  ").await;
    let room = ada.create(json!({})).await.room;
    assert_eq!(server.get(&format!("/api/rooms/{room}")).await.1["south"]["name"], "<b>'); DROP --");
}

#[tokio::test]
async fn a_bad_path_is_named() {
    let server = Server::start().await;
    for (path, status, code) in [
        ("/api/rooms/ZZZZZZZZ", 404, "no_such_room"),
        ("/api/rooms/nope", 404, "no_such_room"),
        ("/api/rooms/ZZZZZZZZ/games/first", 400, "malformed"),
        ("/api/rooms?page=-1", 400, "malformed"),
        ("/api/rooms?page=100", 400, "malformed"),
    ] {
        let (found, body) = server.get(path).await;
        assert_eq!((found, body["code"].as_str()), (status, Some(code)), "{path}");
    }
}

#[tokio::test]
async fn a_move_that_cannot_be_stored_is_never_shown() {
    let server = Server::start().await;
    let (mut ada, mut bo) = seated(&server, json!({})).await;
    let other_program = server.database();
    other_program.execute_batch("BEGIN IMMEDIATE").unwrap();
    ada.refused(ada.move_message(1), ErrorCode::Unavailable).await;
    assert_eq!(server.get("/healthz").await.0, 503);
    other_program.execute_batch("ROLLBACK").unwrap();
    assert_eq!(server.get("/healthz").await.0, 200);
    ada.play(2).await;
    assert_eq!(bo.until(|state| state.ply > 0).await.moves.to_string(), "2");
}
