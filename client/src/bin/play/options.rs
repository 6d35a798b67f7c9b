//! The dialog in which a game's terms are chosen.

use engine::{Level, Position, Seeds};
use mancala_client::browser::dom;
use mancala_client::{shell, words};
use protocol::{First, Setup, State, TimeControl};

use crate::app::{App, Mode};
use crate::room::Purpose;

impl App {
    fn seek(&self) -> Option<Setup> {
        if let Purpose::Seek(setup) = self.room()?.purpose { Some(setup) } else { None }
    }

    pub fn open_options(&self) {
        let (online, seek) = (self.room().is_some(), self.seek());
        let current = match &self.mode {
            Mode::Room(room) => seek.or(room.state.as_ref().map(terms_of)).unwrap_or_default(),
            Mode::Pair => Setup { seeds: Some(self.pair.seeds), ..Setup::default() },
            _ => Setup {
                seeds: Some(self.computer.saved.series.seeds),
                public: self.computer.saved.public,
                ..Setup::default()
            },
        };
        let classroom = self.server.as_ref().is_some_and(|server| server.classroom);
        let clock = current.clock.or(seek.map(|_| TimeControl::QUICK));
        let clock =
            clock.map(|clock| [clock.initial_ms, clock.increment_ms].map(|ms| (ms / 1000).to_string()).join("+"));
        dom::field("option-seeds").set_value(&u8::from(current.seeds.unwrap_or_default()).to_string());
        dom::field("option-clock").set_value(&clock.unwrap_or_default());
        dom::field("option-public").set_checked(current.public);
        dom::field("option-position").set_value("");
        dom::flag(&dom::by_id("option-untimed"), "disabled", seek.is_some());
        dom::show("option-clock-row", online);
        dom::show("option-first-row", online && seek.is_none());
        dom::show("option-public-row", seek.is_none() && !classroom && !matches!(self.mode, Mode::Pair));
        dom::show("option-position-row", seek.is_none());
        dom::text("option-error", "");
        let start = match (online, seek) {
            (true, Some(_)) => words::FIND_OPPONENT,
            (true, None) => words::NEW_INVITATION,
            _ => words::START_GAME,
        };
        dom::text("option-start", start);
        shell::open("options");
    }

    pub fn start_with_options(&mut self) {
        let setup = match chosen_terms() {
            Ok(setup) => setup,
            Err(cause) => return dom::text("option-error", &cause),
        };
        shell::close();
        let seeds = setup.seeds.unwrap_or_default();
        match self.mode {
            Mode::Room(_) if self.seek().is_some() => self.go_to_room(Purpose::Seek(setup)),
            Mode::Room(_) => {
                self.withdraw_invitation();
                self.go_to_room(Purpose::Create(setup));
            }
            Mode::Pair => self.change_pair(|pair| {
                pair.seeds = seeds;
                pair.begin(setup.position.unwrap_or(pair.next_opening()));
            }),
            _ => {
                self.computer.saved.series.seeds = seeds;
                let start = setup.position.unwrap_or(self.computer.saved.series.next_opening());
                let level = self.computer.saved.level;
                if level == Level::Perfect && !level.plays(&start) {
                    shell::notify(words::TOO_BIG_FOR_PERFECT);
                }
                self.computer.begin(start, level, setup.public);
            }
        }
    }
}

fn chosen_terms() -> Result<Setup, String> {
    let value = |id| dom::field(id).value();
    let milliseconds = |seconds: &str| seconds.parse::<usize>().ok().map(|seconds| seconds as u32 * 1000);
    let clock = value("option-clock");
    let clock = clock.split_once('+').and_then(|(initial, increment)| {
        Some(TimeControl { initial_ms: milliseconds(initial)?, increment_ms: milliseconds(increment)? })
    });
    let first = match value("option-first").as_str() {
        "opponent" => First::Opponent,
        "random" => First::Random,
        _ => First::Me,
    };
    let position = value("option-position");
    let position = if position.trim().is_empty() { None } else { Some(playable(&position)?) };
    let seeds = value("option-seeds").parse::<u8>().ok().and_then(|count| count.try_into().ok());
    Ok(Setup {
        seeds,
        first: Some(first),
        position,
        public: dom::field("option-public").checked(),
        clock,
        ..Setup::default()
    })
}

/// Reads a position from which a game can start, or says what is wrong with it.
pub fn playable(text: &str) -> Result<Position, String> {
    let position = text.parse::<Position>().map_err(|cause| words::bad_position(&cause.to_string()))?;
    position.turn().map(|_| position).ok_or_else(|| words::POSITION_OVER.to_owned())
}

/// The terms on which a room's games are played.
pub fn terms_of(state: &State) -> Setup {
    let opening = |seeds: &Seeds| state.start.turn().is_some_and(|first| state.start == Position::start(*seeds, first));
    let seeds = Seeds::ALL.into_iter().find(opening);
    let clock = state.clock.map(|clock| TimeControl { initial_ms: clock.initial_ms, increment_ms: clock.increment_ms });
    Setup { seeds, position: seeds.is_none().then_some(state.start), clock, public: state.public, ..Setup::default() }
}

/// The size and the clock, in a few words.
pub fn describe(terms: &Setup) -> String {
    let size = match terms.position {
        Some(_) => words::SET_POSITION.to_owned(),
        None => words::seeds_a_pit(&u8::from(terms.seeds.unwrap_or_default()).to_string()),
    };
    let clock = terms.clock.map_or(words::NO_CLOCK.to_owned(), |clock| {
        words::clock_terms(&(clock.increment_ms / 1000).to_string(), &crate::render::minutes(clock.initial_ms))
    });
    [size, clock].join(" · ")
}
