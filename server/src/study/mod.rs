//! Learning from games: reviews, analysis and puzzles. `protocol`'s `study` module describes the answers.

mod analysis;
mod jobs;
mod prover;
pub mod puzzles;
mod review;

use std::hash::{BuildHasher, Hash, RandomState};
use std::sync::Arc;

use engine::{Game, IllegalMove, Position};
pub use jobs::{Asker, Progress};
use protocol::{Analysis, ErrorReason, FinishedGame, Review, RoomCode};

use self::analysis::PositionAnalysis;
use self::jobs::{Jobs, Study};
use self::prover::Prover;
use self::review::GameReview;
use crate::computer::Computer;
use crate::refusal::Refusal;
use crate::store::Store;

/// Reviews and analyses are limited apart, so that a hint is not refused for a queue of reviews.
pub struct Studies {
    store: Arc<Store>,
    computer: Arc<Computer>,
    reviews: Jobs<(RoomCode, u32, u64), Review>,
    analyses: Jobs<PositionAnalysis, Analysis>,
    address_hasher: RandomState,
}

impl Studies {
    pub fn new(store: Arc<Store>, computer: Arc<Computer>) -> Studies {
        let (reviews, analyses, address_hasher) = Default::default();
        Studies { store, computer, reviews, analyses, address_hasher }
    }

    pub async fn review(&self, asker: Asker, game: &FinishedGame) -> Result<Progress<Review>, Refusal> {
        let record = Game::replay(game.start, &game.moves)
            .map_err(|error| Refusal::new(ErrorReason::BadMove, error.to_string()))?;
        self.ask(asker, &self.reviews, (game.room, game.game, game.ended_at), GameReview::new(&record)).await
    }

    pub async fn analyse(
        &self,
        asker: Asker,
        position: Position,
        every_pit: bool,
    ) -> Result<Progress<Analysis>, Refusal> {
        position.turn().ok_or_else(|| {
            Refusal::new(ErrorReason::BadPosition, format!("There is no move to analyse: {}.", IllegalMove::GameOver))
        })?;
        let analysis = PositionAnalysis { position, every_pit };
        self.ask(asker, &self.analyses, analysis, analysis).await
    }

    /// Answers from work in progress, else from stored proofs, and only else starts work.
    async fn ask<K: Copy + Eq + Hash + Send + Sync + 'static, S: Study>(
        &self,
        asker: Asker,
        jobs: &Jobs<K, S::Answer>,
        key: K,
        study: S,
    ) -> Result<Progress<S::Answer>, Refusal> {
        if let Some(following) = jobs.follow(key) {
            return Ok(following.wait().await);
        }
        let account = asker.player.unwrap_or_else(|| self.address_hasher.hash_one(asker.address));
        let mut prover = Prover::load(&self.store, &self.computer, account, study.positions(), S::SAVES_FROM).await?;
        let (answer, is_done) = study.known(&prover);
        if is_done {
            return Ok(Progress { answer, is_done });
        }
        let following = jobs.start(key, asker, answer, |report| async move {
            let answer = study.work(&mut prover, &report).await.unwrap_or_else(|| study.known(&prover).0);
            prover.save().await;
            report.done(answer);
        })?;
        Ok(following.wait().await)
    }
}
