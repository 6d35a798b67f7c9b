//! Taking, leaving and naming seats.

use engine::{Outcome, Reason, Score, Side};
use protocol::{ErrorReason, RoomKind};

use super::command::Fate;
use super::offers::Offers;
use super::seat::Seat;
use super::{Context, Room};
use crate::player::{Player, PlayerId};
use crate::refusal::Refusal;
use crate::time::Now;

impl Room {
    pub(super) fn join(&mut self, player: &Player, now: Now) -> Result<(), Refusal> {
        if self.seat_of(player.id).is_some() {
            return Ok(());
        }
        if self.is_full() || self.kind != RoomKind::Friend {
            return Err(Refusal::new(ErrorReason::SeatTaken, "Both seats are taken. You can watch."));
        }
        if self.turned_away == Some(player.id) {
            return Err(Refusal::new(
                ErrorReason::SeatReserved,
                "This seat is being kept for somebody else. You can watch.",
            ));
        }
        self.seat_guest(player, now);
        Ok(())
    }

    pub(super) fn pair(&mut self, player: &Player, context: &Context) -> Result<(), Refusal> {
        let waiting = self.seek_terms().is_some() && context.presence.away.south.is_none();
        if !waiting || self.seat_of(player.id).is_some() {
            return Err(Refusal::new(ErrorReason::SeatTaken, "Nobody else is waiting in this room."));
        }
        self.seat_guest(player, context.now);
        Ok(())
    }

    fn seat_guest(&mut self, player: &Player, now: Now) {
        self.seats.north = Some(Seat::person(player, self.public));
        self.round.started_at = now.wall;
        self.await_move(now);
    }

    pub(super) fn withdraw(&self, player: PlayerId) -> Result<Fate, Refusal> {
        self.seat_of(player).ok_or_else(Refusal::not_seated)?;
        self.seek_terms()
            .map(|_| Fate::Goes)
            .ok_or_else(|| Refusal::new(ErrorReason::OpponentJoined, "An opponent has been found."))
    }

    pub(super) fn relabel(&mut self, player: &Player) -> Result<(), Refusal> {
        let side = self.seat_of(player.id).ok_or_else(Refusal::not_seated)?;
        if self.kind != RoomKind::Imported {
            // A seat that a program has played keeps saying so.
            let bot = player.bot || matches!(self.seats[side], Some(Seat::Person { bot: true, .. }));
            self.seats[side] = Some(Seat::person(&Player { bot, ..player.clone() }, self.public));
        }
        Ok(())
    }

    pub(super) fn free_seat(&mut self, player: PlayerId, now: Now) -> Result<(), Refusal> {
        let side = self.seat_of(player).ok_or_else(Refusal::not_seated)?;
        if self.kind != RoomKind::Friend || side != Side::South {
            return Err(Refusal::new(
                ErrorReason::NotAllowed,
                "Only the player who made the invitation can free the other seat.",
            ));
        }
        if self.guest_has_moved {
            return Err(Refusal::new(ErrorReason::OpponentMoved, "The other player has moved, so the seat is theirs."));
        }
        self.turned_away = self.player(Side::North).or(self.turned_away);
        self.seats.north = None;
        self.score = Score::default();
        self.round.offers = Offers::default();
        if self.is_over() {
            self.start_next(self.round.game.start(), now);
        }
        self.await_move(now);
        Ok(())
    }

    /// A room that holds nobody else's history goes. In any other, the player resigns and leaves no trace.
    pub(super) fn erase(&mut self, player: PlayerId, now: Now) -> Fate {
        if self.turned_away == Some(player) {
            self.turned_away = None;
        }
        let Some(side) = self.seat_of(player) else { return Fate::Stays };
        if self.player(!side).is_none_or(|other| other == PlayerId::NOBODY) {
            return Fate::Goes;
        }
        self.seats[side] = Some(Seat::nobody(PlayerId::NOBODY.generated_name()));
        if !self.is_over() {
            self.end(Outcome::win(!side, Reason::Resigned), now);
        }
        Fate::Stays
    }
}
