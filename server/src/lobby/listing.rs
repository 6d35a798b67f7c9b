//! The public games, a page at a time. One read serves everybody who looks, however many they are.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use protocol::{GAMES_A_PAGE, RoomCode, State};
use tokio::time::Instant;

use crate::live::{RoomHandle, Rooms};
use crate::refusal::Refusal;
use crate::room::Room;
use crate::store::Store;

const MOST_PAGES: u32 = 100;
/// How far the boards may lag. A game that starts or ends on this node shows in the next answer.
const LIFETIME: Duration = Duration::from_millis(500);
const LEAST_BETWEEN_READS: Duration = Duration::from_millis(50);

/// The exhibition has one code on every node, so there is only ever one.
const EXHIBITION: &str = "EXH1B1T0";

pub struct Listing {
    store: Arc<Store>,
    rooms: Arc<Rooms>,
    pages: parking_lot::Mutex<HashMap<u32, Arc<tokio::sync::Mutex<Option<Page>>>>>,
}

#[derive(Clone)]
struct Page {
    json: Bytes,
    featured: Option<RoomCode>,
    read_at: Instant,
    listing_changes: u64,
}

impl Listing {
    pub fn new(store: Arc<Store>, rooms: Arc<Rooms>) -> Listing {
        Listing { store, rooms, pages: Default::default() }
    }

    /// A JSON array of states.
    pub async fn page_json(&self, number: u32) -> Result<Bytes, Refusal> {
        Ok(self.page(number).await?.json)
    }

    /// The game most worth watching, or else the exhibition.
    pub async fn featured(&self) -> Result<RoomHandle, Refusal> {
        if let Some(code) = self.page(0).await?.featured
            && let Ok(room) = self.rooms.open(code).await
            && room.read(Room::is_over) == Ok(false)
        {
            return Ok(room);
        }
        self.rooms.open_or_create(EXHIBITION.parse()?, Room::exhibition(self.store.now())).await
    }

    async fn page(&self, number: u32) -> Result<Page, Refusal> {
        if number >= MOST_PAGES {
            return Err(Refusal::unreadable(format!("The list has pages 0 to {}.", MOST_PAGES - 1)));
        }
        let asked_at = Instant::now();
        let slot = self.pages.lock().entry(number).or_default().clone();
        let mut slot = slot.lock().await;
        if let Some(page) = &*slot {
            let unchanged = page.listing_changes == self.rooms.listing_changes() && page.read_at.elapsed() < LIFETIME;
            if unchanged || page.read_at > asked_at {
                return Ok(page.clone());
            }
            tokio::time::sleep_until(page.read_at + LEAST_BETWEEN_READS).await;
        }
        Ok(slot.insert(self.read(number).await?).clone())
    }

    async fn read(&self, number: u32) -> Result<Page, Refusal> {
        let (read_at, listing_changes) = (Instant::now(), self.rooms.listing_changes());
        let listed = self.store.listed_rooms(number * GAMES_A_PAGE, GAMES_A_PAGE).await?;
        let survey = self.store.survey(&listed.iter().map(|stored| stored.code).collect::<Vec<_>>()).await?;
        let elsewhere = |code| survey.get(&code).map(|&(_, elsewhere)| elsewhere).unwrap_or_default();
        let states: Vec<State> =
            listed.iter().map(|stored| self.rooms.state_of(stored, elsewhere(stored.code))).collect();
        let attended = states.iter().filter(|state| state.south.online && state.north.online);
        let featured = attended.max_by_key(|state| (state.north.computer.is_none(), state.spectators));
        Ok(Page {
            json: crate::json::text(&states).into(),
            featured: featured.map(|state| state.room),
            read_at,
            listing_changes,
        })
    }
}
