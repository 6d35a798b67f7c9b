//! The public games, a page at a time. One read serves everybody who looks, however many they are.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use protocol::{GAMES_A_PAGE, RoomCode, State};
use tokio::time::Instant;

use crate::live::{RoomHandle, Rooms};
use crate::refusal::Refusal;
use crate::room::Room;

const MOST_PAGES: u32 = 100;
/// How far the boards may lag. A game that starts or ends on this node shows in the next answer.
const LIFETIME: Duration = Duration::from_millis(500);
const LEAST_BETWEEN_READS: Duration = Duration::from_millis(50);

/// The exhibition has one code on every node, so there is only ever one.
const EXHIBITION: &str = "EXH1B1T0";

#[derive(Default)]
pub struct Listing {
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
    /// A JSON array of states.
    pub async fn page_json(&self, rooms: &Arc<Rooms>, number: u32) -> Result<Bytes, Refusal> {
        Ok(self.page(rooms, number).await?.json)
    }

    /// The game most worth watching, or else the exhibition.
    pub async fn featured(&self, rooms: &Arc<Rooms>) -> Result<RoomHandle, Refusal> {
        if let Some(code) = self.page(rooms, 0).await?.featured
            && let Ok(room) = rooms.open(code).await
            && room.read(Room::is_over) == Ok(false)
        {
            return Ok(room);
        }
        rooms.open_or_create(EXHIBITION.parse()?, Room::exhibition(rooms.store.now())).await
    }

    async fn page(&self, rooms: &Arc<Rooms>, number: u32) -> Result<Page, Refusal> {
        if number >= MOST_PAGES {
            return Err(Refusal::unreadable(format!("The list has pages 0 to {}.", MOST_PAGES - 1)));
        }
        let asked_at = Instant::now();
        let slot = self.pages.lock().entry(number).or_default().clone();
        let mut slot = slot.lock().await;
        if let Some(page) = &*slot {
            let unchanged = page.listing_changes == rooms.listing_changes() && page.read_at.elapsed() < LIFETIME;
            if unchanged || page.read_at > asked_at {
                return Ok(page.clone());
            }
            tokio::time::sleep_until(page.read_at + LEAST_BETWEEN_READS).await;
        }
        Ok(slot.insert(read(rooms, number).await?).clone())
    }
}

async fn read(rooms: &Arc<Rooms>, number: u32) -> Result<Page, Refusal> {
    let (read_at, listing_changes) = (Instant::now(), rooms.listing_changes());
    let listed = rooms.store.listed_rooms(number * GAMES_A_PAGE, GAMES_A_PAGE).await?;
    let survey = rooms.store.survey(&listed.iter().map(|stored| stored.code).collect::<Vec<_>>()).await?;
    let elsewhere = |code| survey.get(&code).map(|&(_, elsewhere)| elsewhere).unwrap_or_default();
    let states: Vec<State> = listed.iter().map(|stored| rooms.state_of(stored, elsewhere(stored.code))).collect();
    let attended = states.iter().filter(|state| state.south.online && state.north.online);
    let featured = attended.max_by_key(|state| (state.north.computer.is_none(), state.spectators));
    Ok(Page {
        json: crate::wire::json(&states).into(),
        featured: featured.map(|state| state.room),
        read_at,
        listing_changes,
    })
}
