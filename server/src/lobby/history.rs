//! Finished games, and a player's own games a page at a time.

use std::sync::Arc;

use protocol::{ErrorReason, FinishedGame, History, RoomCode};

use crate::player::{PlayerId, mask};
use crate::refusal::Refusal;
use crate::store::{Store, StoredGame};

const PAGE_SIZE: u32 = 20;

pub struct Histories {
    pub store: Arc<Store>,
    pub classroom: bool,
}

impl Histories {
    pub async fn page(&self, player: PlayerId, number: u32) -> Result<History, Refusal> {
        let open = if number == 0 { self.store.unfinished_rooms(player).await? } else { Vec::new() };
        let finished = self.store.games_of(player, number.saturating_mul(PAGE_SIZE), PAGE_SIZE + 1).await?;
        let with_seat = |stored: StoredGame| FinishedGame {
            seat: stored.players.find(|&seated| seated == Some(player)),
            ..self.shown(stored)
        };
        Ok(History {
            open: open.iter().filter_map(|stored| stored.room.open_game(stored.code, player, self.classroom)).collect(),
            more: finished.len() > PAGE_SIZE as usize,
            finished: finished.into_iter().take(PAGE_SIZE as usize).map(with_seat).collect(),
            record: self.store.record_of(player).await?,
        })
    }

    pub async fn game(&self, code: RoomCode, number: u32) -> Result<FinishedGame, Refusal> {
        let missing =
            || Refusal::new(ErrorReason::UnknownGame, format!("No room with this code has a finished game {number}."));
        Ok(self.shown(self.store.finished_game(code, number).await?.ok_or_else(missing)?))
    }

    fn shown(&self, StoredGame { game, players }: StoredGame) -> FinishedGame {
        let south = mask(game.south, players.south, self.classroom);
        FinishedGame { south, north: mask(game.north, players.north, self.classroom), ..game }
    }
}
