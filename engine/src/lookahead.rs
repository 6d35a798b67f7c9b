//! A search that stops at a horizon and guesses the rest. It plays Easy to Hard, and gives the solver's estimates.
//!
//! It is bounded by the positions that it visits, so it gives the same answer on any machine.

use crate::{Board, Pit, Position, Sown};

/// Scores count in fractions of a seed.
pub(crate) const SEED: i32 = 8;
/// What a seed in one's own row is worth at the horizon: some of them will be banked in the final sweep.
const SEED_IN_ROW: i32 = 2;
const UNBOUNDED: i32 = 1000 * SEED;

/// A score for each pit of the side to move, `None` for an empty one.
pub(crate) type Scores = [Option<i32>; 6];

/// How far a search looks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sight {
    /// The most turns to look ahead. A run of extra turns counts as one.
    pub turns: u8,
    /// The most positions to visit.
    pub positions: u32,
    /// Pits that fall further short of the best than this get an upper bound instead of a score.
    pub spread: i32,
}

impl Sight {
    /// What each pit gains from here on, by the deepest search that fits.
    pub fn scores(self, board: Board) -> Scores {
        let sow = |pit: Pit| (board.own.seeds(pit) > 0).then(|| board.sow_unchecked(pit));
        let mut scores = Pit::ALL.map(|pit| sow(pit).map(|sown| i32::from(sown.banked) * SEED));
        let mut search = Search { positions_left: self.positions, met_horizon: true };
        for turns in 1..=self.turns {
            if !std::mem::take(&mut search.met_horizon) {
                break;
            }
            let mut pending = scores;
            let mut deeper = [None; 6];
            let mut best = -UNBOUNDED;
            while let Some(pit) = Pit::best(&pending) {
                pending[pit.index()] = None;
                let floor = best - self.spread - 1;
                let Some(score) = search.after(board.sow_unchecked(pit), turns, floor, UNBOUNDED) else {
                    return scores;
                };
                deeper[pit.index()] = Some(score);
                best = best.max(score);
            }
            scores = deeper;
        }
        scores
    }
}

impl Position {
    /// A guess at the mover's final margin after each pit, from a search of at most this many positions.
    pub fn estimate_pits(&self, positions: u32) -> [Option<i8>; 6] {
        let Some(side) = self.turn() else { return [None; 6] };
        let scores = Sight { turns: u8::MAX, positions, spread: UNBOUNDED }.scores(self.board(side));
        // Like a true margin, the guess has the parity of the seeds in play.
        let in_play = i32::from(self.seeds_in_play());
        let to_come = |score: i32| (score + (in_play + 1) * SEED).div_euclid(2 * SEED) * 2 - in_play;
        scores.map(|score| Some(self.margin(side) + to_come(score?) as i8))
    }
}

/// Alpha-beta. Its methods return `None` once the positions have run out.
struct Search {
    positions_left: u32,
    met_horizon: bool,
}

impl Search {
    fn after(&mut self, sown: Sown, turns: u8, alpha: i32, beta: i32) -> Option<i32> {
        self.positions_left = self.positions_left.checked_sub(1)?;
        let Sown { board, ends_in_store, .. } = sown;
        let banked = i32::from(sown.banked) * SEED;
        let lead_in_rows = i32::from(board.own.total()) - i32::from(board.other.total());
        let to_come = if board.is_over() {
            lead_in_rows * SEED
        } else if ends_in_store {
            self.best(board, turns, alpha - banked, beta - banked)?
        } else if turns > 1 {
            -self.best(board.flipped(), turns - 1, banked - beta, banked - alpha)?
        } else {
            self.met_horizon = true;
            lead_in_rows * SEED_IN_ROW
        };
        Some(banked + to_come)
    }

    fn best(&mut self, board: Board, turns: u8, alpha: i32, beta: i32) -> Option<i32> {
        let mut promise = Pit::ALL.map(|pit| {
            let sown = (board.own.seeds(pit) > 0).then(|| board.sow_unchecked(pit))?;
            Some(if sown.ends_in_store { UNBOUNDED } else { i32::from(sown.captured) })
        });
        let mut best = -UNBOUNDED;
        while best < beta
            && let Some(pit) = Pit::best(&promise)
        {
            promise[pit.index()] = None;
            best = best.max(self.after(board.sow_unchecked(pit), turns, alpha.max(best), beta)?);
        }
        Some(best)
    }
}
