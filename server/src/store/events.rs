//! What is still to follow from a commit. The row is written with the commit, and stays until a node has dealt with it.

use std::time::Duration;

use protocol::RoomCode;

use super::schema::{FORMAT, or_skip, read_record};
use super::sql::{params, row};
use super::{Store, StoreResult, StoredRoom};
use crate::json;
use crate::room::{Event, Room};
use crate::time::WallTime;

/// How long a node has to deal with the events that it has claimed, before any other may.
pub const LEASE: Duration = Duration::from_secs(30);
const MOST_AT_ONCE: u32 = 1000;

row! {
    pub(super) struct EventRow { room: RoomCode, version: i64, format: i64, record: String }
}

impl EventRow {
    pub fn of(previous: Option<&Room>, next: &StoredRoom) -> Option<EventRow> {
        let events = Some(next.room.events_since(previous)).filter(|events| !events.is_empty())?;
        Some(EventRow { room: next.code, version: next.version, format: FORMAT, record: json::text(&events) })
    }
}

/// Events that no other node is given until the lease ends.
pub struct Claim {
    id: i64,
    /// Whether more may be waiting.
    pub is_full: bool,
    /// Those of one room are in order.
    pub events: Vec<(RoomCode, Event)>,
}

impl Store {
    /// Claims some of the events that wait, if any do.
    pub async fn claim_events(&self, now: WallTime) -> StoreResult<Option<Claim>> {
        let waiting = "SELECT room, version FROM events WHERE claimed_until <= $1 AND format <= $2
                       ORDER BY room, version LIMIT $3";
        let mut params = params![now, FORMAT, MOST_AT_ONCE];
        if self.database.read(waiting, params.clone()).await?.is_empty() {
            return Ok(None);
        }
        // The first condition is checked again if another node's claim came in between.
        let claim = format!(
            "UPDATE events SET claim = $4, claimed_until = $5 WHERE claimed_until <= $1 AND (room, version) IN ({waiting})
             RETURNING room, version, format, record"
        );
        let id = fastrand::i64(..);
        params.extend(params![id, now + LEASE]);
        let mut rows: Vec<EventRow> = self.database.write(&claim, params).await?.all()?;
        rows.sort_by_key(|row| row.version);
        let read = |row: EventRow| {
            let events: Vec<Event> = or_skip(read_record(row.format, &row.record)).unwrap_or_default();
            events.into_iter().map(move |event| (row.room, event))
        };
        Ok(Some(Claim {
            id,
            is_full: rows.len() == MOST_AT_ONCE as usize,
            events: rows.into_iter().flat_map(read).collect(),
        }))
    }

    /// Forgets events that have been dealt with.
    pub async fn finish_events(&self, claim: Claim) -> StoreResult<()> {
        self.database.write("DELETE FROM events WHERE claim = $1", params![claim.id]).await.map(drop)
    }
}
