//! The features, each handed what it needs, and the background tasks that go with them.

use std::sync::Arc;
use std::time::Duration;

use protocol::ServerInfo;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::cluster::Bus;
use crate::computer::Computer;
use crate::events;
use crate::limits::Limits;
use crate::live::{ComputerSeat, Rooms};
use crate::lobby::{DeviceGames, Erasures, Histories, Listing, Matchmaker, discard_old_games};
use crate::store::Store;
use crate::study::Studies;

const SUMMARY_INTERVAL: Duration = Duration::from_secs(60);

pub struct Settings {
    pub classroom: bool,
    pub rate_limits: bool,
    pub max_sockets: usize,
    pub retention: Option<Duration>,
}

/// All that sessions and requests share.
pub struct App {
    pub settings: Settings,
    pub store: Arc<Store>,
    pub bus: Option<Bus>,
    pub rooms: Arc<Rooms>,
    pub computer: Arc<Computer>,
    pub matchmaker: Matchmaker,
    pub listing: Listing,
    pub histories: Histories,
    pub device_games: DeviceGames,
    pub erasures: Arc<Erasures>,
    pub studies: Studies,
    pub limits: Arc<Limits>,
    pub sessions: TaskTracker,
    pub shutdown: CancellationToken,
}

impl App {
    pub fn start(store: Store, bus: Option<Bus>, computer: Arc<Computer>, settings: Settings) -> Arc<App> {
        let (store, classroom) = (Arc::new(store), settings.classroom);
        let rooms = Rooms::start(store.clone(), bus.clone(), computer.clone(), classroom);
        tokio::spawn(computer.clone().show_when_ready(rooms.clone()));
        tokio::spawn(events::follow(store.clone()));
        if let Some(keep_for) = settings.retention {
            tokio::spawn(discard_old_games(store.clone(), rooms.clone(), keep_for));
        }
        let app = Arc::new(App {
            matchmaker: Matchmaker::new(store.clone(), rooms.clone()),
            listing: Listing::new(store.clone(), rooms.clone()),
            histories: Histories { store: store.clone(), classroom },
            device_games: DeviceGames { store: store.clone(), rooms: rooms.clone() },
            erasures: Erasures::start(store.clone(), rooms.clone()),
            studies: Studies::new(store.clone(), computer.clone()),
            limits: Limits::start(settings.rate_limits),
            sessions: TaskTracker::new(),
            shutdown: CancellationToken::new(),
            settings,
            store,
            bus,
            rooms,
            computer,
        });
        tokio::spawn(app.clone().log_summaries());
        app
    }

    /// Fills in what the transport cannot know.
    pub fn info(&self, site: ServerInfo) -> ServerInfo {
        ServerInfo { classroom: self.settings.classroom, preparing: self.computer.is_preparing(), ..site }
    }

    /// An idle server says nothing.
    async fn log_summaries(self: Arc<Self>) {
        loop {
            let before = self.rooms.moves();
            tokio::time::sleep(SUMMARY_INTERVAL).await;
            let (sockets, rooms, moves) = (self.sessions.len(), self.rooms.count(), self.rooms.moves() - before);
            if sockets > 0 || moves > 0 {
                tracing::info!(sockets, rooms, moves, computer_queue = self.computer.queue_len(), "the last minute");
            }
        }
    }
}
