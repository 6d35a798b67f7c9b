//! Whether anything slows down as stored games pile up.

use std::time::Duration;

use mancala_tests::Server;
use protocol::RoomCode;
use serde_json::json;

use crate::figures::time;

/// An odd number, so that multiplying by it scatters the copies' codes without repeating one.
const SCATTER: u64 = 0x9E_3779_B97F;

pub async fn run(games: u32) {
    for games in [1000, games] {
        let mut server = Server::with_flags(&["--rate-limits", "off"]).await;
        let (mut ada, mut bo) = (server.player("Ada").await, server.player("Bo").await);
        let room = ada.create(json!({})).await.room;
        bo.enter("join", room).await;
        tokio::join!(ada.play_out(1), bo.play_out(2));
        for _ in 0..30 {
            bo.create(json!({"opponent": "easy", "public": true})).await;
        }
        server.terminate().await;
        multiply(&server, room, games);
        let megabytes = server.data().join("mancala.db").metadata().unwrap().len() / 1_000_000;
        println!("{games} games, each in a room of its own ({megabytes} MB):");

        time("start-up", 5, async |_| server.restart().await).await;
        let mut ada = server.reconnect(&ada).await;
        let stored = |run: u32| RoomCode::from_bits(u64::from(run * (games / 500) + 1).wrapping_mul(SCATTER));
        time("entering a room", 500, async |run| drop(ada.enter("watch", stored(run)).await)).await;
        time("My games", 500, async |_| drop(ada.ask(json!({"type": "history"})).await)).await;
        let mut fresh_reads = Vec::new();
        for _ in 0..10 {
            tokio::time::sleep(Duration::from_millis(510)).await;
            let started = std::time::Instant::now();
            assert_eq!(server.get("/api/rooms").await.1.as_array().unwrap().len(), 24);
            fresh_reads.push(started.elapsed());
        }
        println!("  {:<44} {}", "the Watch page, not cached", crate::figures::spread(fresh_reads));
    }
}

/// Copies a played room and its game. The first hundred copies stay Ada's, and the rest go to other players.
fn multiply(server: &Server, room: RoomCode, copies: u32) {
    let numbers =
        format!("WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {copies})");
    let (code, original) = (format!("(n * {SCATTER}) & 0xFFFFFFFFFF"), room.bits());
    let players =
        format!("iif(n <= 100, south, printf('%032x', n / 10 * {SCATTER})), printf('%032x', n % 99991 * {SCATTER})");
    let copy = format!(
        "PRAGMA synchronous = OFF; PRAGMA cache_size = -1000000; BEGIN;
         {numbers} INSERT INTO rooms (code, version, record, south, north, unfinished, active_day)
         SELECT {code}, version, record, {players}, unfinished, active_day FROM numbers, rooms WHERE code = {original};
         {numbers} INSERT INTO games (room, number, ended_at, south, north, south_name, north_name, south_result, record)
         SELECT {code}, number, ended_at - n, {players}, south_name, north_name, south_result, record
         FROM numbers, games WHERE room = {original};
         COMMIT"
    );
    server.database().execute_batch(&copy).unwrap();
}
