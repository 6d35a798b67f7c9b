use std::time::Duration;

use futures_util::SinkExt;
use mancala_tests::{Client, Server, free_port};
use protocol::{ErrorCode, ServerMessage};
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Message;

/// These each take a timeout of the server's, so they pass side by side.
#[tokio::test]
async fn clients_that_stall_are_dropped() {
    let metrics = format!("127.0.0.1:{}", free_port());
    let server = Server::with_flags(&["--rate-limits", "off", "--metrics", &metrics]).await;
    let never_says_hello = async {
        assert_eq!(Client::connect(server.address).await.closed().await, Some((1008, "no hello".to_owned())));
    };
    let trickles_headers = async {
        let mut stream = TcpStream::connect(server.address).await.unwrap();
        stream.write_all(b"GET / HTTP/1.1\r\nx-slow: ").await.unwrap();
        while timeout(Duration::from_millis(500), stream.read(&mut [0; 256])).await.is_err() {
            let _ = stream.write_all(b"a").await;
        }
    };
    let never_reads = async {
        let mut client = server.player("Deaf").await;
        let nonsense = Message::text(json!({"type": "x".repeat(3000)}).to_string());
        let mut sent = 0;
        while client.socket.send(nonsense.clone()).await.is_ok() {
            sent += 1;
            assert!(sent < 50_000, "the server keeps taking messages whose answers it cannot send");
        }
    };
    let vanishes = async {
        let (mut stays, mut vanishes) = (server.player("Ada").await, server.player("Bo").await);
        vanishes.enter("join", stays.create(json!({})).await.room).await;
        stays.until(|state| state.north.online).await;
        while !matches!(stays.receive().await, ServerMessage::State(state) if !state.north.online) {}
        assert_eq!(stays.ask(json!({"type": "ping"})).await, ServerMessage::Pong);
    };
    let all = async { tokio::join!(never_says_hello, trickles_headers, never_reads, vanishes) };
    timeout(Duration::from_secs(120), all).await.unwrap();

    let url = format!("http://{metrics}/metrics");
    mancala_tests::eventually("every socket and room to be let go", async || {
        let text = mancala_tests::http_client().get(&url).send().await.unwrap().text().await.unwrap();
        (text.contains("mancala_sockets 0") && text.contains("mancala_rooms 0")).then_some(())
    })
    .await;
}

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
        flooder.socket.feed(Message::text(r#"{"type":"move","game":1,"ply":0,"pit":1}"#)).await.unwrap();
    }
    flooder.socket.flush().await.unwrap();
    while !matches!(flooder.next().await, ServerMessage::Error { code: ErrorCode::RateLimited, .. }) {}
    assert_eq!(flooder.closed().await, Some((1008, "too many messages".to_owned())));
}
