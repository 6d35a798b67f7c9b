//! Time as a command: rooms that are due get a `Tick`, whether or not they are in memory.

use std::sync::Arc;
use std::time::Duration;

use protocol::RoomCode;
use tokio::task::JoinSet;

use super::Rooms;
use crate::room::Command;
use crate::store::StoreResult;

const SWEEP_INTERVAL: Duration = Duration::from_millis(150);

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
        if !rooms.send_to_all(due, Command::Tick).await {
            return Ok(());
        }
    }
}

impl Rooms {
    /// Sends a command to rooms side by side, each in a task whose panic harms no other. Returns whether any changed.
    pub async fn send_to_all(self: &Arc<Self>, codes: Vec<RoomCode>, command: Command) -> bool {
        let mut sending = JoinSet::new();
        for code in codes {
            let (rooms, command) = (self.clone(), command.clone());
            sending.spawn(async move { rooms.open(code).await?.send(&command).await });
        }
        let mut changed = false;
        while let Some(sent) = sending.join_next().await {
            changed |= matches!(sent, Ok(Ok(true)));
        }
        changed
    }
}
