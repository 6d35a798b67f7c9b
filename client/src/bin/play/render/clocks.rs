//! Everything that counts down between states: the clocks, a claim, and a quick match's first move.

use engine::Side;
use mancala_client::browser::{dom, timer};
use mancala_client::{shell, words};
use protocol::ClockState;

use super::player_id;
use crate::room::Room;
use crate::view::View;

const LOW_MS: u32 = 10_000;

pub fn countdowns(room: &Room, view: &View) {
    let Some(state) = &room.state else { return };
    let elapsed = (timer::now() - room.received_at) as u32;
    if let Some(clock) = state.clock {
        for side in Side::BOTH {
            let (element, left) = (dom::by_id(&player_id(view, side, "clock")), time_left(&clock, side, elapsed));
            dom::write(&element, &clock_face(left));
            dom::flag(&element, "data-running", clock.running == Some(side));
            dom::flag(&element, "data-low", left < LOW_MS && clock.running == Some(side));
        }
    }

    let seconds = |ms: u32| ms.saturating_sub(elapsed).div_ceil(1000);
    let absent = room.in_play().and_then(|(state, seat)| Some((view.name(!seat), state.seat(!seat).claimable_in_ms?)));
    let text = match (absent, state.abort_in_ms) {
        (_, Some(ms)) => words::called_off_in(&seconds(ms).to_string()),
        (Some((name, ms)), _) if seconds(ms) > 0 => words::claim_in(name, &seconds(ms).to_string()),
        (Some((name, _)), _) => words::claim_now(name),
        _ => String::new(),
    };
    let claimable = absent.is_some_and(|(_, ms)| seconds(ms) == 0);
    // Spoken when it begins and when it ends, not every second.
    let begins = dom::by_id("countdown").text_content().unwrap_or_default().is_empty() && !text.is_empty();
    if begins || claimable && dom::by_id("claim").hidden() {
        shell::announce(&text);
    }
    dom::text("countdown", &text);
    dom::show("claim", claimable);
}

fn time_left(clock: &ClockState, side: Side, elapsed: u32) -> u32 {
    let had = if side == Side::South { clock.south_ms } else { clock.north_ms };
    had.saturating_sub(if clock.running == Some(side) { elapsed.saturating_sub(clock.grace_ms) } else { 0 })
}

/// Rounded down, so that a flag never falls with time still showing.
fn clock_face(ms: u32) -> String {
    if ms < LOW_MS { [(ms / 1000).to_string(), (ms / 100 % 10).to_string()].join(".") } else { minutes(ms) }
}

/// Such as `3:05`.
pub fn minutes(ms: u32) -> String {
    let seconds = ms / 1000;
    [(seconds / 60).to_string(), ":".to_owned(), (seconds % 60 / 10).to_string(), (seconds % 10).to_string()].concat()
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
