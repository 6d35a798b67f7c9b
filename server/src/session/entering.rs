//! Going from one room to another. A refusal leaves the socket where it was.

use engine::{Seeds, Side};
use protocol::{DeviceGame, ErrorReason, ServerMessage, Setup, TimeControl};

use super::{Place, Reply, Session};
use crate::live::{RoomHandle, Visit};
use crate::lobby::toss;
use crate::player::Player;
use crate::refusal::Refusal;
use crate::room::{Command, Room, SeekTerms};

impl Session {
    pub(super) async fn create(&mut self, player: &Player, setup: Setup) -> Reply {
        let setup = Setup { public: setup.public || self.app.settings.classroom, ..setup };
        let room = Room::create(player, setup, toss(), self.app.store.now())?;
        self.may_create(&room)?;
        let handle = match setup.key {
            Some(key) => self.app.device_games.create_once(player, key, room).await?,
            None => self.app.rooms.create(room).await?,
        };
        self.enter(handle.visit(Some(player.id))).await
    }

    /// Stays in the room that the socket is in.
    pub(super) async fn sync(&self, player: &Player, sent: DeviceGame) -> Reply {
        let sent = DeviceGame { public: sent.public || self.app.settings.classroom, ..sent };
        let room = self.app.device_games.sync(player, sent, |room| self.may_create(room)).await?;
        Ok(Some(ServerMessage::Synced { room }))
    }

    fn may_create(&self, room: &Room) -> Result<(), Refusal> {
        self.app.limits.new_room(&self.parties()?)?;
        if !room.is_over() && room.computer(Side::North).is_some_and(|level| self.app.computer.is_overloaded(level)) {
            let cause = "The computer has too many games just now. Try again in a moment.";
            return Err(Refusal::new(ErrorReason::ComputerBusy, cause));
        }
        Ok(())
    }

    /// Returns to the player's own seat, or with `may_join` takes the free one.
    pub(super) async fn take_seat(&mut self, player: Player, code: &str, may_join: bool) -> Reply {
        // The visit begins before the commit, so that the state which shows the seat taken shows it online.
        let visit = self.find(code).await?.visit(Some(player.id));
        let room = visit.room();
        if room.read(|room| room.seat_of(player.id))?.is_none() {
            if !may_join {
                return Err(Refusal::not_seated());
            }
            room.send(&Command::Join(player)).await?;
        } else if player.typed_name.is_some() || player.bot {
            // An old name is no reason to keep a player from their seat.
            let _ = room.send(&Command::Relabel(player)).await;
        }
        self.enter(visit).await
    }

    pub(super) async fn watch(&mut self, code: &str) -> Reply {
        let visit = self.find(code).await?.visit(None);
        self.enter(visit).await
    }

    pub(super) async fn seek(&mut self, player: Player, seeds: Option<Seeds>, clock: Option<TimeControl>) -> Reply {
        let terms = SeekTerms::new(seeds, clock)?;
        self.app.limits.new_room(&self.parties()?)?;
        let seek = self.app.matchmaker.seek(player, terms).await?;
        if seek.is_paired() {
            return self.enter(seek.visit).await;
        }
        self.go_to(Place::Seeking(Box::new(seek))).await;
        Ok(Some(ServerMessage::Seeking))
    }

    /// Waits until a seek needs [`Session::follow_seek`]. Safe to cancel.
    pub(super) async fn seek_needs_attention(&self) {
        match &self.place {
            Place::Seeking(seek) => Box::pin(seek.needs_attention()).await,
            _ => std::future::pending().await,
        }
    }

    /// Enters the seek's room once somebody else is in it.
    pub(super) async fn follow_seek(&mut self) {
        if let Place::Seeking(seek) = &mut self.place {
            let _ = self.app.matchmaker.look_again(seek).await;
        }
        match std::mem::take(&mut self.place) {
            Place::Seeking(seek) if seek.is_paired() => {
                let reply = self.enter(seek.visit).await;
                self.reply(reply);
            }
            place => self.place = place,
        }
    }

    pub(super) async fn enter(&mut self, visit: Visit) -> Reply {
        self.leave().await;
        visit.enter(&self.outbox, self.request.as_ref())?;
        self.request = None;
        self.place = Place::Room(visit);
        Ok(None)
    }

    pub(super) async fn leave(&mut self) {
        self.go_to(Place::Nowhere).await;
    }

    async fn go_to(&mut self, place: Place) {
        if let Place::Seeking(seek) = std::mem::replace(&mut self.place, place) {
            seek.give_up().await;
        }
    }

    pub(super) async fn find(&self, code: &str) -> Result<RoomHandle, Refusal> {
        let player = self.player()?.id;
        let found = async { self.app.rooms.open(code.parse()?).await }.await;
        let is_own = found.as_ref().is_ok_and(|room| room.read(|room| room.seat_of(player).is_some()) == Ok(true));
        self.app.limits.check_code(&self.parties()?, found, is_own)
    }
}
