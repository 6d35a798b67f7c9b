//! What a move costs on a shared database, as nodes are added at the same load for each.

use std::time::{Duration, Instant};

use mancala_tests::load::{Load, Plan};
use mancala_tests::{Cluster, eventually};

use crate::figures::{cpu_time, resident_mib, spread};

const THINK: Duration = Duration::from_secs(2);
const MEASURED: Duration = Duration::from_secs(15);

pub async fn run(moves_a_second_a_node: usize) {
    for count in [1, 2, 4] {
        let mut cluster = Cluster::start(count).await;
        let tables = count * moves_a_second_a_node * THINK.as_secs() as usize;
        let load = Load::start(Plan::friends(&cluster.nodes, tables, THINK)).await;
        let cpu = || {
            let nodes = cluster.nodes.iter().map(|node| cpu_time(node.pid())).sum();
            [nodes, cpu_time(cluster.postgres.pid()), cpu_time(cluster.nats.pid())]
        };
        let (moves_before, cpu_before) = (load.moves(), cpu());
        load.take_latencies();
        tokio::time::sleep(MEASURED).await;
        let (moves, cpu_after) = (load.moves() - moves_before, cpu());
        let [nodes, postgres, nats] = [0, 1, 2].map(|part| (cpu_after[part] - cpu_before[part]) / moves as u32);
        println!(
            "{count} nodes, {} moves a second: CPU a move {nodes:.0?} in the nodes, {postgres:.0?} in PostgreSQL, \
             {nats:.0?} in NATS; {:.0} MiB a node; move to opponent {}",
            moves / MEASURED.as_secs(),
            resident_mib(cluster.nodes[0].pid()),
            spread(load.take_latencies())
        );
        if count == 2 {
            let killed_at = Instant::now();
            cluster.nodes[1].kill().await;
            eventually("the dead node's players", async || (load.seated_since(killed_at) == tables).then_some(()))
                .await;
            println!(
                "  the {tables} players of a killed node were seated at the other after {:.1?}",
                killed_at.elapsed()
            );
        }
        load.stop_and_verify(&cluster.nodes[0]).await;
    }
}
