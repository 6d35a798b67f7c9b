//! The computer's thinking, which never happens on the async runtime.

mod options;
mod queue;
mod seat;
mod table_file;

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use engine::solver::{Book, Effort, Solver, Stopped};
use engine::{Level, Pit, Position};
pub use options::ComputerOptions;
pub use queue::{Account, Urgency};
use tokio::sync::SetOnce;
use tokio::time::timeout;

use self::queue::{Queue, spawn_nice};

const LEVELS_NICENESS: i32 = 5;
const SOLVER_NICENESS: i32 = 10;
/// With this many moves waiting, no new game against those levels is opened.
const MOST_WAITING_FOR_LEVELS: usize = 1000;
const MOST_WAITING_FOR_PERFECT: usize = 100;

/// How long Perfect may take over a proof, waiting included, before it plays its best guess.
const PROOF_TIME: Duration = Duration::from_secs(3);
/// Up to this many seeds in play a proof is promised, so only a badly overloaded host may do without.
const PROMISED_UP_TO: u8 = 40;
const PROMISED_PROOF_TIME: Duration = Duration::from_secs(10);
/// How long Perfect looks for another move that is as good as the one it has.
const VARIETY_TIME: Duration = Duration::from_millis(150);
const GUESS_POSITIONS: u32 = 1_000_000;

pub struct Choice {
    pub pit: Pit,
    /// Whether the solver has shown that no move is better.
    pub proven: bool,
}

pub struct Computer {
    /// Easy to Hard have threads of their own, so they never wait for the solver.
    levels: Arc<Queue>,
    solving: Arc<Queue>,
    solver: Arc<SetOnce<Arc<Solver>>>,
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

impl Computer {
    /// Returns at once. The solver gets ready in the background.
    pub fn start(&options: &ComputerOptions, data: &Path) -> anyhow::Result<Arc<Computer>> {
        let solver = Arc::new(SetOnce::new());
        let (ready, data) = (solver.clone(), data.to_owned());
        spawn_nice("table", SOLVER_NICENESS, move || {
            let _ = ready.set(Arc::new(options.open_solver(&data, cores()).with_book(Book::shipped())));
            tracing::info!("Perfect is ready");
        })?;
        let levels = Queue::start("levels", cores(), LEVELS_NICENESS)?;
        Ok(Arc::new(Computer { levels, solving: Queue::start("solver", cores(), SOLVER_NICENESS)?, solver }))
    }

    /// `None` if the search failed. Dropping the future cancels it. `asker` tells players apart.
    pub async fn choose(&self, level: Level, position: Position, asker: u64) -> Option<Choice> {
        let account = Account { urgency: Urgency::LiveMove, asker };
        if level == Level::Perfect
            && let Some(pit) = self.perfect_pit(position, account).await
        {
            return Some(Choice { pit, proven: true });
        }
        let guess = move || match level {
            Level::Perfect => Pit::best(&position.estimate_pits(GUESS_POSITIONS)),
            _ => level.choose(&position, fastrand::u64(..)),
        };
        Some(Choice { pit: self.levels.run(account, Duration::MAX, move |_| Some(guess())).await??, proven: false })
    }

    async fn perfect_pit(&self, position: Position, account: Account) -> Option<Pit> {
        self.solver.wait().await;
        let time = if position.seeds_in_play() <= PROMISED_UP_TO { PROMISED_PROOF_TIME } else { PROOF_TIME };
        let proof = self.solve(account, time, move |solver, effort| solver.best_pit(&position, effort));
        let proven = timeout(time, proof).await.ok()???;

        let mut pits = Pit::ALL;
        fastrand::shuffle(&mut pits);
        let any =
            self.solve(account, VARIETY_TIME, move |solver, effort| solver.first_best_pit(&position, &pits, effort));
        timeout(VARIETY_TIME, any).await.ok().flatten().flatten().or(Some(proven))
    }

    /// Runs a search once the solver is ready. `None` if it needs more thread time than the budget.
    ///
    /// It may be stopped and started again many times. That costs little, as the cache keeps what it has proven.
    pub async fn solve<T: Send + 'static>(
        &self,
        account: Account,
        budget: Duration,
        search: impl Fn(&Solver, &Effort<'_>) -> Result<T, Stopped> + Send + 'static,
    ) -> Option<T> {
        let solver = self.solver.wait().await.clone();
        self.solving.run(account, budget, move |should_stop| search(&solver, &Effort::until(1, should_stop)).ok()).await
    }

    /// A guess at each pit's value, from a search of this many positions. It needs no table.
    pub async fn estimate(&self, account: Account, position: Position, positions: u32) -> Option<[Option<i8>; 6]> {
        self.solving.run(account, Duration::MAX, move |_| Some(position.estimate_pits(positions))).await
    }

    /// The moves of live games that are waiting for a thread.
    pub fn queue_len(&self) -> usize {
        self.levels.waiting(Urgency::LiveMove) + self.solving.waiting(Urgency::LiveMove)
    }

    /// Whether a new game at this level should be refused.
    pub fn is_overloaded(&self, level: Level) -> bool {
        match level {
            Level::Perfect => self.solving.waiting(Urgency::LiveMove) >= MOST_WAITING_FOR_PERFECT,
            _ => self.levels.waiting(Urgency::LiveMove) >= MOST_WAITING_FOR_LEVELS,
        }
    }
}
