//! From an address to what the page shows.

use engine::{Position, Side};
use mancala_client::browser::{address, storage};
use mancala_client::{shell, words};
use protocol::RoomCode;

use crate::app::{App, Mode};
use crate::lesson::Lesson;
use crate::room::{self, Purpose, Room};
use crate::{lobby::Lobby, my_games};

/// Present while the last game played on this device was between 2 players.
const PAIR_LAST_KEY: &str = "pair-last";

impl App {
    /// Goes to an address as a new step in the browser's history.
    pub fn go(&mut self, to: &str) {
        address::push(to);
        self.open(to);
    }

    /// Shows what is at an address, which is relative to the site's root.
    pub fn open(&mut self, at: &str) {
        let arriving = !self.screen.is_drawn();
        if arriving && !address::is_revisited() {
            address::replace(at);
            // A new visit opens on a board that is ready to play, and not on the last visit's result.
            if at.is_empty() && self.computer.saved.series.result().is_some() {
                self.begin_against_computer(self.computer.saved.series.next_opening());
            }
        }
        let mode = match address::path(at) {
            "two" => Mode::Pair,
            "learn" => Lesson::at(0).map_or(Mode::Computer, Mode::Lesson),
            "watch" => room_mode(Purpose::Featured),
            path if let Some(code) = path.strip_prefix("r/") => match address::decoded(code).parse::<RoomCode>() {
                Ok(code) if address::parameter(at, "watch").is_some() => room_mode(Purpose::Watch(code)),
                Ok(code) if self.computer.saved.copy.is_some_and(|(own, _)| own == code) => {
                    // The series moves on to other rooms, and a reload must follow it.
                    address::replace("");
                    Mode::Computer
                }
                Ok(code) => room_mode(Purpose::Resume(code)),
                Err(_) => room_mode(Purpose::Gone),
            },
            _ if arriving && at.is_empty() && self.left_off_with_pair() => {
                address::replace("two");
                Mode::Pair
            }
            _ => Mode::Computer,
        };
        if matches!(mode, Mode::Computer | Mode::Pair) {
            storage::write(PAIR_LAST_KEY, matches!(mode, Mode::Pair).then_some("yes"));
        }
        self.switch(mode);

        if let Some(secret) = address::parameter(at, "player") {
            self.offered_player = Some(secret);
            address::replace(address::path(at));
            shell::confirm(words::REDEEM_QUESTION, words::REDEEM_CONSEQUENCE, words::REDEEM, "redeem");
        } else if let Some(position) = address::parameter(at, "position") {
            address::replace("");
            self.play_from(&position);
        } else if address::parameter(at, "games").is_some() {
            address::replace("");
            my_games::open(&self.socket);
        }
        let invitation = room::remembered(room::INVITATION_KEY).filter(|_| arriving);
        let unfinished = room::remembered(room::UNFINISHED_KEY).or(invitation);
        self.screen.game_elsewhere = unfinished.filter(|_| matches!(self.mode, Mode::Computer | Mode::Pair));
    }

    /// Enters a room that has no address yet.
    pub fn go_to_room(&mut self, purpose: Purpose) {
        address::push("#");
        self.switch(room_mode(purpose));
    }

    pub fn switch(&mut self, mode: Mode) {
        (self.mode, self.lobby) = (mode, Lobby::default());
        self.screen.game_elsewhere = None;
        self.enter();
        self.poll_public_games();
    }

    fn left_off_with_pair(&self) -> bool {
        storage::read(PAIR_LAST_KEY).is_some() && self.pair.turn().is_some() && !self.pair.game.moves().is_empty()
    }

    fn play_from(&mut self, position: &str) {
        let series = &self.computer.saved.series;
        match crate::options::playable(position) {
            Ok(start) if series.turn().is_some() && series.game.has_moved(Side::South) => {
                self.offered_start = Some(start);
                shell::confirm(words::REPLACE_QUESTION, words::ABANDON_CONSEQUENCE, words::NEW_GAME, "play-position");
            }
            Ok(start) => self.begin_against_computer(start),
            Err(cause) => shell::notify(&cause),
        }
    }

    pub fn begin_against_computer(&mut self, start: Position) {
        self.computer.begin(start, self.computer.saved.level, self.computer.saved.public);
    }
}

fn room_mode(purpose: Purpose) -> Mode {
    Mode::Room(Box::new(Room::new(purpose)))
}
