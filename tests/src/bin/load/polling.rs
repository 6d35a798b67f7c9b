//! A school whose filter blocks WebSockets: every pupil plays over plain requests, from one address.

use std::time::{Duration, Instant};

use mancala_tests::load::{Load, Plan};
use mancala_tests::{Cluster, Server, Transport};
use serde_json::json;

use crate::figures::{cpu_time, resident_mib, spread};

const THINK: Duration = Duration::from_secs(1);
const MEASURED: Duration = Duration::from_secs(20);

pub async fn run(pupils: usize) {
    measure("one node, with the rate limits on", &[Server::start().await], pupils).await;
    let cluster = Cluster::start(2).await;
    measure("two nodes, which take each pupil's requests in turn", &cluster.nodes, pupils).await;
}

async fn measure(label: &str, nodes: &[Server], pupils: usize) {
    let setups = vec![json!({"opponent": "friend"}), json!({"opponent": "friend", "clock": {"initial_ms": 600_000}})];
    let load =
        Load::start(Plan { transport: Transport::Polling, setups, ..Plan::friends(nodes, pupils / 2, THINK) }).await;
    let cpu = || nodes.iter().map(|node| cpu_time(node.pid())).sum::<Duration>();
    let (started, moves_before, cpu_before) = (Instant::now(), load.moves(), cpu());
    load.take_latencies();
    tokio::time::sleep(MEASURED).await;
    let moves = load.moves() - moves_before;
    println!(
        "{pupils} pupils on {label}: {} moves a second, {:.0?} CPU a move, {:.0} MiB a node, {} reconnections; \
         move to opponent {}",
        moves / MEASURED.as_secs(),
        (cpu() - cpu_before) / moves as u32,
        resident_mib(nodes[0].pid()),
        load.seated_since(started),
        spread(load.take_latencies())
    );
    load.stop_and_verify(&nodes[0]).await;
}
