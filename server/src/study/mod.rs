//! Learning from games: reviews, analysis and puzzles. `protocol`'s `study` module describes the answers.

mod analysis;
mod desk;
mod prover;
pub mod puzzles;
mod review;

use std::hash::{BuildHasher, Hash, RandomState};
use std::sync::Arc;

pub use desk::{Progress, Student};
use engine::{Game, IllegalMove, Position};
use protocol::{Analysis, ErrorReason, FinishedGame, Review, RoomCode};

use self::analysis::PositionAnalysis;
use self::desk::{Desk, Study};
use self::prover::Prover;
use self::review::GameReview;
use crate::live::Rooms;
use crate::refusal::Refusal;

/// Reviews and analyses are limited apart, so that a hint is not refused for a queue of reviews.
#[derive(Default)]
pub struct Studies {
    reviews: Desk<(RoomCode, u32, u64), Review>,
    analyses: Desk<PositionAnalysis, Analysis>,
    address_hasher: RandomState,
}

impl Studies {
    pub async fn review(
        &self,
        rooms: &Arc<Rooms>,
        student: Student,
        game: &FinishedGame,
    ) -> Result<Progress<Review>, Refusal> {
        let record = Game::replay(game.start, &game.moves)
            .map_err(|error| Refusal::new(ErrorReason::BadMove, error.to_string()))?;
        self.ask(rooms, student, &self.reviews, (game.room, game.game, game.ended_at), GameReview::new(&record)).await
    }

    pub async fn analyse(
        &self,
        rooms: &Arc<Rooms>,
        student: Student,
        position: Position,
        every_pit: bool,
    ) -> Result<Progress<Analysis>, Refusal> {
        position.turn().ok_or_else(|| {
            Refusal::new(ErrorReason::BadPosition, format!("There is no move to analyse: {}.", IllegalMove::GameOver))
        })?;
        let analysis = PositionAnalysis { position, every_pit };
        self.ask(rooms, student, &self.analyses, analysis, analysis).await
    }

    /// Answers from work in progress, else from stored proofs, and only else starts work.
    async fn ask<K: Copy + Eq + Hash + Send + Sync + 'static, S: Study>(
        &self,
        rooms: &Arc<Rooms>,
        student: Student,
        desk: &Desk<K, S::Answer>,
        key: K,
        study: S,
    ) -> Result<Progress<S::Answer>, Refusal> {
        if let Some(following) = desk.follow(key) {
            return Ok(following.wait().await);
        }
        let asker = student.player.unwrap_or_else(|| self.address_hasher.hash_one(student.address));
        let mut prover = Prover::load(rooms, asker, study.positions().into_iter(), S::SAVES_FROM).await?;
        let (answer, is_done) = study.known(&prover);
        if is_done {
            return Ok(Progress { answer, is_done });
        }
        let following = desk.start(key, student, answer, |report| async move {
            let answer = study.work(&mut prover, &report).await.unwrap_or_else(|| study.known(&prover).0);
            prover.save().await;
            report.done(answer);
        })?;
        Ok(following.wait().await)
    }
}
