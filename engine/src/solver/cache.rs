//! What searches have proven about boards, shared between threads without locks.
//!
//! A board packs into 60 bits, which are scrambled reversibly. The top bits choose a bucket and an entry holds all the
//! rest, so it can never be taken for another board's. An entry is one atomic word, so it can never be read torn.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::hardware::{SharedWords, prefetch};
use super::table::WAYS_TO_SOW;
use crate::{Board, Row};

const KEY_BITS: u32 = 60;
const SCRAMBLE: u64 = 0x9e37_79b9_7f4a_7c15;
const UNSCRAMBLE: u64 = 0xf1de_83e1_9937_733d;
const _: () = assert!(SCRAMBLE.wrapping_mul(UNSCRAMBLE) == 1);
const WAYS: usize = 4;
/// From the lowest bit, an entry holds the least share, the most share, the effort, and the key's low bits.
const SHARE_BITS: u32 = 7;
const EFFORT_SHIFT: u32 = 2 * SHARE_BITS;
const MAX_EFFORT: u64 = 15;
const TAG_SHIFT: u32 = EFFORT_SHIFT + 4;
const MIN_INDEX_BITS: u32 = KEY_BITS - (u64::BITS - TAG_SHIFT);
const BUCKET_BYTES: usize = WAYS * size_of::<u64>();

/// What is proven about a board's share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bounds {
    pub least: u8,
    pub most: u8,
}

impl Bounds {
    pub const UNKNOWN: Bounds = Bounds { least: 0, most: (1 << SHARE_BITS) - 1 };

    /// The upper bound is kept inverted, so that an unused entry says nothing.
    #[inline(always)]
    fn unpack(entry: u64) -> Bounds {
        Bounds { least: entry as u8 & Bounds::UNKNOWN.most, most: !(entry >> SHARE_BITS) as u8 & Bounds::UNKNOWN.most }
    }

    #[inline(always)]
    fn pack(self) -> u64 {
        u64::from(self.least) | u64::from(Bounds::UNKNOWN.most - self.most) << SHARE_BITS
    }
}

/// A board's identity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Key(pub u64);

impl Key {
    #[inline(always)]
    pub fn new(board: Board) -> Key {
        let (own, other) = (board.own.packed(), board.other.packed());
        let fits_in_nibbles = (own | other) & 0xf0f0_f0f0_f0f0 == 0;
        let packed = if fits_in_nibbles { own | other << 4 } else { 1 << (KEY_BITS - 1) | rank_among_all(board) };
        // Multiplying by an odd number is reversible modulo a power of two.
        Key(packed.wrapping_mul(SCRAMBLE) % (1 << KEY_BITS))
    }

    /// The board back again, unless a pit holds more than 15 seeds.
    fn board(self) -> Option<Board> {
        let packed = self.0.wrapping_mul(UNSCRAMBLE) % (1 << KEY_BITS);
        let row = |shift: usize| Row::new(std::array::from_fn(|pit| (packed >> (8 * pit + shift)) as u8 % 16));
        (packed >> (KEY_BITS - 1) == 0).then(|| Board { own: row(0), other: row(4) })
    }

    #[inline(always)]
    fn tags(self, entry: u64) -> bool {
        (entry ^ self.0 << TAG_SHIFT) >> TAG_SHIFT == 0
    }
}

/// Numbers all boards of up to 120 seeds, which takes 55 bits.
#[inline(never)]
fn rank_among_all(board: Board) -> u64 {
    let own = board.own.running_totals();
    let other = board.other.running_totals().map(|total| total + own[5]);
    own.into_iter().chain(other).zip(&WAYS_TO_SOW).map(|(total, ways)| ways[usize::from(total)]).sum()
}

#[inline(always)]
fn effort_of(entry: u64) -> u64 {
    entry >> EFFORT_SHIFT & MAX_EFFORT
}

/// A fixed-size store of proven bounds.
pub(super) struct Cache {
    words: SharedWords,
    index_shift: u32,
    enabled: bool,
}

impl Cache {
    /// The largest cache that fits. Below the smallest size, it holds nothing.
    pub fn new(bytes: usize) -> Cache {
        let index_bits = (bytes / BUCKET_BYTES).checked_ilog2().filter(|&bits| bits >= MIN_INDEX_BITS);
        let bits = index_bits.unwrap_or(0);
        Cache { words: SharedWords::new(WAYS << bits), index_shift: KEY_BITS - bits, enabled: index_bits.is_some() }
    }

    pub fn clear(&self) {
        self.words.get().iter().for_each(|word| word.store(0, Relaxed));
    }

    /// What is stored, each with roughly how many boards it took to prove.
    pub fn entries(&self) -> impl Iterator<Item = (Board, Bounds, u64)> {
        let words = self.words.get().iter().map(|word| word.load(Relaxed)).enumerate();
        words.filter(|&(_, entry)| entry != 0).filter_map(|(index, entry)| {
            let key = Key(((index / WAYS) as u64) << self.index_shift | entry >> TAG_SHIFT);
            Some((key.board()?, Bounds::unpack(entry), 1 << (effort_of(entry) - 1)))
        })
    }

    #[inline(always)]
    fn bucket(&self, key: Key) -> &[AtomicU64; WAYS] {
        &self.words.get().as_chunks().0[(key.0 >> self.index_shift) as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Bounds {
        let mut found = 0;
        for word in self.bucket(key) {
            let entry = word.load(Relaxed);
            found = std::hint::select_unpredictable(key.tags(entry), entry, found);
        }
        Bounds::unpack(found)
    }

    /// Adds to what is known of a board. In a full bucket it replaces the entry that was cheapest to prove.
    #[inline(always)]
    pub fn put(&self, key: Key, bounds: Bounds, boards_searched: u64) {
        if !self.enabled {
            return;
        }
        let bucket = self.bucket(key);
        let entries = bucket.each_ref().map(|word| word.load(Relaxed));
        let worth =
            |way: usize| std::hint::select_unpredictable(key.tags(entries[way]), 0, effort_of(entries[way]) + 1);
        let way = (0..WAYS).map(|way| worth(way) as usize * WAYS + way).fold(usize::MAX, usize::min) % WAYS;
        let old = std::hint::select_unpredictable(key.tags(entries[way]), entries[way], 0);
        let known = Bounds::unpack(old);
        let merged = Bounds { least: bounds.least.max(known.least), most: bounds.most.min(known.most) };
        let effort = u64::from((boards_searched | 1).ilog2() + 1).min(MAX_EFFORT).max(effort_of(old));
        bucket[way].store(key.0 << TAG_SHIFT | effort << EFFORT_SHIFT | merged.pack(), Relaxed);
    }
}
