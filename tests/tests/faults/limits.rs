use mancala_tests::{Client, Server, http_client};
use protocol::{ErrorCode, RoomCode, ServerMessage};
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{self};

/// The HTTP status of an attempt to open a socket.
async fn upgrade_status(server: &Server, origin: Option<&str>) -> u16 {
    let mut request = format!("ws://{}/ws", server.address).into_client_request().unwrap();
    request.headers_mut().extend(origin.map(|origin| (reqwest::header::ORIGIN, origin.parse().unwrap())));
    match tokio_tungstenite::connect_async(request).await {
        Ok((_, response)) => response.status().as_u16(),
        Err(tungstenite::Error::Http(response)) => response.status().as_u16(),
        Err(error) => panic!("{error}"),
    }
}

/// Repeats a message until it is refused for its rate, and returns the cause.
async fn until_limited(client: &mut Client, message: Value) -> String {
    for _ in 0..500 {
        if let ServerMessage::Error { code: ErrorCode::RateLimited, message, .. } = client.ask(message.clone()).await {
            return message;
        }
    }
    panic!("{message} is never limited");
}

#[tokio::test]
async fn a_class_of_600_behind_one_address_all_start_a_game() {
    rlimit::increase_nofile_limit(4096).unwrap();
    let server = Server::start().await;
    let pupil = async |_| {
        let mut pupil = server.player("Pupil").await;
        pupil.refused(json!({"type": "join", "room": "mistyped"}), ErrorCode::NoSuchRoom).await;
        pupil.create(json!({"opponent": "easy"})).await;
        pupil.play(1).await;
        pupil.until(|state| state.ply > 1).await;
        pupil
    };
    assert_eq!(futures_util::future::join_all((0..600).map(pupil)).await.len(), 600);
}

#[tokio::test]
async fn a_fast_bot_is_never_limited() {
    let server = Server::start().await;
    let mut bot = Client::greet(server.address, json!({"bot": true})).await;
    assert!(bot.create(json!({"opponent": "easy"})).await.south.bot);
    for game in 1..=20 {
        bot.play_out(game.into()).await;
        bot.act("rematch").await;
        bot.until(|state| state.game > game).await;
    }
}

#[tokio::test]
async fn one_player_cannot_open_rooms_seeks_or_sockets_without_end() {
    let server = Server::start().await;
    for message in [json!({"type": "create", "opponent": "friend"}), json!({"type": "seek"})] {
        assert!(until_limited(&mut server.player("Eve").await, message).await.contains("new games"));
    }
    let mut tabs = vec![server.player("Eve").await];
    while tabs.len() < 32 {
        tabs.push(server.reconnect(&tabs[0]).await);
    }
    let hello = json!({"type": "hello", "version": 1, "token": tabs[0].token});
    assert!(Client::connect(server.address).await.refused(hello, ErrorCode::RateLimited).await.contains("32 sockets"));
    server.player("Ada").await.create(json!({})).await;
}

#[tokio::test]
async fn a_guesser_learns_of_no_room_but_keeps_their_own() {
    let server = Server::start().await;
    let (mut ada, mut eve) = (server.player("Ada").await, server.player("Eve").await);
    let (secret, own) = (ada.create(json!({})).await.room, eve.create(json!({})).await.room);
    assert!(until_limited(&mut eve, json!({"type": "watch", "room": "ZZZZZZZZ"})).await.contains("wrong room codes"));
    eve.refused(json!({"type": "join", "room": secret}), ErrorCode::RateLimited).await;
    eve.enter("resume", own).await;
    server.player("Bo").await.enter("join", secret).await;
}

/// Whether wrong codes, each claiming to come from another address, are ever refused.
async fn is_limited_despite_forwarded_addresses(server: &Server, forwarded: impl Fn(u64) -> String) -> bool {
    let http = http_client();
    for guess in 0..1000 {
        let request = http.get(server.url(&format!("/api/rooms/{}", RoomCode::from_bits(guess))));
        if request.header("x-forwarded-for", forwarded(guess)).send().await.unwrap().status() == 429 {
            return true;
        }
    }
    false
}

#[tokio::test]
async fn forwarded_addresses_are_believed_only_from_a_named_proxy() {
    let varied = |guess| format!("192.0.2.{}", guess % 200);
    assert!(is_limited_despite_forwarded_addresses(&Server::start().await, varied).await);
    let proxied = Server::with_flags(&["--trusted-proxy", "127.0.0.1"]).await;
    assert!(!is_limited_despite_forwarded_addresses(&proxied, varied).await);
    assert!(is_limited_despite_forwarded_addresses(&proxied, |guess| format!("{}, 198.51.100.7", varied(guess))).await);
}

#[tokio::test]
async fn a_full_server_refuses_more_sockets() {
    let server = Server::with_flags(&["--max-sockets", "2"]).await;
    let _seated = (server.player("Ada").await, server.player("Bo").await);
    assert_eq!(upgrade_status(&server, None).await, 503);
}

#[tokio::test]
async fn a_page_from_another_origin_needs_the_hosts_leave() {
    let server = Server::with_flags(&["--allow-origin", "https://Friends.example"]).await;
    for (origin, status) in [
        (server.url("").as_str(), 101),
        ("https://friends.example", 101),
        ("http://friends.example", 403),
        ("https://strangers.example", 403),
        ("http://127.0.0.1:1", 403),
        ("null", 403),
    ] {
        assert_eq!(upgrade_status(&server, Some(origin)).await, status, "{origin}");
    }
}

#[tokio::test]
async fn every_answer_has_the_security_headers() {
    let server = Server::start().await;
    for path in ["/", "/api/rooms", "/no/such/path"] {
        let response = http_client().get(server.url(path)).send().await.unwrap();
        let headers = response.headers();
        assert_eq!(headers["x-content-type-options"], "nosniff");
        assert_eq!(headers["referrer-policy"], "no-referrer");
        assert!(headers["content-security-policy"].to_str().unwrap().contains("frame-ancestors"), "{path}");
    }
}
