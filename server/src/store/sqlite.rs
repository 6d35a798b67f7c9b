//! SQLite in the data folder: one writing connection, and readers that never wait for it.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};
use rusqlite::types::{Assign, ValueRef};
use rusqlite::{Connection, OpenFlags, ToSql, TransactionBehavior, params_from_iter};
use tokio::sync::Mutex;

use super::rooms::{Commit, Index};
use super::sql::{Row, Rows, Value, names, params};
use super::{StoreError, StoreResult, schema};

const FILE_NAME: &str = "mancala.db";
const READERS: usize = 2;
/// How long a write waits for another program's lock before it is refused.
const BUSY_WAIT: Duration = Duration::from_secs(1);

type SharedConnection = Arc<Mutex<Connection>>;

pub struct Sqlite {
    // Declared before the writer, so that the writer closes last and folds the log into the database.
    readers: Vec<SharedConnection>,
    next_reader: AtomicUsize,
    writer: SharedConnection,
    _folder_lock: File,
}

impl Sqlite {
    pub fn open(data: &Path) -> anyhow::Result<Sqlite> {
        let folder_lock = lock_folder(data)?;
        let path = data.join(FILE_NAME);
        let context = || format!("cannot use the database {}", path.display());
        let writer = open_writer(&path).with_context(context)?;
        let readers = (0..READERS).map(|_| open_reader(&path).map(|reader| Arc::new(Mutex::new(reader))));
        Ok(Sqlite {
            readers: readers.collect::<Result<_, _>>().with_context(context)?,
            next_reader: AtomicUsize::new(0),
            writer: Arc::new(Mutex::new(writer)),
            _folder_lock: folder_lock,
        })
    }

    pub async fn read(&self, sql: &str, params: Vec<Value>) -> StoreResult<Rows> {
        let reader = &self.readers[self.next_reader.fetch_add(1, Ordering::Relaxed) % READERS];
        let sql = sql.to_owned();
        blocking(reader, move |connection| query(connection, &sql, &params)).await
    }

    pub async fn write(&self, sql: &str, params: Vec<Value>) -> StoreResult<Rows> {
        let sql = sql.to_owned();
        self.transaction(move |connection| query(connection, &sql, &params)).await
    }

    pub async fn commit(&self, commits: Vec<Commit>) -> StoreResult<Vec<bool>> {
        self.transaction(move |connection| commits.into_iter().map(|commit| apply(connection, commit)).collect()).await
    }

    async fn transaction<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> StoreResult<T> {
        blocking(&self.writer, |connection| {
            let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let result = work(&transaction)?;
            transaction.commit()?;
            Ok(result)
        })
        .await
    }
}

/// Copies the database of a data folder to a new file, as it stands at one moment, while a server may be using it.
pub fn backup(data: &Path, to: &Path) -> anyhow::Result<()> {
    let source = data.join(FILE_NAME);
    ensure!(source.is_file(), "there is no database at {}", source.display());
    ensure!(!to.exists(), "{} already exists, and was left as it is", to.display());
    let folder = std::path::absolute(to)?.parent().context("the backup needs a file name")?.to_owned();
    let context = || format!("cannot write the backup {}", to.display());
    let partial = tempfile::NamedTempFile::new_in(folder).with_context(context)?;
    let partial_path = partial.path().to_str().context("the backup's path is not Unicode")?;
    open_reader(&source)?.execute("VACUUM INTO ?1", [partial_path]).with_context(context)?;
    partial.as_file().sync_all().with_context(context)?;
    partial.persist_noclobber(to).with_context(context)?;
    Ok(())
}

pub fn has_database(data: &Path) -> bool {
    data.join(FILE_NAME).is_file()
}

fn lock_folder(data: &Path) -> anyhow::Result<File> {
    let context = || format!("cannot write to the data folder {}", data.display());
    std::fs::create_dir_all(data).with_context(context)?;
    let lock = File::create(data.join("mancala.lock")).with_context(context)?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => bail!("another mancala server is using the data folder {}", data.display()),
        Err(TryLockError::Error(error)) => Err(error).with_context(context),
    }
}

fn open_writer(path: &Path) -> anyhow::Result<Connection> {
    // Names and room codes are not for the machine's other users. SQLite gives its log the same permissions.
    let mut private = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut private, 0o600);
    private.create(true).append(true).open(path)?;
    let mut connection = Connection::open(path)?;
    connection.busy_timeout(BUSY_WAIT)?;
    connection.set_prepared_statement_cache_capacity(64);
    let migrations = schema::migrations_from(connection.pragma_query_value(None, "user_version", |row| row.get(0))?)?;
    // NORMAL would survive a killed process but not a power cut, and macOS needs fullfsync to reach the disk.
    connection.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = FAST;
         PRAGMA wal_autocheckpoint = 4000; PRAGMA cache_size = -8000; PRAGMA journal_size_limit = 67108864",
    )?;
    if !migrations.is_empty() {
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        migrations.iter().try_for_each(|migration| transaction.execute_batch(migration))?;
        transaction.pragma_update(None, "user_version", schema::VERSION)?;
        transaction.commit()?;
    }
    Ok(connection)
}

fn open_reader(path: &Path) -> rusqlite::Result<Connection> {
    let connection =
        Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    connection.busy_timeout(BUSY_WAIT)?;
    connection.set_prepared_statement_cache_capacity(32);
    Ok(connection)
}

async fn blocking<T: Send + 'static>(
    connection: &SharedConnection,
    work: impl FnOnce(&mut Connection) -> rusqlite::Result<T> + Send + 'static,
) -> StoreResult<T> {
    let waiting = tokio::time::timeout(2 * BUSY_WAIT, connection.clone().lock_owned());
    let mut connection = waiting.await.map_err(|_| StoreError::new(anyhow!("the database is too far behind")))?;
    tokio::task::spawn_blocking(move || work(&mut connection)).await.map_err(StoreError::new)?.map_err(StoreError::new)
}

fn query(connection: &Connection, sql: &str, params: &[Value]) -> rusqlite::Result<Rows> {
    let mut statement = connection.prepare_cached(sql)?;
    // To SQLite `$2` is a name, and its place is wherever it first appears.
    for (number, value) in (1..).zip(params) {
        statement.raw_bind_parameter(format!("${number}").as_str(), value)?;
    }
    let names: Vec<String> = statement.column_names().map(str::to_owned).collect();
    let value = |row: &rusqlite::Row, column: usize| match row.get_ref(column)? {
        ValueRef::Null => Ok(Value::Null),
        ValueRef::Integer(number) => Ok(Value::Int(number)),
        _ => row.get(column).map(Value::Text),
    };
    let rows = statement.raw_query().mapped(|row| (0..names.len()).map(|column| value(row, column)).collect());
    Ok(Rows { values: rows.collect::<Result<_, _>>()?, names })
}

impl ToSql for Value {
    fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
        match self {
            Value::Null => to.assign_null(),
            Value::Int(number) => number.to_sql(to),
            Value::Text(text) => text.to_sql(to),
            Value::List(_) => Err(rusqlite::Error::ToSqlConversionFailure("SQLite has no arrays".into())),
        }
    }
}

fn apply(connection: &Connection, commit: Commit) -> rusqlite::Result<bool> {
    let Commit { room, index, previous_index, reopened, game, events } = commit;
    let (code, deletes) = (room.code, room.record.is_none());
    let taken = match previous_index {
        _ if deletes => {
            execute(connection, "DELETE FROM rooms WHERE code = ? AND version = ? - 1", params![code, room.version])?
        }
        None => insert(connection, "rooms", (room, index))?,
        Some(previous) => {
            // SQLite rewrites the index of every column that is set, so only those that change are.
            let (mut changes, mut values) = (String::new(), room.into_values());
            if index != previous {
                let columns = Index::columns().into_iter().zip(index.into_values()).zip(previous.into_values());
                for (((name, _), value), _) in columns.filter(|((_, new), old)| new != old) {
                    changes += &format!(", {name} = ?");
                    values.push(value);
                }
            }
            let (update, on_top) =
                ("UPDATE rooms SET version = ?2, format = ?3, record = ?4", " WHERE code = ?1 AND version = ?2 - 1");
            execute(connection, &[update, &changes, on_top].concat(), values)?
        }
    };
    if taken {
        if deletes {
            execute(connection, "DELETE FROM games WHERE room = ?", params![code])?;
        }
        if let Some(key) = reopened {
            execute(connection, "DELETE FROM games WHERE room = ? AND number = ?", key.into_values())?;
        }
        game.map(|game| insert(connection, "games", *game)).transpose()?;
        events.map(|events| insert(connection, "events", *events)).transpose()?;
    }
    Ok(taken)
}

fn insert<R: Row>(connection: &Connection, table: &str, row: R) -> rusqlite::Result<bool> {
    let values = row.into_values();
    let marks = vec!["?"; values.len()].join(", ");
    execute(
        connection,
        &format!("INSERT INTO {table} ({}) VALUES ({marks}) ON CONFLICT DO NOTHING", names::<R>("")),
        values,
    )
}

/// Says whether any row changed.
fn execute(connection: &Connection, sql: &str, values: Vec<Value>) -> rusqlite::Result<bool> {
    Ok(connection.prepare_cached(sql)?.execute(params_from_iter(values))? > 0)
}
