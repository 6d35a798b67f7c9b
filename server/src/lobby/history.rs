//! A player's own games: listing them, adding one that was played elsewhere, and erasing them.

use std::sync::Arc;

use protocol::{ErrorCode, History, Import, RoomCode};
use sha2::{Digest, Sha256};

use crate::live::Rooms;
use crate::player::{Player, PlayerId};
use crate::refusal::Refusal;
use crate::room::{Command, Room};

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

/// The room's code follows from the player and the game, so a game that is sent twice is kept once.
pub async fn import(rooms: &Arc<Rooms>, player: &Player, import: &Import) -> Result<RoomCode, Refusal> {
    let room = Room::import(player, import, rooms.store.now())?;
    let game = room.game().clone();
    let mut digest = Sha256::digest(crate::wire::json(&(player.id, import)));
    loop {
        let code = RoomCode::from_bits(u64::from_le_bytes(std::array::from_fn(|index| digest[index])));
        let handle = rooms.open_or_create(code, room.clone()).await?;
        if handle.read(|found| found.seat_of(player.id).is_some() && *found.game() == game)? {
            return Ok(code);
        }
        digest = Sha256::digest(digest);
    }
}

/// If storage fails half-way, asking again finishes the job.
pub async fn erase(rooms: &Arc<Rooms>, player: PlayerId) -> Result<(), Refusal> {
    rooms.store.cancel_transfers(player).await?;
    loop {
        let codes = rooms.store.rooms_of(player).await?;
        if codes.is_empty() {
            return Ok(rooms.store.erase_from_games(player).await?);
        }
        let leave = |code| async move { rooms.open(code).await?.send(&Command::Erase(player)).await };
        let results = futures_util::future::join_all(codes.into_iter().map(leave)).await;
        if let Some(refusal) =
            results.into_iter().filter_map(Result::err).find(|refusal| refusal.code != ErrorCode::NoSuchRoom)
        {
            return Err(refusal);
        }
    }
}
