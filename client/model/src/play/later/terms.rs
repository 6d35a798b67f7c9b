//! The terms on which games are played, in words.

use engine::{Position, Seeds};
use protocol::{Setup, State, TimeControl};

/// The terms of a room's games.
pub fn of(state: &State) -> Setup {
    let opening = |seeds: &Seeds| state.start.turn().is_some_and(|first| state.start == Position::start(*seeds, first));
    let seeds = Seeds::ALL.into_iter().find(opening);
    let clock = state.clock.map(|clock| TimeControl { initial_ms: clock.initial_ms, increment_ms: clock.increment_ms });
    Setup { seeds, position: seeds.is_none().then_some(state.start), clock, public: state.public, ..Setup::default() }
}

/// The size and the clock, in a few words.
pub fn describe(terms: &Setup) -> String {
    let size = match terms.position {
        Some(_) => say!(set_position).to_owned(),
        None => say!(seeds_a_pit, count = u8::from(terms.seeds.unwrap_or_default())),
    };
    let clock = match terms.clock {
        Some(clock) => say!(clock_terms, time = minutes(clock.initial_ms), increment = clock.increment_ms / 1000),
        None => say!(no_clock).to_owned(),
    };
    say!(two_labels, first = size, second = clock)
}

/// Such as `3:05`.
pub fn minutes(ms: u32) -> String {
    let seconds = ms / 1000;
    (seconds / 60).to_string() + if seconds % 60 < 10 { ":0" } else { ":" } + &(seconds % 60).to_string()
}
