//! What can be asked of a room, and the one function that answers.

use std::time::Duration;

use engine::{BySide, Pit};
use protocol::{DeviceGame, ErrorReason};

use super::Room;
use crate::player::{Player, PlayerId};
use crate::refusal::Refusal;
use crate::time::{Now, WallTime};

#[derive(Clone, Debug)]
pub enum Command {
    /// Takes the free seat of an invitation. A player who has a seat keeps it.
    Join(Player),
    /// Takes the free seat of a quick match whose creator is still waiting.
    Pair(Player),
    /// Gives up waiting for a quick match.
    Withdraw(PlayerId),
    /// Brings a seat's name and bot label up to date.
    Relabel(Player),
    /// Something that a seated player does in the game with this number.
    Act {
        player: PlayerId,
        game: u32,
        action: Action,
    },
    FreeSeat(PlayerId),
    /// Takes in the record of a game against the computer from the player's device.
    Sync(PlayerId, DeviceGame),
    ComputerMove {
        game: u32,
        rev: u32,
        pit: Pit,
        proven: bool,
    },
    /// Starts the exhibition's game after this one.
    NextExhibition {
        game: u32,
    },
    Erase(PlayerId),
    /// Removes the room if nothing has happened in it since this time.
    Discard {
        idle_since: WallTime,
    },
    /// Does whatever has fallen due.
    Tick,
}

#[derive(Clone, Copy, Debug)]
pub enum Action {
    Move { ply: u32, rev: Option<u32>, pit: u8 },
    Resign,
    Rematch,
    Draw,
    Takeback { rev: Option<u32> },
    Decline,
    Claim,
    Hint,
    Retire,
}

/// Who is in the room, on any node.
#[derive(Clone, Copy, Debug, Default)]
pub struct Presence {
    /// How long each seat has had no socket. `None` while it has one.
    pub away: BySide<Option<Duration>>,
    pub spectators: u32,
}

/// All that a room knows of the world.
#[derive(Clone, Copy, Debug, Default)]
pub struct Context {
    pub now: Now,
    pub presence: Presence,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "nearly every decision is a next room")]
pub enum Decision {
    Unchanged,
    Next(Room),
    /// The room and its games are to be removed.
    Delete,
}

/// Whether the room outlives a command.
pub(super) enum Fate {
    Stays,
    Goes,
}

impl Room {
    pub fn decide(&self, command: &Command, context: &Context) -> Result<Decision, Refusal> {
        let mut next = self.clone();
        Ok(match next.apply(command, context)? {
            Fate::Goes => Decision::Delete,
            Fate::Stays if next == *self => Decision::Unchanged,
            Fate::Stays => Decision::Next(next),
        })
    }

    fn apply(&mut self, command: &Command, context: &Context) -> Result<Fate, Refusal> {
        let now = context.now;
        match *command {
            Command::Join(ref player) => self.join(player, now)?,
            Command::Pair(ref player) => self.pair(player, context)?,
            Command::Withdraw(player) => return self.withdraw(player),
            Command::Relabel(ref player) => self.relabel(player)?,
            Command::Act { player, game, action } => return self.act(player, game, action, context),
            Command::FreeSeat(player) => self.free_seat(player, now)?,
            Command::Sync(player, ref sent) => self.sync(player, sent, now)?,
            Command::ComputerMove { game, rev, pit, proven } => self.computer_move(game, rev, pit, proven, now)?,
            Command::NextExhibition { game } => self.next_exhibition(game, now)?,
            Command::Erase(player) => return Ok(self.erase(player, now)),
            Command::Discard { idle_since } if self.active_at < idle_since => return Ok(Fate::Goes),
            Command::Discard { .. } => {}
            Command::Tick => return Ok(self.tick(context)),
        }
        Ok(Fate::Stays)
    }

    fn act(&mut self, player: PlayerId, game: u32, action: Action, context: &Context) -> Result<Fate, Refusal> {
        let now = context.now;
        let side = self.seat_of(player).ok_or_else(Refusal::not_seated)?;
        self.expect_game(game)?;
        if self.forced_outcome(now.service).is_some() {
            return Err(Refusal::new(ErrorReason::TimeUp, "The time for this game has run out."));
        }
        match action {
            Action::Move { ply, rev, pit } => self.person_move(side, ply, rev, pit, now)?,
            Action::Resign => self.resign(side, now)?,
            Action::Rematch => self.ask_rematch(side, now)?,
            Action::Draw => self.offer_draw(side, now)?,
            Action::Takeback { rev } => self.ask_takeback(side, rev, now)?,
            Action::Decline => self.round.offers.decline(),
            Action::Claim => self.claim(side, context)?,
            Action::Hint => self.note_hint(side)?,
            Action::Retire => return self.retire(now),
        }
        Ok(Fate::Stays)
    }
}
