//! The rooms that are in memory, and the way from a command to a commit to everybody's screen.

mod audience;
mod computer_seat;
mod handle;
mod news;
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

pub use handle::RoomHandle;
pub use news::News;
pub use sweeper::discard_old_games;
pub use visit::Visit;

use self::handle::LiveRoom;
use crate::computer::Computer;
use crate::refusal::Refusal;
use crate::room::{Context, Presence, Room, View};
use crate::store::{Headcount, Store, StoredRoom};

pub struct Rooms {
    live: DashMap<RoomCode, Arc<LiveRoom>>,
    pub store: Store,
    pub computer: Arc<Computer>,
    pub classroom: bool,
    news: Option<News>,
    /// Changes of presence that other nodes have yet to be told.
    unannounced: parking_lot::Mutex<HashMap<RoomCode, Headcount>>,
    listing_changes: AtomicU64,
    moves: metrics::Counter,
}

impl Rooms {
    /// Also starts the tasks that keep time and follow other nodes.
    pub fn start(store: Store, news: Option<News>, computer: Arc<Computer>, classroom: bool) -> Arc<Rooms> {
        let rooms = Arc::new(Rooms {
            live: DashMap::new(),
            store,
            computer,
            classroom,
            news,
            unannounced: Default::default(),
            listing_changes: AtomicU64::new(0),
            moves: metrics::counter!("mancala_moves_total"),
        });
        tokio::spawn(sweeper::sweep(rooms.clone()));
        tokio::spawn(computer_seat::show_when_ready(rooms.clone()));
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

    /// A room's state for somebody who only looks, and so needs no news of it.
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

    /// Rises whenever this node adds a game to the public list or takes one off.
    pub fn listing_changes(&self) -> u64 {
        self.listing_changes.load(Ordering::Relaxed)
    }

    fn view(&self, presence: Presence) -> View {
        let context = Context { now: self.store.now(), presence };
        View { context, classroom: self.classroom, solver_preparing: !self.computer.is_ready() }
    }

    fn handles(self: &Arc<Self>) -> Vec<RoomHandle> {
        let codes: Vec<RoomCode> = self.live.iter().map(|entry| *entry.key()).collect();
        codes.into_iter().filter_map(|code| RoomHandle::if_live(self, code)).collect()
    }
}
