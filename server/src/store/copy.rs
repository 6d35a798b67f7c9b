//! Copies a SQLite data folder into PostgreSQL.

use std::path::Path;

use anyhow::ensure;

use super::events::EventRow;
use super::games::GameRow;
use super::players::{ErasureRow, ProfileRow};
use super::proofs::ProofRow;
use super::rooms::{Index, RoomRow};
use super::sql::{Row, arrays, names, params, row, unnest};
use super::{Store, StoreResult, StoredRoom, sqlite};

const ROWS_AT_ONCE: u32 = 1000;

/// Copies everything but the short-lived links to another device. Returns how many rows of each table were new or newer.
///
/// Running it again adds what is missing, and leaves alone any room that has since changed or gone in PostgreSQL.
pub async fn copy(data: &Path, url: &str) -> anyhow::Result<Vec<(&'static str, usize)>> {
    ensure!(sqlite::has_database(data), "there is no database in {}", data.display());
    let copier = Copier { source: Store::sqlite(data).await?, target: Store::postgres(url).await? };
    let shift_ms = copier.target.now().service.0 - copier.source.now().service.0;
    let shifted = |(row, _): (RoomRow, Index)| {
        let mut stored = StoredRoom::from_row(row)?;
        stored.room.shift_service_time(shift_ms);
        Ok((stored.to_row(), Index::of(&stored.room)))
    };
    let (own, newer) = (names::<(RoomRow, Index)>(""), names::<(RoomRow, Index)>("excluded."));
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
    let has_ended = "EXISTS (SELECT FROM rooms WHERE code = room
                             AND number <= (rooms.record::JSON #>> '{round,number}')::BIGINT - unfinished)";
    let is_seated =
        "EXISTS (SELECT FROM rooms WHERE south = player) OR EXISTS (SELECT FROM rooms WHERE north = player)";
    let is_new = "NOT EXISTS (SELECT FROM copied_rooms WHERE code = room AND version >= source.version)";
    // Before the rooms, whose copying marks these events as brought.
    let events = copier.missing::<EventRow>("events", is_new).await?;
    Ok(vec![
        copier.table("rooms", &rooms, shifted).await?,
        copier.missing::<GameRow>("games", has_ended).await?,
        copier.missing::<ProofRow>("proofs", "TRUE").await?,
        copier.missing::<ProfileRow>("profiles", is_seated).await?,
        copier.missing::<ErasureRow>("erasures", "TRUE").await?,
        events,
    ])
}

struct Copier {
    source: Store,
    target: Store,
}

impl Copier {
    /// Copies the rows that the target lacks, and that meet a condition there.
    async fn missing<R: Row>(&self, table: &'static str, condition: &str) -> StoreResult<(&'static str, usize)> {
        let names = names::<R>("");
        let insert =
            format!("INSERT INTO {table} ({names}) SELECT * FROM source WHERE {condition} ON CONFLICT DO NOTHING");
        self.table::<R>(table, &insert, Ok).await
    }

    /// `insert` follows a `WITH` clause in which `source` holds some of the table's rows.
    async fn table<R: Row>(
        &self,
        table: &'static str,
        insert: &str,
        convert: impl Fn(R) -> StoreResult<R>,
    ) -> StoreResult<(&'static str, usize)> {
        row! {
            struct Place { place: i64 }
        }
        let names = names::<R>("");
        let select = format!("SELECT {names}, rowid AS place FROM {table} WHERE rowid > $1 ORDER BY rowid LIMIT $2");
        let insert = format!("WITH source AS ({}) {insert} RETURNING 1::BIGINT", unnest::<R>(&mut 0));
        let (mut after, mut copied) = (0_i64, 0);
        loop {
            let rows: Vec<(R, Place)> =
                self.source.database.read(&select, params![after, ROWS_AT_ONCE]).await?.all()?;
            let Some((_, last)) = rows.last() else { return Ok((table, copied)) };
            after = last.place;
            let rows = rows.into_iter().map(|(row, _)| convert(row)).collect::<StoreResult<Vec<R>>>()?;
            copied += self.target.database.write(&insert, arrays(rows)).await?.values.len();
        }
    }
}
