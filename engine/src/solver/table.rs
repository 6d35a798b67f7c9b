//! The endgame table: the share of every board with few seeds in play, five bits each.
//!
//! Boards with the same number of seeds in each row form a block, ordered by the rank of the own row and then of the
//! other.

use std::ops::Range;

use memmap2::Mmap;

use super::hardware::prefetch;
use crate::{Board, MAX_SEEDS, Row};

pub(super) const ENTRY_BITS: usize = 5;
/// Row totals are below this, which lets masks stand in for bounds checks.
const TOTALS: usize = 1 << ENTRY_BITS;
const COUNTS: usize = MAX_SEEDS as usize + 1;

/// `WAYS_TO_SOW[k][seeds]` counts the ways to put fewer than `seeds` seeds in `k + 1` pits.
pub(super) static WAYS_TO_SOW: [[u64; COUNTS]; 12] = {
    let mut ways = [[0; COUNTS]; 12];
    let mut pits = 0;
    while pits < 12 {
        let mut seeds = 1;
        while seeds < COUNTS {
            ways[pits][seeds] = ways[pits][seeds - 1] + if pits == 0 { 1 } else { ways[pits - 1][seeds] };
            seeds += 1;
        }
        pits += 1;
    }
    ways
};

/// A row's place among those with its total. Moving seeds towards the store always lowers it.
#[inline(always)]
pub(super) fn rank(row: Row) -> usize {
    let totals = row.running_totals();
    (0..5).map(|pit| WAYS_TO_SOW[pit][usize::from(totals[pit]) % TOTALS]).sum::<u64>() as usize
}

/// How many rows have this total.
#[inline(always)]
pub(super) fn row_count(total: u8) -> usize {
    WAYS_TO_SOW[4][(usize::from(total) + 1) % TOTALS] as usize
}

/// The own and other totals of the blocks with this many seeds in play, in the order that they are stored.
pub(super) fn blocks_of(seeds: u8) -> impl Iterator<Item = (u8, u8)> {
    (1..seeds).map(move |own| (own, seeds - own))
}

/// Where each block starts, by own and other total.
pub(super) struct Layout(Box<[[usize; TOTALS]; TOTALS]>);

impl Layout {
    pub fn new(seeds: u8) -> Layout {
        let mut starts = Box::new([[0; TOTALS]; TOTALS]);
        let mut next = 0;
        for (own, other) in (2..=seeds).flat_map(blocks_of) {
            starts[usize::from(own)][usize::from(other)] = next;
            next += block_bytes(own, other);
        }
        Layout(starts)
    }

    /// The bytes of one block.
    pub fn block(&self, own: u8, other: u8) -> Range<usize> {
        let start = self.0[usize::from(own)][usize::from(other)];
        start..start + block_bytes(own, other)
    }

    /// The bit at which a board's entry starts.
    #[inline(always)]
    fn locate(&self, board: Board) -> usize {
        let (own, other) = (board.own.total(), board.other.total());
        let start = self.0[usize::from(own) % TOTALS][usize::from(other) % TOTALS];
        start * 8 + (rank(board.own) * row_count(other) + rank(board.other)) * ENTRY_BITS
    }

    #[inline(always)]
    pub fn read(&self, bytes: &[u8], board: Board) -> u8 {
        let bit = self.locate(board);
        let pair = &bytes[bit / 8..bit / 8 + 2];
        (u16::from_le_bytes([pair[0], pair[1]]) >> (bit % 8)) as u8 % TOTALS as u8
    }
}

/// Entries are packed eight at a time and read two bytes at a time, so a block ends with a spare byte.
fn block_bytes(own: u8, other: u8) -> usize {
    (row_count(own) * row_count(other)).div_ceil(8) * ENTRY_BITS + 1
}

/// The exact result of every board with up to some number of seeds in play.
pub struct Table {
    pub(super) seeds: u8,
    pub(super) layout: Layout,
    pub(super) bytes: Mmap,
}

impl Table {
    /// Changes whenever the same bytes would mean something else.
    pub const FORMAT: u32 = 1;
    /// The most seeds that a table can cover.
    pub const MAX_SEEDS: u8 = 30;

    /// The size of a table for this many seeds.
    pub fn size(seeds: u8) -> usize {
        (2..=seeds).flat_map(blocks_of).map(|(own, other)| block_bytes(own, other)).sum()
    }

    /// Uses the saved [`bytes`](Table::bytes) of a table. The caller has checked that they are intact.
    pub fn from_bytes(seeds: u8, bytes: Mmap) -> Option<Table> {
        (seeds <= Table::MAX_SEEDS && bytes.len() == Table::size(seeds)).then(|| Table {
            seeds,
            layout: Layout::new(seeds),
            bytes,
        })
    }

    /// The whole table, for saving.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The most seeds in play that it covers.
    pub fn seeds(&self) -> u8 {
        self.seeds
    }

    /// The mover's share of a board that the table covers.
    #[inline(always)]
    pub(super) fn share(&self, board: Board) -> u8 {
        self.layout.read(&self.bytes, board)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, board: Board) {
        prefetch(&self.bytes[self.layout.locate(board) / 8]);
    }
}
