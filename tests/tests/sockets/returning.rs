use engine::Side;
use mancala_tests::{Client, Server};
use protocol::{ErrorCode, ServerMessage};
use serde_json::json;

use crate::seated;

#[tokio::test]
async fn a_killed_server_brings_both_players_back_to_their_seats() {
    let mut server = Server::start().await;
    let (mut ada, bo) = seated(&server, json!({})).await;
    ada.play(3).await;
    let shown = ada.play(6).await;
    server.restart().await;

    let (mut ada, mut bo) = (server.reconnect(&ada).await, server.reconnect(&bo).await);
    ada.enter("resume", shown.room).await;
    assert_eq!(bo.enter("join", shown.room).await, shown);
    assert_eq!((ada.seat, bo.seat), (Some(Side::South), Some(Side::North)));
    bo.play(1).await;
    ada.until(|state| state.ply == 3).await;
}

#[tokio::test]
async fn a_seat_is_online_while_any_of_its_tabs_is() {
    let server = Server::start().await;
    let (ada, mut bo) = seated(&server, json!({})).await;
    let mut second_tab = server.reconnect(&ada).await;
    second_tab.enter("resume", ada.room()).await;
    drop(ada);
    second_tab.play(1).await;
    assert!(bo.play(1).await.south.online);
    drop(second_tab);
    bo.until(|state| !state.south.online).await;
}

#[tokio::test]
async fn resume_never_takes_a_seat() {
    let server = Server::start().await;
    let room = server.player("Ada").await.create(json!({})).await.room;
    let mut stranger = Client::greet(server.address, json!({"token": "made up"})).await;
    assert_eq!(stranger.token.len(), 32);
    stranger.refused(json!({"type": "resume", "room": room}), ErrorCode::NotSeated).await;
    assert_eq!(stranger.enter("watch", room).await.north.name, None);
}

#[tokio::test]
async fn a_visit_stores_nothing_and_a_token_is_never_stored_or_logged() {
    let server = Server::with_flags(&["--log-level", "trace"]).await;
    let mut ada = server.player("Ada").await;
    assert_eq!(server.get("/").await.0, 200);
    assert_eq!(server.database().query_row("SELECT count(*) FROM rooms", [], |row| row.get(0)), Ok(0));

    ada.create(json!({})).await;
    let ServerMessage::Transfer { secret, .. } = ada.ask(json!({"type": "transfer"})).await else { panic!() };
    let files = ["mancala.db", "mancala.db-wal"].map(|name| std::fs::read(server.data().join(name)).unwrap()).concat();
    let kept = String::from_utf8_lossy(&files).into_owned() + &server.log();
    assert!(kept.contains("Ada") && !kept.contains(&ada.token) && !kept.contains(&secret));
}

#[tokio::test]
async fn a_transfer_link_carries_a_player_once() {
    let mut server = Server::start().await;
    let (mut ada, _bo) = seated(&server, json!({})).await;
    let mut secrets = Vec::new();
    for _ in 0..2 {
        let ServerMessage::Transfer { secret, .. } = ada.ask(json!({"type": "transfer"})).await else { panic!() };
        secrets.push(json!({"type": "redeem", "secret": secret}));
    }
    server.restart().await;

    let mut phone = server.player("Somebody").await;
    phone.ask(secrets[0].clone()).await;
    assert_eq!(phone.token, ada.token);
    assert_eq!(phone.enter("resume", ada.room()).await.south.name.as_deref(), Some("Ada"));
    let mut latecomer = server.player("Eve").await;
    latecomer.refused(secrets[0].clone(), ErrorCode::NoSuchRoom).await;
    assert_eq!(server.database().execute("UPDATE transfers SET expires_at = expires_at - 600000", []), Ok(1));
    latecomer.refused(secrets[1].clone(), ErrorCode::NoSuchRoom).await;
}

#[tokio::test]
async fn an_invitation_dies_after_seven_days_and_a_played_game_does_not() {
    let mut server = Server::start().await;
    let invitation = server.player("Ada").await.create(json!({})).await.room;
    let (mut ada, _bo) = seated(&server, json!({})).await;
    ada.play(1).await;
    server.kill().await;
    let age = "UPDATE rooms SET wake_at = wake_at - ?1, active_day = active_day - ?1,
               record = json_set(record, '$.active_at', (record ->> '$.active_at') - ?1)";
    server.database().execute(age, [7 * 24 * 60 * 60 * 1000]).unwrap();
    server.restart().await;
    let is_gone =
        async |server: &Server, room| (server.get(&format!("/api/rooms/{room}")).await.0 == 404).then_some(());
    mancala_tests::eventually("the invitation's end", async || is_gone(&server, invitation).await).await;
    assert_eq!(server.reconnect(&ada).await.enter("resume", ada.room()).await.ply, 1);

    server.flags = vec!["--retention-days".into(), "5".into()];
    server.restart().await;
    mancala_tests::eventually("the retention period", async || is_gone(&server, ada.room()).await).await;
}
