//! Gathers the commits of all rooms, so that one disk sync serves many moves.

use std::sync::Arc;
use std::time::Duration;

use anyhow::anyhow;
use tokio::sync::{mpsc, oneshot};
use tokio::time::Instant;

use super::{Commit, Database, StoreError, StoreResult};

const MOST_IN_A_BATCH: usize = 1024;
/// A sync costs the processor as much as several moves do. So the busier the server, the longer it gathers commits:
/// not at all below 4,000 a second, and a millisecond for each 4,000 above.
const RATE_A_MILLISECOND: f64 = 4000.0;
const LONGEST_WAIT: Duration = Duration::from_millis(4);
/// The time over which the rate is measured.
const WINDOW: Duration = Duration::from_millis(50);

type Waiting = (Commit, oneshot::Sender<StoreResult<bool>>);

pub struct Batcher {
    /// Bounded by the number of live rooms, each of which waits for its commit before it makes another.
    queue: mpsc::UnboundedSender<Waiting>,
}

impl Batcher {
    pub fn spawn(database: Arc<Database>) -> Batcher {
        let (queue, waiting) = mpsc::unbounded_channel();
        tokio::spawn(run(database, waiting));
        Batcher { queue }
    }

    pub fn commit(&self, commit: Commit) -> PendingCommit {
        let (answer, answered) = oneshot::channel();
        // A failed send drops `answer`, which the waiter reports.
        let _ = self.queue.send((commit, answer));
        PendingCommit(answered)
    }
}

/// The answer to a commit that is under way.
pub struct PendingCommit(oneshot::Receiver<StoreResult<bool>>);

impl PendingCommit {
    /// Whether the commit was taken, and so is on disk. It is not if another came first.
    pub async fn taken(self) -> StoreResult<bool> {
        self.0.await.map_err(|_| StoreError::new(anyhow!("the store has closed")))?
    }
}

async fn run(database: Arc<Database>, mut queue: mpsc::UnboundedReceiver<Waiting>) {
    let commit_time = metrics::histogram!("mancala_commit_seconds");
    let mut batch = Vec::new();
    let (mut window_start, mut in_window, mut wait) = (Instant::now(), 0, Duration::ZERO);
    while queue.recv_many(&mut batch, MOST_IN_A_BATCH).await > 0 {
        let (commits, answers): (Vec<_>, Vec<_>) = batch.drain(..).unzip();
        in_window += commits.len();
        let started = Instant::now();
        let taken = database.commit(commits).await;
        commit_time.record(started.elapsed());
        for (index, answer) in answers.into_iter().enumerate() {
            let _ = answer.send(taken.as_ref().map(|taken| taken[index]).map_err(Clone::clone));
        }
        if window_start.elapsed() >= WINDOW {
            let rate = in_window as f64 / window_start.elapsed().as_secs_f64();
            wait = LONGEST_WAIT.min(Duration::from_millis((rate / RATE_A_MILLISECOND) as u64));
            (window_start, in_window) = (Instant::now(), 0);
        }
        if !wait.is_zero() && queue.len() < MOST_IN_A_BATCH {
            tokio::time::sleep_until(started + wait).await;
        }
    }
}
