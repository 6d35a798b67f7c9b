//! The computer's thinking, which never happens on the async runtime.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use engine::{Level, Pit, Position};
use tokio::sync::{mpsc, oneshot};

/// With this many searches waiting, no new game against the computer is opened.
const MOST_WAITING: usize = 1000;

#[derive(clap::Args, Clone, Debug)]
pub struct ComputerOptions {}

pub struct Choice {
    pub pit: Pit,
    /// Whether the solver has shown that no move is better.
    pub proven: bool,
}

type Search = (Level, Position, oneshot::Sender<Option<Pit>>);

pub struct Computer {
    searches: mpsc::UnboundedSender<Search>,
    waiting: Arc<AtomicUsize>,
}

impl Computer {
    pub fn start(_options: &ComputerOptions, _data: &Path) -> anyhow::Result<Arc<Computer>> {
        let (searches, mut queue) = mpsc::unbounded_channel::<Search>();
        let waiting = Arc::new(AtomicUsize::new(0));
        let computer = Computer { searches, waiting: waiting.clone() };
        std::thread::Builder::new().name("levels".to_owned()).spawn(move || {
            while let Some((level, position, answer)) = queue.blocking_recv() {
                if !answer.is_closed() {
                    let pit = std::panic::catch_unwind(|| level.choose(&position, fastrand::u64(..)));
                    let _ = answer.send(pit.ok().flatten());
                }
                waiting.fetch_sub(1, Ordering::Relaxed);
            }
        })?;
        Ok(Arc::new(computer))
    }

    /// `None` if the search failed. Dropping the future cancels it. `asker` tells players apart.
    pub async fn choose(&self, level: Level, position: Position, _asker: u64) -> Option<Choice> {
        let (answer, answered) = oneshot::channel();
        self.waiting.fetch_add(1, Ordering::Relaxed);
        self.searches.send((level, position, answer)).ok()?;
        Some(Choice { pit: answered.await.ok()??, proven: false })
    }

    /// Whether Perfect can play.
    pub fn is_ready(&self) -> bool {
        true
    }

    /// Waits until Perfect can play.
    pub async fn ready(&self) {}

    pub fn queue_len(&self) -> usize {
        self.waiting.load(Ordering::Relaxed)
    }

    /// Whether a new game at this level should be refused.
    pub fn is_overloaded(&self, _level: Level) -> bool {
        self.queue_len() >= MOST_WAITING
    }
}
