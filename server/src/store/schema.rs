//! The versions of the schema, and of the records in it. A released migration is never edited: add the next one.

use anyhow::{Context, anyhow};
use serde::de::DeserializeOwned;

use super::{StoreError, StoreResult};

const MIGRATIONS: &[&str] = &[include_str!("migrations/1.sql"), include_str!("migrations/2.sql")];

pub const VERSION: i64 = MIGRATIONS.len() as i64;

/// Stands beside every record that is written. Raise it when a record gains anything that an older node would lose.
pub const FORMAT: i64 = 2;

/// The SQL that brings a database of this version up to date.
pub fn migrations_from(version: i64) -> anyhow::Result<&'static [&'static str]> {
    usize::try_from(version).ok().and_then(|version| MIGRATIONS.get(version..)).with_context(|| {
        format!("it is from a newer release (schema {version}; this one knows {VERSION}), and was left untouched")
    })
}

/// Refuses a newer record. A commit goes only on top of a version that was read, so it is never rewritten either.
pub fn read_record<T: DeserializeOwned>(format: i64, record: &str) -> StoreResult<T> {
    if format > FORMAT {
        let cause = anyhow!("a record is from a newer release (format {format}; this one knows {FORMAT})");
        return Err(StoreError::new(cause));
    }
    // serde's own message may quote a name.
    let damaged = |error: serde_json::Error| anyhow!("a record is damaged at character {}", error.column());
    serde_json::from_str(record).map_err(|error| StoreError::new(damaged(error)))
}

/// Keeps one record that cannot be read from failing a whole list.
pub fn or_skip<T>(read: StoreResult<T>) -> Option<T> {
    read.inspect_err(|error| error.warn("left a record out of a list")).ok()
}
