//! The rooms that are in memory, and the way from a command to a commit to everybody's screen.

mod audience;
mod computer_turn;
mod handle;
mod outbox;
mod peers;
mod push;
mod spectators;
mod sweeper;
mod visit;

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use dashmap::DashMap;
use protocol::{RoomCode, State};

pub use computer_turn::ComputerSeat;
pub use handle::RoomHandle;
pub use outbox::{Outbox, RequestId};
pub use visit::Visit;

use self::handle::LiveRoom;
use crate::cluster::Bus;
use crate::refusal::Refusal;
use crate::room::{Context, Presence, Room, View};
use crate::store::{Headcount, Store, StoredRoom};

pub struct Rooms {
    live: DashMap<RoomCode, Arc<LiveRoom>>,
    store: Arc<Store>,
    bus: Option<Bus>,
    computer: Arc<dyn ComputerSeat>,
    /// Whether states show generated names only.
    classroom: bool,
    /// Changes of presence that other nodes have yet to be told.
    unannounced: parking_lot::Mutex<HashMap<RoomCode, Headcount>>,
    listing_changes: AtomicU64,
    moves: AtomicU64,
}

impl Rooms {
    /// Also starts the tasks that keep time and follow other nodes.
    pub fn start(store: Arc<Store>, bus: Option<Bus>, computer: Arc<dyn ComputerSeat>, classroom: bool) -> Arc<Rooms> {
        let (live, unannounced, listing_changes, moves) = Default::default();
        let rooms = Arc::new(Rooms { live, store, bus, computer, classroom, unannounced, listing_changes, moves });
        tokio::spawn(sweeper::sweep(rooms.clone()));
        if rooms.store.is_shared() {
            tokio::spawn(peers::announce(rooms.clone()));
            tokio::spawn(peers::follow(rooms.clone()));
        }
        rooms
    }

    /// Finds a room, loading it if need be.
    pub async fn open(self: &Arc<Self>, code: RoomCode) -> Result<RoomHandle, Refusal> {
        let room = RoomHandle::hold(self, code);
        room.load().await?;
        Ok(room)
    }

    /// Stores a new room under a random code.
    pub async fn create(self: &Arc<Self>, room: Room) -> Result<RoomHandle, Refusal> {
        loop {
            let bits = getrandom::u64().expect("the system has a source of randomness");
            let handle = RoomHandle::hold(self, RoomCode::from_bits(bits));
            if handle.insert(room.clone()).await? {
                return Ok(handle);
            }
        }
    }

    /// Finds the room with this code, storing the given one if there is none.
    pub async fn open_or_create(self: &Arc<Self>, code: RoomCode, room: Room) -> Result<RoomHandle, Refusal> {
        let handle = RoomHandle::hold(self, code);
        if handle.load().await.is_err() && !handle.insert(room).await? {
            handle.load().await?;
        }
        Ok(handle)
    }

    /// A room's state for somebody who only looks, and so need not hear of changes.
    pub async fn peek(self: &Arc<Self>, code: RoomCode) -> Result<State, Refusal> {
        let (stored, elsewhere) = self.store.room_and_elsewhere(code).await?.ok_or_else(Refusal::no_such_room)?;
        Ok(self.state_of(&stored, elsewhere))
    }

    /// The state of a room that has just been read from the store.
    pub fn state_of(self: &Arc<Self>, stored: &StoredRoom, elsewhere: Headcount) -> State {
        let presence = match RoomHandle::if_live(self, stored.code) {
            Some(live) => live.contents().audience.presence_with(&stored.room, elsewhere),
            None => audience::Audience::default().presence_with(&stored.room, elsewhere),
        };
        stored.room.state(stored.code, &self.view(presence))
    }

    pub fn count(&self) -> usize {
        self.live.len()
    }

    /// The moves that this node has committed.
    pub fn moves(&self) -> u64 {
        self.moves.load(Ordering::Relaxed)
    }

    /// Shows some rooms again, after a change to what is laid over them.
    pub fn push_again(self: &Arc<Self>, is_affected: impl Fn(&Room) -> bool) {
        for handle in self.handles().into_iter().filter(|handle| handle.read(&is_affected) == Ok(true)) {
            handle.push(&mut handle.contents());
        }
    }

    /// Rises whenever this node adds a game to the public list or takes one off.
    pub fn listing_changes(&self) -> u64 {
        self.listing_changes.load(Ordering::Relaxed)
    }

    fn view(&self, presence: Presence) -> View {
        let context = Context { now: self.store.now(), presence };
        View { context, classroom: self.classroom, solver_preparing: self.computer.is_preparing() }
    }

    fn handles(self: &Arc<Self>) -> Vec<RoomHandle> {
        let codes: Vec<RoomCode> = self.live.iter().map(|entry| *entry.key()).collect();
        codes.into_iter().filter_map(|code| RoomHandle::if_live(self, code)).collect()
    }
}
