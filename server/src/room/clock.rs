//! The two clocks of a timed game.

use std::ops::RangeInclusive;
use std::time::Duration;

use engine::{BySide, Game, Ply, Side};
use protocol::{ClockState, ErrorReason, TimeControl};
use serde::{Deserialize, Serialize};

use crate::refusal::Refusal;
use crate::time::ServiceTime;

const INITIAL_MS: RangeInclusive<u32> = 10_000..=3 * 60 * 60_000;
const INCREMENT_MS: RangeInclusive<u32> = 0..=3 * 60_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    control: TimeControl,
    /// The time that each side had when its clock last stopped.
    left_ms: BySide<u32>,
    running: Option<Running>,
    sown_this_turn: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Running {
    side: Side,
    /// The end of the turn's allowance.
    charged_from: ServiceTime,
}

impl Clock {
    pub fn check(control: TimeControl) -> Result<TimeControl, Refusal> {
        if !INITIAL_MS.contains(&control.initial_ms) {
            return Err(Refusal::new(
                ErrorReason::BadClock,
                "A clock starts with between 10 seconds and 3 hours (initial_ms).",
            ));
        }
        if !INCREMENT_MS.contains(&control.increment_ms) {
            return Err(Refusal::new(ErrorReason::BadClock, "A clock adds at most 3 minutes a turn (increment_ms)."));
        }
        Ok(control)
    }

    pub fn new(control: TimeControl) -> Clock {
        Clock { control, left_ms: BySide::from_fn(|_| control.initial_ms), running: None, sown_this_turn: 0 }
    }

    pub fn control(&self) -> TimeControl {
        self.control
    }

    /// Whose flag falls next, and when.
    pub fn flag(&self) -> Option<(Side, ServiceTime)> {
        let Running { side, charged_from } = self.running?;
        Some((side, charged_from + Duration::from_millis(self.left_ms[side].into())))
    }

    /// Follows a sowing that `game` already holds. Only the end of a turn changes the clocks.
    pub fn sown(&mut self, ply: &Ply, game: &Game, now: ServiceTime) {
        self.sown_this_turn += u32::from(ply.seeds);
        if ply.after.turn() != Some(!ply.side) {
            return;
        }
        let was_running = self.stop(now);
        if was_running {
            self.left_ms[ply.side] = self.left_ms[ply.side].saturating_add(self.control.increment_ms);
        }
        let sown = std::mem::take(&mut self.sown_this_turn);
        if was_running || game.has_moved(!ply.side) {
            self.start(!ply.side, sown, now);
        }
    }

    /// Hands the turn back. Time used stays used.
    pub fn taken_back(&mut self, to: Side, now: ServiceTime) {
        self.sown_this_turn = 0;
        if self.stop(now) {
            self.start(to, 0, now);
        }
    }

    /// Charges the running clock, if there is one.
    pub fn stop(&mut self, now: ServiceTime) -> bool {
        self.left_ms = BySide::from_fn(|side| self.left_at(side, now));
        self.running.take().is_some()
    }

    pub fn shift(&mut self, by_ms: i64) {
        if let Some(running) = &mut self.running {
            running.charged_from.0 += by_ms;
        }
    }

    pub fn state(&self, now: ServiceTime) -> ClockState {
        ClockState {
            initial_ms: self.control.initial_ms,
            increment_ms: self.control.increment_ms,
            south_ms: self.left_at(Side::South, now),
            north_ms: self.left_at(Side::North, now),
            running: self.running.map(|running| running.side),
            grace_ms: self.running.map_or(0, |running| running.charged_from.ms_since(now)),
        }
    }

    fn start(&mut self, side: Side, seeds_to_watch: u32, now: ServiceTime) {
        let allowance = Duration::from_millis(protocol::turn_allowance_ms(seeds_to_watch).into());
        self.running = Some(Running { side, charged_from: now + allowance });
    }

    fn left_at(&self, side: Side, now: ServiceTime) -> u32 {
        let running = self.running.filter(|running| running.side == side);
        self.left_ms[side].saturating_sub(running.map_or(0, |running| now.ms_since(running.charged_from)))
    }
}
