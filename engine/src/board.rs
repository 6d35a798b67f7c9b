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
        self.running_totals()[5]
    }

    /// The six counts as the low bytes of a word.
    pub const fn packed(self) -> u64 {
        self.0
    }

    /// For each pit, the seeds in it and in those before it.
    pub const fn running_totals(self) -> [u8; 6] {
        Row(self.0.wrapping_mul(ONE_IN_EACH_PIT)).pits()
    }

    /// The pits that hold seeds, pit 1 first.
    #[inline]
    pub fn filled_pits(self) -> impl Iterator<Item = Pit> {
        // No pit holds 128 seeds, so adding 127 sets the top bit of exactly those that hold any.
        let mut filled = (self.0 + ONE_IN_EACH_PIT * 0x7f) & (ONE_IN_EACH_PIT * 0x80);
        std::iter::from_fn(move || {
            let pit = Pit::new((filled.trailing_zeros() / 8) as u8 + 1);
            filled &= filled.wrapping_sub(1);
            pit
        })
    }

    const fn without(self, pit: Pit) -> Row {
        Row(self.0 & !(0xff << (8 * pit.index())))
    }
}

/// The twelve pits as the player to move sees them. The stores never affect play, so they are left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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

/// What a sowing of less than a lap does, whatever the other pits hold.
#[derive(Clone, Copy)]
struct PartLap {
    /// Added to the own row, with the store as a seventh byte.
    own_gain: u64,
    other_gain: u64,
    /// The byte of the own row in which the last seed falls, and the byte across from it. 0 if it falls elsewhere.
    last: u64,
    across: u64,
}

/// By pit, then seeds.
static PART_LAPS: [[PartLap; LAP]; 6] = {
    let mut table = [[PartLap { own_gain: 0, other_gain: 0, last: 0, across: 0 }; LAP]; 6];
    let mut index = 0;
    while index < 6 * LAP {
        let (pit, seeds) = (index / LAP, index % LAP);
        let step = (pit + seeds) % LAP;
        let mut part = table[pit][seeds.saturating_sub(1)];
        if seeds > 0 && step <= STORE_STEP {
            part.own_gain += 1 << (8 * step);
        } else if seeds > 0 {
            part.other_gain += 1 << (8 * (step - STORE_STEP - 1));
        }
        (part.last, part.across) =
            if step < STORE_STEP { (0xff << (8 * step), 0xff << (8 * (5 - step))) } else { (0, 0) };
        table[pit][seeds] = part;
        index += 1;
    }
    table
};

impl Board {
    /// Sows a pit, which the caller knows to hold seeds.
    #[inline(always)]
    pub fn sow_unchecked(self, pit: Pit) -> Sown {
        let mut seeds = usize::from(self.own.seeds(pit));
        let (mut own, mut other) = (self.own.without(pit).0, self.other.0);
        while seeds >= LAP {
            std::hint::cold_path();
            seeds -= LAP;
            own += ONE_IN_EACH_PIT << 8 | 1;
            other += ONE_IN_EACH_PIT;
        }
        let part = &PART_LAPS[pit.index()][seeds];
        own += part.own_gain;
        other += part.other_gain;

        // Captures are too irregular for the processor to predict, so they are masked in, not branched to.
        let captures = (own & part.last & !ONE_IN_EACH_PIT == 0) & (other & part.across != 0);
        let taken = Row(std::hint::select_unpredictable(captures, other & part.across, 0));
        let lone_seed = std::hint::select_unpredictable(captures, own & part.last, 0);
        Sown {
            board: Board { own: Row((own - lone_seed) & PITS_MASK), other: Row(other - taken.0) },
            banked: (own >> (8 * STORE_STEP)) as u8 + taken.total() + u8::from(captures),
            captured: taken.total(),
            ends_in_store: pit.index() + seeds == STORE_STEP,
        }
    }

    /// Whether a row is empty, which ends the game.
    #[inline]
    pub fn is_over(self) -> bool {
        (self.own == Row::EMPTY) | (self.other == Row::EMPTY)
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
