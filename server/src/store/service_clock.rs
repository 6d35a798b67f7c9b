//! Service time: a counter in the database that heartbeats advance. It stands still while no node can write, so
//! game clocks need no repair after an outage.

use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::anyhow;
use tokio::time::Instant;

use super::sql::params;
use super::{Backend, Database, Store, StoreError, StoreResult, postgres};
use crate::time::{Now, ServiceTime, WallTime};

const BEAT_INTERVAL: Duration = Duration::from_millis(400);
/// A longer silence between two heartbeats was an outage, and is not counted.
const LONGEST_GAP: Duration = Duration::from_millis(1500);

pub struct ServiceClock {
    last: parking_lot::Mutex<Beat>,
    beating: tokio::sync::Mutex<()>,
}

#[derive(Clone, Copy)]
struct Beat {
    service: ServiceTime,
    at: Instant,
}

impl ServiceClock {
    /// However short the restart was, none of it is counted.
    pub(super) async fn resume(database: &Database) -> StoreResult<ServiceClock> {
        Ok(ServiceClock { last: beat(database, Duration::ZERO).await?.into(), beating: Default::default() })
    }
}

async fn beat(database: &Database, longest_gap: Duration) -> StoreResult<Beat> {
    let longest_gap = longest_gap.as_millis() as i64;
    let (now, params) = match database.backend {
        Backend::Sqlite(_) => ("$2", params![longest_gap, WallTime::now()]),
        Backend::Postgres(_) => (postgres::NOW, params![longest_gap]),
    };
    // A beat that waited behind another node's later one adds nothing, and must not turn `beat_at` back.
    let sql = format!(
        "UPDATE service_clock SET
             service_time = service_time + CASE WHEN {now} - beat_at BETWEEN 0 AND $1 THEN {now} - beat_at ELSE 0 END,
             beat_at = CASE WHEN beat_at - {now} BETWEEN 0 AND $1 THEN beat_at ELSE {now} END
         RETURNING service_time"
    );
    let service = database.write(&sql, params).await?.column("service_time")?.pop();
    let service = service.ok_or_else(|| StoreError::new(anyhow!("the service clock is missing")))?;
    Ok(Beat { service, at: Instant::now() })
}

impl Store {
    /// The time without a word to the database: exact while any game's clock runs, and good enough to show.
    pub fn now(&self) -> Now {
        let last = *self.clock.last.lock();
        Now { wall: WallTime::now(), service: last.service + last.at.elapsed().min(LONGEST_GAP) }
    }

    /// The time on which a timed game may be decided.
    pub async fn exact_now(&self) -> StoreResult<Now> {
        self.beat_if_older_than(LONGEST_GAP - BEAT_INTERVAL).await.map(|()| self.now())
    }

    /// Keeps service time running. An idle server doesn't call this, and so leaves its disk alone.
    pub async fn keep_time(&self) -> StoreResult<()> {
        self.beat_if_older_than(BEAT_INTERVAL).await
    }

    /// Whether a write gets through.
    pub async fn check_health(&self) -> StoreResult<()> {
        let failing = self.database.failing.load(Ordering::Relaxed);
        self.beat_if_older_than(if failing { Duration::ZERO } else { BEAT_INTERVAL }).await
    }

    async fn beat_if_older_than(&self, age: Duration) -> StoreResult<()> {
        let is_fresh = || self.clock.last.lock().at.elapsed() < age;
        if is_fresh() {
            return Ok(());
        }
        let _turn = tokio::time::timeout(LONGEST_GAP, self.clock.beating.lock()).await.map_err(StoreError::new)?;
        if !is_fresh() {
            let beat = Box::pin(beat(&self.database, LONGEST_GAP)).await?;
            *self.clock.last.lock() = beat;
        }
        Ok(())
    }
}
