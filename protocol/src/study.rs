//! The answers of the HTTP paths for learning: reviews, analysis and puzzles.
//!
//! Reviews and analysis take time. They answer 200 when the work is done, and 202 with what is known so far while it
//! goes on. The server holds a request for up to half a second first, so a client may ask again at once. Work that
//! nobody has asked about for 5 s is dropped. 503 (`unavailable`) means that the server is too busy, and 429
//! (`rate_limited`) that this player is asking for too much at once. Players are told apart by an optional
//! `Mancala-Token` or `Authorization: Bearer` header, and without one by address.

use engine::{Moves, Pit, Position, Side};
use serde::{Deserialize, Serialize};

/// What one move gave away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlyReview {
    /// How many moves came before it: its index in the game's `moves`.
    pub ply: u32,
    /// Who moved.
    pub side: Side,
    /// The pit played.
    pub pit: Pit,
    /// The margin given away: 0 for a best move.
    pub loss: u8,
    /// A best pit. It is `pit` whenever `loss` is 0.
    pub best: Pit,
    /// The mover's final margin with perfect play from before this move. After it, that is `value - loss`.
    pub value: i8,
    /// Whether the solver has proven `loss`, `best` and `value`. If not, they are estimates.
    pub proven: bool,
}

/// `GET /api/rooms/CODE/games/N/review`. 404 unless that game is finished.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Review {
    /// In the order played. The work goes backwards, so a 202 has only the game's last plies, and a 200 has all.
    pub plies: Vec<PlyReview>,
    /// How many plies the game has.
    pub total: u32,
}

/// `GET /api/analysis?position=4,4,4,4,4,4/0/4,4,4,4,4,4/0/s`. 400 for a bad position, or one whose game is over.
///
/// With `&pits=best`, only `value` and `best` are worked out, which is several times quicker: enough for a hint or
/// an evaluation bar. Even a 202 has every field, as an estimate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Analysis {
    /// The position asked about.
    pub position: Position,
    /// The mover's final margin with perfect play, stores included.
    pub value: i8,
    /// A pit that reaches `value`.
    pub best: Pit,
    /// Whether the solver has proven `value` and `best`. If not, they are estimates.
    pub proven: bool,
    /// The mover's final margin after each pit, null for an empty one.
    pub pits: [Option<PitValue>; 6],
}

/// The mover's final margin after one pit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PitValue {
    /// With perfect play from then on, stores included.
    pub value: i8,
    /// If not, it is an estimate.
    pub proven: bool,
}

/// A position in which exactly one move wins. Every value in it is proven.
///
/// - `GET /api/puzzles/daily`: today's, by UTC, the same for everybody.
/// - `GET /api/puzzles/run?seed=S&streak=N`: the next of an endless run, harder as `streak` grows from 0. The client
///   picks any `seed` (a `u32`) for a run, and meets no puzzle twice in it until it has seen all the hardest.
/// - `GET /api/puzzles/ID`: one puzzle, for a link. 404 if there is none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Puzzle {
    /// From 1.
    pub id: u32,
    /// For the daily puzzle, the day that it is for, counted from 1 January 1970.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub day: Option<u32>,
    /// From 1 (easy) to 5 (hard).
    pub grade: u8,
    /// South is always to move.
    pub position: Position,
    /// The one pit that wins.
    pub solution: Pit,
    /// What each pit leads to, null for an empty one. For a wrong answer, this is its refutation.
    pub lines: [Option<Line>; 6],
}

/// Where a move leads when both sides play perfectly after it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    /// The mover's final margin.
    pub value: i8,
    /// The move itself, and then perfect play to the end of the game.
    pub moves: Moves,
}
