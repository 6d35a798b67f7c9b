//! PostgreSQL, shared by any number of nodes. Every statement commits by itself, so a frozen node holds no lock.

use std::collections::HashSet;
use std::error::Error;
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Context, anyhow};
use deadpool_postgres::{Manager, Object, Pool, PoolError};
use protocol::RoomCode;
use tokio_postgres::config::SslMode;
use tokio_postgres::error::SqlState;
use tokio_postgres::types::private::BytesMut;
use tokio_postgres::types::{IsNull, ToSql, Type, to_sql_checked};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::events::EventRow;
use super::games::{GameKey, GameRow};
use super::rooms::{Commit, Index, RoomRow};
use super::sql::{Column, Rows, Value, arrays, names, unnest};
use super::{StoreError, StoreResult, schema};

/// The database's own time, in milliseconds. The nodes' clocks may differ.
pub const NOW: &str = "CAST(extract(epoch FROM statement_timestamp()) * 1000 AS BIGINT)";
const CONNECTIONS: usize = 8;
/// How long a statement may take, the wait for a connection included.
const ANSWER_WAIT: Duration = Duration::from_secs(3);
/// Any number that other programs on the same database are unlikely to lock.
const MIGRATION_LOCK: i64 = 0x6d61_6e63_616c_6100;

pub struct Postgres {
    pool: Pool,
}

impl Postgres {
    pub async fn connect(url: &str) -> anyhow::Result<Postgres> {
        // rustls always checks the certificate and the host name, which is what libpq calls verify-full.
        let url = url.trim().replace("sslmode=verify-full", "sslmode=require");
        // The parser's own message may quote a piece of the password.
        let mut config: tokio_postgres::Config =
            url.parse().map_err(|_| anyhow!("--database is not an address like postgres://user:password@host/name"))?;
        config.application_name("mancala").connect_timeout(ANSWER_WAIT);
        let mut pool = pool_for(&config)?;
        // As in libpq, `prefer` (the default) settles for no TLS. Debian's server has a certificate that nobody trusts.
        if config.get_ssl_mode() == SslMode::Prefer && pool.get().await.is_err() {
            pool = pool_for(config.ssl_mode(SslMode::Disable))?;
            if pool.get().await.is_ok() {
                tracing::warn!("using PostgreSQL without TLS, which failed; sslmode=require would insist on it");
            }
        }
        migrate(&pool).await.context("cannot use the PostgreSQL database")?;
        Ok(Postgres { pool })
    }

    pub async fn query(&self, sql: &str, params: Vec<Value>) -> StoreResult<Rows> {
        let params: Vec<&(dyn ToSql + Sync)> = params.iter().map(|value| value as _).collect();
        let deadline = tokio::time::Instant::now() + ANSWER_WAIT;
        let client = tokio::time::timeout_at(deadline, self.pool.get()).await.map_err(StoreError::new)?;
        let client = client.map_err(|error| StoreError::new(cause(error)))?;
        let rows = async {
            let statement = client.prepare_cached(sql).await?;
            loop {
                match client.query(&statement, &params).await {
                    // Two nodes' batches met the same rooms in opposite orders. Nothing of this one was kept.
                    Err(error) if error.code() == Some(&SqlState::T_R_DEADLOCK_DETECTED) => {}
                    answer => {
                        let names = statement.columns().iter().map(|column| column.name().to_owned()).collect();
                        return answer?
                            .iter()
                            .map(values)
                            .collect::<Result<_, _>>()
                            .map(|values| Rows { names, values });
                    }
                }
            }
        };
        match tokio::time::timeout_at(deadline, rows).await {
            Ok(rows) => rows.map_err(StoreError::new),
            Err(elapsed) => {
                // Whatever came next on this connection would queue behind the statement that hangs.
                drop(Object::take(client));
                Err(StoreError::new(elapsed))
            }
        }
    }

    pub async fn commit(&self, mut commits: Vec<Commit>) -> StoreResult<Vec<bool>> {
        let order: Vec<_> = commits.iter().map(|commit| commit.room.code).collect();
        commits.sort_by_key(|commit| commit.room.code);
        // One statement cannot both delete and insert a row, so a new ending replaces the old in place.
        let reopened =
            arrays(commits.iter_mut().filter_map(|commit| commit.reopened.take_if(|_| commit.game.is_none())));
        let games = arrays(commits.iter_mut().filter_map(|commit| Some(*commit.game.take()?)));
        let events = arrays(commits.iter_mut().filter_map(|commit| Some(*commit.events.take()?)));
        let rooms = arrays(commits.into_iter().map(|commit| (commit.room, commit.index)));
        let rows = self.query(&COMMIT, [rooms, games, reopened, events].into_iter().flatten().collect()).await?;
        let taken: HashSet<RoomCode> = rows.column("code")?.into_iter().collect();
        Ok(order.iter().map(|code| taken.contains(code)).collect())
    }
}

/// A whole batch as one statement, which returns the codes of the rooms whose commit was taken.
static COMMIT: LazyLock<String> = LazyLock::new(|| {
    let last = &mut 0;
    let (rooms, games) = (unnest::<(RoomRow, Index)>(last), unnest::<GameRow>(last));
    let (reopened, events) = (unnest::<GameKey>(last), unnest::<EventRow>(last));
    let (room, next_room) = (names::<(RoomRow, Index)>(""), names::<(RoomRow, Index)>("batch."));
    let (game, next_game, event) = (names::<GameRow>(""), names::<GameRow>("excluded."), names::<EventRow>(""));
    // `= ANY($1)` keeps the plan on the primary key, even one that was cached while the table was nearly empty.
    let on_top = "rooms.code = ANY($1) AND rooms.code = batch.code AND rooms.version = batch.version - 1";
    format!(
        "WITH batch AS ({rooms}),
         inserted AS (INSERT INTO rooms ({room}) SELECT * FROM batch WHERE version = 1 ON CONFLICT DO NOTHING RETURNING code),
         updated AS (UPDATE rooms SET ({room}) = ({next_room}) FROM batch
                     WHERE {on_top} AND batch.record IS NOT NULL RETURNING rooms.code),
         deleted AS (DELETE FROM rooms USING batch WHERE {on_top} AND batch.record IS NULL RETURNING rooms.code),
         taken AS (TABLE inserted UNION ALL TABLE updated UNION ALL TABLE deleted),
         forgotten AS (DELETE FROM games WHERE room = ANY(ARRAY(TABLE deleted))),
         finished AS (INSERT INTO games ({game}) {games} WHERE room IN (TABLE taken)
                      ON CONFLICT (room, number) DO UPDATE SET ({game}) = ({next_game})),
         reopened AS (DELETE FROM games WHERE (room, number) IN ({reopened}) AND room = ANY(ARRAY(TABLE taken))),
         announced AS (INSERT INTO events ({event}) {events} WHERE room IN (TABLE taken) ON CONFLICT DO NOTHING)
         TABLE taken"
    )
});

fn pool_for(config: &tokio_postgres::Config) -> anyhow::Result<Pool> {
    let mut roots = rustls::RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    #[expect(deprecated, reason = "ring lacks post-quantum ciphers, but builds with nothing but a C compiler")]
    let tls = rustls::ClientConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
    let tls = tls.with_safe_default_protocol_versions()?.with_root_certificates(roots).with_no_client_auth();
    Ok(Pool::builder(Manager::new(config.clone(), MakeRustlsConnect::new(tls))).max_size(CONNECTIONS).build()?)
}

/// The pool's own message repeats that of its source.
fn cause(error: PoolError) -> anyhow::Error {
    match error {
        PoolError::Backend(error) => error.into(),
        error => error.into(),
    }
}

async fn migrate(pool: &Pool) -> anyhow::Result<()> {
    let mut client = pool.get().await.map_err(cause)?;
    let transaction = client.transaction().await?;
    transaction.execute("SELECT pg_advisory_xact_lock($1)", &[&MIGRATION_LOCK]).await?;
    transaction.batch_execute("SET LOCAL client_min_messages = warning; CREATE TABLE IF NOT EXISTS schema_version (version BIGINT NOT NULL)").await?;
    let version = transaction.query_one("SELECT coalesce(max(version), 0) FROM schema_version", &[]).await?.get(0);
    for (migration, reached) in schema::migrations_from(version)?.iter().zip(version + 1..) {
        transaction.batch_execute(migration).await?;
        transaction.execute("INSERT INTO schema_version VALUES ($1)", &[&reached]).await?;
    }
    Ok(transaction.commit().await?)
}

fn values(row: &tokio_postgres::Row) -> Result<Vec<Value>, tokio_postgres::Error> {
    let value = |(column, description): (usize, &tokio_postgres::Column)| match *description.type_() {
        Type::INT8 => row.try_get::<_, Option<i64>>(column).map(Column::into_value),
        _ => row.try_get::<_, Option<String>>(column).map(Column::into_value),
    };
    row.columns().iter().enumerate().map(value).collect()
}

impl ToSql for Value {
    fn to_sql(&self, kind: &Type, out: &mut BytesMut) -> Result<IsNull, Box<dyn Error + Sync + Send>> {
        match self {
            Value::Null => Ok(IsNull::Yes),
            Value::Int(number) => number.to_sql_checked(kind, out),
            Value::Text(text) => text.to_sql_checked(kind, out),
            Value::List(values) => values.to_sql_checked(kind, out),
        }
    }

    fn accepts(_: &Type) -> bool {
        true
    }

    to_sql_checked!();
}
