//! What takes the consent of both players: a draw, a takeback, a rematch.

use engine::{BySide, Outcome, Reason, Side};
use protocol::{ErrorReason, Offer, OfferKind, RoomKind};
use serde::{Deserialize, Serialize};

use super::Room;
use crate::refusal::Refusal;
use crate::time::Now;

/// How many of a player's offers may come to nothing in one game, and again after it.
const MOST_IN_VAIN: u8 = 3;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Offers {
    pub open: Option<Offer>,
    pub rematch: Option<Side>,
    /// The offers made since the last move. None of them may be repeated.
    since_move: Vec<Offer>,
    in_vain: BySide<u8>,
}

impl Offers {
    /// Play has moved on.
    pub fn lapse(&mut self) {
        self.open = None;
        self.since_move.clear();
    }

    pub fn decline(&mut self) {
        self.open = None;
        self.rematch = None;
    }

    /// Makes an offer, or accepts the opponent's like one. Returns the offer that both have agreed to.
    fn propose(&mut self, offer: Offer) -> Result<Option<Offer>, Refusal> {
        match self.open {
            Some(open) if open == offer => {}
            Some(open) if open.kind == offer.kind => {
                self.in_vain[open.by] -= 1;
                return Ok(self.open.take());
            }
            _ if self.since_move.contains(&offer) => {
                return Err(Refusal::new(
                    ErrorReason::AlreadyAsked,
                    "You have just asked that. You can ask again after the next move.",
                ));
            }
            _ => {
                self.count(offer.by)?;
                self.since_move.push(offer);
                self.open = Some(offer);
            }
        }
        Ok(None)
    }

    fn count(&mut self, by: Side) -> Result<(), Refusal> {
        if self.in_vain[by] >= MOST_IN_VAIN {
            return Err(Refusal::new(
                ErrorReason::TooManyOffers,
                format!("You have asked {MOST_IN_VAIN} times, which is the limit."),
            ));
        }
        self.in_vain[by] += 1;
        Ok(())
    }
}

impl Room {
    pub(super) fn offer_draw(&mut self, side: Side, now: Now) -> Result<(), Refusal> {
        self.expect_in_play()?;
        if self.computer(!side).is_some() {
            return Err(Refusal::new(ErrorReason::NotAllowed, "The computer plays every game to its end."));
        }
        if self.round.offers.propose(Offer { kind: OfferKind::Draw, by: side })?.is_some() {
            self.end(Outcome { winner: None, reason: Reason::Agreed }, now);
        }
        Ok(())
    }

    pub(super) fn ask_takeback(&mut self, side: Side, rev: Option<u32>, now: Now) -> Result<(), Refusal> {
        self.expect_rev(rev)?;
        self.expect_in_play()?;
        let against_computer = self.computer(!side).is_some();
        let round = &mut self.round;
        let granting = round.offers.open == Some(Offer { kind: OfferKind::Takeback, by: !side });
        let asker = if granting { !side } else { side };
        let earlier = round
            .game
            .taken_back(asker)
            .ok_or_else(|| Refusal::new(ErrorReason::NothingToTakeBack, "You have no move to take back."))?;
        if against_computer || round.offers.propose(Offer { kind: OfferKind::Takeback, by: side })?.is_some() {
            round.stand_in.retain(|&ply| (ply as usize) < earlier.moves().len());
            round.game = earlier;
            round.assisted |= against_computer;
            round.offers.lapse();
            if let Some(clock) = &mut round.clock {
                clock.taken_back(asker, now.service);
            }
            self.rev += 1;
            self.await_move(now);
        }
        Ok(())
    }

    pub(super) fn ask_rematch(&mut self, side: Side, now: Now) -> Result<(), Refusal> {
        if !self.is_over() {
            return Err(Refusal::new(ErrorReason::GameNotOver, "A rematch can be asked for once the game is over."));
        }
        if self.kind == RoomKind::Imported {
            return Err(Refusal::new(
                ErrorReason::NotAllowed,
                "This room only keeps a game that was played elsewhere.",
            ));
        }
        if self.computer(!side).is_some() || self.round.offers.rematch == Some(!side) {
            self.start_rematch(now);
        } else if self.round.offers.rematch.is_none() {
            self.round.offers.count(side)?;
            self.round.offers.rematch = Some(side);
        }
        Ok(())
    }
}
