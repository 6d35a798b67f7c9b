//! Everything that counts down between states: the clocks, a claim, and a quick match's first move.

use engine::Side;
use protocol::{ClockState, State};

use crate::context::Context;
use crate::frame::Frame;
use crate::markup::{id, part};
use crate::narration;
use crate::play::later::terms;
use crate::play::screen::Table;
use crate::play::stage;

const LOW_MS: u32 = 10_000;
const TICK_MS: u32 = 100;

#[derive(Default)]
pub struct Clocks {
    /// When the state came. Its times count from then.
    pub received_at: u64,
    /// Whether the countdown that was last spoken had run out.
    spoken: Option<bool>,
}

impl Clocks {
    pub fn advance(&mut self, state: &State, seat: Option<Side>, cx: &mut Context) {
        if state.clock.is_some() && state.turn.is_some() && !cx.io.device.hidden {
            cx.io.is_due(cx.io.after(TICK_MS));
        }
        // Spoken when it begins and when it ends, not every second.
        let countdown = self.countdown(state, seat, cx);
        let stage = countdown.as_ref().map(|(_, is_claimable)| *is_claimable);
        if let Some((text, _)) = countdown.filter(|_| self.spoken != stage) {
            cx.shell.announce(&text);
        }
        self.spoken = stage;
    }

    pub fn view(&self, state: &State, table: &Table, cx: &Context, frame: &mut Frame) {
        for (clock, side) in state.clock.iter().flat_map(|clock| Side::BOTH.map(|side| (clock, side))) {
            let (left, is_running) = (time_left(clock, side, self.elapsed(cx)), clock.running == Some(side));
            frame.at(stage::player(table, side)).part(part::CLOCK).show(true).text(&clock_face(left));
            frame.flag("data-running", is_running).flag("data-low", is_running && left < LOW_MS);
        }
        if let Some((text, is_claimable)) = self.countdown(state, table.you(), cx) {
            frame.at(id::COUNTDOWN).text(&text).at(id::CLAIM).show(is_claimable);
        }
    }

    fn elapsed(&self, cx: &Context) -> u32 {
        (cx.io.now.ms - self.received_at) as u32
    }

    /// What is counting down besides the clocks, and whether the win can be claimed.
    fn countdown(&self, state: &State, seat: Option<Side>, cx: &Context) -> Option<(String, bool)> {
        let left = |ms: u32| ms.saturating_sub(self.elapsed(cx)).div_ceil(1000);
        if let Some(ms) = state.abort_in_ms {
            return Some((say!(called_off_in, seconds = left(ms)), false));
        }
        let absent = !state.turn.and(seat)?;
        let (name, seconds) = (narration::seat_name(state, absent, seat), left(state.seat(absent).claimable_in_ms?));
        Some(if seconds > 0 { (say!(claim_in, name, seconds), false) } else { (say!(claim_now, name), true) })
    }
}

fn time_left(clock: &ClockState, side: Side, elapsed: u32) -> u32 {
    let had = if side == Side::South { clock.south_ms } else { clock.north_ms };
    had.saturating_sub(if clock.running == Some(side) { elapsed.saturating_sub(clock.grace_ms) } else { 0 })
}

/// Rounded down, so that a flag never falls with time still showing.
fn clock_face(ms: u32) -> String {
    if ms < LOW_MS { (ms / 1000).to_string() + "." + &(ms / 100 % 10).to_string() } else { terms::minutes(ms) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_falls_only_after_its_allowance_and_never_shows_more_than_is_left() {
        let running = Some(Side::South);
        let clock =
            ClockState { initial_ms: 0, increment_ms: 0, south_ms: 65_000, north_ms: 9_990, running, grace_ms: 900 };
        let face = |side, elapsed| clock_face(time_left(&clock, side, elapsed));
        assert_eq!(
            [face(Side::South, 900), face(Side::South, 901), face(Side::South, 99_000)],
            ["1:05", "1:04", "0.0"]
        );
        assert_eq!(face(Side::North, 5_000), "9.9");
    }
}
