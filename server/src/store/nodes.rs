//! What nodes that share PostgreSQL know of each other: who is alive, and who is in which room there.

use std::collections::HashMap;
use std::time::Duration;

use engine::BySide;
use protocol::RoomCode;

use super::sql::{Row, Value, params};
use super::{Store, StoreResult, StoredRoom};

/// A node's people are no longer counted once it has been silent for this long.
const LAPSE: Duration = Duration::from_secs(4);
const FORGET: Duration = Duration::from_secs(60);

/// Joins `rooms` to the people in each on live nodes other than `$2`.
const ELSEWHERE: &str = "rooms, LATERAL (
    SELECT coalesce(max(presence.south), 0), coalesce(max(presence.north), 0), coalesce(sum(spectators), 0)::BIGINT
    FROM presence JOIN nodes ON nodes.id = node WHERE room = code AND node <> $2 AND seen_at > {now} - $3
) AS elsewhere";

/// One run of one server.
#[derive(Clone, Copy, Debug)]
pub struct NodeId(i64);

impl NodeId {
    pub(super) fn random() -> NodeId {
        NodeId(fastrand::i64(..))
    }
}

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

    fn from_row(row: &Row, first: usize) -> StoreResult<Headcount> {
        let online = BySide { south: row.int(first)? != 0, north: row.int(first + 1)? != 0 };
        Ok(Headcount { online, spectators: row.int(first + 2)? as u32 })
    }
}

impl Store {
    /// A room, with the people whom other nodes have in it.
    pub async fn room_and_elsewhere(&self, code: RoomCode) -> StoreResult<Option<(StoredRoom, Headcount)>> {
        if !self.is_shared() {
            return Ok(self.room(code).await?.map(|stored| (stored, Headcount::default())));
        }
        let sql = format!("SELECT code, version, record, elsewhere.* FROM {ELSEWHERE} WHERE code = $1");
        let rows = self.database.read(&sql, self.elsewhere_params(code.into())).await?;
        rows.first().map(|row| Ok((StoredRoom::from_row(row)?, Headcount::from_row(row, 3)?))).transpose()
    }

    /// The stored version of each of these rooms, with the people whom other nodes have in it.
    pub async fn survey(&self, codes: &[RoomCode]) -> StoreResult<HashMap<RoomCode, (i64, Headcount)>> {
        if !self.is_shared() || codes.is_empty() {
            return Ok(HashMap::new());
        }
        let sql = format!("SELECT code, version, elsewhere.* FROM {ELSEWHERE} WHERE code = ANY($1)");
        let rows = self.database.read(&sql, self.elsewhere_params(codes.iter().copied().collect())).await?;
        rows.iter().map(|row| Ok((row.code(0)?, (row.int(1)?, Headcount::from_row(row, 2)?)))).collect()
    }

    fn elsewhere_params(&self, rooms: Value) -> Vec<Value> {
        params![rooms, self.node.0, LAPSE.as_millis() as i64]
    }

    /// Tells the other nodes who is in these rooms here.
    pub async fn announce(&self, counts: &[(RoomCode, Headcount)]) -> StoreResult<()> {
        let sql = "WITH counts AS (SELECT * FROM unnest($2::BIGINT[], $3::BIGINT[], $4::BIGINT[], $5::BIGINT[])
                                   AS counts (room, south, north, spectators)),
                   emptied AS (DELETE FROM presence WHERE node = $1
                               AND room = ANY(ARRAY(SELECT room FROM counts WHERE south + north + spectators = 0)))
                   INSERT INTO presence SELECT room, $1, south, north, spectators FROM counts
                   WHERE south + north + spectators > 0 ON CONFLICT (room, node) DO UPDATE
                   SET (south, north, spectators) = (excluded.south, excluded.north, excluded.spectators)";
        let column = |value: fn(&(RoomCode, Headcount)) -> Value| counts.iter().map(value).collect::<Value>();
        let params = params![
            self.node.0,
            column(|&(code, _)| code.into()),
            column(|(_, count)| count.online.south.into()),
            column(|(_, count)| count.online.north.into()),
            column(|(_, count)| count.spectators.into()),
        ];
        self.database.write(sql, params).await.map(drop)
    }

    /// Says that this node is alive, and forgets dead ones. Returns false if it had been forgotten itself.
    pub async fn node_heartbeat(&self) -> StoreResult<bool> {
        let sql = "WITH dead AS (DELETE FROM nodes WHERE id <> $1 AND seen_at < {now} - $2 RETURNING id),
                   gone AS (DELETE FROM presence WHERE EXISTS (TABLE dead) AND node IN (TABLE dead)),
                   seen AS (INSERT INTO nodes VALUES ($1, {now}) ON CONFLICT (id) DO UPDATE SET seen_at = excluded.seen_at)
                   SELECT id FROM nodes WHERE id = $1";
        Ok(!self.database.write(sql, params![self.node.0, FORGET.as_millis() as i64]).await?.is_empty())
    }
}
