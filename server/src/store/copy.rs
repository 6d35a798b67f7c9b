//! Copies a SQLite data folder into PostgreSQL.

use std::path::Path;

use anyhow::ensure;

use super::rooms::{INDEX_COLUMNS, Index, ROOM_COLUMNS};
use super::sql::{Columns, Row, Value, append, arrays, names, params};
use super::{Store, StoreResult, StoredRoom, games, sqlite};
use crate::wire::json;

const ROWS_AT_ONCE: u32 = 1000;

/// Copies everything but the short-lived links to another device. Returns how many rows of each table were new or newer.
///
/// Running it again adds what is missing, and leaves alone any room that has since changed or gone in PostgreSQL.
pub async fn copy(data: &Path, url: &str) -> anyhow::Result<Vec<(&'static str, usize)>> {
    ensure!(sqlite::has_database(data), "there is no database in {}", data.display());
    let copier = Copier { source: Store::sqlite(data).await?, target: Store::postgres(url).await? };
    let shift_ms = copier.target.now().service.0 - copier.source.now().service.0;
    let room_row = |row: Row| {
        let StoredRoom { code, version, mut room } = StoredRoom::from_row(&row)?;
        room.shift_service_time(shift_ms);
        Ok(Row([params![code, version, json(&room)], Index::of(&room).values()].concat()))
    };
    let room_columns = [&ROOM_COLUMNS[..], &INDEX_COLUMNS].concat();
    let (own, newer) = (names(&room_columns, ""), names(&room_columns, "excluded."));
    let rooms = format!(
        ", written AS (
             INSERT INTO rooms ({own}) SELECT * FROM source
             WHERE NOT EXISTS (SELECT FROM copied_rooms WHERE code = source.code)
                OR EXISTS (SELECT FROM rooms WHERE code = source.code)
             ON CONFLICT (code) DO UPDATE SET ({own}) = ({newer}) WHERE rooms.version < excluded.version
                 AND rooms.version = (SELECT version FROM copied_rooms WHERE code = excluded.code)
             RETURNING code, version)
         INSERT INTO copied_rooms TABLE written ON CONFLICT (code) DO UPDATE SET version = excluded.version"
    );
    // A game that is still in play in PostgreSQL, or has yet to start there, gets its ending there.
    let games = format!(
        "INSERT INTO games ({}) SELECT * FROM source WHERE EXISTS (
             SELECT FROM rooms WHERE code = room AND number <= (rooms.record::JSON #>> '{{round,number}}')::BIGINT - unfinished
         ) ON CONFLICT DO NOTHING",
        names(&games::COLUMNS, "")
    );
    let proofs = "INSERT INTO proofs (board, proof) TABLE source ON CONFLICT DO NOTHING";
    let profiles = "INSERT INTO profiles SELECT * FROM source WHERE EXISTS (SELECT FROM rooms WHERE south = player)
                    OR EXISTS (SELECT FROM rooms WHERE north = player) ON CONFLICT DO NOTHING";
    let profile_columns = [("player", "TEXT"), ("profile", "TEXT"), ("saved_day", "BIGINT")];
    let erasures = "INSERT INTO erasures TABLE source ON CONFLICT DO NOTHING";
    Ok(vec![
        copier.table("rooms", &room_columns, &rooms, room_row).await?,
        copier.table("games", &games::COLUMNS, &games, Ok).await?,
        copier.table("proofs", &[("board", "TEXT"), ("proof", "TEXT")], proofs, Ok).await?,
        copier.table("profiles", &profile_columns, profiles, Ok).await?,
        copier.table("erasures", &[("mark", "TEXT"), ("erased_at", "BIGINT")], erasures, Ok).await?,
    ])
}

struct Copier {
    source: Store,
    target: Store,
}

impl Copier {
    /// `insert` follows a `WITH` clause in which `source` holds some of the table's rows.
    async fn table(
        &self,
        table: &'static str,
        columns: Columns<'_>,
        insert: &str,
        convert: impl Fn(Row) -> StoreResult<Row>,
    ) -> StoreResult<(&'static str, usize)> {
        let (names, arrays) = (names(columns, ""), arrays(columns, 1));
        let select = format!("SELECT {names}, rowid FROM {table} WHERE rowid > $1 ORDER BY rowid LIMIT $2");
        let insert = format!("WITH source ({names}) AS (SELECT * FROM unnest({arrays})) {insert} RETURNING 1::BIGINT");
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
