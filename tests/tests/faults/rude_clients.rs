//! Those that stall are in `server/tests/timeouts.rs`, where time is paused.

use mancala_tests::Server;
use protocol::{ErrorCode, ServerMessage};
use serde_json::json;

#[tokio::test]
async fn an_oversized_message_is_named_and_ends_only_its_socket() {
    let server = Server::start().await;
    let (mut ada, mut bo) = (server.player("Ada").await, server.player("Bo").await);
    let cause = ada.refused(json!({"type": "rename", "name": "a".repeat(5000)}), ErrorCode::Malformed).await;
    assert!(cause.contains("4096 bytes"));
    assert_eq!(ada.closed().await.map(|(code, _)| code), Some(1009));
    assert_eq!(bo.ask(json!({"type": "ping"})).await, ServerMessage::Pong);
}

#[tokio::test]
async fn a_flood_is_refused_and_then_cut_off() {
    let server = Server::start().await;
    let mut flooder = server.player("Eve").await;
    for _ in 0..1000 {
        if flooder.link.send(json!({"type": "move", "game": 1, "ply": 0, "pit": 1})).await.is_none() {
            break;
        }
    }
    while !matches!(flooder.next().await, ServerMessage::Error { code: ErrorCode::RateLimited, .. }) {}
    assert_eq!(flooder.closed().await, Some((1008, "too many messages".to_owned())));
}
