//! The one implementation of sowing, capture and the final sweep, on packed rows.
//!
//! Games reach it through [`Position`](crate::Position); searches call it directly.

use crate::{Hole, Pit, Side};

/// A sowing passes six own pits, the own store and six other pits before it comes round.
const LAP: usize = 13;
const STORE_STEP: usize = 6;
const ONE_IN_EACH_PIT: u64 = 0x0000_0101_0101_0101;
const PITS_MASK: u64 = ONE_IN_EACH_PIT * 0xff;

/// Six pits, a byte each, pit 1 lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Row(u64);

impl Row {
    /// No seeds in any pit.
    pub const EMPTY: Row = Row(0);

    /// Packs six counts.
    pub const fn new([a, b, c, d, e, f]: [u8; 6]) -> Row {
        Row(u64::from_le_bytes([a, b, c, d, e, f, 0, 0]))
    }

    /// The six counts, pit 1 first.
    pub const fn pits(self) -> [u8; 6] {
        let [a, b, c, d, e, f, ..] = self.0.to_le_bytes();
        [a, b, c, d, e, f]
    }

    /// The seeds in one pit.
    pub const fn seeds(self, pit: Pit) -> u8 {
        (self.0 >> (8 * pit.index())) as u8
    }

    /// The seeds in the whole row.
    pub const fn total(self) -> u8 {
        (self.0.wrapping_mul(ONE_IN_EACH_PIT) >> 40) as u8
    }

    const fn without(self, pit: Pit) -> Row {
        Row(self.0 & !(0xff << (8 * pit.index())))
    }
}

/// The twelve pits as the player to move sees them. The stores never affect play, so they are left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    /// The row of the player to move.
    pub own: Row,
    /// The opponent's row.
    pub other: Row,
}

/// The result of one sowing, still from the sower's side, before any final sweep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sown {
    /// The pits afterwards.
    pub board: Board,
    /// The seeds that went to the sower's store, captured ones included.
    pub banked: u8,
    /// The seeds that a capture took from the other row; 0 without a capture.
    pub captured: u8,
    /// Whether the last seed fell in the sower's store.
    pub ends_in_store: bool,
}

/// What less than a lap adds to the own row (with the store as a seventh byte) and to the other row.
const PART_LAPS: [[(u64, u64); LAP]; 6] = {
    let mut table = [[(0, 0); LAP]; 6];
    let mut pit = 0;
    while pit < 6 {
        let mut seeds = 1;
        while seeds < LAP {
            let (own, other) = table[pit][seeds - 1];
            let step = (pit + seeds) % LAP;
            table[pit][seeds] = if step <= STORE_STEP {
                (own + (1 << (8 * step)), other)
            } else {
                (own, other + (1 << (8 * (step - STORE_STEP - 1))))
            };
            seeds += 1;
        }
        pit += 1;
    }
    table
};

impl Board {
    /// Sows a pit, which the caller knows to hold seeds.
    #[inline]
    pub fn sow_unchecked(self, pit: Pit) -> Sown {
        let seeds = usize::from(self.own.seeds(pit));
        let laps = (seeds / LAP) as u64;
        let (own_gain, other_gain) = PART_LAPS[pit.index()][seeds % LAP];
        let own_and_store = self.own.without(pit).0 + own_gain + laps * (ONE_IN_EACH_PIT << 8 | 1);
        let mut own = Row(own_and_store & PITS_MASK);
        let mut other = Row(self.other.0 + other_gain + laps * ONE_IN_EACH_PIT);
        let mut banked = (own_and_store >> (8 * STORE_STEP)) as u8;
        let mut captured = 0;

        let last_step = (pit.index() + seeds) % LAP;
        if let Some(&last) = Pit::ALL.get(last_step)
            && own.seeds(last) == 1
            && other.seeds(last.across()) > 0
        {
            captured = other.seeds(last.across());
            banked += captured + 1;
            own = own.without(last);
            other = other.without(last.across());
        }
        Sown { board: Board { own, other }, banked, captured, ends_in_store: last_step == STORE_STEP }
    }

    /// Whether a row is empty, which ends the game.
    #[inline]
    pub fn is_over(self) -> bool {
        self.own == Row::EMPTY || self.other == Row::EMPTY
    }

    /// The same pits as the opponent sees them.
    #[inline]
    pub fn flipped(self) -> Board {
        Board { own: self.other, other: self.own }
    }

    /// The seeds in all twelve pits.
    #[inline]
    pub fn seeds_in_play(self) -> u8 {
        Row(self.own.0 + self.other.0).total()
    }
}

/// Where the `nth` seed (from 1) of a sowing falls.
pub(crate) fn landing(side: Side, pit: Pit, nth: u8) -> Hole {
    match (pit.index() + usize::from(nth)) % LAP {
        STORE_STEP => Hole::Store(side),
        step if step < STORE_STEP => Hole::Pit(side, Pit::ALL[step]),
        step => Hole::Pit(!side, Pit::ALL[step - STORE_STEP - 1]),
    }
}
