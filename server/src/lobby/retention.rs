//! Deleting what is older than the host's retention period.

use std::sync::Arc;
use std::time::Duration;

use crate::live::Rooms;
use crate::room::Command;
use crate::store::Store;
use crate::time::WallTime;

const INTERVAL: Duration = Duration::from_secs(60 * 60);

pub async fn discard_old_games(store: Arc<Store>, rooms: Arc<Rooms>, keep_for: Duration) {
    loop {
        let idle_since = WallTime(WallTime::now().0 - keep_for.as_millis() as i64);
        while let Ok(idle) = store.idle_rooms(idle_since).await
            && rooms.send_to_all(idle, Command::Discard { idle_since }).await
        {}
        while let Ok(true) = store.delete_games_before(idle_since).await {}
        let _ = store.delete_players_before(idle_since).await;
        tokio::time::sleep(INTERVAL).await;
    }
}
