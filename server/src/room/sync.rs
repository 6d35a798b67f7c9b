//! A game against the computer that a device brings up to date, after playing on without the server.

use engine::{BySide, Game, Outcome, Reason, Side};
use protocol::{DeviceGame, Ending, ErrorReason, FinishedGame, RoomKind};

use super::open::{check_level, replay};
use super::seat::Seat;
use super::{Room, Round};
use crate::player::{Player, PlayerId};
use crate::refusal::Refusal;
use crate::time::Now;

/// Leaves room for any number of rematches to follow.
const LAST_GAME_NUMBER: u32 = 1_000_000;

impl Room {
    /// The room for a game that the server has not heard of before.
    pub fn from_device(owner: &Player, sent: &DeviceGame, now: Now) -> Result<Room, Refusal> {
        let (game, outcome) = checked(sent)?;
        let seats = BySide { south: Some(Seat::person(owner, sent.public)), north: Some(Seat::Computer(sent.level)) };
        let mut room =
            Room::new(RoomKind::Computer, sent.public, seats, Round::new(sent.game, sent.start, None, now), now);
        room.rewrite(sent, game, outcome, now);
        Ok(room)
    }

    /// Whether this is a room in which that player's device may keep its games.
    pub fn is_synced_by(&self, player: PlayerId) -> bool {
        self.kind == RoomKind::Computer && self.seat_of(player).is_some() && !self.is_timed()
    }

    /// Whether a device's game that the room has moved on from needs nothing more, given what was kept of it.
    pub fn check_earlier(sent: &DeviceGame, kept: Option<&FinishedGame>) -> Result<(), Refusal> {
        let outcome = checked(sent)?.1;
        let is_kept =
            kept.is_some_and(|kept| (kept.start, &kept.moves, Some(kept.result)) == (sent.start, &sent.moves, outcome));
        if is_kept || outcome == Some(Outcome::ABORTED) { Ok(()) } else { Err(diverged()) }
    }

    pub(super) fn sync(&mut self, player: PlayerId, sent: &DeviceGame, now: Now) -> Result<(), Refusal> {
        if !self.is_synced_by(player) {
            return Err(Refusal::not_seated());
        }
        let (game, outcome) = checked(sent)?;
        if sent.game < self.round.number {
            return Err(Refusal::new(ErrorReason::Outdated, "The room has moved on to a later game."));
        }
        if sent.game > self.round.number {
            if !self.is_over() || self.computer(Side::North) != Some(sent.level) {
                return Err(diverged());
            }
            self.round = Round::new(sent.game, sent.start, None, now);
        }
        let round = &self.round;
        let is_known = outcome.map_or(sent.edit <= round.edit, |_| (outcome, &game) == (round.outcome, &round.game));
        if is_known {
            self.round.edit = round.edit.max(sent.edit);
        } else if self.gives_way_to(sent, &game) {
            self.rewrite(sent, game, outcome, now);
        } else if outcome != Some(Outcome::ABORTED) {
            return Err(diverged());
        }
        Ok(())
    }

    /// The device's history wins over what the computer did unseen, but not over what the player did elsewhere.
    fn gives_way_to(&self, sent: &DeviceGame, game: &Game) -> bool {
        let round = &self.round;
        let mut replaced = round.game.plies().skip(shared_plies(&round.game, game));
        let computer_ended_it = round.game.plies().last().is_some_and(|ply| ply.side == Side::North)
            && round.outcome.is_some_and(|outcome| outcome.reason == Reason::PlayedOut)
            && !round.stand_in.contains(&(self.ply() - 1));
        round.game.start() == game.start()
            && (!self.is_over() || computer_ended_it && sent.edit > round.edit)
            && (sent.assisted || replaced.all(|ply| ply.side == Side::North))
    }

    fn rewrite(&mut self, sent: &DeviceGame, game: Game, outcome: Option<Outcome>, now: Now) {
        let round = &mut self.round;
        if let Some(unseen) = round.outcome.take() {
            self.score.withdraw(unseen);
        }
        let shared = shared_plies(&round.game, &game) as u32;
        let added = (0..).zip(game.plies()).filter(|(number, ply)| *number >= shared && ply.side == Side::North);
        round.stand_in.retain(|&number| number < shared);
        round.stand_in.extend(added.map(|(number, _)| number));
        self.rev += u32::from(round.game != game);
        round.game = game;
        round.edit = round.edit.max(sent.edit);
        round.assisted |= sent.assisted;
        match outcome {
            Some(outcome) => self.end(outcome, now),
            None => self.await_move(now),
        }
    }
}

/// The game as played, and how it ended if it has.
fn checked(sent: &DeviceGame) -> Result<(Game, Option<Outcome>), Refusal> {
    if !(1..=LAST_GAME_NUMBER).contains(&sent.game) {
        return Err(Refusal::unreadable(format!("A game's number is from 1 to {LAST_GAME_NUMBER}.")));
    }
    check_level(sent.level, &sent.start)?;
    let game = replay(sent.start, &sent.moves)?;
    let outcome = game.position().outcome().or(sent.ending.map(|ending| match ending {
        Ending::Resigned => Outcome::win(Side::North, Reason::Resigned),
        Ending::CalledOff => Outcome::ABORTED,
    }));
    Ok((game, outcome))
}

fn shared_plies(one: &Game, other: &Game) -> usize {
    one.moves().iter().zip(other.moves().iter()).take_while(|(one, other)| one == other).count()
}

fn diverged() -> Refusal {
    Refusal::new(ErrorReason::Diverged, "This game went on differently elsewhere. Send it under another key.")
}
