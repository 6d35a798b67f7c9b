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
        report: &Report<Self::Answer>,
    ) -> impl Future<Output = Option<Self::Answer>> + Send;
}

#[derive(Clone)]
pub struct Progress<A> {
    pub answer: A,
    pub is_done: bool,
}

/// Where work shows its progress.
pub struct Report<A>(watch::Sender<Progress<A>>);

impl<A> Report<A> {
    pub fn so_far(&self, answer: A) {
        self.0.send_replace(Progress { answer, is_done: false });
    }

    pub fn done(&self, answer: A) {
        self.0.send_replace(Progress { answer, is_done: true });
    }
}

/// Who asks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Student {
    pub player: Option<u64>,
    pub address: IpAddr,
}

struct Job<A> {
    student: Student,
    progress: watch::Sender<Progress<A>>,
    asked_at: Instant,
    _cancel: DropGuard,
}

/// The jobs of one kind, by what they are about.
pub struct Desk<K, A>(Arc<Mutex<HashMap<K, Job<A>>>>);

impl<K, A> Default for Desk<K, A> {
    fn default() -> Self {
        Desk(Arc::default())
    }
}

/// A request's view of a job.
pub struct Following<A>(watch::Receiver<Progress<A>>);

impl<A: Clone> Following<A> {
    pub async fn wait(mut self) -> Progress<A> {
        let _ = timeout(HOLD, self.0.wait_for(|progress| progress.is_done)).await;
        self.0.borrow().clone()
    }
}

impl<A> Job<A> {
    fn follow(&mut self) -> Following<A> {
        self.asked_at = Instant::now();
        Following(self.progress.subscribe())
    }
}

impl<K: Copy + Eq + Hash + Send + Sync + 'static, A: Send + Sync + 'static> Desk<K, A> {
    pub fn follow(&self, key: K) -> Option<Following<A>> {
        self.0.lock().get_mut(&key).map(Job::follow)
    }

    /// Starts a job within the limits, unless the same one has just been started.
    pub fn start<Work: Future<Output = ()> + Send + 'static>(
        &self,
        key: K,
        student: Student,
        first_answer: A,
        work: impl FnOnce(Report<A>) -> Work,
    ) -> Result<Following<A>, Refusal> {
        let mut jobs = self.0.lock();
        if let Some(job) = jobs.get_mut(&key) {
            return Ok(job.follow());
        }
        make_room(&mut jobs, student)?;
        let (progress, following) = watch::channel(Progress { answer: first_answer, is_done: false });
        let cancel = CancellationToken::new();
        tokio::spawn(cancel.clone().run_until_cancelled_owned(work(Report(progress.clone()))));
        tokio::spawn(cancel.clone().run_until_cancelled_owned(Desk(self.0.clone()).drop_when_unasked(key)));
        jobs.insert(key, Job { student, progress, asked_at: Instant::now(), _cancel: cancel.drop_guard() });
        Ok(Following(following))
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
fn make_room<K: Copy + Eq + Hash, A>(jobs: &mut HashMap<K, Job<A>>, student: Student) -> Result<(), Refusal> {
    let working = || jobs.iter().filter(|(_, job)| !job.progress.borrow().is_done);
    let own = || working().filter(|(_, job)| student.player.is_some() && job.student.player == student.player);
    if own().count() >= MOST_A_PLAYER {
        let unwatched = own().filter(|(_, job)| job.progress.receiver_count() == 0);
        let refusal = || {
            Refusal::new(ErrorReason::TooManyStudies, format!("One player may study {MOST_A_PLAYER} things at a time."))
        };
        let (&oldest, _) = unwatched.min_by_key(|(_, job)| job.asked_at).ok_or_else(refusal)?;
        jobs.remove(&oldest);
        return Ok(());
    }
    let from_address = working().filter(|(_, job)| job.student.address == student.address);
    if working().count() >= MOST_AT_ONCE || from_address.count() >= MOST_AN_ADDRESS {
        return Err(Refusal::new(ErrorReason::ServerBusy, "The solver is busy. Try again in a moment."));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use protocol::ErrorCode;

    use super::*;

    fn student(player: Option<u64>, address: u8) -> Student {
        Student { player, address: [10, 0, 0, address].into() }
    }

    fn start_endless(desk: &Desk<usize, ()>, key: usize, student: Student) -> Result<Following<()>, ErrorCode> {
        desk.start(key, student, (), |_| std::future::pending()).map_err(|refusal| refusal.code())
    }

    #[tokio::test(start_paused = true)]
    async fn work_goes_on_while_it_is_asked_for_and_is_dropped_five_seconds_later() {
        let (desk, alive) = (Desk::default(), Arc::new(()));
        let held = alive.clone();
        let work = |_| async move {
            let _held = held;
            std::future::pending().await
        };
        desk.start(1, student(None, 1), (), work).unwrap();
        for _ in 0..3 {
            sleep(Duration::from_secs(4)).await;
            assert!(!desk.follow(1).unwrap().wait().await.is_done);
        }
        assert_eq!(Arc::strong_count(&alive), 2);
        sleep(UNASKED).await;
        assert_eq!(Arc::strong_count(&alive), 1);
        assert!(desk.follow(1).is_none());
    }

    #[tokio::test(start_paused = true)]
    async fn a_player_is_refused_only_while_waiting_on_every_job() {
        let (desk, ada) = (Desk::default(), student(Some(1), 1));
        let mut waiting: Vec<_> = (0..MOST_A_PLAYER).map(|key| start_endless(&desk, key, ada).unwrap()).collect();
        assert_eq!(start_endless(&desk, 9, ada).err(), Some(ErrorCode::RateLimited));
        assert!(start_endless(&desk, 8, student(Some(2), 1)).is_ok());
        waiting.remove(2);
        assert!(start_endless(&desk, 9, ada).is_ok());
        assert!(desk.follow(2).is_none() && desk.follow(0).is_some());
    }

    #[tokio::test(start_paused = true)]
    async fn an_address_and_the_server_are_each_bounded_but_a_running_job_can_be_joined() {
        let desk = Desk::default();
        let started = |keys: std::ops::Range<usize>, address| {
            keys.filter(|&key| start_endless(&desk, key, student(Some(key as u64), address)).is_ok()).count()
        };
        assert_eq!(started(0..200, 1), MOST_AN_ADDRESS);
        assert_eq!(started(200..400, 2), MOST_AT_ONCE - MOST_AN_ADDRESS);
        assert_eq!(start_endless(&desk, 400, student(None, 3)).err(), Some(ErrorCode::Unavailable));
        assert!(start_endless(&desk, 0, student(None, 3)).is_ok());
    }
}
