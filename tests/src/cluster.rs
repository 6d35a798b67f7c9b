//! Several nodes on one PostgreSQL and one NATS.

use crate::{Nats, Postgres, Server};

/// Everything is stopped when this is dropped.
pub struct Cluster {
    /// The servers, with rate limits off.
    pub nodes: Vec<Server>,
    /// Their database.
    pub postgres: Postgres,
    /// What carries their news.
    pub nats: Nats,
}

impl Cluster {
    /// Starts all the nodes at the same moment, on an empty database.
    pub async fn start(nodes: usize) -> Cluster {
        let (postgres, nats) = tokio::join!(Postgres::start(), Nats::start());
        let (database, news) = (postgres.url(), nats.url());
        let flags = ["--database", &database, "--nats", &news, "--rate-limits", "off"];
        let nodes = futures_util::future::join_all((0..nodes).map(|_| Server::with_flags(&flags))).await;
        Cluster { nodes, postgres, nats }
    }
}
