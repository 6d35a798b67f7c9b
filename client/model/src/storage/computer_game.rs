//! The device's record of a game against the computer. The game has one identity, wherever its moves are made.

use engine::{Level, Outcome, Pit, Position, Reason, Side};
use protocol::{ClientMessage, DeviceGame, Ending, Import, RoomCode, State};
use serde::{Deserialize, Serialize};

use crate::io::Io;
use crate::storage::series::Series;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ComputerGame {
    pub series: Series,
    pub level: Level,
    pub public: bool,
    /// The name of the game's room, from the first change on.
    pub key: Option<u64>,
    /// That room's code, once the server has said it.
    pub room: Option<RoomCode>,
    /// How many games the room has had before this one.
    pub rematches: u32,
    /// Counts the changes made on this device.
    pub edit: u32,
    /// The latest of them that the server has.
    pub synced: u32,
    /// The `rev` of the latest state taken since the last change.
    rev: u32,
    pub stand_in: Vec<u32>,
    called_off: bool,
}

impl ComputerGame {
    pub fn number(&self) -> u32 {
        self.rematches + 1
    }

    /// The level that plays when the server cannot.
    pub fn stand_in_level(&self) -> Level {
        if self.level == Level::Perfect { Level::Hard } else { self.level }
    }

    pub fn is_synced(&self) -> bool {
        self.synced >= self.edit
    }

    /// Whether the game is over, or has not begun.
    pub fn is_idle(&self) -> bool {
        self.edit == 0 || self.series.result().is_some()
    }

    pub fn is_same_game(&self, other: &ComputerGame) -> bool {
        (self.key, self.rematches) == (other.key, other.rematches)
            && (self.key.is_some() || self.series.game == other.series.game)
    }

    /// Notes that the server must be told of the game as it now stands.
    pub fn change(&mut self, io: &mut Io) {
        self.key.get_or_insert_with(|| io.new_key());
        (self.edit, self.rev) = (self.edit.max(self.synced) + 1, 0);
    }

    pub fn play(&mut self, pit: Pit, io: &mut Io) {
        let number = self.series.game.moves().len() as u32;
        if let Ok(ply) = self.series.game.play(pit) {
            self.stand_in.extend((ply.side == Side::North).then_some(number));
            self.change(io);
        }
    }

    pub fn take_back(&mut self, io: &mut Io) {
        self.series.take_back(Side::South);
        self.stand_in.retain(|&number| (number as usize) < self.series.game.moves().len());
        self.change(io);
    }

    /// Starts the next game. Returns this one if the server has yet to hear how it ended.
    pub fn begin(&mut self, start: Position, level: Level, public: bool) -> Option<ComputerGame> {
        let mut next = ComputerGame { series: self.series.clone(), level, public, ..ComputerGame::default() };
        next.series.begin(start);
        let is_finished = self.series.result().is_some();
        // Staying in the room keeps its link good and its spectators in their places.
        if is_finished && (level, public, start) == (self.level, self.public, self.series.game.start().mirrored()) {
            (next.key, next.room, next.rematches) = (self.key, self.room, self.number());
        }
        let mut last = std::mem::replace(self, next);
        if !is_finished && last.edit > 0 {
            (last.called_off, last.edit) = (true, last.edit + 1);
        }
        (!last.is_synced()).then_some(last)
    }

    /// Whether a state of this game holds every change made here, and is not older than one already taken.
    pub fn is_held_by(&self, state: &State) -> bool {
        (Some(state.room), state.game) == (self.room, self.number()) && (state.edit, state.rev) >= (self.edit, self.rev)
    }

    /// Carries on with the player's game from another device, in place of one that is over or has not begun.
    pub fn take_over(&mut self, state: &State) -> bool {
        let is_free = self.is_synced() && self.is_idle();
        let Some(level) = state.north.computer.filter(|_| is_free && state.clock.is_none() && state.turn.is_some())
        else {
            return false;
        };
        self.begin(state.start, level, state.public);
        (self.key, self.room, self.rematches) =
            (Some(state.room.bits()), Some(state.room), state.game.saturating_sub(1));
        self.take_state(state);
        true
    }

    pub fn take_state(&mut self, state: &State) {
        if let Some(game) = state.replay().ok().filter(|_| self.series.result().is_none()) {
            self.series.game = game;
            self.series.resigned =
                (state.result == Some(Outcome::win(Side::North, Reason::Resigned))).then_some(Side::South);
            self.series.assisted |= state.assisted;
        }
        (self.edit, self.synced, self.rev) = (state.edit, state.edit, state.rev);
        self.stand_in.clone_from(&state.stand_in);
    }

    /// Notes that the server has the game up to this change, in this room.
    pub fn confirm(&mut self, edit: u32, room: RoomCode) {
        (self.synced, self.room) = (self.synced.max(edit), Some(room));
    }

    /// The game went on differently on another device, so this one becomes a game of its own. Every tab picks the same.
    pub fn fork(&mut self) {
        (self.key, self.room, self.synced, self.rev) = (self.key.map(|key| key + 1), None, 0, 0);
    }

    /// What tells the server of the game.
    pub fn message(&self) -> ClientMessage {
        let Series { game, resigned, assisted, .. } = &self.series;
        let (start, moves, assisted) = (game.start(), game.moves().clone(), *assisted);
        let Some(key) = self.key else {
            let computer = Some(self.stand_in_level());
            return ClientMessage::Import(Import { start, moves, computer, resigned: *resigned, assisted });
        };
        let ending = if self.called_off { Some(Ending::CalledOff) } else { resigned.map(|_| Ending::Resigned) };
        let (room, game, edit, level, public) = (self.room, self.number(), self.edit, self.level, self.public);
        ClientMessage::Sync(DeviceGame { key, room, game, edit, level, public, start, moves, ending, assisted })
    }
}

/// The game as the first release stored it.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct FirstRelease {
    series: Series,
    level: Level,
    public: bool,
    /// The room, and the game's number in it.
    copy: Option<(RoomCode, u32)>,
    /// The rooms that it had left, the last of them by moving this game `on_device`.
    to_retire: Vec<(RoomCode, u32)>,
    on_device: bool,
}

impl From<FirstRelease> for ComputerGame {
    fn from(FirstRelease { series, level, public, copy, mut to_retire, on_device }: FirstRelease) -> ComputerGame {
        let mut game = ComputerGame { series, level, public, ..ComputerGame::default() };
        if let Some((room, number)) = copy.or(to_retire.pop().filter(|_| on_device)) {
            (game.key, game.room, game.rematches) = (Some(room.bits()), Some(room), number.saturating_sub(1));
        }
        // With no key it goes as an import. The server so keeps it once, even if a review has already sent it.
        game.edit = u32::from(game.key.is_some() || game.series.result().is_some());
        game
    }
}
