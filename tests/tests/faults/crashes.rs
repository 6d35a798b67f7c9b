use std::slice;
use std::time::Duration;

use mancala_tests::load::{Load, Plan};
use mancala_tests::{Server, eventually};
use protocol::ErrorCode;
use serde_json::json;

async fn survive_kills(kills: u64, tables: usize) {
    let mut server = Server::with_flags(&["--rate-limits", "off"]).await;
    let mut load = Load::start(Plan::mixed(slice::from_ref(&server), tables)).await;
    let mut random = fastrand::Rng::with_seed(kills);
    for _ in 0..kills {
        tokio::time::sleep(Duration::from_millis(random.u64(..400))).await;
        server.restart().await;
        load.every_table_moves().await;
    }
    let moves = load.moves();
    println!("{kills} kills, {moves} moves shown, {} games verified", load.stop_and_verify(&server).await);
}

#[tokio::test]
async fn no_shown_move_is_lost_to_kill_9() {
    survive_kills(5, 30).await;
}

#[tokio::test]
#[ignore = "takes minutes: tests/run --test faults hundred -- --ignored"]
async fn no_shown_move_is_lost_to_a_hundred_kills() {
    survive_kills(100, 150).await;
}

#[tokio::test]
async fn sigterm_closes_sockets_with_service_restart() {
    let mut server = Server::with_flags(&["--rate-limits", "off"]).await;
    let mut load = Load::start(Plan::mixed(slice::from_ref(&server), 12)).await;
    let (mut polite, _deaf) = (server.player("Ada").await, server.player("Bo").await);
    let (status, farewell) = tokio::join!(server.terminate(), polite.closed());
    assert!(status.success());
    assert_eq!(farewell, Some((1012, "service restart".to_owned())));
    server.restart().await;
    load.every_table_moves().await;
    load.stop_and_verify(&server).await;
}

/// A limit on file size fails writes as a full disk does, and needs no privileges.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_full_disk_refuses_moves_and_recovers() {
    let server = Server::with_flags(&["--rate-limits", "off"]).await;
    let mut load = Load::start(Plan::mixed(slice::from_ref(&server), 12)).await;
    let mut ada = server.player("Ada").await;
    ada.create(json!({"opponent": "easy"})).await;
    let limit_files =
        |bytes| rlimit::prlimit(server.pid() as i32, rlimit::Resource::FSIZE, Some((bytes, rlimit::INFINITY)), None);

    limit_files(4000).unwrap();
    ada.refused(ada.move_message(1), ErrorCode::Unavailable).await;
    ada.refused(json!({"type": "create", "opponent": "friend"}), ErrorCode::Unavailable).await;
    assert_eq!(server.get("/healthz").await.0, 503);
    assert!(server.log().contains("storage is failing"));
    eventually("the load to be refused", async || (load.refusals() > 0).then_some(())).await;

    limit_files(rlimit::INFINITY).unwrap();
    assert_eq!(server.get("/healthz").await.0, 200);
    assert!(ada.play(2).await.moves.to_string().starts_with('2'));
    load.every_table_moves().await;
    load.stop_and_verify(&server).await;
}

#[tokio::test]
async fn a_room_that_panics_or_cannot_be_read_harms_no_other() {
    let mut server = Server::start().await;
    let mut ada = server.player("Ada").await;
    let panicking = ada.create(json!({"opponent": "easy"})).await.room;
    let unreadable = ada.create(json!({"opponent": "easy"})).await.room;
    server.kill().await;
    let damage = |record: &str, room: protocol::RoomCode| {
        let update = format!("UPDATE rooms SET record = {record} WHERE code = {}", room.bits());
        assert_eq!(server.database().execute(&update, []), Ok(1));
    };
    // The next move overflows this counter.
    damage("json_set(record, '$.rev', 4294967295)", panicking);
    damage("'{'", unreadable);
    server.restart().await;

    let mut bo = server.player("Bo").await;
    bo.create(json!({"opponent": "easy"})).await;
    let mut ada = server.reconnect(&ada).await;
    ada.refused(json!({"type": "resume", "room": unreadable}), ErrorCode::Unavailable).await;
    ada.enter("resume", panicking).await;
    ada.send(ada.move_message(1)).await;
    assert_eq!(ada.closed().await, None);
    assert!(server.log().contains("panicked"));
    bo.play_out(1).await;
    assert!(server.reconnect(&ada).await.enter("resume", panicking).await.south.online);
}
