//! Exact values for any position.
//!
//! Inside, a value is the mover's *share*: how many of the seeds now in play it will bank, with perfect play on both
//! sides. That leaves out the stores, and takes half as many steps to pin down as a margin does.
//!
//! ```
//! use mancala_engine::solver::{Effort, Solver, Table};
//! use mancala_engine::Position;
//!
//! let solver = Solver::new(Table::build(8, 1, |_| ()), 1 << 20);
//! let position: Position = "2,2,2,2,2,2/0/2,2,2,2,2,2/0/s".parse().unwrap();
//! assert_eq!(solver.value(&position, &Effort::unlimited(1)), Ok(6));
//! ```

mod book;
mod cache;
mod hardware;
mod ordering;
mod search;
mod table;
mod table_build;
pub mod training;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

pub use book::{Book, BookError};
use cache::{Cache, Key};
pub use ordering::Network;
use search::{Effect, Goal, Search, Team};
pub use table::Table;

use crate::{Board, Pit, Position, Side};

/// Helpers join a search only once it has proved longer than it takes to start them.
const BOARDS_BEFORE_HELPERS: u64 = 256;

/// A search was stopped before it had its answer. What it had proven so far stays in the cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search was stopped")]
pub struct Stopped;

/// What a search may spend, and what it has spent.
pub struct Effort<'a> {
    threads: usize,
    should_stop: &'a (dyn Fn() -> bool + Sync),
    boards: AtomicU64,
}

impl<'a> Effort<'a> {
    /// Searches until it has the answer.
    pub fn unlimited(threads: usize) -> Effort<'a> {
        Effort::until(threads, &|| false)
    }

    /// Gives up once `should_stop` says so. It is asked a few thousand times a second.
    pub fn until(threads: usize, should_stop: &'a (dyn Fn() -> bool + Sync)) -> Effort<'a> {
        Effort { threads, should_stop, boards: AtomicU64::new(0) }
    }

    /// The boards searched so far. Another thread may read it during a search.
    pub fn boards(&self) -> u64 {
        self.boards.load(Relaxed)
    }
}

/// An endgame table, a cache and perhaps a book. Any number of threads may use one at once.
pub struct Solver {
    table: Table,
    cache: Cache,
    book: Book,
    network: Box<Network>,
}

impl Solver {
    /// A solver with no book, and a cache of at most this size: none at all below 512 KiB.
    pub fn new(table: Table, cache_bytes: usize) -> Solver {
        Solver {
            table,
            cache: Cache::new(cache_bytes),
            book: Book::default(),
            network: Box::new(ordering::SHIPPED.clone()),
        }
    }

    /// The same solver, answering from this book where it can.
    pub fn with_book(self, book: Book) -> Solver {
        Solver { book, ..self }
    }

    /// Forgets what earlier searches proved.
    pub fn clear_cache(&self) {
        self.cache.clear();
    }

    /// The mover's final margin with perfect play, stores included. Once the game is over, south's.
    pub fn value(&self, position: &Position, effort: &Effort<'_>) -> Result<i8, Stopped> {
        self.value_for(position.turn().unwrap_or(Side::South), position, effort)
    }

    /// One side's final margin with perfect play, whoever is to move.
    pub fn value_for(&self, side: Side, position: &Position, effort: &Effort<'_>) -> Result<i8, Stopped> {
        let Some(mover) = position.turn() else { return Ok(position.margin(side)) };
        let value = margin(position, mover, self.share(position, mover, effort)?);
        Ok(if mover == side { value } else { -value })
    }

    /// The mover's final margin after each pit, `None` for an empty one.
    pub fn pit_values(&self, position: &Position, effort: &Effort<'_>) -> Result<[Option<i8>; 6], Stopped> {
        let mut values = [None; 6];
        for ply in Pit::ALL.into_iter().filter_map(|pit| position.play(pit).ok()) {
            values[ply.pit.index()] = Some(self.value_for(ply.side, &ply.after, effort)?);
        }
        Ok(values)
    }

    /// A pit that gives nothing away, or `None` once the game is over. Of several, the one that is cheapest to find.
    pub fn best_pit(&self, position: &Position, effort: &Effort<'_>) -> Result<Option<Pit>, Stopped> {
        let Some(goal) = self.best_goal(position, effort)? else { return Ok(position.legal_pits().next()) };
        let mut pits: Vec<Pit> = position.legal_pits().collect();
        pits.sort_by_cached_key(|&pit| match goal.after(pit) {
            Effect::Settles(succeeds) => (!succeeds, i32::MIN),
            Effect::Leaves(step) => (self.known(step.goal) != Some(step.keeps_turn), !self.network.promise(&step)),
        });
        self.first_to_reach(goal, &pits, effort)
    }

    /// The first of these pits that gives nothing away, if any does. Empty ones are passed over.
    pub fn first_best_pit(
        &self,
        position: &Position,
        pits: &[Pit],
        effort: &Effort<'_>,
    ) -> Result<Option<Pit>, Stopped> {
        let pits: Vec<Pit> = pits.iter().copied().filter(|&pit| position.play(pit).is_ok()).collect();
        match self.best_goal(position, effort)? {
            Some(goal) => self.first_to_reach(goal, &pits, effort),
            None => Ok(pits.first().copied()),
        }
    }

    /// The hardest goal that the mover can reach, unless there is nothing to be won.
    fn best_goal(&self, position: &Position, effort: &Effort<'_>) -> Result<Option<Goal>, Stopped> {
        let Some(mover) = position.turn() else { return Ok(None) };
        let share = self.share(position, mover, effort)?;
        Ok((share > 0).then(|| Goal::new(position.board(mover), share)))
    }

    fn first_to_reach(&self, goal: Goal, pits: &[Pit], effort: &Effort<'_>) -> Result<Option<Pit>, Stopped> {
        for &pit in pits {
            let succeeds = match goal.after(pit) {
                Effect::Settles(succeeds) => succeeds,
                Effect::Leaves(step) => self.reaches(step.goal, effort)? == step.keeps_turn,
            };
            if succeeds {
                return Ok(Some(pit));
            }
        }
        Ok(None)
    }

    /// Steps from a guess towards the share. Goals far from it are cheap to settle, so this beats bisection.
    fn share(&self, position: &Position, mover: Side, effort: &Effort<'_>) -> Result<u8, Stopped> {
        let board = position.board(mover);
        let seeds = board.seeds_in_play();
        if seeds <= self.table.seeds {
            return Ok(self.table.share(board));
        }
        let known = self.cache.get(Key::new(board));
        let (mut least, mut most) =
            self.book.share(board).map_or((known.least, known.most.min(seeds)), |share| (share, share));
        let mut guess = None;
        while least < most {
            let share = (*guess.get_or_insert_with(|| self.guess_share(position, mover))).clamp(least + 1, most);
            if self.reaches(Goal::new(board, share), effort)? {
                least = share;
            } else {
                most = share - 1;
            }
        }
        Ok(least)
    }

    fn guess_share(&self, position: &Position, mover: Side) -> u8 {
        let seeds = position.seeds_in_play();
        let positions = 1 << ((seeds - self.table.seeds) / 2).clamp(6, 14);
        let value = position.estimate_pits(positions).into_iter().flatten().max().unwrap_or_default();
        ((i16::from(value) - i16::from(position.margin(mover)) + i16::from(seeds)) / 2) as u8
    }

    /// Whether a goal is reached, if that takes no search.
    fn known(&self, goal: Goal) -> Option<bool> {
        if goal.seeds <= self.table.seeds {
            return Some(self.table.share(goal.board) >= goal.share);
        }
        let in_book = self.book.share(goal.board).map(|share| share >= goal.share);
        in_book.or_else(|| goal.settled_by(self.cache.get(Key::new(goal.board))))
    }

    fn reaches(&self, goal: Goal, effort: &Effort<'_>) -> Result<bool, Stopped> {
        if let Some(reached) = self.known(goal) {
            return Ok(reached);
        }
        let search = |team: Option<&Team>, limit: u64| {
            let should_stop = |boards| {
                effort.boards.fetch_add(boards, Relaxed);
                boards >= limit || (effort.should_stop)()
            };
            let mut search = Search::new(self, team, &should_stop);
            search.check_every = search.check_every.min(limit);
            let reached = search.reaches(&goal, true);
            effort.boards.fetch_add(search.unreported(), Relaxed);
            team.inspect(|team| team.done.store(true, Relaxed));
            reached
        };
        if effort.threads <= 1 {
            return search(None, u64::MAX);
        }
        search(None, BOARDS_BEFORE_HELPERS).or_else(|Stopped| {
            let team = Team::new();
            thread::scope(|scope| {
                let helpers: Vec<_> =
                    (1..effort.threads).map(|_| scope.spawn(|| search(Some(&team), u64::MAX))).collect();
                let own = search(Some(&team), u64::MAX);
                helpers.into_iter().fold(own, |reached, helper| reached.or(helper.join().expect("no search panics")))
            })
        })
    }
}

impl Goal {
    fn new(board: Board, share: u8) -> Goal {
        Goal { board, seeds: board.seeds_in_play(), share }
    }
}

/// The final margin of a mover that wins this share.
fn margin(position: &Position, mover: Side, share: u8) -> i8 {
    position.margin(mover) + (share as i8 - (position.seeds_in_play() - share) as i8)
}
