//! Rooms that a device names, so that sending one twice makes one: its offline games, imports and invitations.

use std::sync::Arc;

use protocol::{DeviceGame, ErrorReason, Import, RoomCode};
use sha2::{Digest, Sha256};

use crate::live::{RoomHandle, Rooms};
use crate::player::Player;
use crate::refusal::Refusal;
use crate::room::{Command, Room};
use crate::store::Store;

pub struct DeviceGames {
    pub store: Arc<Store>,
    pub rooms: Arc<Rooms>,
}

impl DeviceGames {
    /// The room's code follows from the player and the game, so a game that is sent twice is kept once.
    pub async fn import(&self, player: &Player, import: &Import) -> Result<RoomCode, Refusal> {
        let room = Room::import(player, import, self.store.now())?;
        let is_it = |found: &Room| found.seat_of(player.id).is_some() && found.game() == room.game();
        Ok(self.open_named(codes_for(&(player.id, import)), &room, is_it).await?.code())
    }

    /// The room that this player has made with this key, now or before.
    pub async fn create_once(&self, player: &Player, key: u64, room: Room) -> Result<RoomHandle, Refusal> {
        self.open_named(codes_for(&(player.id, "create", key)), &room, |found| found.seat_of(player.id).is_some()).await
    }

    async fn open_named(
        &self,
        codes: impl Iterator<Item = RoomCode>,
        room: &Room,
        is_it: impl Fn(&Room) -> bool,
    ) -> Result<RoomHandle, Refusal> {
        for code in codes {
            let handle = self.rooms.open_or_create(code, room.clone()).await?;
            if handle.read(&is_it)? {
                return Ok(handle);
            }
        }
        unreachable!("the codes never run out")
    }

    /// Puts a device's game in its room. `may_create` is asked before a room is made for it.
    pub async fn sync(
        &self,
        player: &Player,
        sent: DeviceGame,
        may_create: impl Fn(&Room) -> Result<(), Refusal>,
    ) -> Result<RoomCode, Refusal> {
        let is_own = |handle: &RoomHandle| handle.read(|room| room.is_synced_by(player.id)) == Ok(true);
        // Somebody else's room is passed over like one that does not exist, so this tells a guesser nothing.
        let mut handle = match sent.room {
            Some(code) => self.find(code).await?.filter(is_own),
            None => None,
        };
        let mut codes = codes_for(&(player.id, sent.key));
        let handle = loop {
            if let Some(handle) = handle.filter(is_own) {
                break handle;
            }
            let code = codes.next().expect("the codes never run out");
            handle = self.find(code).await?;
            if handle.is_none() {
                let room = Room::from_device(player, &sent, self.store.now())?;
                may_create(&room)?;
                handle = Some(self.rooms.open_or_create(code, room).await?);
            }
        };
        match handle.send(&Command::Sync(player.id, sent.clone())).await {
            Err(refusal) if refusal.reason == ErrorReason::Outdated => {
                let kept = self.store.finished_game(handle.code(), sent.game).await?;
                Room::check_earlier(&sent, kept.map(|kept| kept.game).as_ref())?;
            }
            sent => drop(sent?),
        }
        Ok(handle.code())
    }

    async fn find(&self, code: RoomCode) -> Result<Option<RoomHandle>, Refusal> {
        match self.rooms.open(code).await {
            Err(refusal) if refusal.reason == ErrorReason::UnknownRoom => Ok(None),
            found => found.map(Some),
        }
    }
}

/// The code for a name, and those to try if it is taken.
fn codes_for<T: serde::Serialize>(name: &T) -> impl Iterator<Item = RoomCode> + use<T> {
    std::iter::successors(Some(Sha256::digest(crate::json::text(name))), |digest| Some(Sha256::digest(digest)))
        .map(|digest| RoomCode::from_bits(u64::from_le_bytes(std::array::from_fn(|index| digest[index]))))
}
