//! What nodes that share PostgreSQL know of each other: who is alive, and who is in which room there.

use std::collections::HashMap;
use std::time::Duration;

use engine::BySide;
use protocol::RoomCode;

use super::postgres::NOW;
use super::sql::{Column, Row, Value, arrays, params, row, unnest};
use super::{Store, StoreResult, StoredRoom};

/// A node's people are no longer counted once it has been silent for this long.
const LAPSE: Duration = Duration::from_secs(4);
const FORGET: Duration = Duration::from_secs(60);

/// The people in one room, on one node or several.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Headcount {
    pub online: BySide<bool>,
    pub spectators: u32,
}

impl Headcount {
    pub fn plus(self, other: Headcount) -> Headcount {
        Headcount {
            online: BySide::from_fn(|side| self.online[side] || other.online[side]),
            spectators: self.spectators + other.spectators,
        }
    }
}

row! {
    struct PresenceRow { room: RoomCode, south: bool, north: bool, spectators: u32 }
}

impl Store {
    /// A room, with the people whom other nodes have in it.
    pub async fn room_and_elsewhere(&self, code: RoomCode) -> StoreResult<Option<(StoredRoom, Headcount)>> {
        if !self.is_shared() {
            return Ok(self.room(code).await?.map(|stored| (stored, Headcount::default())));
        }
        let found = self.with_elsewhere("code, version, format, record", "$1", code.into_value()).await?.pop();
        found.map(|(_, row, elsewhere)| Ok((StoredRoom::from_row(row)?, elsewhere))).transpose()
    }

    /// The stored version of each of these rooms, with the people whom other nodes have in it.
    pub async fn survey(&self, codes: &[RoomCode]) -> StoreResult<HashMap<RoomCode, (i64, Headcount)>> {
        row! {
            struct Version { version: i64 }
        }
        if !self.is_shared() || codes.is_empty() {
            return Ok(HashMap::new());
        }
        let codes = Value::List(codes.iter().map(|code| code.into_value()).collect());
        let found = self.with_elsewhere("version", "ANY($1)", codes).await?;
        Ok(found.into_iter().map(|(code, Version { version }, elsewhere)| (code, (version, elsewhere))).collect())
    }

    async fn with_elsewhere<R: Row>(
        &self,
        columns: &str,
        wanted: &str,
        codes: Value,
    ) -> StoreResult<Vec<(RoomCode, R, Headcount)>> {
        let sql = format!(
            "SELECT code AS room, {columns}, elsewhere.* FROM rooms, LATERAL (
                 SELECT coalesce(max(presence.south), 0) AS south, coalesce(max(presence.north), 0) AS north,
                        coalesce(sum(spectators), 0)::BIGINT AS spectators
                 FROM presence JOIN nodes ON nodes.id = node WHERE room = code AND node <> $2 AND seen_at > {NOW} - $3
             ) AS elsewhere WHERE code = {wanted}"
        );
        let params = [vec![codes], params![self.node, LAPSE.as_millis() as i64]].concat();
        let found = |(row, PresenceRow { room, south, north, spectators })| {
            (room, row, Headcount { online: BySide { south, north }, spectators })
        };
        Ok(self.database.read(&sql, params).await?.all()?.into_iter().map(found).collect())
    }

    /// Tells the other nodes who is in these rooms here.
    pub async fn announce(&self, counts: &[(RoomCode, Headcount)]) -> StoreResult<()> {
        let sql = format!(
            "WITH counts AS ({}),
             emptied AS (DELETE FROM presence WHERE node = $1
                         AND room = ANY(ARRAY(SELECT room FROM counts WHERE south + north + spectators = 0)))
             INSERT INTO presence SELECT room, $1, south, north, spectators FROM counts
             WHERE south + north + spectators > 0 ON CONFLICT (room, node) DO UPDATE
             SET (south, north, spectators) = (excluded.south, excluded.north, excluded.spectators)",
            unnest::<PresenceRow>(&mut 1)
        );
        let row = |&(room, Headcount { online: BySide { south, north }, spectators })| PresenceRow {
            room,
            south,
            north,
            spectators,
        };
        self.database.write(&sql, [params![self.node], arrays(counts.iter().map(row))].concat()).await.map(drop)
    }

    /// Says that this node is alive, and forgets dead ones. Returns false if it had been forgotten itself.
    pub async fn node_heartbeat(&self) -> StoreResult<bool> {
        let sql = format!(
            "WITH dead AS (DELETE FROM nodes WHERE id <> $1 AND seen_at < {NOW} - $2 RETURNING id),
             gone AS (DELETE FROM presence WHERE EXISTS (TABLE dead) AND node IN (TABLE dead)),
             seen AS (INSERT INTO nodes VALUES ($1, {NOW}) ON CONFLICT (id) DO UPDATE SET seen_at = excluded.seen_at)
             SELECT id FROM nodes WHERE id = $1"
        );
        Ok(!self.database.write(&sql, params![self.node, FORGET.as_millis() as i64]).await?.is_empty())
    }
}
