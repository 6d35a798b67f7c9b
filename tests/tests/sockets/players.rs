//! A player's profile, cookie and recovery code, and what their other devices learn of an erasure.

use mancala_tests::{Client, Cluster, Server, eventually, http_client};
use protocol::{ErrorCode, ServerMessage};
use serde_json::json;

#[tokio::test]
async fn a_link_or_a_written_code_brings_the_profile() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    let written = ada.token.to_uppercase().replace('0', "O").replace('1', "l -");
    let recover = json!({"type": "recover", "code": format!(" {written}\r\n")});
    server.player("Eve").await.refused(recover.clone(), ErrorCode::NoSuchRoom).await;
    ada.refused(json!({"type": "keep", "profile": "x".repeat(1025)}), ErrorCode::Malformed).await;
    for profile in ["first", "latest"] {
        assert_eq!(ada.ask(json!({"type": "keep", "profile": profile})).await, ServerMessage::Done);
    }
    let ServerMessage::Transfer { secret, .. } = ada.ask(json!({"type": "transfer"})).await else { panic!() };
    for message in [recover.clone(), json!({"type": "redeem", "secret": secret})] {
        let ServerMessage::Welcome { token, profile, .. } = server.player("Eve").await.ask(message).await else {
            panic!()
        };
        assert_eq!((token, profile.as_deref()), (ada.token.clone(), Some("latest")));
    }
    ada.ask(json!({"type": "erase"})).await;
    ada.refused(recover, ErrorCode::NoSuchRoom).await;
}

#[tokio::test]
async fn the_cookie_is_out_of_reach_of_scripts_and_other_sites() {
    let server = Server::start().await;
    let token = server.player("Ada").await.token;
    let put = http_client().put(server.url("/player")).header("mancala-token", &token);
    let cookie = put.header("x-forwarded-proto", "https").send().await.unwrap().headers()["set-cookie"].clone();
    assert_eq!(cookie, format!("mancala_player={token}; Max-Age=34560000; HttpOnly; SameSite=Strict; Secure"));
    assert_eq!(http_client().put(server.url("/player")).send().await.unwrap().status(), 400);
}

#[tokio::test]
async fn an_erasure_by_token_reaches_the_players_sockets_on_every_node_and_spares_the_sender() {
    let cluster = Cluster::start(2).await;
    let (mut ada, mut fresh) = (cluster.nodes[0].player("Ada").await, cluster.nodes[1].player("Bo").await);
    let (gone, kept) = (ada.create(json!({})).await.room, fresh.create(json!({})).await.room);
    for _ in 0..2 {
        assert_eq!(fresh.ask(json!({"type": "erase", "token": ada.token})).await, ServerMessage::Done);
    }
    assert_eq!(ada.reply().await, ServerMessage::Left);
    eventually("the other node to hear", async || {
        let reply = ada.ask(json!({"type": "ping"})).await;
        (reply != ServerMessage::Pong).then_some(())
    })
    .await;
    assert_eq!(ada.closed().await, Some((1008, "player erased".to_owned())));
    let again = Client::greet(cluster.nodes[0].address, json!({"token": ada.token, "name": "Ada"})).await;
    assert!(again.token != ada.token && again.name != "Ada" && again.received[0].contains(r#""erased":true"#));
    for (room, status) in [(gone, 404), (kept, 200)] {
        assert_eq!(cluster.nodes[0].get(&format!("/api/rooms/{room}")).await.0, status);
    }
}
