//! The value of a position, and of each of its pits.

use engine::{Pit, Ply, Position};
use protocol::{Analysis, PitValue};

use super::jobs::{Reporter, Study};
use super::prover::Prover;

/// The first estimate is made on the async runtime, so it takes only microseconds.
const FIRST_ESTIMATE_POSITIONS: u32 = 1000;

/// A position in which somebody is to move.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PositionAnalysis {
    pub position: Position,
    pub every_pit: bool,
}

impl PositionAnalysis {
    fn plies(&self) -> impl Iterator<Item = Ply> {
        self.position.legal_pits().filter_map(|pit| self.position.play(pit).ok())
    }

    /// Lays what is proven over the estimates, and says whether that is all that was asked for.
    fn combine(&self, estimates: [Option<i8>; 6], prover: &Prover) -> (Analysis, bool) {
        let proof = prover.proof(&self.position);
        let ceiling = proof.map_or(i8::MAX, |proof| proof.value);
        let mut pits = estimates.map(|value| Some(PitValue { value: value?.min(ceiling), proven: false }));
        for ply in self.plies() {
            let as_best = proof.filter(|proof| proof.best == ply.pit).map(|proof| proof.value);
            if let Some(value) = as_best.or_else(|| prover.value_for(ply.side, &ply.after)) {
                pits[ply.pit.index()] = Some(PitValue { value, proven: true });
            }
        }
        let values = pits.map(|pit| pit.map(|pit| pit.value));
        let best = proof.map(|proof| proof.best).or(Pit::best(&values)).expect("somebody is to move");
        let every_pit_proven = pits.iter().flatten().all(|pit| pit.proven);
        let proven = proof.is_some() || every_pit_proven;
        let value = values[best.index()].expect("the best pit holds seeds");
        (
            Analysis { position: self.position, value, best, proven, pits },
            if self.every_pit { every_pit_proven } else { proven },
        )
    }
}

impl Study for PositionAnalysis {
    type Answer = Analysis;
    /// Anybody can make up positions without end, so only those that take real work are kept.
    const SAVES_FROM: u8 = 38;

    fn positions(&self) -> Vec<Position> {
        self.plies().map(|ply| ply.after).chain([self.position]).collect()
    }

    fn known(&self, prover: &Prover) -> (Analysis, bool) {
        self.combine(self.position.estimate_pits(FIRST_ESTIMATE_POSITIONS), prover)
    }

    async fn work(&self, prover: &mut Prover, report: &Reporter<Analysis>) -> Option<Analysis> {
        let estimates = prover.estimate(self.position).await?;
        let after_each_pit = self.plies().map(|ply| ply.after);
        for position in [self.position].into_iter().chain(after_each_pit.filter(|_| self.every_pit)).collect::<Vec<_>>()
        {
            report.so_far(self.combine(estimates, prover).0);
            prover.prove(&position).await;
        }
        Some(self.combine(estimates, prover).0)
    }
}
