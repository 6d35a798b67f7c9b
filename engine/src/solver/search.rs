//! The null-window search: can the mover win at least so many of the seeds in play?

use std::hint::select_unpredictable;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::cache::{Bounds, Cache, Key};
use super::hardware::with_best_instructions;
use super::{Network, Solver, Stopped, Table};
use crate::{Board, Pit, Sown};

/// The most boards that a thread searches between two looks at whether it should stop.
const BOARDS_PER_CHECK: u64 = 2048;
/// In a team it looks more often, as a teammate may have made its work needless.
const BOARDS_PER_TEAM_CHECK: u64 = 128;
// A board's height is how many more seeds it has in play than the table covers.
/// Up to this height, searching a move is soon over, and the table entries that it reads are loaded ahead.
const WARMS_UP_TO: u8 = 3;
/// From this height, moves are put in order even where all are likely to fail.
const ALWAYS_ORDERS_FROM: u8 = 5;
/// From this height, threads share out the moves. Lower down, keeping in step costs more than it saves.
const SHARED_FROM: u8 = 10;
/// From this height, the cache is asked about every move before any is searched. Lower down it rarely knows.
const RECALLS_MOVES_FROM: u8 = 10;
const CLAIMS: usize = 1024;

/// The claim that the mover can win `share` of the `seeds` on a board, where `share` is from 1 to `seeds`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Goal {
    pub board: Board,
    pub seeds: u8,
    pub share: u8,
}

/// A move, as the goal that it leaves to whoever moves next.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Step {
    pub goal: Goal,
    /// If so the move succeeds when its goal is reached, and if not, when the opponent's goal is missed.
    pub keeps_turn: bool,
}

/// What a move does for a goal.
pub(super) enum Effect {
    Settles(bool),
    Leaves(Step),
}

impl Goal {
    pub fn after(self, pit: Pit) -> Effect {
        let sown = self.board.sow_unchecked(pit);
        self.settled_by_move(sown).map_or_else(|| Effect::Leaves(self.step(sown)), Effect::Settles)
    }

    #[inline(always)]
    fn settled_by_move(self, sown: Sown) -> Option<bool> {
        let settled = (sown.banked >= self.share) | sown.board.is_over();
        settled.then(|| sown.banked + sown.board.own.total() >= self.share)
    }

    #[inline(always)]
    fn step(self, sown: Sown) -> Step {
        let (seeds, share, keeps_turn) = (self.seeds - sown.banked, self.share - sown.banked, sown.ends_in_store);
        let Board { own, other } = sown.board;
        let board = Board {
            own: select_unpredictable(keeps_turn, own, other),
            other: select_unpredictable(keeps_turn, other, own),
        };
        Step {
            goal: Goal { board, seeds, share: select_unpredictable(keeps_turn, share, seeds - share + 1) },
            keeps_turn,
        }
    }

    #[inline(always)]
    pub fn settled_by(self, bounds: Bounds) -> Option<bool> {
        let reached = bounds.least >= self.share;
        (reached | (bounds.most < self.share)).then_some(reached)
    }
}

/// What the threads on one goal share. All search the same tree, and each leaves for last a move that another is on.
pub(super) struct Team {
    pub done: AtomicBool,
    claims: [AtomicU64; CLAIMS],
}

impl Team {
    pub fn new() -> Team {
        Team { done: AtomicBool::new(false), claims: [const { AtomicU64::new(0) }; CLAIMS] }
    }

    fn claim(&self, key: Key) -> &AtomicU64 {
        &self.claims[(key.0 >> 40) as usize % CLAIMS]
    }
}

/// Some of a board's moves.
#[derive(Default)]
struct Steps {
    steps: [Step; 6],
    count: usize,
}

impl Steps {
    #[inline(always)]
    fn list(&self) -> &[Step] {
        &self.steps[..self.count]
    }

    #[inline(always)]
    fn push_if(&mut self, wanted: bool, step: Step) {
        // Field by field: a copy of the whole goes through memory in pieces that stall the processor.
        let slot = &mut self.steps[self.count];
        (slot.goal.board, slot.goal.seeds, slot.goal.share) = (step.goal.board, step.goal.seeds, step.goal.share);
        slot.keeps_turn = step.keeps_turn;
        self.count += usize::from(wanted);
    }
}

/// The order in which to try moves: each untried one's priority, with its index in the low bits.
#[derive(Clone, Copy)]
struct Order([i32; 6]);

impl Order {
    const TRIED: i32 = i32::MIN;
    const EMPTY: Order = Order([Order::TRIED; 6]);

    #[inline(always)]
    fn add(&mut self, index: usize, priority: i32) {
        self.0[index] = priority.max(Order::TRIED + 8) & !7 | index as i32;
    }
}

impl Iterator for Order {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let [a, b, c, d, e, f] = self.0;
        let best = a.max(b).max(c).max(d.max(e).max(f));
        let index = (best != Order::TRIED).then_some(best as usize % 8)?;
        self.0[index] = Order::TRIED;
        Some(index)
    }
}

/// One thread's search.
pub(super) struct Search<'a> {
    table: &'a Table,
    pub cache: &'a Cache,
    network: &'a Network,
    team: Option<&'a Team>,
    /// Given the boards searched since it was last asked.
    should_stop: &'a dyn Fn(u64) -> bool,
    pub boards: u64,
    checked_at: u64,
    pub check_every: u64,
    /// In a team, the goals that this thread is in the middle of, outermost first.
    path: Vec<Goal>,
    /// The place in `path` of a goal that a teammate has settled, and its result, while the search unwinds to it.
    overtaken: Option<(usize, bool)>,
}

impl<'a> Search<'a> {
    pub fn new(solver: &'a Solver, team: Option<&'a Team>, should_stop: &'a dyn Fn(u64) -> bool) -> Search<'a> {
        let Solver { table, cache, network, .. } = solver;
        let check_every = if team.is_some() { BOARDS_PER_TEAM_CHECK } else { BOARDS_PER_CHECK };
        let (path, overtaken) = (Vec::new(), None);
        Search { table, cache, network, team, should_stop, boards: 0, checked_at: 0, check_every, path, overtaken }
    }

    /// The boards searched that `should_stop` has not been told of.
    pub fn unreported(&self) -> u64 {
        self.boards - self.checked_at
    }

    /// `likely` is a guess at the answer, and only steers the work.
    #[inline(always)]
    pub fn reaches(&mut self, goal: &Goal, likely: bool) -> Result<bool, Stopped> {
        with_best_instructions(
            #[inline(always)]
            move || self.search(*goal, likely),
        )
    }

    /// The table must not cover the goal's own board.
    #[inline(always)]
    fn search(&mut self, goal: Goal, likely: bool) -> Result<bool, Stopped> {
        let boards_before = self.boards;
        self.boards += 1;
        if self.unreported() >= self.check_every {
            self.check_in()?;
        }
        let height = goal.seeds - self.table.seeds;
        let key = Key::new(goal.board);
        self.cache.prefetch(key);
        let mut open = Steps::default();
        if self.has_known_success(goal, &mut open) {
            return Ok(true);
        }
        let steps = open.list();
        if !likely {
            for step in steps {
                self.cache.prefetch(Key::new(step.goal.board));
            }
        }
        let mut order = Order::EMPTY;
        let worth_ordering = steps.len() > 1 && (likely || height >= ALWAYS_ORDERS_FROM);
        for (index, step) in steps.iter().enumerate() {
            order.add(index, if worth_ordering { self.network.promise(step) } else { 0 });
        }
        if let Some(reached) = goal.settled_by(self.cache.get(key)) {
            return Ok(reached);
        }
        if !likely && height <= WARMS_UP_TO {
            for step in steps {
                self.warm_up(&step.goal);
            }
        }
        let recalls_success = |step: &Step| self.recall(step.goal) == Some(step.keeps_turn);
        let reached = match self.team {
            _ if height >= RECALLS_MOVES_FROM && steps.iter().any(recalls_success) => true,
            Some(team) if height >= SHARED_FROM => {
                self.path.push(goal);
                let reached = self.try_together(team, goal, steps, order, likely);
                self.path.pop();
                self.overtaken
                    .take_if(|(place, _)| *place == self.path.len())
                    .map_or(reached, |(_, reached)| Ok(reached))?
            }
            _ => self.try_alone(steps, order, likely)?,
        };
        let proven = if reached {
            Bounds { least: goal.share, ..Bounds::UNKNOWN }
        } else {
            Bounds { most: goal.share - 1, ..Bounds::UNKNOWN }
        };
        self.cache.put(key, proven, self.boards - boards_before);
        Ok(reached)
    }

    fn recall(&self, goal: Goal) -> Option<bool> {
        goal.settled_by(self.cache.get(Key::new(goal.board)))
    }

    /// Starts loading the table entries that a search of this goal will read first.
    #[inline(always)]
    fn warm_up(&self, goal: &Goal) {
        for pit in goal.board.own.filled_pits() {
            let sown = goal.board.sow_unchecked(pit);
            if goal.seeds - sown.banked <= self.table.seeds && goal.settled_by_move(sown).is_none() {
                self.table.prefetch(goal.step(sown).goal.board);
            }
        }
    }

    #[cold]
    fn check_in(&mut self) -> Result<(), Stopped> {
        let stop = (self.should_stop)(self.unreported()) || self.team.is_some_and(|team| team.done.load(Relaxed));
        self.checked_at = self.boards;
        if !stop {
            self.overtaken = self.path.iter().enumerate().find_map(|(place, &goal)| Some((place, self.recall(goal)?)));
        }
        if stop || self.overtaken.is_some() { Err(Stopped) } else { Ok(()) }
    }

    /// Whether a move succeeds at once or by the table. If none does, lists those that are still open.
    #[inline(always)]
    fn has_known_success(&self, goal: Goal, open: &mut Steps) -> bool {
        let mut endings = Steps::default();
        for pit in goal.board.own.filled_pits() {
            let sown = goal.board.sow_unchecked(pit);
            match goal.settled_by_move(sown) {
                Some(true) => return true,
                Some(false) => {}
                None => {
                    let step = goal.step(sown);
                    let in_table = step.goal.seeds <= self.table.seeds;
                    endings.push_if(in_table, step);
                    open.push_if(!in_table, step);
                }
            }
        }
        // With no branch on what they read, the lookups wait for memory together.
        let mut succeeds = false;
        for step in endings.list() {
            succeeds |= (self.table.share(step.goal.board) >= step.goal.share) == step.keeps_turn;
        }
        succeeds
    }

    #[inline(always)]
    fn try_alone(&mut self, steps: &[Step], order: Order, mut likely: bool) -> Result<bool, Stopped> {
        for index in order {
            let step = &steps[index];
            if self.reaches(&step.goal, likely == step.keeps_turn)? == step.keeps_turn {
                return Ok(true);
            }
            likely = false;
        }
        Ok(false)
    }

    /// The first move may settle the goal, so it gets every thread's help. The others are shared out.
    fn try_together(
        &mut self,
        team: &Team,
        goal: Goal,
        steps: &[Step],
        mut order: Order,
        mut likely: bool,
    ) -> Result<bool, Stopped> {
        let mut left_for_last = Order::EMPTY;
        let mut is_first = true;
        while let Some((index, may_leave)) =
            order.next().map(|index| (index, !is_first)).or_else(|| Some((left_for_last.next()?, false)))
        {
            let step = &steps[index];
            let key = Key::new(step.goal.board);
            let claim = team.claim(key);
            if may_leave && claim.load(Relaxed) == key.0 {
                left_for_last.add(index, 0);
                continue;
            }
            is_first = false;
            claim.store(key.0, Relaxed);
            let reached = self.reaches(&step.goal, likely == step.keeps_turn);
            claim.store(0, Relaxed);
            if reached? == step.keeps_turn {
                return Ok(true);
            }
            if let Some(reached) = self.recall(goal) {
                return Ok(reached);
            }
            likely = false;
        }
        Ok(false)
    }
}
