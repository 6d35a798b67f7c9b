//! Many sockets for a long time, and their return after a crash.

use std::time::{Duration, Instant};

use mancala_tests::load::{Load, Plan};
use mancala_tests::{Server, eventually};

use crate::figures::{cpu_time, resident_mib, spread};

const THINK: Duration = Duration::from_secs(3);

pub async fn run(sockets: usize, minutes: u64) {
    let mut server = Server::with_flags(&["--rate-limits", "off"]).await;
    let plan = Plan { churn: true, ..Plan::friends(std::slice::from_ref(&server), sockets / 2, THINK) };
    let mut load = Load::start(plan).await;
    for minute in 1..=minutes {
        let (moves, cpu) = (load.moves(), cpu_time(server.pid()));
        load.take_latencies();
        tokio::time::sleep(Duration::from_secs(60)).await;
        let moves = load.moves() - moves;
        println!(
            "minute {minute:>2}: {:.1} MiB, {} moves a second, {:.0?} CPU a move, {}",
            resident_mib(server.pid()),
            moves / 60,
            (cpu_time(server.pid()) - cpu) / moves as u32,
            spread(load.take_latencies())
        );
    }
    let killed_at = Instant::now();
    server.restart().await;
    eventually("every socket's return", async || (load.seated_since(killed_at) == sockets).then_some(())).await;
    println!("all {sockets} sockets were back in their seats {:.1?} after kill -9", killed_at.elapsed());
    load.every_table_moves().await;
    let stopped_at = Instant::now();
    assert!(server.terminate().await.success());
    println!("SIGTERM ended the server in {:.1?}", stopped_at.elapsed());
    server.restart().await;
    println!("{} games were stored as they were shown", load.stop_and_verify(&server).await);
}
