//! A room as a pure state machine: a command, the time and who is present go in, and the next room or a refusal
//! comes out. Nothing here knows a socket, a clock, a random source or a database.
//!
//! A room's serde form is the stored format. A new field needs a default.

mod clock;
mod command;
mod events;
mod offers;
mod open;
mod play;
mod seat;
mod seating;
mod sync;
#[cfg(test)]
mod tests;
mod timers;
mod view;

use engine::{BySide, Game, Level, Outcome, Score, Side};
use protocol::{RoomKind, is_default};
use serde::{Deserialize, Serialize};

pub use command::{Action, Command, Context, Decision, Presence};
pub use events::Event;
pub use open::SeekTerms;
pub use view::View;

use self::clock::Clock;
use self::offers::Offers;
use self::seat::Seat;
use crate::player::PlayerId;
use crate::time::{ServiceTime, WallTime};

/// Two seats and a series of games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Room {
    #[serde(default, skip_serializing_if = "is_default")]
    kind: RoomKind,
    #[serde(default, skip_serializing_if = "is_default")]
    public: bool,
    seats: BySide<Option<Seat>>,
    #[serde(default, skip_serializing_if = "is_default")]
    score: Score,
    rev: u32,
    round: Round,
    /// When a seat was last taken or freed, or a game last moved.
    active_at: WallTime,
    /// Whether the room has been still for so long that it is no longer listed.
    #[serde(default, skip_serializing_if = "is_default")]
    dormant: bool,
    /// Once north has moved, the creator can no longer free that seat.
    #[serde(default, skip_serializing_if = "is_default")]
    guest_has_moved: bool,
    /// The last player whose seat was freed, who may not take it again.
    #[serde(skip_serializing_if = "Option::is_none")]
    turned_away: Option<PlayerId>,
}

/// The current game, with all that a rematch starts afresh.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Round {
    number: u32,
    game: Game,
    started_at: WallTime,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<Outcome>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clock: Option<Clock>,
    #[serde(default, skip_serializing_if = "is_default")]
    offers: Offers,
    #[serde(default, skip_serializing_if = "is_default")]
    assisted: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    unproven: bool,
    /// The plies that the player's device played in the computer's place.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    stand_in: Vec<u32>,
    /// The latest of that device's changes that the game holds.
    #[serde(default, skip_serializing_if = "is_default")]
    edit: u32,
    /// When a quick match is called off if nobody has moved again.
    #[serde(skip_serializing_if = "Option::is_none")]
    abort_at: Option<ServiceTime>,
    /// When any node may step in for the one that should have made the computer's move.
    #[serde(skip_serializing_if = "Option::is_none")]
    computer_due: Option<WallTime>,
}

impl Room {
    pub fn kind(&self) -> RoomKind {
        self.kind
    }

    pub fn game(&self) -> &Game {
        &self.round.game
    }

    pub fn game_number(&self) -> u32 {
        self.round.number
    }

    pub fn rev(&self) -> u32 {
        self.rev
    }

    pub fn is_over(&self) -> bool {
        self.round.outcome.is_some()
    }

    /// Whether both hold the same game, with the same ending.
    pub fn has_same_ending(&self, other: &Room) -> bool {
        let (ours, theirs) = (&self.round, &other.round);
        (ours.number, ours.outcome, &ours.game) == (theirs.number, theirs.outcome, &theirs.game)
    }

    pub fn is_full(&self) -> bool {
        self.seats.find(Option::is_none).is_none()
    }

    /// The side to move: none while a seat is free, or after the end.
    pub fn turn(&self) -> Option<Side> {
        self.round.game.position().turn().filter(|_| self.is_full() && !self.is_over())
    }

    pub fn player(&self, side: Side) -> Option<PlayerId> {
        self.seats[side].as_ref()?.player()
    }

    pub fn seat_of(&self, player: PlayerId) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.player(side) == Some(player))
    }

    pub fn computer(&self, side: Side) -> Option<Level> {
        self.seats[side].as_ref()?.computer()
    }

    /// The computer's level, when it is to move.
    pub fn computer_to_move(&self) -> Option<Level> {
        self.computer(self.turn()?)
    }
}
