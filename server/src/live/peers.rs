//! Keeping in step with other nodes by their notices, and through the database in case NATS fails.

use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use protocol::RoomCode;
use tokio::time::Instant;

use super::{RoomHandle, Rooms};
use crate::cluster::Notice;
use crate::store::StoreResult;

const ANNOUNCE_INTERVAL: Duration = Duration::from_millis(50);
const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(1);
const SURVEY_INTERVAL: Duration = Duration::from_secs(1);
/// Leaves some of the database's connections free for commits.
const READS_AT_ONCE: usize = 4;

/// Keeps this node's heartbeat and presence in the database.
pub async fn announce(rooms: Arc<Rooms>) {
    let mut next_heartbeat = Instant::now();
    loop {
        if Instant::now() >= next_heartbeat {
            next_heartbeat = Instant::now() + HEARTBEAT_INTERVAL;
            if let Ok(false) = rooms.store.node_heartbeat().await {
                rooms.handles().iter().for_each(RoomHandle::announce_again);
            }
        }
        let changes: Vec<_> = std::mem::take(&mut *rooms.unannounced.lock()).into_iter().collect();
        if !changes.is_empty() {
            let announced = rooms.store.announce(&changes).await.is_ok();
            for (code, count) in changes {
                if announced {
                    rooms.tell_other_nodes(code, Notice::Presence);
                } else {
                    rooms.unannounced.lock().entry(code).or_insert(count);
                }
            }
        }
        tokio::time::sleep(ANNOUNCE_INTERVAL).await;
    }
}

/// Checks every live room against the database, in case a notice was lost or a node has died.
pub async fn follow(rooms: Arc<Rooms>) {
    loop {
        tokio::time::sleep(SURVEY_INTERVAL).await;
        if let Err(error) = survey(&rooms).await {
            tracing::debug!(%error, "could not check the live rooms");
        }
    }
}

async fn survey(rooms: &Arc<Rooms>) -> StoreResult<()> {
    let mut handles = rooms.handles();
    let stored = rooms.store.survey(&handles.iter().map(RoomHandle::code).collect::<Vec<_>>()).await?;
    handles.retain(|handle| {
        let contents = handle.contents();
        let Some(known) = &contents.stored else { return false };
        let is_current = |&(version, elsewhere)| version <= known.version && elsewhere == contents.audience.elsewhere;
        !stored.get(&known.code).is_some_and(is_current)
    });
    let behind = futures_util::stream::iter(handles);
    behind.for_each_concurrent(READS_AT_ONCE, |handle| async move { drop(handle.catch_up().await) }).await;
    Ok(())
}

impl Rooms {
    pub(super) fn tell_other_nodes(&self, code: RoomCode, notice: Notice) {
        self.bus.iter().for_each(|bus| bus.publish(code, notice));
    }

    pub(super) async fn hear(self: Arc<Self>, code: RoomCode, notice: Notice) {
        let Some(room) = RoomHandle::if_live(&self, code) else { return };
        let known = room.contents().stored.as_ref().map_or(0, |stored| stored.version);
        match notice {
            Notice::Reaction { side, phrase } => room.show_reaction(side, phrase),
            Notice::Committed { version } if version <= known => {}
            // A read that fails is made up for by the next survey.
            Notice::Committed { .. } | Notice::Presence => drop(room.catch_up().await),
        }
    }
}

impl RoomHandle {
    fn announce_again(&self) {
        let contents = self.contents();
        if let Some(stored) = &contents.stored {
            self.rooms.unannounced.lock().insert(stored.code, contents.audience.here(&stored.room));
        }
    }
}
