//! Threads that share their time fairly between those who ask for it.
//!
//! The next job is the most urgent one, and among those the job of whoever has had the least time lately. Nobody has
//! two jobs of one urgency running at once. A long job is asked to yield when another waits, and is run again later.

use std::collections::{HashMap, HashSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};
use tokio::sync::oneshot;

/// How long a job runs before it may be asked to yield.
const SLICE: Duration = Duration::from_millis(30);
/// How long time spent counts against its asker.
const MEMORY: Duration = Duration::from_secs(10);

/// Most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Urgency {
    LiveMove,
    Study,
}

/// On whose behalf a job runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Account {
    pub urgency: Urgency,
    pub asker: u64,
}

/// Says whether the running job should stop.
pub type ShouldStop<'a> = &'a (dyn Fn() -> bool + Sync);

struct Job {
    account: Account,
    /// Given whether it should yield. Returns whether it wants to run again.
    run: Box<dyn FnMut(ShouldStop<'_>) -> bool + Send>,
}

struct Backlog {
    waiting: Vec<Job>,
    running: HashSet<Account>,
    spent: HashMap<Account, Duration>,
    spent_since: Instant,
}

pub struct Queue {
    backlog: Mutex<Backlog>,
    changed: Condvar,
}

impl Queue {
    pub fn start(name: &str, threads: usize, niceness: i32) -> std::io::Result<Arc<Queue>> {
        let backlog = Backlog {
            waiting: Vec::new(),
            running: HashSet::new(),
            spent: HashMap::new(),
            spent_since: Instant::now(),
        };
        let queue = Arc::new(Queue { backlog: Mutex::new(backlog), changed: Condvar::new() });
        for _ in 0..threads {
            let queue = queue.clone();
            spawn_nice(name, niceness, move || queue.work())?;
        }
        Ok(queue)
    }

    /// Calls `work` until it gives an answer. It gives none only if it was told to stop.
    ///
    /// The result is `None` if it has used up its budget, or panicked. Dropping the future cancels it.
    pub async fn run<T: Send + 'static>(
        &self,
        account: Account,
        mut budget: Duration,
        mut work: impl FnMut(ShouldStop<'_>) -> Option<T> + Send + 'static,
    ) -> Option<T> {
        let (answer, answered) = oneshot::channel();
        let mut answer = Some(answer);
        let run = Box::new(move |should_yield: ShouldStop<'_>| {
            let Some(sender) = answer.take().filter(|sender| !sender.is_closed()) else { return false };
            let started = Instant::now();
            match work(&|| sender.is_closed() || started.elapsed() >= budget || should_yield()) {
                Some(result) => drop(sender.send(result)),
                None => {
                    budget = budget.saturating_sub(started.elapsed());
                    answer = (!budget.is_zero()).then_some(sender);
                }
            }
            answer.is_some()
        });
        self.backlog.lock().waiting.push(Job { account, run });
        self.changed.notify_one();
        answered.await.ok()
    }

    /// The jobs of this urgency that are waiting for a thread.
    pub fn waiting(&self, urgency: Urgency) -> usize {
        self.backlog.lock().waiting.iter().filter(|job| job.account.urgency == urgency).count()
    }

    fn work(&self) {
        loop {
            let mut job = self.next_job();
            let (account, started) = (job.account, Instant::now());
            let is_rival = |other: &Job| other.account.urgency <= account.urgency;
            let should_yield = || started.elapsed() >= SLICE && self.backlog.lock().waiting.iter().any(is_rival);
            let again = catch_unwind(AssertUnwindSafe(|| (job.run)(&should_yield))).unwrap_or(false);

            let mut backlog = self.backlog.lock();
            backlog.running.remove(&account);
            backlog.charge(account, started.elapsed());
            backlog.waiting.extend(again.then_some(job));
            if backlog.waiting.len() > 1 {
                self.changed.notify_one();
            }
        }
    }

    fn next_job(&self) -> Job {
        let mut backlog = self.backlog.lock();
        loop {
            match backlog.take_next() {
                Some(job) => return job,
                None => self.changed.wait(&mut backlog),
            }
        }
    }
}

impl Backlog {
    fn take_next(&mut self) -> Option<Job> {
        let free = self.waiting.iter().map(|job| job.account).enumerate();
        let (index, account) = free
            .filter(|(_, account)| !self.running.contains(account))
            .min_by_key(|(_, account)| (account.urgency, self.spent.get(account)))?;
        self.running.insert(account);
        Some(self.waiting.remove(index))
    }

    fn charge(&mut self, account: Account, time: Duration) {
        if self.spent_since.elapsed() > MEMORY {
            (self.spent, self.spent_since) = (HashMap::new(), Instant::now());
        }
        *self.spent.entry(account).or_default() += time;
    }
}

/// Starts a thread that gives way to the rest of the server, as do any that it starts. Only Linux has this per thread.
pub fn spawn_nice(name: &str, _niceness: i32, work: impl FnOnce() + Send + 'static) -> std::io::Result<()> {
    let thread = std::thread::Builder::new().name(name.to_owned()).spawn(move || {
        #[cfg(target_os = "linux")]
        if let Err(error) = rustix::process::nice(_niceness) {
            tracing::warn!(%error, "the computer thinks at full priority");
        }
        work();
    });
    thread.map(drop)
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    fn account(urgency: Urgency, asker: u64) -> Account {
        Account { urgency, asker }
    }

    fn endless(should_stop: ShouldStop<'_>) -> Option<()> {
        while !should_stop() {
            std::thread::sleep(Duration::from_millis(1));
        }
        None
    }

    #[test]
    fn live_moves_go_first_and_then_whoever_has_had_least() {
        let (greedy, modest) = (account(Urgency::Study, 1), account(Urgency::Study, 2));
        let live = account(Urgency::LiveMove, 1);
        let queue = Queue::start("test", 0, 0).unwrap();
        let mut backlog = queue.backlog.lock();
        backlog.waiting.extend([greedy, greedy, modest, live].map(|account| Job { account, run: Box::new(|_| false) }));
        backlog.charge(greedy, SLICE);
        backlog.charge(live, SLICE * 9);
        let started: Vec<_> = std::iter::from_fn(|| backlog.take_next()).map(|job| job.account).collect();
        assert_eq!(started, [live, modest, greedy], "and one asker's second job waits for its first");
    }

    #[tokio::test]
    async fn an_endless_job_yields_to_another() {
        let queue = Queue::start("test", 1, 0).unwrap();
        tokio::select! {
            biased;
            _ = queue.run(account(Urgency::Study, 1), Duration::MAX, endless) => panic!("it has no end"),
            answer = queue.run(account(Urgency::Study, 2), Duration::MAX, |_| Some(7)) => assert_eq!(answer, Some(7)),
        }
    }

    #[tokio::test]
    async fn a_job_ends_with_its_budget_or_a_panic_and_the_thread_lives_on() {
        let (queue, account) = (Queue::start("test", 1, 0).unwrap(), account(Urgency::LiveMove, 1));
        assert_eq!(queue.run(account, SLICE, endless).await, None);
        assert_eq!(queue.run::<()>(account, SLICE, |_| panic!("on purpose")).await, None);
        assert_eq!(queue.run(account, SLICE, |_| Some(7)).await, Some(7));
    }

    #[tokio::test]
    async fn a_job_that_nobody_waits_for_is_dropped() {
        let queue = Queue::start("test", 1, 0).unwrap();
        let (alive, watcher) = mpsc::channel();
        let job = queue.run(account(Urgency::Study, 1), Duration::MAX, move |should_stop| {
            alive.send(()).unwrap();
            endless(should_stop)
        });
        let mut job = Box::pin(job);
        assert!(futures_util::FutureExt::now_or_never(&mut job).is_none());
        watcher.recv().unwrap();
        drop(job);
        assert_eq!(watcher.recv_timeout(Duration::from_secs(30)), Err(mpsc::RecvTimeoutError::Disconnected));
    }
}
