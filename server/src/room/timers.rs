//! When a room next needs attention, and what it does then.

use std::time::Duration;

use engine::{Outcome, Reason, Side};
use protocol::RoomKind;

use super::command::Fate;
use super::{Context, Presence, Room};
use crate::time::{DAY, Now, ServiceTime, WallTime};

const INVITATION_LIFETIME: Duration = DAY.saturating_mul(7);
const FIRST_MOVE_WAIT: Duration = Duration::from_secs(30);
const CLAIM_WAIT: Duration = Duration::from_secs(60);
const COMPUTER_WAIT: Duration = Duration::from_secs(3);
/// How often a seek is checked, in case its node has died.
const SEEK_CHECK: Duration = Duration::from_secs(30);
/// A public game leaves the list after being still for one to two of these.
const LISTING_STEP: Duration = Duration::from_secs(15 * 60);

impl Room {
    /// Sets the timers after anything that changes whose move it is.
    pub(super) fn await_move(&mut self, now: Now) {
        self.active_at = now.wall;
        self.dormant = false;
        let before_clocks = self.round.clock.as_ref().is_some_and(|clock| clock.flag().is_none());
        let may_abort = self.kind == RoomKind::Quick && before_clocks && self.turn().is_some();
        self.round.abort_at = may_abort.then(|| now.service + FIRST_MOVE_WAIT);
        self.round.computer_due = self.computer_to_move().map(|_| now.wall + COMPUTER_WAIT);
    }

    /// Whether deciding needs an exact [`ServiceTime`].
    pub fn is_timed(&self) -> bool {
        self.round.clock.is_some()
    }

    /// When the game ends by itself, if nobody moves.
    pub fn due_at(&self) -> Option<ServiceTime> {
        self.deadline().map(|(at, _)| at)
    }

    /// When the room needs a `Tick` for any other reason.
    pub fn wake_at(&self) -> Option<WallTime> {
        [self.round.computer_due, self.expires_at(), self.unlisted_at()].into_iter().flatten().min()
    }

    /// When the game began, if it belongs on the list of public games.
    pub fn listed_at(&self) -> Option<WallTime> {
        let listed = self.public && self.kind != RoomKind::Exhibition && self.turn().is_some() && !self.dormant;
        listed.then_some(self.round.started_at)
    }

    pub fn active_at(&self) -> WallTime {
        self.active_at
    }

    /// Whether the node that last committed may still be trusted to make the computer's move.
    pub fn computer_is_attended(&self) -> bool {
        self.round.computer_due.is_some()
    }

    /// Moves the room onto a database whose service time is ahead by this much.
    pub fn shift_service_time(&mut self, by_ms: i64) {
        if let Some(clock) = &mut self.round.clock {
            clock.shift(by_ms);
        }
        if let Some(abort_at) = &mut self.round.abort_at {
            abort_at.0 += by_ms;
        }
    }

    pub(super) fn forced_outcome(&self, now: ServiceTime) -> Option<Outcome> {
        self.deadline().filter(|&(at, _)| at <= now).map(|(_, outcome)| outcome)
    }

    /// The time until the game can be claimed from a side that has gone.
    pub(super) fn claimable_in(&self, absent: Side, presence: &Presence) -> Option<Duration> {
        let claimable = self.is_timed() && self.turn().is_some() && self.kind != RoomKind::Computer;
        presence.away[absent].filter(|_| claimable).map(|away| CLAIM_WAIT.saturating_sub(away))
    }

    pub(super) fn tick(&mut self, context: &Context) -> Fate {
        let now = context.now;
        let has_come = |time: Option<WallTime>| time.is_some_and(|time| time <= now.wall);
        if has_come(self.expires_at()) {
            if self.seek_terms().is_none() || context.presence.away.south.is_some() {
                return Fate::Goes;
            }
            self.active_at = now.wall;
        }
        if let Some(outcome) = self.forced_outcome(now.service) {
            self.end(outcome, now);
        }
        self.dormant |= has_come(self.unlisted_at());
        if has_come(self.round.computer_due) {
            self.round.computer_due = None;
        }
        Fate::Stays
    }

    fn deadline(&self) -> Option<(ServiceTime, Outcome)> {
        if let Some(abort_at) = self.round.abort_at {
            return Some((abort_at, Outcome::ABORTED));
        }
        let (side, falls_at) = self.round.clock.as_ref()?.flag()?;
        // The computer may be kept waiting by the host, so it never loses on time.
        self.computer(side).is_none().then_some((falls_at, Outcome::win(!side, Reason::Timeout)))
    }

    fn expires_at(&self) -> Option<WallTime> {
        if self.seek_terms().is_some() {
            return Some(self.active_at + SEEK_CHECK);
        }
        (self.rev == 0 || !self.is_full()).then(|| self.active_at + INVITATION_LIFETIME)
    }

    fn unlisted_at(&self) -> Option<WallTime> {
        self.listed_at().map(|_| self.active_at.rounded_down(LISTING_STEP) + 2 * LISTING_STEP)
    }
}
