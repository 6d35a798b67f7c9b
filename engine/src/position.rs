//! A checked position, and what a move does to it.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::board::landing;
use crate::{Board, BySide, Hole, Outcome, Pit, PositionError, Reason, Row, Side};

/// The most seeds that a position may hold, stores included, so that every margin fits an `i8`.
pub const MAX_SEEDS: u8 = 120;

/// How many seeds each pit starts with: 3 to 6.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(extend("minimum" = 3, "maximum" = 6)))]
#[serde(try_from = "u8", into = "u8")]
pub struct Seeds(u8);

/// A number of seeds a pit that no game starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a game has 3 to 6 seeds a pit, not {0}")]
pub struct SeedsError(u8);

impl Seeds {
    /// Four seeds a pit.
    pub const STANDARD: Seeds = Seeds(4);
    /// Every size of game.
    pub const ALL: [Seeds; 4] = [Seeds(3), Seeds(4), Seeds(5), Seeds(6)];
}

impl Default for Seeds {
    fn default() -> Seeds {
        Seeds::STANDARD
    }
}

impl TryFrom<u8> for Seeds {
    type Error = SeedsError;

    fn try_from(count: u8) -> Result<Seeds, SeedsError> {
        Seeds::ALL.into_iter().find(|seeds| seeds.0 == count).ok_or(SeedsError(count))
    }
}

impl From<Seeds> for u8 {
    fn from(seeds: Seeds) -> u8 {
        seeds.0
    }
}

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    /// The number is not 1 to 6.
    #[error("there is no pit {0}: pits are numbered 1 to 6")]
    NoSuchPit(u8),
    /// There is nothing to sow.
    #[error("pit {0} is empty")]
    EmptyPit(Pit),
    /// Nobody is to move.
    #[error("the game is over")]
    GameOver,
}

/// Pits, stores and the side to move. Both rows hold seeds until the game is over, and neither does after.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    rows: BySide<Row>,
    stores: BySide<u8>,
    turn: Option<Side>,
}

/// The standard opening, with south to move.
impl Default for Position {
    fn default() -> Position {
        Position::start(Seeds::STANDARD, Side::South)
    }
}

/// Everything that one sowing did, for those who show or describe it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ply {
    /// Who sowed.
    pub side: Side,
    /// The pit lifted.
    pub pit: Pit,
    /// How many seeds it held.
    pub seeds: u8,
    /// The capture that the last seed made.
    pub capture: Option<Capture>,
    /// Whether the same side moves again.
    pub extra_turn: bool,
    /// The seeds that each side banked from its own row, if this ply ended the game.
    pub sweep: Option<BySide<u8>>,
    /// The position that results.
    pub after: Position,
}

/// A last seed that fell in an empty own pit and took the seeds across.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capture {
    /// The sower's pit in which the last seed fell.
    pub pit: Pit,
    /// The seeds taken from the pit across. The capturing seed is banked with them.
    pub seeds: u8,
}

impl Ply {
    /// Where each seed fell, in order.
    pub fn path(&self) -> impl Iterator<Item = Hole> + use<> {
        let Ply { side, pit, seeds, .. } = *self;
        (1..=seeds).map(move |nth| landing(side, pit, nth))
    }

    /// Where the last seed fell.
    pub fn last_hole(&self) -> Hole {
        landing(self.side, self.pit, self.seeds)
    }
}

impl Position {
    /// The opening position.
    pub fn start(seeds: Seeds, first: Side) -> Position {
        Position { rows: BySide::from_fn(|_| Row::new([seeds.0; 6])), stores: BySide::default(), turn: Some(first) }
    }

    /// Checks a made-up position.
    pub fn new(pits: BySide<[u8; 6]>, stores: BySide<u8>, turn: Option<Side>) -> Result<Position, PositionError> {
        let counts = pits.south.into_iter().chain(pits.north).chain([stores.south, stores.north]);
        let total = counts.map(u32::from).sum();
        if total > u32::from(MAX_SEEDS) {
            return Err(PositionError::TooManySeeds(total));
        }
        let rows = BySide::from_fn(|side| Row::new(pits[side]));
        if turn.is_some() {
            if let Some(side) = rows.find(|&row| row == Row::EMPTY) {
                return Err(PositionError::EmptyRow(side));
            }
        } else if let Some(side) = rows.find(|&row| row != Row::EMPTY) {
            return Err(PositionError::NotSwept(side));
        }
        Ok(Position { rows, stores, turn })
    }

    /// The side to move, or `None` once the game is over.
    pub fn turn(&self) -> Option<Side> {
        self.turn
    }

    /// One side's pits, pit 1 first.
    pub fn pits(&self, side: Side) -> [u8; 6] {
        self.rows[side].pits()
    }

    /// The seeds in one side's store.
    pub fn store(&self, side: Side) -> u8 {
        self.stores[side]
    }

    /// The seeds in any pit or store.
    pub fn seeds(&self, hole: Hole) -> u8 {
        match hole {
            Hole::Pit(side, pit) => self.rows[side].seeds(pit),
            Hole::Store(side) => self.stores[side],
        }
    }

    /// One side's store less the other's.
    pub fn margin(&self, side: Side) -> i8 {
        self.stores[side] as i8 - self.stores[!side] as i8
    }

    /// The pits as one side sees them.
    pub fn board(&self, side: Side) -> Board {
        Board { own: self.rows[side], other: self.rows[!side] }
    }

    /// The seeds that are not yet in a store.
    pub fn seeds_in_play(&self) -> u8 {
        self.board(Side::South).seeds_in_play()
    }

    /// All the seeds, stores included.
    pub fn total_seeds(&self) -> u8 {
        self.seeds_in_play() + self.stores.south + self.stores.north
    }

    /// The same position with the seats exchanged.
    pub fn mirrored(&self) -> Position {
        Position { rows: self.rows.swapped(), stores: self.stores.swapped(), turn: self.turn.map(|side| !side) }
    }

    /// The same pits with empty stores, and the mover seated south. The same moves are best in both.
    pub fn bare(&self) -> Position {
        let seated = if self.turn == Some(Side::North) { self.mirrored() } else { *self };
        Position { stores: BySide::default(), ..seated }
    }

    /// The pits that the side to move may sow.
    pub fn legal_pits(&self) -> impl Iterator<Item = Pit> + use<> {
        let row = self.turn.map_or(Row::EMPTY, |side| self.rows[side]);
        Pit::ALL.into_iter().filter(move |&pit| row.seeds(pit) > 0)
    }

    /// The result, once the game is played out.
    pub fn outcome(&self) -> Option<Outcome> {
        let winner = match self.stores.south.cmp(&self.stores.north) {
            Ordering::Greater => Some(Side::South),
            Ordering::Less => Some(Side::North),
            Ordering::Equal => None,
        };
        self.turn.is_none().then_some(Outcome { winner, reason: Reason::PlayedOut })
    }

    /// Sows a pit of the side to move. The new position is [`Ply::after`].
    pub fn play(&self, pit: Pit) -> Result<Ply, IllegalMove> {
        let side = self.turn.ok_or(IllegalMove::GameOver)?;
        let seeds = self.rows[side].seeds(pit);
        if seeds == 0 {
            return Err(IllegalMove::EmptyPit(pit));
        }
        let sown = self.board(side).sow_unchecked(pit);
        let mut after = *self;
        after.rows[side] = sown.board.own;
        after.rows[!side] = sown.board.other;
        after.stores[side] += sown.banked;
        after.turn = Some(if sown.ends_in_store { side } else { !side });
        let sweep = sown.board.is_over().then(|| after.sweep());
        let capture = match landing(side, pit, seeds) {
            Hole::Pit(_, pit) if sown.captured > 0 => Some(Capture { pit, seeds: sown.captured }),
            _ => None,
        };
        Ok(Ply { side, pit, seeds, capture, extra_turn: after.turn == Some(side), sweep, after })
    }

    fn sweep(&mut self) -> BySide<u8> {
        let swept = BySide::from_fn(|side| self.rows[side].total());
        self.stores = BySide::from_fn(|side| self.stores[side] + swept[side]);
        self.rows = BySide::default();
        self.turn = None;
        swept
    }
}
