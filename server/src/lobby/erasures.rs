//! Erasing a player, and letting their other devices find out.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use protocol::ErrorReason;
use tokio::time::Instant;

use crate::live::Rooms;
use crate::player::{PlayerId, Secret};
use crate::refusal::Refusal;
use crate::room::Command;
use crate::store::Store;
use crate::time::WallTime;

/// Several of a socket's heartbeats, at each of which it looks.
const REMEMBERED: Duration = Duration::from_secs(120);
const POLL_INTERVAL: Duration = Duration::from_secs(1);
/// Covers nodes whose clocks differ, and commits that were slow.
const POLL_OVERLAP_MS: i64 = 10_000;

/// The latest erasures on any node, which open sockets can check without a word to the database.
pub struct Erasures {
    store: Arc<Store>,
    rooms: Arc<Rooms>,
    recent: Mutex<HashMap<String, Instant>>,
}

impl Erasures {
    pub fn start(store: Arc<Store>, rooms: Arc<Rooms>) -> Arc<Erasures> {
        let erasures = Arc::new(Erasures { store, rooms, recent: Mutex::default() });
        if erasures.store.is_shared() {
            tokio::spawn(erasures.clone().follow());
        }
        erasures
    }

    /// If storage fails half-way, asking again finishes the job.
    pub async fn erase(&self, token: &Secret) -> Result<(), Refusal> {
        self.store.mark_erased(token.erasure_mark(), WallTime::now()).await?;
        self.note([token.erasure_mark()]);
        self.remove_traces(token.player_id()).await
    }

    pub fn is_recent(&self, token: &Secret) -> bool {
        let recent = self.recent.lock();
        !recent.is_empty() && recent.contains_key(&token.erasure_mark())
    }

    /// Keeps reading the erasures made on other nodes.
    async fn follow(self: Arc<Self>) {
        let mut since = WallTime::now();
        loop {
            tokio::time::sleep(POLL_INTERVAL).await;
            let asked_at = WallTime::now();
            if let Ok(marks) = self.store.erased_since(WallTime(since.0 - POLL_OVERLAP_MS)).await {
                self.note(marks);
                since = asked_at;
            }
        }
    }

    fn note(&self, marks: impl IntoIterator<Item = String>) {
        let mut recent = self.recent.lock();
        recent.retain(|_, noted| noted.elapsed() < REMEMBERED);
        recent.extend(marks.into_iter().map(|mark| (mark, Instant::now())));
    }

    /// Removes all that is stored under a player's id.
    pub async fn remove_traces(&self, player: PlayerId) -> Result<(), Refusal> {
        self.store.cancel_transfers(player).await?;
        self.store.delete_profile(player).await?;
        loop {
            let codes = self.store.rooms_of(player).await?;
            if codes.is_empty() {
                return Ok(self.store.erase_from_games(player).await?);
            }
            let leave = |code| async move { self.rooms.open(code).await?.send(&Command::Erase(player)).await };
            let results = futures_util::future::join_all(codes.into_iter().map(leave)).await;
            if let Some(refusal) =
                results.into_iter().filter_map(Result::err).find(|refusal| refusal.reason != ErrorReason::UnknownRoom)
            {
                return Err(refusal);
            }
        }
    }
}
