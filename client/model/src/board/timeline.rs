//! The steps in which a ply is shown, and how long each takes.

use engine::{Hole, Pit, Ply, Position, Side};

use crate::settings::Motion;

/// One thing that the eye can follow.
#[derive(Clone, Copy)]
pub enum Step {
    /// Draws the eye to the pit that is about to be sown.
    Point(Hole),
    Lift(Hole),
    /// Carries the handful to a hole, and lets one seed fall.
    Drop(Hole),
    /// Puts every seed where it ends up, in place of all the travel.
    Arrange(Position),
    /// Says what the last seed did.
    Tell(Ply),
    Capture(Side, Pit),
    AnnounceSweep,
    Sweep,
    Rest,
}

/// What decides the speed.
#[derive(Clone, Copy)]
pub struct Pace {
    pub motion: Motion,
    /// The plies waiting to be shown, this one included.
    pub backlog: usize,
    pub hurried: bool,
    pub chosen_here: bool,
}

/// Each step with its time in milliseconds.
pub fn plan(ply: &Ply, pace: Pace) -> Vec<(Step, u32)> {
    let lifted = Hole::Pit(ply.side, ply.pit);
    let mut steps = Vec::new();
    if !pace.chosen_here {
        steps.push((Step::Point(lifted), if pace.hurried { 60 } else { 520 }));
    }
    if pace.motion.travels {
        steps.push((Step::Lift(lifted), 150));
        let each = if ply.seeds > 8 { 150 } else { 200 };
        steps.extend(ply.path().map(|hole| (Step::Drop(hole), each)));
        steps.push((Step::Tell(*ply), if ply.capture.is_some() { 480 } else { 300 * u32::from(ply.extra_turn) }));
        steps.extend(ply.capture.map(|capture| (Step::Capture(ply.side, capture.pit), 560)));
        if ply.sweep.is_some_and(|swept| swept.south + swept.north > 0) {
            steps.extend([(Step::AnnounceSweep, 650), (Step::Sweep, 850), (Step::Rest, 450)]);
        }
    } else {
        // The pause also swallows the second half of a double tap.
        steps.extend([(Step::Arrange(ply.after), 0), (Step::Tell(*ply), 700)]);
    }
    steps.push((Step::Rest, 0));

    let natural: u32 = steps.iter().map(|(_, ms)| ms).sum();
    let mut total = natural * pace.motion.percent / 100 * 4 / (pace.backlog.max(3) as u32 + 1);
    if pace.hurried && ply.sweep.is_none() {
        // A fifth of the allowance is left for lag.
        total = total.min(protocol::turn_allowance_ms(ply.seeds.into()) * 4 / 5 / pace.backlog as u32);
    }
    steps.iter().map(|&(step, ms)| (step, ms * total / natural)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn duration(position: &str, pace: Pace) -> u32 {
        let ply = position.parse::<Position>().unwrap().play(Pit::ALL[0]).unwrap();
        plan(&ply, pace).iter().map(|(_, ms)| ms).sum()
    }

    const SLOW: Pace =
        Pace { motion: Motion { percent: 160, travels: true }, backlog: 1, hurried: false, chosen_here: false };

    #[test]
    fn a_timed_game_is_shown_within_the_servers_allowance() {
        for seeds in 1..=40 {
            let took = duration(&format!("{seeds},0,0,0,0,1/0/1,1,1,1,1,1/0/s"), Pace { hurried: true, ..SLOW });
            assert!(took <= protocol::turn_allowance_ms(seeds), "{seeds} seeds took {took} ms");
        }
    }

    #[test]
    fn a_backlog_is_shown_faster() {
        let start = "4,4,4,4,4,4/0/4,4,4,4,4,4/0/s";
        assert!(duration(start, Pace { backlog: 8, ..SLOW }) * 2 < duration(start, SLOW));
    }
}
