//! What is kept, on SQLite or PostgreSQL. The SQL is written once for both, bar the batch of commits.

mod batch;
pub mod copy;
mod events;
mod games;
mod nodes;
mod players;
mod postgres;
mod proofs;
mod rooms;
mod schema;
mod service_clock;
mod sql;
mod sqlite;
#[cfg(test)]
mod tests;
mod transfers;

use std::num::NonZeroU32;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use protocol::ErrorReason;

pub use batch::PendingCommit;
pub use games::StoredGame;
pub use nodes::Headcount;
pub use proofs::Proof;
pub use rooms::{Commit, StoredRoom};
pub use sqlite::backup;

use self::batch::Batcher;
use self::postgres::Postgres;
use self::service_clock::ServiceClock;
use self::sql::{Rows, Value};
use self::sqlite::Sqlite;
use crate::refusal::Refusal;

/// The database did not answer, or gave what cannot be read.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct StoreError(Arc<str>);

pub type StoreResult<T> = Result<T, StoreError>;

impl StoreError {
    fn new(cause: impl Into<anyhow::Error>) -> StoreError {
        StoreError(format!("{:#}", cause.into()).into())
    }

    /// An outage fails many requests at once, so only a few of these a minute are logged.
    fn warn(&self, consequence: &str) {
        static LOG_RATE: LazyLock<DefaultDirectRateLimiter> =
            LazyLock::new(|| RateLimiter::direct(Quota::per_minute(NonZeroU32::new(6).unwrap())));
        if LOG_RATE.check().is_ok() {
            tracing::warn!(error = %self, "{consequence}");
        }
    }
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Refusal {
        error.warn("refused a request for want of storage");
        Refusal::new(ErrorReason::StorageDown, "The server cannot reach its storage just now. Try again in a moment.")
    }
}

enum Backend {
    Sqlite(Sqlite),
    Postgres(Postgres),
}

/// Runs statements on either backend, and notes whether writes are getting through.
struct Database {
    backend: Backend,
    failing: AtomicBool,
}

impl Database {
    async fn read(&self, sql: &str, params: Vec<Value>) -> StoreResult<Rows> {
        match &self.backend {
            Backend::Sqlite(sqlite) => sqlite.read(sql, params).await,
            Backend::Postgres(postgres) => postgres.query(sql, params).await,
        }
    }

    /// Runs one statement, which is on disk when this returns.
    async fn write(&self, sql: &str, params: Vec<Value>) -> StoreResult<Rows> {
        self.noted(match &self.backend {
            Backend::Sqlite(sqlite) => sqlite.write(sql, params).await,
            Backend::Postgres(postgres) => postgres.query(sql, params).await,
        })
    }

    /// Says for each commit whether it was taken.
    async fn commit(&self, commits: Vec<Commit>) -> StoreResult<Vec<bool>> {
        self.noted(match &self.backend {
            Backend::Sqlite(sqlite) => sqlite.commit(commits).await,
            Backend::Postgres(postgres) => postgres.commit(commits).await,
        })
    }

    fn noted<T>(&self, written: StoreResult<T>) -> StoreResult<T> {
        match (self.failing.swap(written.is_err(), Ordering::Relaxed), &written) {
            (false, Err(error)) => tracing::error!(%error, "storage is failing, so moves are refused"),
            (true, Ok(_)) => tracing::info!("storage works again"),
            _ => {}
        }
        written
    }
}

pub struct Store {
    database: Arc<Database>,
    batcher: Batcher,
    clock: ServiceClock,
    /// Tells this run of this server from all others.
    node: i64,
}

impl Store {
    /// Opens the database in a data folder, which no other server may then use.
    pub async fn sqlite(data: &Path) -> anyhow::Result<Store> {
        Store::new(Backend::Sqlite(Sqlite::open(data)?)).await
    }

    pub async fn postgres(url: &str) -> anyhow::Result<Store> {
        Store::new(Backend::Postgres(Postgres::connect(url).await?)).await
    }

    async fn new(backend: Backend) -> anyhow::Result<Store> {
        let database = Arc::new(Database { backend, failing: AtomicBool::new(false) });
        let clock = ServiceClock::resume(&database).await?;
        Ok(Store { batcher: Batcher::spawn(database.clone()), database, clock, node: fastrand::i64(..) })
    }

    pub fn commit(&self, commit: Commit) -> PendingCommit {
        self.batcher.commit(commit)
    }

    /// Whether other nodes may be writing too.
    pub fn is_shared(&self) -> bool {
        matches!(self.database.backend, Backend::Postgres(_))
    }
}
