//! The computer's strengths.

use serde::{Deserialize, Serialize};

use crate::lookahead::{SEED, Scores, Sight};
use crate::{Board, Pit, Position};

const EASY_COUNTS_UP_TO: u8 = 3;
const EASY_SPREAD: i32 = 3;
const MEDIUM: Sight = Sight { turns: 3, positions: 5_000, spread: 2 * SEED };
const HARD: Sight = Sight { turns: u8::MAX, positions: 150_000, spread: SEED };

/// How well the computer plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Level {
    /// For a first game.
    #[default]
    Easy,
    /// Sees a few moves ahead.
    Medium,
    /// The strongest level that also runs in a browser.
    Hard,
    /// Never gives away a seed. Needs the solver.
    Perfect,
}

impl Level {
    /// Weakest first.
    pub const ALL: [Level; 4] = [Level::Easy, Level::Medium, Level::Hard, Level::Perfect];

    /// The most seeds in play with which [`Level::Perfect`] is offered.
    pub const PERFECT_MAX_SEEDS: u8 = 48;

    /// Whether this level is offered for a game that starts here.
    pub fn plays(self, start: &Position) -> bool {
        self != Level::Perfect || start.seeds_in_play() <= Level::PERFECT_MAX_SEEDS
    }

    /// Picks a move, or `None` once the game is over. The same seed gives the same move on any machine.
    ///
    /// [`Level::Perfect`] plays as Hard here: perfection takes the solver.
    pub fn choose(self, position: &Position, seed: u64) -> Option<Pit> {
        let board = position.board(position.turn()?);
        let (scores, spread) = match self {
            Level::Easy => (at_a_glance(board), EASY_SPREAD),
            Level::Medium => (MEDIUM.scores(board), MEDIUM.spread),
            Level::Hard | Level::Perfect => (HARD.scores(board), HARD.spread),
        };
        let mut random = fastrand::Rng::with_seed(seed);
        // A level cannot tell apart two moves that are closer than its spread.
        Pit::best(&scores.map(|score| Some(score? + random.i32(0..=spread))))
    }
}

/// How a beginner sees the board. It counts out only small handfuls, spots their captures and extra turns, and never
/// thinks of the reply. Otherwise it tends to start from the first pit.
fn at_a_glance(board: Board) -> Scores {
    Pit::ALL.map(|pit| {
        let seeds = board.own.seeds(pit);
        let sown = (seeds > 0).then(|| board.sow_unchecked(pit))?;
        let is_spotted = seeds <= EASY_COUNTS_UP_TO && (sown.ends_in_store || sown.captured > 0);
        let spotted = if is_spotted { i32::from(sown.banked) } else { 0 };
        Some(spotted * SEED - i32::from(pit.number()))
    })
}
