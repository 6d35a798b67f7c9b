//! One room in memory: loading it, and putting commands through it one at a time.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::{Mutex, MutexGuard};
use protocol::{ErrorReason, RoomCode};
use tracing::Instrument;

use super::Rooms;
use super::audience::Audience;
use super::computer_turn::ComputerTurn;
use crate::cluster::{Notice, Subscription};
use crate::refusal::Refusal;
use crate::room::{Action, Command, Context, Decision, Room};
use crate::store::{Commit, PendingCommit, StoreResult, StoredRoom};

/// How often a command is decided again after another node got in first.
const MOST_ATTEMPTS: usize = 16;

pub(super) struct LiveRoom {
    code: RoomCode,
    holders: AtomicUsize,
    /// Held from a command's decision to its push. True while the last commit's fate is unknown.
    commanding: tokio::sync::Mutex<bool>,
    contents: Mutex<Contents>,
}

#[derive(Default)]
pub(super) struct Contents {
    /// Never ahead of the disk. `None` before loading, and after deletion.
    pub stored: Option<Box<StoredRoom>>,
    /// Stops a read that was under way from bringing a deleted room back.
    pub deleted: bool,
    pub audience: Audience,
    pub computer_turn: Option<ComputerTurn>,
    subscription: Option<Subscription>,
}

/// Keeps a room in memory. It leaves with its last handle, so there are never two live copies.
pub struct RoomHandle {
    pub(super) rooms: Arc<Rooms>,
    live: Arc<LiveRoom>,
}

impl Clone for RoomHandle {
    fn clone(&self) -> RoomHandle {
        RoomHandle::new(&self.rooms, &self.live)
    }
}

impl Drop for RoomHandle {
    fn drop(&mut self) {
        if self.live.holders.fetch_sub(1, Ordering::AcqRel) == 1 {
            self.rooms.live.remove_if(&self.live.code, |_, live| live.holders.load(Ordering::Acquire) == 0);
        }
    }
}

/// A commit on its way to the disk, and the room that it makes: `None` for a deletion.
type Proposal = (PendingCommit, Option<Box<StoredRoom>>);

impl RoomHandle {
    /// Callers hold the map's entry or another handle, so the room cannot be removed meanwhile.
    fn new(rooms: &Arc<Rooms>, live: &Arc<LiveRoom>) -> RoomHandle {
        live.holders.fetch_add(1, Ordering::AcqRel);
        RoomHandle { rooms: rooms.clone(), live: live.clone() }
    }

    pub(super) fn hold(rooms: &Arc<Rooms>, code: RoomCode) -> RoomHandle {
        let empty = || LiveRoom { code, holders: 0.into(), commanding: false.into(), contents: Mutex::default() };
        RoomHandle::new(rooms, &rooms.live.entry(code).or_insert_with(|| Arc::new(empty())))
    }

    pub(super) fn if_live(rooms: &Arc<Rooms>, code: RoomCode) -> Option<RoomHandle> {
        rooms.live.get(&code).map(|live| RoomHandle::new(rooms, &live))
    }

    pub fn code(&self) -> RoomCode {
        self.live.code
    }

    pub(super) fn contents(&self) -> MutexGuard<'_, Contents> {
        self.live.contents.lock()
    }

    /// Looks at the room as it was last committed.
    pub fn read<T>(&self, look: impl FnOnce(&Room) -> T) -> Result<T, Refusal> {
        self.contents().stored.as_ref().map(|stored| look(&stored.room)).ok_or_else(Refusal::no_such_room)
    }

    pub(super) async fn load(&self) -> Result<(), Refusal> {
        if self.read(|_| ()).is_err() {
            let _commanding = self.live.commanding.lock().await;
            if self.read(|_| ()).is_err() {
                self.subscribe().await;
                self.catch_up().await?;
            }
        } else if self.rooms.store.is_shared() {
            // While the database is away, the last committed state is still worth showing.
            let _ = self.catch_up().await;
        }
        self.read(|_| ())
    }

    /// Stores the room's first version, unless the code is taken.
    pub(super) async fn insert(&self, room: Room) -> StoreResult<bool> {
        let mut in_doubt = self.live.commanding.lock().await;
        self.subscribe().await;
        self.contents().deleted = false;
        let first = Box::new(StoredRoom { code: self.code(), version: 1, room });
        self.settle((self.rooms.store.commit(Commit::put(None, &first)), Some(first)), &mut in_doubt).await
    }

    /// Decides a command, commits the result and pushes it. Returns whether anything changed.
    ///
    /// The caller must not drop this future half-way, or a committed move might never be pushed.
    pub fn send(&self, command: &Command) -> impl Future<Output = Result<bool, Refusal>> {
        self.send_in_turn(command).instrument(tracing::debug_span!("room", code = %self.code()))
    }

    async fn send_in_turn(&self, command: &Command) -> Result<bool, Refusal> {
        let mut in_doubt = self.live.commanding.lock().await;
        let shared = self.rooms.store.is_shared();
        let rests_on_presence = matches!(command, Command::Act { action: Action::Claim, .. } | Command::Pair(_));
        let mut reload = *in_doubt || (shared && rests_on_presence);
        for _ in 0..MOST_ATTEMPTS {
            if reload {
                Box::pin(self.catch_up()).await?;
                *in_doubt = false;
            }
            match self.propose(command).await {
                Ok(Some(proposal)) => {
                    if self.settle(proposal, &mut in_doubt).await? {
                        return Ok(true);
                    }
                }
                // Another node may have moved the room on, so only the stored version can refuse.
                _ if shared && !reload => {}
                unchanged_or_refused => return unchanged_or_refused.map(|_| false),
            }
            reload = true;
        }
        Err(Refusal::new(ErrorReason::ServerBusy, "The room is changing too quickly. Try again."))
    }

    async fn propose(&self, command: &Command) -> Result<Option<Proposal>, Refusal> {
        let store = &self.rooms.store;
        let now = if self.read(Room::is_timed)? { Box::pin(store.exact_now()).await? } else { store.now() };
        let contents = self.contents();
        let current = contents.stored.as_ref().ok_or_else(Refusal::no_such_room)?;
        let context = Context { now, presence: contents.audience.presence(&current.room) };
        Ok(match current.room.decide(command, &context)? {
            Decision::Unchanged => None,
            Decision::Delete => Some((store.commit(Commit::delete(current)), None)),
            Decision::Next(room) => {
                let next = Box::new(StoredRoom { code: current.code, version: current.version + 1, room });
                Some((store.commit(Commit::put(Some(&current.room), &next)), Some(next)))
            }
        })
    }

    async fn settle(&self, (pending, next): Proposal, in_doubt: &mut bool) -> StoreResult<bool> {
        match pending.taken().await {
            Ok(true) => {}
            Ok(false) => {
                tracing::debug!("another commit came first");
                return Ok(false);
            }
            Err(error) => {
                // Only the answer may have been lost, so read before reporting.
                *in_doubt = true;
                Box::pin(self.catch_up()).await?;
                if self.contents().stored != next {
                    return Err(error);
                }
                *in_doubt = false;
            }
        }
        let version = next.as_ref().map(|next| next.version);
        tracing::debug!(version, "committed");
        self.adopt_own(next);
        self.rooms.tell_other_nodes(self.code(), Notice::Committed { version: version.unwrap_or(i64::MAX) });
        Ok(true)
    }

    /// Reads the stored room, and shows it if it is newer.
    pub(super) async fn catch_up(&self) -> StoreResult<()> {
        let existed = self.read(|_| ()).is_ok();
        match self.rooms.store.room_and_elsewhere(self.code()).await? {
            Some((stored, elsewhere)) => self.adopt_stored(stored, elsewhere),
            None if existed => self.adopt_own(None),
            None => {}
        }
        Ok(())
    }

    /// Listens for other nodes' notices before the room is read, so that no change falls in between.
    async fn subscribe(&self) {
        if let Some(bus) = &self.rooms.bus
            && self.contents().subscription.is_none()
        {
            let (rooms, code) = (self.rooms.clone(), self.code());
            let subscription = Box::pin(bus.subscribe(code, move |notice| rooms.clone().hear(code, notice))).await;
            self.contents().subscription = Some(subscription);
        }
    }
}
