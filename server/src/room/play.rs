//! Moves, and the ways in which a game ends and the next begins.

use engine::{IllegalMove, Outcome, Pit, Position, Reason, Side};
use protocol::{ErrorReason, RoomKind};

use super::command::Fate;
use super::offers::Offers;
use super::{Context, Room, Round};
use crate::refusal::Refusal;
use crate::time::Now;

const WAITING_FOR_OPPONENT: &str = "The game starts when the other seat is taken.";
const OVER: &str = "The game is over.";

impl Room {
    pub(super) fn ply(&self) -> u32 {
        self.round.game.moves().len() as u32
    }

    pub(super) fn expect_game(&self, game: u32) -> Result<(), Refusal> {
        expect("game", game, self.round.number)
    }

    pub(super) fn expect_rev(&self, rev: Option<u32>) -> Result<(), Refusal> {
        rev.map_or(Ok(()), |rev| expect("rev", rev, self.rev))
    }

    pub(super) fn expect_in_play(&self) -> Result<(), Refusal> {
        match self.turn() {
            Some(_) => Ok(()),
            None if self.is_over() => Err(Refusal::new(ErrorReason::GameOver, OVER)),
            None => Err(Refusal::new(ErrorReason::GameNotStarted, WAITING_FOR_OPPONENT)),
        }
    }

    pub(super) fn person_move(
        &mut self,
        side: Side,
        ply: u32,
        rev: Option<u32>,
        pit: u8,
        now: Now,
    ) -> Result<(), Refusal> {
        expect("ply", ply, self.ply())?;
        self.expect_rev(rev)?;
        self.expect_in_play().map_err(|refusal| Refusal::new(ErrorReason::NobodysTurn, refusal.message))?;
        if self.turn() != Some(side) {
            return Err(Refusal::new(ErrorReason::OpponentsTurn, format!("It is {}'s turn.", !side)));
        }
        self.sow(Pit::try_from(pit).map_err(unplayable)?, now)
    }

    pub(super) fn computer_move(
        &mut self,
        game: u32,
        rev: u32,
        pit: Pit,
        proven: bool,
        now: Now,
    ) -> Result<(), Refusal> {
        self.expect_game(game)?;
        self.expect_rev(Some(rev))?;
        let level = self
            .computer_to_move()
            .ok_or_else(|| Refusal::new(ErrorReason::Outdated, "The computer is not to move."))?;
        self.round.unproven |= level == engine::Level::Perfect && !proven;
        self.sow(pit, now)
    }

    fn sow(&mut self, pit: Pit, now: Now) -> Result<(), Refusal> {
        let round = &mut self.round;
        let ply = round.game.play(pit).map_err(unplayable)?;
        self.rev += 1;
        self.guest_has_moved |= ply.side == Side::North;
        round.offers.lapse();
        if let Some(clock) = &mut round.clock {
            clock.sown(&ply, &round.game, now.service);
        }
        match ply.after.outcome() {
            Some(outcome) => self.end(outcome, now),
            None => self.await_move(now),
        }
        Ok(())
    }

    pub(super) fn resign(&mut self, side: Side, now: Now) -> Result<(), Refusal> {
        self.expect_in_play()?;
        self.end(Outcome::win(!side, Reason::Resigned), now);
        Ok(())
    }

    pub(super) fn claim(&mut self, side: Side, context: &Context) -> Result<(), Refusal> {
        self.expect_in_play()?;
        match self.claimable_in(!side, &context.presence) {
            None => Err(Refusal::new(
                ErrorReason::NotClaimable,
                "A game can be claimed only when it is timed and the opponent has gone.",
            )),
            Some(wait) if !wait.is_zero() => Err(Refusal::new(
                ErrorReason::NotClaimable,
                format!("The opponent has {} more seconds to come back.", wait.as_secs() + 1),
            )),
            Some(_) => {
                // Somebody who never got as far as a move has not lost anything.
                let played = self.round.game.has_moved(!side);
                self.end(if played { Outcome::win(side, Reason::Abandoned) } else { Outcome::ABORTED }, context.now);
                Ok(())
            }
        }
    }

    pub(super) fn note_hint(&mut self, side: Side) -> Result<(), Refusal> {
        self.expect_in_play()?;
        self.computer(!side)
            .ok_or_else(|| Refusal::new(ErrorReason::NotAllowed, "There are no hints in a game between people."))?;
        self.round.assisted = true;
        Ok(())
    }

    pub(super) fn retire(&mut self, now: Now) -> Result<Fate, Refusal> {
        if !self.is_full() {
            return Ok(Fate::Goes);
        }
        if self.kind != RoomKind::Computer {
            return Err(Refusal::new(
                ErrorReason::OpponentJoined,
                "A game between people cannot be called off by one of them. You can resign.",
            ));
        }
        if !self.is_over() {
            self.end(Outcome::ABORTED, now);
        }
        Ok(Fate::Stays)
    }

    pub(super) fn next_exhibition(&mut self, game: u32, now: Now) -> Result<(), Refusal> {
        self.expect_game(game)?;
        if self.kind == RoomKind::Exhibition && self.is_over() {
            self.start_rematch(now);
        }
        Ok(())
    }

    pub(super) fn end(&mut self, outcome: Outcome, now: Now) {
        self.round.outcome = Some(outcome);
        self.round.offers = Offers::default();
        if let Some(clock) = &mut self.round.clock {
            clock.stop(now.service);
        }
        self.score.record(outcome);
        self.await_move(now);
    }

    /// Mirroring hands over the first move, and with it whatever edge a given position holds.
    pub(super) fn start_rematch(&mut self, now: Now) {
        self.start_next(self.round.game.start().mirrored(), now);
    }

    pub(super) fn start_next(&mut self, start: Position, now: Now) {
        let control = self.round.clock.as_ref().map(|clock| clock.control());
        self.round = Round::new(self.round.number + 1, start, control, now);
        self.await_move(now);
    }
}

fn expect(field: &str, sent: u32, current: u32) -> Result<(), Refusal> {
    if sent == current {
        return Ok(());
    }
    Err(Refusal::new(
        ErrorReason::Outdated,
        format!("This answers {field} {sent}, but the room is at {field} {current}."),
    ))
}

fn unplayable(cause: IllegalMove) -> Refusal {
    Refusal::new(ErrorReason::BadMove, format!("That move cannot be played: {cause}."))
}
