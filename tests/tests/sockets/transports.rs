//! What is particular to one transport. `tests/run` runs the rest of this suite over each.

use std::time::Duration;

use engine::Side;
use futures_util::SinkExt;
use mancala_tests::{Blocking, Client, Filter, Link, Server, Transport, http_client};
use protocol::{ErrorCode, ServerMessage};
use serde_json::json;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Message;

const HELLO: &str = r#"{"type":"hello","version":1}"#;

/// The status, the first line and the other lines.
async fn post(server: &Server, body: impl Into<reqwest::Body>) -> (u16, String, Vec<String>) {
    let response = http_client().post(server.url("/poll")).body(body).send().await.unwrap();
    let status = response.status().as_u16();
    let mut lines: Vec<String> = response.text().await.unwrap().split('\n').map(str::to_owned).collect();
    (status, lines.remove(0), lines)
}

/// The latest cursor of a session that has said hello.
async fn greeted(server: &Server) -> String {
    let (_, first, _) = post(server, "").await;
    post(server, format!("{first}\n{HELLO}")).await;
    post(server, first).await.1
}

#[tokio::test]
async fn a_binary_frame_is_refused() {
    let server = Server::start().await;
    let mut ada = Client::new(Link::greet(server.address, None).await.unwrap().0);
    ada.socket().send(Message::binary(vec![1])).await.unwrap();
    assert!(matches!(ada.reply().await, ServerMessage::Error { code: ErrorCode::Malformed, .. }));
    assert_eq!(ada.ask(json!({"type": "ping"})).await, ServerMessage::Pong);
}

#[tokio::test]
async fn everything_plays_through_a_proxy_that_lets_no_websocket_open() {
    let server = Server::start().await;
    let play = async |blocking| {
        let filter = Filter::start(blocking, vec![server.address]).await;
        let through = [filter.address];
        let socket = timeout(Duration::from_secs(2), Link::open(&through, Transport::WebSocket)).await;
        assert!(socket.ok().flatten().is_none(), "{blocking:?}");

        let (mut ada, mut bo) = (Client::polling(&through).await, Client::polling(&through).await);
        let mut spectator = Client::polling(&through).await;
        let room = ada.create(json!({"seeds": 3, "clock": {"initial_ms": 600_000}})).await.room;
        bo.enter("join", room).await;
        spectator.enter("watch", room).await;
        let (end, _) = tokio::join!(ada.play_out(1), bo.play_out(2));
        assert_eq!(spectator.until(|state| state.result.is_some()).await.moves, end.moves);

        ada.create(json!({"opponent": "perfect", "position": "3,2,0,0,0,2/18/0,0,0,0,1,1/21/s"})).await;
        ada.play(6).await;
        assert_eq!(ada.play_out(1).await.result.unwrap().winner, Some(Side::North));
    };
    let kinds = [Blocking::RefusesUpgrades, Blocking::BuffersResponses, Blocking::SwallowsUpgrades];
    futures_util::future::join_all(kinds.map(play)).await;
}

#[tokio::test]
async fn lines_are_handled_in_order_and_a_lost_answer_ends_the_session() {
    let server = Server::start().await;
    let (status, first, messages) = post(&server, "").await;
    assert_eq!((status, messages.len()), (200, 0));
    let lines = format!("{first}\r\n{HELLO}\r\n\n{}\n{}\n", json!({"type": "ping", "id": 1}), json!({"type": "leave"}));
    assert_eq!(post(&server, lines).await.0, 204);

    let (mut cursor, mut received) = (first.clone(), Vec::new());
    while received.len() < 3 {
        let (status, next, messages) = post(&server, cursor).await;
        assert_eq!(status, 200);
        received.extend(messages);
        cursor = next;
    }
    assert!(received[0].contains("welcome"));
    assert_eq!(received[1..], [r#"{"type":"pong","id":1}"#, r#"{"type":"left"}"#]);
    assert_eq!(post(&server, first).await, (410, "1002 an answer was lost".to_owned(), vec![]));
    assert_eq!(post(&server, cursor).await.0, 410);
}

#[tokio::test]
async fn aborting_the_request_that_waits_ends_the_session() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    let join = json!({"type": "join", "room": ada.create(json!({})).await.room});
    let mut cursor = greeted(&server).await;
    post(&server, format!("{cursor}\n{join}")).await;
    ada.until(|state| state.north.online).await;
    while let Ok((_, next, _)) = timeout(Duration::from_secs(1), post(&server, cursor.clone())).await {
        cursor = next;
    }
    ada.until(|state| !state.north.online).await;
    assert_eq!(post(&server, cursor).await.0, 410);
}

#[tokio::test]
async fn a_bad_request_is_named_and_reaches_no_other_session() {
    let server = Server::start().await;
    let mut bystander = Client::polling(&[server.address]).await;
    let (status, error, _) = post(&server, HELLO).await;
    assert!(status == 400 && error.contains("must be a cursor"), "{error}");

    let cursor = greeted(&server).await;
    let [node, _key, number] = cursor.split('-').collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!(post(&server, format!("{node}-{}-{number}\n{HELLO}", "0".repeat(32))).await.0, 410);
    assert_eq!(post(&server, format!("{cursor}\n{}", "{}\n".repeat(6000))).await.0, 413);
    let foreign = http_client().post(server.url("/poll")).header("origin", "https://strangers.example");
    assert_eq!(foreign.send().await.unwrap().status(), 403);

    for (line, cause, close) in [(&[b'a'; 5000][..], "4096 bytes", "1009"), (b"\xff", "UTF-8", "1007")] {
        let cursor = greeted(&server).await;
        let (sent, (_, next, messages)) =
            tokio::join!(post(&server, [cursor.as_bytes(), b"\n", line].concat()), post(&server, cursor.clone()));
        assert!(sent.0 == 204 && messages[0].contains(cause), "{messages:?}");
        let (status, reason, _) = post(&server, next).await;
        assert!(status == 410 && reason.starts_with(close), "{reason}");
    }
    assert_eq!(bystander.ask(json!({"type": "ping"})).await, ServerMessage::Pong);
    assert!(!server.log().contains(&cursor));
}

#[tokio::test]
async fn a_session_that_only_sends_is_made_to_wait() {
    let server = Server::with_flags(&["--rate-limits", "off"]).await;
    let cursor = greeted(&server).await;
    let nonsense = format!("{cursor}\n{}", json!({"type": "x".repeat(3000)}));
    let mut taken = 0;
    while timeout(Duration::from_secs(1), post(&server, nonsense.clone())).await.is_ok() {
        taken += 1;
        assert!(taken < 10, "the server keeps taking messages whose answers it cannot send");
    }
    let at_once = (0..5).map(|_| Box::pin(post(&server, nonsense.clone())));
    let ((status, ..), ..) = futures_util::future::select_all(at_once).await;
    assert_eq!(status, 429);
}
