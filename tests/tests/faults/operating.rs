use mancala_tests::load::{Load, Plan};
use mancala_tests::{Server, eventually, free_port, http_client, mancala};
use protocol::ErrorCode;
use serde_json::{Value, json};

#[tokio::test]
async fn a_backup_of_a_busy_server_restores() {
    let server = Server::with_flags(&["--rate-limits", "off"]).await;
    let _load = Load::start(Plan::mixed(std::slice::from_ref(&server), 12)).await;
    let mut ada = server.player("Ada").await;
    ada.create(json!({"opponent": "easy"})).await;
    let finished = ada.play_out(1).await;

    let mut restored = Server::stopped(&[]);
    let file = restored.data().join("mancala.db");
    let backup = async || mancala().arg("backup").arg(&file).arg("--data").arg(server.data()).output().await.unwrap();
    assert!(backup().await.status.success());
    assert!(String::from_utf8(backup().await.stderr).unwrap().contains("already exists"));
    let on_postgres = mancala().arg("backup").arg(&file).env("MANCALA_DATABASE", "postgres://").output().await.unwrap();
    assert!(String::from_utf8(on_postgres.stderr).unwrap().contains("pg_dump"));
    restored.restart().await;
    assert_eq!(restored.reconnect(&ada).await.enter("resume", finished.room).await, finished);
    assert_eq!(restored.database().query_row("PRAGMA integrity_check", [], |row| row.get(0)), Ok("ok".to_owned()));
}

#[tokio::test]
async fn metrics_have_their_own_address_and_logs_can_be_json() {
    let metrics = format!("127.0.0.1:{}", free_port());
    let server = Server::with_flags(&["--metrics", &metrics, "--log-format", "json"]).await;
    let (mut ada, mut bo) = (server.player("Ada").await, server.player("Bo").await);
    bo.enter("join", ada.create(json!({})).await.room).await;
    ada.play(1).await;
    ada.refused(ada.move_message(2), ErrorCode::NotYourTurn).await;

    let text = http_client().get(format!("http://{metrics}/metrics")).send().await.unwrap().text().await.unwrap();
    for line in [
        "mancala_sockets 2",
        "mancala_rooms 1",
        "mancala_moves_total 1",
        "mancala_commit_seconds_count 3",
        "mancala_computer_queue 0",
        "mancala_refusals_total{code=\"not_your_turn\"} 1",
    ] {
        assert!(text.lines().any(|found| found == line), "{line} is not in {text}");
    }
    assert_eq!(server.get("/metrics").await.0, 404);
    let log: Vec<Value> = server.log().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(log.iter().any(|line| line["fields"]["message"] == "serving"));
}

#[tokio::test]
async fn the_log_has_a_games_start_and_end_with_its_room_and_no_names() {
    let server = Server::with_flags(&["--log-format", "json", "--log-level", "debug"]).await;
    let (mut ada, mut bo) = (server.player("Ada Lovelace").await, server.player("Bo Diddley").await);
    let room = bo.enter("join", ada.create(json!({})).await.room).await.room;
    ada.play(1).await;
    ada.act("resign").await;

    let log = eventually("the game's end", async || Some(server.log()).filter(|log| log.contains("game ended"))).await;
    let lines = log.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let of_room = lines.filter(|line| line["level"] == "INFO" && line["span"]["code"] == room.to_string());
    let started = json!({"message": "game started", "game": 1, "kind": "Friend"});
    let ended = json!({
        "message": "game ended", "game": 1, "kind": "Friend", "winner": "north", "reason": "Resigned", "plies": 1
    });
    assert_eq!(of_room.map(|line| line["fields"].clone()).collect::<Vec<_>>(), [started, ended]);
    for private in ["Lovelace", "Diddley", &ada.token, &bo.token] {
        assert!(!log.contains(private), "{private} is in the log");
    }
}
