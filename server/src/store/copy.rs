//! Copies a SQLite data folder into PostgreSQL.

use std::path::Path;

use anyhow::ensure;

use super::rooms::{INDEX_COLUMNS, Index, ROOM_COLUMNS};
use super::sql::{Columns, Row, Value, append, arrays, names, params};
use super::{Store, StoreResult, StoredRoom, games, sqlite};
use crate::wire::json;

const ROWS_AT_ONCE: u32 = 1000;

/// Copies everything that lasts, and returns how many rows of each table were new or newer.
///
/// Running it again adds what is missing, and never overwrites a room that has since been played in PostgreSQL.
pub async fn copy(data: &Path, url: &str) -> anyhow::Result<Vec<(&'static str, usize)>> {
    ensure!(sqlite::has_database(data), "there is no database in {}", data.display());
    let (source, target) = (Store::sqlite(data).await?, Store::postgres(url).await?);
    let shift_ms = target.now().service.0 - source.now().service.0;
    let room_row = |row: Row| {
        let StoredRoom { code, version, mut room } = StoredRoom::from_row(&row)?;
        room.shift_service_time(shift_ms);
        Ok(Row([params![code, version, json(&room), version], Index::of(&room).values()].concat()))
    };
    let room_columns = [&ROOM_COLUMNS[..], &[("copied_version", "BIGINT")], &INDEX_COLUMNS].concat();
    let replace =
        room_columns.iter().map(|(name, _)| format!("{name} = excluded.{name}")).collect::<Vec<_>>().join(", ");
    let newer = format!(
        "ON CONFLICT (code) DO UPDATE SET {replace}
         WHERE rooms.version = rooms.copied_version AND rooms.version < excluded.version"
    );
    let transfers = [("link_hash", "TEXT"), ("player", "TEXT"), ("sealed_token", "TEXT"), ("expires_at", "BIGINT")];
    // A game that is still in play in PostgreSQL, or has yet to start there, gets its ending there.
    let from_copied_room = "WHERE EXISTS (SELECT FROM rooms WHERE code = room
                                          AND number <= (rooms.record::JSON #>> '{round,number}')::BIGINT - unfinished)
                            ON CONFLICT DO NOTHING";
    let copier = Copier { source, target };
    Ok(vec![
        copier.table("rooms", &room_columns, &newer, room_row).await?,
        copier.table("games", &games::COLUMNS, from_copied_room, Ok).await?,
        copier.table("proofs", &[("board", "TEXT"), ("proof", "TEXT")], "ON CONFLICT DO NOTHING", Ok).await?,
        copier.table("transfers", &transfers, "ON CONFLICT DO NOTHING", Ok).await?,
    ])
}

struct Copier {
    source: Store,
    target: Store,
}

impl Copier {
    async fn table(
        &self,
        table: &'static str,
        columns: Columns<'_>,
        condition: &str,
        convert: impl Fn(Row) -> StoreResult<Row>,
    ) -> StoreResult<(&'static str, usize)> {
        let names = names(columns, "");
        let select = format!("SELECT {names}, rowid FROM {table} WHERE rowid > $1 ORDER BY rowid LIMIT $2");
        let insert = format!(
            "INSERT INTO {table} ({names}) SELECT * FROM unnest({}) AS copied ({names}) {condition} RETURNING 1::BIGINT",
            arrays(columns, 1)
        );
        let (mut after, mut copied) = (0, 0);
        loop {
            let rows = self.source.database.read(&select, params![after, ROWS_AT_ONCE]).await?;
            let Some(last) = rows.last() else { return Ok((table, copied)) };
            after = last.int(columns.len())?;
            let mut values = vec![Vec::new(); columns.len()];
            for row in rows {
                append(&mut values, convert(row)?.0);
            }
            copied += self.target.database.write(&insert, values.into_iter().map(Value::List).collect()).await?.len();
        }
    }
}
