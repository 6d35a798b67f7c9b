//! Many games at once, played by clients that reconnect as the page does and remember all that they were shown.

mod table;

use std::net::SocketAddr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::{Value, json};
use tokio::task::JoinSet;

use self::table::Table;
use crate::{Server, Transport, eventually};

/// What to play, and where.
#[derive(Clone)]
pub struct Plan {
    /// The nodes. A table's two players start on different ones, and try the next when theirs fails.
    pub nodes: Vec<SocketAddr>,
    /// How many games run at once.
    pub tables: usize,
    /// How long a player thinks, on average.
    pub think: Duration,
    /// The `create` fields of each table, taken in turn.
    pub setups: Vec<Value>,
    /// Whether every game has new players and a new room, instead of being a rematch.
    pub churn: bool,
    /// How the players connect. Polling players send each request to the next node.
    pub transport: Transport,
}

impl Plan {
    /// Untimed games between friends, with rematches.
    pub fn friends(nodes: &[Server], tables: usize, think: Duration) -> Plan {
        let nodes = nodes.iter().map(|node| node.address).collect();
        Plan {
            nodes,
            tables,
            think,
            setups: vec![json!({"opponent": "friend"})],
            churn: false,
            transport: Transport::of_this_run(),
        }
    }

    /// Quick games of every kind that a fault could harm: untimed, timed, and against the computer.
    pub fn mixed(nodes: &[Server], tables: usize) -> Plan {
        let timed = json!({"opponent": "friend", "clock": {"initial_ms": 600_000, "increment_ms": 0}});
        let setups = vec![json!({"opponent": "friend"}), timed, json!({"opponent": "easy"})];
        Plan { setups, ..Plan::friends(nodes, tables, Duration::from_millis(60)) }
    }
}

/// What the tables have measured.
#[derive(Default)]
struct Tally {
    moves: AtomicU64,
    refusals: AtomicU64,
    /// From a move being sent to the opponent seeing it.
    latencies: Mutex<Vec<Duration>>,
}

/// A running load. A client that is shown two histories of a game, or loses its seat, fails the next check.
pub struct Load {
    tables: Vec<Arc<Table>>,
    tally: Arc<Tally>,
    tasks: JoinSet<()>,
}

impl Load {
    /// Opens the tables, a few at a time, and waits until each has moved.
    pub async fn start(plan: Plan) -> Load {
        let mut load = Load { tables: Vec::new(), tally: Arc::default(), tasks: JoinSet::new() };
        let plan = Arc::new(plan);
        for index in 0..plan.tables {
            let table = Arc::new(Table::new(index, plan.clone(), load.tally.clone()));
            load.tasks.spawn(table.clone().run());
            load.tables.push(table);
            if index % 20 == 0 {
                tokio::time::sleep(Duration::from_millis(20)).await;
            }
        }
        load.every_table_moves().await;
        load
    }

    /// Waits until every table has made a move that it had not made when this was called.
    pub async fn every_table_moves(&mut self) {
        let before: Vec<u64> = self.tables.iter().map(|table| table.plies()).collect();
        eventually("every table to move", async || {
            self.check();
            self.tables.iter().zip(&before).all(|(table, &before)| table.plies() > before).then_some(())
        })
        .await;
    }

    /// How many sockets are in their seat, among those that entered after this moment.
    pub fn seated_since(&self, moment: std::time::Instant) -> usize {
        self.tables.iter().map(|table| table.seated_since(moment)).sum()
    }

    /// How many moves have been shown.
    pub fn moves(&self) -> u64 {
        self.tally.moves.load(Ordering::Relaxed)
    }

    /// How many messages were refused as `unavailable`.
    pub fn refusals(&self) -> u64 {
        self.tally.refusals.load(Ordering::Relaxed)
    }

    /// The times from move to opponent since the last call.
    pub fn take_latencies(&self) -> Vec<Duration> {
        std::mem::take(&mut self.tally.latencies.lock().unwrap())
    }

    /// Stops play, and checks that every game shown to any client is stored, with every move that was shown.
    /// Returns the number of games.
    pub async fn stop_and_verify(mut self, node: &Server) -> usize {
        self.check();
        self.tasks.shutdown().await;
        let mut games = 0;
        for ((room, game), shown) in self.tables.iter().flat_map(|table| table.shown()) {
            let (_, mut stored) = node.get(&format!("/api/rooms/{room}")).await;
            if stored["game"] != game {
                stored = node.get(&format!("/api/rooms/{room}/games/{game}")).await.1;
            }
            let moves = stored["moves"].as_str().unwrap_or_else(|| panic!("game {game} of {room} is gone: {stored}"));
            assert!(moves.starts_with(&shown), "game {game} of {room}: {shown} was shown, but {moves} is stored");
            games += 1;
        }
        games
    }

    fn check(&mut self) {
        if let Some(ended) = self.tasks.try_join_next() {
            panic!("a table has failed: {ended:?}");
        }
    }
}
