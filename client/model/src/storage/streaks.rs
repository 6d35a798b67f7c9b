//! What the browser keeps of the puzzles solved.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Streaks {
    /// The latest day whose puzzle was solved, counted from 1 January 1970.
    solved_day: u32,
    /// How many days in a row ended with that one.
    days: u32,
    /// The latest day whose solution was looked at first.
    revealed_day: u32,
    /// Picks the puzzles of the current run.
    pub seed: u32,
    pub run: u32,
    pub best_run: u32,
}

impl Streaks {
    /// Takes over the streaks from another device, where they are later or longer.
    pub fn raise(&mut self, other: Streaks) {
        let best_run = self.best_run.max(other.best_run);
        if (other.solved_day, other.run) >= (self.solved_day, self.run) {
            *self = other;
        }
        self.best_run = best_run;
    }

    pub fn has_solved(&self, day: u32) -> bool {
        self.solved_day == day
    }

    /// A streak stands until a whole day has gone by unsolved.
    pub fn days_in_a_row(&self, today: u32) -> u32 {
        if self.solved_day + 1 >= today { self.days } else { 0 }
    }

    pub fn solve_daily(&mut self, day: u32) {
        if day > self.solved_day && day != self.revealed_day {
            (self.days, self.solved_day) = (self.days_in_a_row(day) + 1, day);
        }
    }

    pub fn reveal_daily(&mut self, day: u32) {
        self.revealed_day = day;
    }

    /// Says whether the run has just become the longest.
    pub fn extend_run(&mut self, seed: u32) -> bool {
        (self.run, self.seed) = (self.run + 1, seed);
        let record = self.run > self.best_run;
        self.best_run = self.best_run.max(self.run);
        record
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_counts_once_and_a_missed_or_revealed_one_ends_the_streak() {
        let mut streaks = Streaks::default();
        [100, 100, 101].into_iter().for_each(|day| streaks.solve_daily(day));
        assert_eq!([101, 102, 103].map(|today| streaks.days_in_a_row(today)), [2, 2, 0]);
        streaks.reveal_daily(102);
        [102, 103].into_iter().for_each(|day| streaks.solve_daily(day));
        assert_eq!(streaks.days_in_a_row(103), 1);
    }
}
