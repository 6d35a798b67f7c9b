use mancala_tests::{Postgres, Server, mancala};
use protocol::{History, ServerMessage};
use serde_json::json;

#[tokio::test]
async fn players_keep_their_seats_clocks_and_history_and_a_second_run_undoes_nothing() {
    let (postgres, mut old) = tokio::join!(Postgres::start(), Server::start());
    let data = old.data();
    let migrate = async || {
        mancala().args(["migrate", "--database", &postgres.url(), "--data"]).arg(&data).output().await.unwrap()
    };
    let (mut ada, mut bo) = (old.player("Ada").await, old.player("Bo").await);
    ada.create(json!({"opponent": "easy"})).await;
    ada.play_out(1).await;
    let room = ada.create(json!({"clock": {"initial_ms": 600_000, "increment_ms": 0}})).await.room;
    bo.enter("join", room).await;
    ada.play(1).await;
    bo.play(1).await;
    let history = ada.ask(json!({"type": "history"})).await;
    assert!(String::from_utf8(migrate().await.stderr).unwrap().contains("another mancala server is using"));
    old.kill().await;

    // The new database has been in service for longer than this game's clocks could last.
    let new = Server::with_flags(&["--database", &postgres.url()]).await;
    postgres.client().await.execute("UPDATE service_clock SET service_time = 86400000", &[]).await.unwrap();
    let report = String::from_utf8(migrate().await.stdout).unwrap();
    assert!(report.starts_with("rooms: 2 copied\ngames: 1 copied\n"), "{report}");
    let mut ada = new.reconnect(&ada).await;
    assert_eq!(ada.ask(json!({"type": "history"})).await, history);
    ada.enter("resume", room).await;
    assert!((500_000..=600_000).contains(&ada.play(2).await.clock.unwrap().south_ms));

    old.restart().await;
    let mut stray = old.reconnect(&ada).await;
    stray.enter("resume", room).await;
    stray.play(3).await;
    stray.act("resign").await;
    stray.create(json!({})).await;
    old.kill().await;
    let report = String::from_utf8(migrate().await.stdout).unwrap();
    assert!(report.starts_with("rooms: 1 copied\ngames: 0 copied\n"), "{report}");
    assert_eq!(new.get(&format!("/api/rooms/{room}")).await.1["moves"], "112");

    ada.ask(json!({"type": "erase"})).await;
    let report = String::from_utf8(migrate().await.stdout).unwrap();
    assert!(report.starts_with("rooms: 0 copied\n"), "{report}");
    assert_eq!(
        new.reconnect(&stray).await.ask(json!({"type": "history"})).await,
        ServerMessage::History(History::default())
    );
}
