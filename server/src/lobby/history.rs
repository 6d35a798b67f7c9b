//! A player's own games, a page at a time.

use protocol::History;

use crate::live::Rooms;
use crate::player::PlayerId;
use crate::refusal::Refusal;

const PAGE_SIZE: u32 = 20;

pub async fn page(rooms: &Rooms, player: PlayerId, number: u32) -> Result<History, Refusal> {
    let store = &rooms.store;
    let open = if number == 0 { store.unfinished_rooms(player).await? } else { Vec::new() };
    let mut finished = store.games_of(player, number.saturating_mul(PAGE_SIZE), PAGE_SIZE + 1).await?;
    let more = finished.len() > PAGE_SIZE as usize;
    finished.truncate(PAGE_SIZE as usize);
    Ok(History {
        open: open.iter().filter_map(|stored| stored.room.open_game(stored.code, player, rooms.classroom)).collect(),
        finished,
        more,
        record: store.record_of(player).await?,
    })
}
