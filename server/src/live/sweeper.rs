//! Time as a command: rooms that are due get a `Tick`, whether or not they are in memory.

use std::sync::Arc;
use std::time::Duration;

use protocol::RoomCode;
use tokio::task::JoinSet;

use super::Rooms;
use crate::room::Command;
use crate::store::StoreResult;
use crate::time::WallTime;

const SWEEP_INTERVAL: Duration = Duration::from_millis(150);
const RETENTION_INTERVAL: Duration = Duration::from_secs(60 * 60);

pub async fn sweep(rooms: Arc<Rooms>) {
    loop {
        // The store logs an outage once, and whatever is due will still be due after it.
        let _ = tick_due_rooms(&rooms).await;
        tokio::time::sleep(SWEEP_INTERVAL).await;
    }
}

async fn tick_due_rooms(rooms: &Arc<Rooms>) -> StoreResult<()> {
    loop {
        if rooms.store.has_deadlines().await? {
            rooms.store.keep_time().await?;
        }
        let due = rooms.store.due_rooms(rooms.store.now()).await?;
        if !send_to_all(rooms, due, Command::Tick).await {
            return Ok(());
        }
    }
}

/// Keeps deleting the games and rooms that are older than the host's retention period.
pub async fn discard_old_games(rooms: Arc<Rooms>, keep_for: Duration) {
    loop {
        let idle_since = WallTime(WallTime::now().0 - keep_for.as_millis() as i64);
        while let Ok(idle) = rooms.store.idle_rooms(idle_since).await
            && send_to_all(&rooms, idle, Command::Discard { idle_since }).await
        {}
        while let Ok(true) = rooms.store.delete_games_before(idle_since).await {}
        let _ = rooms.store.delete_players_before(idle_since).await;
        tokio::time::sleep(RETENTION_INTERVAL).await;
    }
}

/// Sends a command to rooms side by side, each in a task whose panic harms no other. Returns whether any changed.
async fn send_to_all(rooms: &Arc<Rooms>, codes: Vec<RoomCode>, command: Command) -> bool {
    let mut sending = JoinSet::new();
    for code in codes {
        let (rooms, command) = (rooms.clone(), command.clone());
        sending.spawn(async move { rooms.open(code).await?.send(&command).await });
    }
    let mut changed = false;
    while let Some(sent) = sending.join_next().await {
        changed |= matches!(sent, Ok(Ok(true)));
    }
    changed
}
