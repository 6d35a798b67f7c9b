//! Quick match. A seeker takes the free seat of somebody who waits, or opens a room and waits there.

use std::sync::Arc;
use std::time::Duration;

use dashmap::DashMap;
use protocol::RoomCode;
use tokio::sync::watch;
use tokio::time::Instant;

use super::toss;
use crate::live::{Rooms, Visit};
use crate::player::{Player, PlayerId};
use crate::refusal::Refusal;
use crate::room::{Command, Room, SeekTerms};
use crate::store::Store;

/// Two seekers on different nodes may each open a room at the same moment, so a waiting one keeps looking.
const LOOK_INTERVAL: Duration = Duration::from_millis(500);

/// This node's seekers who have not been matched, each with the code of their room as soon as they have one.
type Queues = DashMap<SeekTerms, Vec<(PlayerId, watch::Receiver<Option<RoomCode>>)>>;

/// Seekers on one node are matched in memory first, so that two who come together meet at once. Their commits then
/// run side by side with everybody else's, and the store has the last word.
pub struct Matchmaker {
    store: Arc<Store>,
    rooms: Arc<Rooms>,
    queues: Arc<Queues>,
}

/// A seeker's place in a queue, which they leave when this is dropped.
struct Place {
    queues: Arc<Queues>,
    terms: SeekTerms,
    room: watch::Sender<Option<RoomCode>>,
}

impl Drop for Place {
    fn drop(&mut self) {
        let own = self.room.subscribe();
        self.queues.remove_if_mut(&self.terms, |_, queue| {
            queue.retain(|(_, room)| !room.same_channel(&own));
            queue.is_empty()
        });
    }
}

/// A client that looks for an opponent, or has just found one.
pub struct Seek {
    pub visit: Visit,
    player: Player,
    terms: SeekTerms,
    next_look: Instant,
    _place: Option<Place>,
}

impl Matchmaker {
    pub fn new(store: Arc<Store>, rooms: Arc<Rooms>) -> Matchmaker {
        Matchmaker { store, rooms, queues: Arc::default() }
    }

    pub async fn seek(&self, player: Player, terms: SeekTerms) -> Result<Seek, Refusal> {
        let (visit, _place) = loop {
            match self.match_or_queue(player.id, terms) {
                Ok(mut other) => {
                    let code = other.wait_for(Option::is_some).await.ok().and_then(|code| *code);
                    if let Some(visit) = self.pair(&player, code).await {
                        break (visit, None);
                    }
                }
                Err(place) => {
                    if let Some(visit) = self.pair(&player, self.store.seeks(terms, player.id).await?).await {
                        break (visit, None);
                    }
                    let room = self.rooms.create(Room::seek(&player, terms, toss(), self.store.now())).await?;
                    let visit = room.visit(Some(player.id));
                    place.room.send_replace(Some(visit.room().code()));
                    break (visit, Some(place));
                }
            }
        };
        Ok(Seek { visit, player, terms, next_look: Instant::now() + LOOK_INTERVAL, _place })
    }

    /// Follows up on [`Seek::needs_attention`]. If storage fails, the next look tries again.
    pub async fn look_again(&self, seek: &mut Seek) -> Result<(), Refusal> {
        if seek.is_paired() || Instant::now() < seek.next_look {
            return Ok(());
        }
        seek.next_look = Instant::now() + LOOK_INTERVAL;
        let own = seek.visit.room();
        if own.read(|_| ()).is_ok() {
            // Only the higher code gives way, or both would.
            let mut others = self.store.seeks(seek.terms, seek.player.id).await?;
            others.retain(|&other| other < own.code());
            if !self.anybody_waits(others).await {
                return Ok(());
            }
            own.send(&Command::Withdraw(seek.player.id)).await?;
        }
        *seek = self.seek(seek.player.clone(), seek.terms).await?;
        Ok(())
    }

    /// Takes another player out of the queue, or else puts this one in.
    fn match_or_queue(&self, player: PlayerId, terms: SeekTerms) -> Result<watch::Receiver<Option<RoomCode>>, Place> {
        let mut queue = self.queues.entry(terms).or_default();
        if let Some(index) = queue.iter().position(|&(other, _)| other != player) {
            return Ok(queue.remove(index).1);
        }
        let (room, opened) = watch::channel(None);
        queue.push((player, opened));
        Err(Place { queues: self.queues.clone(), terms, room })
    }

    async fn pair(&self, player: &Player, candidates: impl IntoIterator<Item = RoomCode>) -> Option<Visit> {
        for code in candidates {
            let Ok(room) = self.rooms.open(code).await else { continue };
            let visit = room.visit(Some(player.id));
            if visit.room().send(&Command::Pair(player.clone())).await.is_ok() {
                return Some(visit);
            }
        }
        None
    }

    async fn anybody_waits(&self, candidates: Vec<RoomCode>) -> bool {
        for code in candidates {
            if self.rooms.peek(code).await.is_ok_and(|state| state.south.online && state.north.name.is_none()) {
                return true;
            }
        }
        false
    }
}

impl Seek {
    pub fn is_paired(&self) -> bool {
        self.visit.room().read(Room::is_full) == Ok(true)
    }

    /// Waits until the room has changed, or it is time to look again. Safe to cancel.
    pub async fn needs_attention(&self) {
        let changed = self.visit.changed();
        if !self.is_paired() {
            let _ = tokio::time::timeout_at(self.next_look, changed.notified()).await;
        }
    }

    /// If this fails, the room is passed over because nobody is in it, and soon expires.
    pub async fn give_up(self) {
        let _ = self.visit.room().send(&Command::Withdraw(self.player.id)).await;
    }
}
