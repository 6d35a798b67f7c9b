//! Quick match. A seeker takes the free seat of somebody who waits, or opens a room and waits there.

use std::sync::Arc;
use std::time::Duration;

use engine::Side;
use protocol::{ErrorCode, RoomCode};
use tokio::time::Instant;

use crate::live::{Rooms, Visit};
use crate::player::Player;
use crate::refusal::Refusal;
use crate::room::{Command, Room, SeekTerms};

/// Two seekers on different nodes may each open a room at the same moment, so a waiting one keeps looking.
const LOOK_INTERVAL: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Matchmaker {
    /// Seekers on one node go one at a time, so that two who come together meet at once.
    turn: tokio::sync::Mutex<()>,
}

/// A socket that looks for an opponent, or has just found one.
pub struct Seek {
    visit: Visit,
    player: Player,
    terms: SeekTerms,
    next_look: Instant,
}

impl Matchmaker {
    pub async fn seek(&self, rooms: &Arc<Rooms>, player: Player, terms: SeekTerms) -> Result<Seek, Refusal> {
        let _turn = self.turn.lock().await;
        let visit = match pair(rooms, &player, rooms.store.seeks(terms, player.id).await?).await {
            Some(visit) => visit,
            None => {
                let first = Side::BOTH[fastrand::usize(..2)];
                rooms.create(Room::seek(&player, terms, first, rooms.store.now())).await?.visit(Some(player.id))
            }
        };
        Ok(Seek { visit, player, terms, next_look: Instant::now() + LOOK_INTERVAL })
    }

    /// Follows up on [`Seek::stirred`]. If storage fails, the next look tries again.
    pub async fn look_again(&self, rooms: &Arc<Rooms>, seek: &mut Seek) -> Result<(), Refusal> {
        if seek.is_paired() || Instant::now() < seek.next_look {
            return Ok(());
        }
        seek.next_look = Instant::now() + LOOK_INTERVAL;
        let own = seek.visit.room();
        if own.read(|_| ()).is_ok() {
            // Only the higher code gives way, or both would.
            let mut others = rooms.store.seeks(seek.terms, seek.player.id).await?;
            others.retain(|&other| other < own.code());
            if !anybody_waits(rooms, others).await {
                return Ok(());
            }
            own.send(&Command::Withdraw(seek.player.id)).await?;
        }
        *seek = self.seek(rooms, seek.player.clone(), seek.terms).await?;
        Ok(())
    }
}

async fn pair(rooms: &Arc<Rooms>, player: &Player, candidates: Vec<RoomCode>) -> Option<Visit> {
    for code in candidates {
        let Ok(room) = rooms.open(code).await else { continue };
        let visit = room.visit(Some(player.id));
        if visit.room().send(&Command::Pair(player.clone())).await.is_ok() {
            return Some(visit);
        }
    }
    None
}

async fn anybody_waits(rooms: &Arc<Rooms>, candidates: Vec<RoomCode>) -> bool {
    for code in candidates {
        if rooms.peek(code).await.is_ok_and(|state| state.south.online && state.north.name.is_none()) {
            return true;
        }
    }
    false
}

impl Seek {
    pub fn is_paired(&self) -> bool {
        self.visit.room().read(Room::is_full) == Ok(true)
    }

    pub fn into_visit(self) -> Visit {
        self.visit
    }

    /// Waits until the room has changed, or it is time to look again. Safe to cancel.
    pub async fn stirred(&self) {
        let bell = self.visit.bell();
        if !self.is_paired() {
            let _ = tokio::time::timeout_at(self.next_look, bell.notified()).await;
        }
    }

    /// If this fails, the room is passed over because nobody is in it, and soon expires.
    pub async fn give_up(self) {
        if let Err(refusal) = self.visit.room().send(&Command::Withdraw(self.player.id)).await
            && refusal.code() == ErrorCode::Unavailable
        {
            tracing::debug!(room = %self.visit.room().code(), "left a seek to expire");
        }
    }
}
