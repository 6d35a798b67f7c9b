//! The rules of the table, with time and presence made up.

mod clocks;
mod offers;
mod simulation;

use std::time::Duration;

use engine::{BySide, Side};
use protocol::{ErrorCode, RoomCode, Setup, State, TimeControl};

use super::{Action, Command, Context, Decision, Room, View};
use crate::player::{Player, PlayerId};

fn player(number: u8) -> Player {
    let id = PlayerId::try_from(format!("{number:02x}").repeat(16)).unwrap();
    Player { id, typed_name: Some(format!("Typed {number}")), bot: false }
}

struct Table {
    room: Room,
    players: BySide<Player>,
    context: Context,
}

impl Table {
    fn open(setup: Setup) -> Table {
        let (players, context) = (BySide { south: player(1), north: player(2) }, Context::default());
        Table { room: Room::create(&players.south, setup, Side::South, context.now).unwrap(), players, context }
    }

    fn friends(clock: Option<TimeControl>) -> Table {
        let mut table = Table::open(Setup { clock, ..Setup::default() });
        table.send(&Command::Join(player(2))).unwrap();
        table
    }

    /// Returns whether the room still exists.
    fn send(&mut self, command: &Command) -> Result<bool, ErrorCode> {
        match self.room.decide(command, &self.context).map_err(|refusal| refusal.code())? {
            Decision::Next(room) => self.room = room,
            Decision::Unchanged => {}
            Decision::Delete => return Ok(false),
        }
        Ok(true)
    }

    fn act(&mut self, side: Side, action: Action) -> Result<bool, ErrorCode> {
        self.send(&Command::Act { player: self.players[side].id, game: self.room.game_number(), action })
    }

    fn play(&mut self, pit: u8) {
        self.act(self.room.turn().unwrap(), Action::Move { ply: self.room.ply(), rev: None, pit }).unwrap();
    }

    fn wait(&mut self, ms: u64) {
        let (now, wait) = (&mut self.context.now, Duration::from_millis(ms));
        (now.wall, now.service) = (now.wall + wait, now.service + wait);
    }

    fn state(&self) -> State {
        self.room.state(RoomCode::from_bits(0), &View { context: self.context, ..View::default() })
    }
}
