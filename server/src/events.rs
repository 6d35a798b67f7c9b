//! What follows from a commit, away from the move's own path, on whichever node gets to it first.

use std::sync::Arc;
use std::time::Duration;

use protocol::RoomCode;

use crate::room::Event;
use crate::store::{Store, StoreResult};
use crate::time::WallTime;

const INTERVAL: Duration = Duration::from_millis(250);

pub async fn follow(store: Arc<Store>) {
    loop {
        // The store logs an outage once, and the events will still be there after it.
        let _ = handle_waiting(&store).await;
        tokio::time::sleep(INTERVAL).await;
    }
}

async fn handle_waiting(store: &Store) -> StoreResult<()> {
    while let Some(claim) = store.claim_events(WallTime::now()).await? {
        claim.events.iter().for_each(|&(room, event)| handle(room, event));
        let is_all = !claim.is_full;
        store.finish_events(claim).await?;
        if is_all {
            break;
        }
    }
    Ok(())
}

/// An event comes again if its node dies before finishing the claim, so whatever this stores is keyed by the game.
fn handle(room: RoomCode, event: Event) {
    let _room = tracing::info_span!("room", code = %room).entered();
    match event {
        Event::GameStarted { game, kind } => tracing::info!(game, ?kind, "game started"),
        Event::GameEnded { game, kind, outcome, plies } => {
            let winner = outcome.winner.map(tracing::field::display);
            tracing::info!(game, ?kind, winner, reason = ?outcome.reason, plies, "game ended");
        }
    }
}
