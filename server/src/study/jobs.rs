//! Study in progress: it is shared by all who ask for the same thing, bounded, and dropped when nobody asks any more.

use std::collections::HashMap;
use std::hash::Hash;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use engine::Position;
use parking_lot::Mutex;
use protocol::ErrorReason;
use tokio::sync::watch;
use tokio::time::{Instant, sleep, timeout};
use tokio_util::sync::{CancellationToken, DropGuard};

use super::prover::Prover;
use crate::refusal::Refusal;

const MOST_AT_ONCE: usize = 100;
const MOST_AN_ADDRESS: usize = 60;
const MOST_A_PLAYER: usize = 4;
/// How long a request waits for the work to finish before it takes what there is.
const HOLD: Duration = Duration::from_millis(500);
/// Work is dropped this long after the last request for it came.
const UNASKED: Duration = Duration::from_secs(5);

/// Something that takes the solver to answer.
pub trait Study: Send + Sync + 'static {
    type Answer: Clone + Send + Sync;
    /// Its proofs are stored if they have at least this many seeds in play.
    const SAVES_FROM: u8;

    /// The positions whose proofs it uses.
    fn positions(&self) -> Vec<Position>;

    /// The answer from what is proven so far, and whether that is complete.
    fn known(&self, prover: &Prover) -> (Self::Answer, bool);

    /// The final answer. `None` if a search panicked.
    fn work(
        &self,
        prover: &mut Prover,
        report: &Reporter<Self::Answer>,
    ) -> impl Future<Output = Option<Self::Answer>> + Send;
}

#[derive(Clone)]
pub struct Progress<A> {
    pub answer: A,
    pub is_done: bool,
}

/// Where work shows its progress.
pub struct Reporter<A>(watch::Sender<Progress<A>>);

impl<A> Reporter<A> {
    pub fn so_far(&self, answer: A) {
        self.0.send_replace(Progress { answer, is_done: false });
    }

    pub fn done(&self, answer: A) {
        self.0.send_replace(Progress { answer, is_done: true });
    }
}

/// Who asks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Asker {
    pub player: Option<u64>,
    pub address: IpAddr,
}

struct Job<A> {
    asker: Asker,
    progress: watch::Sender<Progress<A>>,
    asked_at: Instant,
    _cancel: DropGuard,
}

/// The jobs of one kind, by what they are about.
pub struct Jobs<K, A>(Arc<Mutex<HashMap<K, Job<A>>>>);

impl<K, A> Default for Jobs<K, A> {
    fn default() -> Self {
        Jobs(Arc::default())
    }
}

/// A request's view of a job.
pub struct JobWatch<A>(watch::Receiver<Progress<A>>);

impl<A: Clone> JobWatch<A> {
    pub async fn wait(mut self) -> Progress<A> {
        let _ = timeout(HOLD, self.0.wait_for(|progress| progress.is_done)).await;
        self.0.borrow().clone()
    }
}

impl<A> Job<A> {
    fn follow(&mut self) -> JobWatch<A> {
        self.asked_at = Instant::now();
        JobWatch(self.progress.subscribe())
    }
}

impl<K: Copy + Eq + Hash + Send + Sync + 'static, A: Send + Sync + 'static> Jobs<K, A> {
    pub fn follow(&self, key: K) -> Option<JobWatch<A>> {
        self.0.lock().get_mut(&key).map(Job::follow)
    }

    /// Starts a job within the limits, unless the same one has just been started.
    pub fn start<Work: Future<Output = ()> + Send + 'static>(
        &self,
        key: K,
        asker: Asker,
        first_answer: A,
        work: impl FnOnce(Reporter<A>) -> Work,
    ) -> Result<JobWatch<A>, Refusal> {
        let mut jobs = self.0.lock();
        if let Some(job) = jobs.get_mut(&key) {
            return Ok(job.follow());
        }
        make_room(&mut jobs, asker)?;
        let (progress, following) = watch::channel(Progress { answer: first_answer, is_done: false });
        let cancel = CancellationToken::new();
        tokio::spawn(cancel.clone().run_until_cancelled_owned(work(Reporter(progress.clone()))));
        tokio::spawn(cancel.clone().run_until_cancelled_owned(Jobs(self.0.clone()).drop_when_unasked(key)));
        jobs.insert(key, Job { asker, progress, asked_at: Instant::now(), _cancel: cancel.drop_guard() });
        Ok(JobWatch(following))
    }

    async fn drop_when_unasked(self, key: K) {
        loop {
            let left = {
                let mut jobs = self.0.lock();
                let left = jobs.get(&key).and_then(|job| UNASKED.checked_sub(job.asked_at.elapsed()));
                match left.filter(|left| !left.is_zero()) {
                    Some(left) => left,
                    None => return drop(jobs.remove(&key)),
                }
            };
            sleep(left).await;
        }
    }
}

/// A player who has moved on from earlier jobs loses the oldest of them, and is refused only while waiting on all.
fn make_room<K: Copy + Eq + Hash, A>(jobs: &mut HashMap<K, Job<A>>, asker: Asker) -> Result<(), Refusal> {
    let working = || jobs.iter().filter(|(_, job)| !job.progress.borrow().is_done);
    let own = || working().filter(|(_, job)| asker.player.is_some() && job.asker.player == asker.player);
    if own().count() >= MOST_A_PLAYER {
        let unwatched = own().filter(|(_, job)| job.progress.receiver_count() == 0);
        let refusal = || {
            Refusal::new(ErrorReason::TooManyStudies, format!("One player may study {MOST_A_PLAYER} things at a time."))
        };
        let (&oldest, _) = unwatched.min_by_key(|(_, job)| job.asked_at).ok_or_else(refusal)?;
        jobs.remove(&oldest);
        return Ok(());
    }
    let from_address = working().filter(|(_, job)| job.asker.address == asker.address);
    if working().count() >= MOST_AT_ONCE || from_address.count() >= MOST_AN_ADDRESS {
        return Err(Refusal::new(ErrorReason::ServerBusy, "The solver is busy. Try again in a moment."));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use protocol::ErrorCode;

    use super::*;

    fn asker(player: Option<u64>, address: u8) -> Asker {
        Asker { player, address: [10, 0, 0, address].into() }
    }

    fn start_endless(jobs: &Jobs<usize, ()>, key: usize, asker: Asker) -> Result<JobWatch<()>, ErrorCode> {
        jobs.start(key, asker, (), |_| std::future::pending()).map_err(|refusal| refusal.code())
    }

    #[tokio::test(start_paused = true)]
    async fn work_goes_on_while_it_is_asked_for_and_is_dropped_five_seconds_later() {
        let (jobs, alive) = (Jobs::default(), Arc::new(()));
        let held = alive.clone();
        let work = |_| async move {
            let _held = held;
            std::future::pending().await
        };
        jobs.start(1, asker(None, 1), (), work).unwrap();
        for _ in 0..3 {
            sleep(Duration::from_secs(4)).await;
            assert!(!jobs.follow(1).unwrap().wait().await.is_done);
        }
        assert_eq!(Arc::strong_count(&alive), 2);
        sleep(UNASKED).await;
        assert_eq!(Arc::strong_count(&alive), 1);
        assert!(jobs.follow(1).is_none());
    }

    #[tokio::test(start_paused = true)]
    async fn a_player_is_refused_only_while_waiting_on_every_job() {
        let (jobs, ada) = (Jobs::default(), asker(Some(1), 1));
        let mut waiting: Vec<_> = (0..MOST_A_PLAYER).map(|key| start_endless(&jobs, key, ada).unwrap()).collect();
        assert_eq!(start_endless(&jobs, 9, ada).err(), Some(ErrorCode::RateLimited));
        assert!(start_endless(&jobs, 8, asker(Some(2), 1)).is_ok());
        waiting.remove(2);
        assert!(start_endless(&jobs, 9, ada).is_ok());
        assert!(jobs.follow(2).is_none() && jobs.follow(0).is_some());
    }

    #[tokio::test(start_paused = true)]
    async fn an_address_and_the_server_are_each_bounded_but_a_running_job_can_be_joined() {
        let jobs = Jobs::default();
        let started = |keys: std::ops::Range<usize>, address| {
            keys.filter(|&key| start_endless(&jobs, key, asker(Some(key as u64), address)).is_ok()).count()
        };
        assert_eq!(started(0..200, 1), MOST_AN_ADDRESS);
        assert_eq!(started(200..400, 2), MOST_AT_ONCE - MOST_AN_ADDRESS);
        assert_eq!(start_endless(&jobs, 400, asker(None, 3)).err(), Some(ErrorCode::Unavailable));
        assert!(start_endless(&jobs, 0, asker(None, 3)).is_ok());
    }
}
