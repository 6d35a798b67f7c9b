//! Building the endgame table, from the fewest seeds up.
//!
//! A move that banks a seed leads to a layer that is already built. Any other move only shifts seeds along the
//! mover's row, which lowers its rank and passes the turn. So a block depends on no other in its layer but its mirror
//! image, and each such pair is one thread's job.

use std::sync::Mutex;
use std::thread;

use super::hardware::{with_best_instructions, zeroed};
use super::table::{ENTRY_BITS, Layout, Table, blocks_of, rank, row_count};
use crate::{Board, Row};

/// Rows are taken this many at a time, so that the entries that they look up stay in the processor's cache.
const TILE: usize = 128;

impl Table {
    /// Works out every board with up to `seeds` in play. `progress` is told of each batch of bytes finished.
    ///
    /// # Panics
    /// If `seeds` is more than [`Table::MAX_SEEDS`].
    pub fn build(seeds: u8, threads: usize, progress: impl Fn(usize) + Sync) -> Table {
        assert!(seeds <= Table::MAX_SEEDS, "a table covers at most {} seeds", Table::MAX_SEEDS);
        let layout = Layout::new(seeds);
        let rows: Vec<Vec<Row>> = (0..seeds).map(rows_by_rank).collect();
        let mut bytes = zeroed(Table::size(seeds));
        for layer in 2..=seeds {
            let (built, mut unbuilt) = bytes.split_at_mut(Table::size(layer - 1));
            let blocks = blocks_of(layer)
                .filter_map(|(own, other)| Some((own, unbuilt.split_off_mut(..layout.block(own, other).len())?)));
            let jobs = Mutex::new(mirror_pairs(blocks.collect()));
            let next_job = || jobs.lock().expect("no builder panics").pop();
            let builder = Builder { layout: &layout, built, rows: &rows, layer };
            thread::scope(|scope| {
                for _ in 0..threads.max(1) {
                    scope.spawn(|| std::iter::from_fn(next_job).for_each(|pair| progress(builder.fill(pair))));
                }
            });
        }
        Table { seeds, layout, bytes: bytes.make_read_only().expect("own memory can be made read-only") }
    }
}

/// A block and its mirror image, unless it is its own.
struct Pair<'a> {
    own_total: u8,
    block: &'a mut [u8],
    mirror: Option<&'a mut [u8]>,
}

/// Pairs up a layer's blocks, smallest first.
fn mirror_pairs(blocks: Vec<(u8, &mut [u8])>) -> Vec<Pair<'_>> {
    let mut blocks = blocks.into_iter();
    std::iter::from_fn(|| {
        let (own_total, block) = blocks.next()?;
        Some(Pair { own_total, block, mirror: blocks.next_back().map(|(_, mirror)| mirror) })
    })
    .collect()
}

fn rows_by_rank(total: u8) -> Vec<Row> {
    let mut rows = Vec::with_capacity(row_count(total));
    let mut pits = [0, 0, 0, 0, 0, total];
    loop {
        rows.push(Row::new(pits));
        // The next rank takes a seed back from the first filled pit after pit 1, and gathers all earlier ones to it.
        let Some(from) = (1..6).find(|&pit| pits[pit] > 0) else { return rows };
        let gathered = std::mem::take(&mut pits[0]);
        pits[from] -= 1;
        pits[from - 1] = gathered + 1;
    }
}

struct Builder<'a> {
    layout: &'a Layout,
    built: &'a [u8],
    rows: &'a [Vec<Row>],
    layer: u8,
}

impl Builder<'_> {
    /// Works out both blocks, and returns their size.
    fn fill(&self, pair: Pair<'_>) -> usize {
        let near = &self.rows[usize::from(pair.own_total)];
        let far = &self.rows[usize::from(self.layer - pair.own_total)];
        let width = far.len();
        // Both are indexed by near rank, then far rank. They differ in who is to move.
        let (mut near_moves, mut far_moves) = (zeroed(near.len() * width), zeroed(near.len() * width));
        with_best_instructions(
            #[inline(always)]
            || {
                for tile in (0..width).step_by(TILE).map(|first| first..width.min(first + TILE)) {
                    for (&near_row, line) in near.iter().zip((0..).step_by(width)) {
                        for column in tile.clone() {
                            let board = Board { own: near_row, other: far[column] };
                            near_moves[line + column] = self.share(board, |rank| far_moves[rank * width + column]);
                        }
                        for column in tile.clone() {
                            let board = Board { own: far[column], other: near_row };
                            far_moves[line + column] = self.share(board, |rank| near_moves[line + rank]);
                        }
                    }
                }
            },
        );
        pack(&near_moves, pair.block);
        pair.block.len()
            + pair.mirror.map_or(0, |mirror| {
                transpose(&far_moves, width, &mut near_moves);
                pack(&near_moves, mirror);
                mirror.len()
            })
    }

    /// `reply` gives the opponent's share once the mover's row has become the one of that rank.
    #[inline(always)]
    fn share(&self, board: Board, reply: impl Fn(usize) -> u8) -> u8 {
        let mut best = 0;
        for pit in board.own.filled_pits() {
            let sown = board.sow_unchecked(pit);
            best = best.max(if sown.banked == 0 {
                self.layer - reply(rank(sown.board.own))
            } else if sown.board.is_over() {
                sown.banked + sown.board.own.total()
            } else if sown.ends_in_store {
                sown.banked + self.layout.read(self.built, sown.board)
            } else {
                self.layer - self.layout.read(self.built, sown.board.flipped())
            });
        }
        best
    }
}

fn transpose(from: &[u8], width: usize, to: &mut [u8]) {
    let height = from.len() / width;
    for (band, first_line) in from.chunks(width * TILE).zip((0..).step_by(TILE)) {
        for column in 0..width {
            for (line, target) in band.chunks_exact(width).zip(&mut to[column * height + first_line..]) {
                *target = line[column];
            }
        }
    }
}

fn pack(shares: &[u8], block: &mut [u8]) {
    for (eight, packed) in shares.chunks(8).zip(block.chunks_exact_mut(ENTRY_BITS)) {
        let bits = eight.iter().rfold(0, |bits, &share| bits << ENTRY_BITS | u64::from(share));
        packed.copy_from_slice(&bits.to_le_bytes()[..ENTRY_BITS]);
    }
}
