//! Gathers the commits of all rooms, so that one disk sync serves many moves.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::anyhow;
use tokio::sync::{mpsc, oneshot};

use super::{Commit, Database, StoreError, StoreResult};

const MOST_IN_A_BATCH: usize = 1024;
/// A sync costs the processor as much as several moves do. Above this many commits in a window, the wait to share
/// one is worth it; below, no move waits for another.
const BUSY_COMMITS: usize = 60;
const WINDOW: Duration = Duration::from_millis(20);
const BUSY_WAIT: Duration = Duration::from_millis(2);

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

    pub fn commit(&self, commit: Commit) -> impl Future<Output = StoreResult<bool>> + use<> {
        let (answer, answered) = oneshot::channel();
        // A failed send drops `answer`, which is reported below.
        let _ = self.queue.send((commit, answer));
        async { answered.await.map_err(|_| StoreError::new(anyhow!("the store has closed")))? }
    }
}

async fn run(database: Arc<Database>, mut queue: mpsc::UnboundedReceiver<Waiting>) {
    let commit_time = metrics::histogram!("mancala_commit_seconds");
    let mut batch = Vec::new();
    let (mut window_start, mut in_window, mut busy) = (Instant::now(), 0, false);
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
            busy = in_window > BUSY_COMMITS && window_start.elapsed() < 2 * WINDOW;
            (window_start, in_window) = (Instant::now(), 0);
        }
        if busy && queue.len() < MOST_IN_A_BATCH {
            tokio::time::sleep_until((started + BUSY_WAIT).into()).await;
        }
    }
}
