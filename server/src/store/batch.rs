//! Gathers the commits of all rooms, so that one disk sync serves many moves.

use std::sync::Arc;
use std::time::Duration;

use anyhow::anyhow;
use protocol::RoomCode;
use tokio::sync::{mpsc, oneshot};
use tokio::time::Instant;

use super::{Commit, Database, StoreError, StoreResult};

const MOST_IN_A_BATCH: usize = 1024;
/// The time over which the load is measured.
const WINDOW: Duration = Duration::from_millis(50);
/// A sync costs the processor as much as several moves do, so it waits for company once this many rooms commit in one
/// window. One quick bot has nobody to wait for.
const BUSY_ROOMS: usize = 25;
const SHORTEST_WAIT: Duration = Duration::from_millis(2);
/// Fuller batches share pages of the database too. The wait grows by this much for each commit in a window.
const WAIT_A_COMMIT: Duration = Duration::from_micros(10);
const LONGEST_WAIT: Duration = Duration::from_millis(8);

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
    let (mut batch, mut pace) = (Vec::new(), Pace::new());
    while let Some(first) = queue.recv().await {
        batch.push(first);
        if queue.len() < MOST_IN_A_BATCH && Instant::now() < pace.next_batch_at {
            tokio::time::sleep_until(pace.next_batch_at).await;
        }
        batch.extend(std::iter::from_fn(|| queue.try_recv().ok()).take(MOST_IN_A_BATCH));
        let (commits, answers): (Vec<_>, Vec<_>) = batch.drain(..).unzip();
        let started = Instant::now();
        pace.note_batch(commits.iter().map(|commit| commit.room.code), started);
        let taken = database.commit(commits).await;
        commit_time.record(started.elapsed());
        for (index, answer) in answers.into_iter().enumerate() {
            let _ = answer.send(taken.as_ref().map(|taken| taken[index]).map_err(Clone::clone));
        }
    }
}

/// Decides how long commits are gathered, from the load in the window before.
struct Pace {
    window_start: Instant,
    commits: u32,
    /// No more than [`BUSY_ROOMS`] of those in this window.
    rooms: Vec<RoomCode>,
    wait: Duration,
    next_batch_at: Instant,
}

impl Pace {
    fn new() -> Pace {
        let now = Instant::now();
        Pace { window_start: now, commits: 0, rooms: Vec::new(), wait: Duration::ZERO, next_batch_at: now }
    }

    fn note_batch(&mut self, rooms: impl Iterator<Item = RoomCode>, now: Instant) {
        let age = now - self.window_start;
        if age >= WINDOW {
            let is_busy = self.rooms.len() == BUSY_ROOMS && age < 2 * WINDOW;
            let wait = (WAIT_A_COMMIT * self.commits).clamp(SHORTEST_WAIT, LONGEST_WAIT);
            *self = Pace { wait: if is_busy { wait } else { Duration::ZERO }, window_start: now, ..Pace::new() };
        }
        for room in rooms {
            self.commits += 1;
            if self.rooms.len() < BUSY_ROOMS && !self.rooms.contains(&room) {
                self.rooms.push(room);
            }
        }
        self.next_batch_at = now + self.wait;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The wait after one window in which each of these rooms commits so many times, and then this much time.
    fn wait_after(rooms: u64, times: usize, time: Duration) -> Duration {
        let mut pace = Pace::new();
        let start = pace.window_start;
        (0..times).for_each(|_| pace.note_batch((0..rooms).map(RoomCode::from_bits), start));
        pace.note_batch(std::iter::empty(), start + time);
        pace.next_batch_at - (start + time)
    }

    #[test]
    fn commits_wait_only_while_many_rooms_are_moving() {
        assert_eq!(wait_after(1, 1000, WINDOW), Duration::ZERO);
        assert_eq!(wait_after(50, 1, WINDOW), SHORTEST_WAIT);
        assert_eq!(wait_after(50, 10, WINDOW), Duration::from_millis(5));
        assert_eq!(wait_after(500, 10, WINDOW), LONGEST_WAIT);
        assert_eq!(wait_after(500, 10, 10 * WINDOW), Duration::ZERO);
    }
}
