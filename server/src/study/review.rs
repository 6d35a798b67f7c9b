//! What each move of a finished game gave away.

use engine::{Game, Pit, Ply, Position};
use protocol::{PlyReview, Review};

use super::jobs::{Reporter, Study};
use super::prover::Prover;

pub struct GameReview {
    /// Each move with the position before it.
    moves: Vec<(Position, Ply)>,
}

impl GameReview {
    pub fn new(game: &Game) -> GameReview {
        let before = std::iter::once(game.start()).chain(game.plies().map(|ply| ply.after));
        GameReview { moves: before.zip(game.plies()).collect() }
    }

    fn review(&self, plies: Vec<PlyReview>) -> Review {
        Review { plies, total: self.moves.len() as u32 }
    }

    fn proven_ply(&self, index: usize, prover: &Prover) -> Option<PlyReview> {
        let (before, ply) = &self.moves[index];
        let proof = prover.proof(before)?;
        let kept = if ply.pit == proof.best { proof.value } else { prover.value_for(ply.side, &ply.after)? };
        Some(self.ply(index, (proof.best, proof.value), kept, true))
    }

    async fn estimated_ply(&self, index: usize, prover: &Prover) -> Option<PlyReview> {
        let (before, ply) = self.moves[index];
        let values = prover.estimate(before).await?;
        let best = Pit::best(&values)?;
        Some(self.ply(index, (best, values[best.index()]?), values[ply.pit.index()]?, false))
    }

    fn ply(&self, index: usize, (best, value): (Pit, i8), kept: i8, proven: bool) -> PlyReview {
        let Ply { side, pit, .. } = self.moves[index].1;
        let loss = value.abs_diff(kept);
        PlyReview { ply: index as u32, side, pit, loss, best: if loss == 0 { pit } else { best }, value, proven }
    }
}

impl Study for GameReview {
    type Answer = Review;
    /// A review that is fully stored needs no solver at all.
    const SAVES_FROM: u8 = 0;

    fn positions(&self) -> Vec<Position> {
        self.moves.iter().map(|&(before, _)| before).chain(self.moves.last().map(|(_, ply)| ply.after)).collect()
    }

    fn known(&self, prover: &Prover) -> (Review, bool) {
        let mut plies: Vec<_> = (0..self.moves.len()).rev().map_while(|index| self.proven_ply(index, prover)).collect();
        plies.reverse();
        let is_complete = plies.len() == self.moves.len();
        (self.review(plies), is_complete)
    }

    /// Goes backwards: the end is quick to prove, and each proof shortens the one before it.
    async fn work(&self, prover: &mut Prover, report: &Reporter<Review>) -> Option<Review> {
        let mut review = self.known(prover).0;
        // A game that was resigned or lost on time stops at a position that has yet to be solved.
        prover.prove(&self.moves.last()?.1.after).await;
        for index in (0..self.moves.len() - review.plies.len()).rev() {
            prover.prove(&self.moves[index].0).await;
            let ply = match self.proven_ply(index, prover) {
                Some(ply) => ply,
                None => self.estimated_ply(index, prover).await?,
            };
            review.plies.insert(0, ply);
            report.so_far(review.clone());
        }
        Some(review)
    }
}
