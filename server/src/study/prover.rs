//! Proofs for one piece of study: from the store where it has them, else from the solver.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use engine::{Position, Side};

use crate::computer::{Account, Computer, Urgency};
use crate::refusal::Refusal;
use crate::store::{Proof, Store};

/// The solver's time for one position.
const BUDGET: Duration = Duration::from_secs(4);
/// The time for a position that is unlikely to be proven: enough if it is in the book, or lopsided.
const GLANCE: Duration = Duration::from_millis(20);
const HOPELESS_ABOVE: u8 = 54;
const ESTIMATE_POSITIONS: u32 = 400_000;

/// Dropping it saves what it has proven, so cancelled work is not lost.
pub struct Prover {
    store: Arc<Store>,
    computer: Arc<Computer>,
    account: Account,
    /// These are of bare positions, so that one proof serves both seats and any stores.
    known: HashMap<Position, Proof>,
    unsaved: Vec<(Position, Proof)>,
    /// Proofs with fewer seeds in play are not saved.
    saves_from: u8,
    has_failed: bool,
}

impl Prover {
    /// Fetches what is stored about these positions.
    pub async fn load(
        store: &Arc<Store>,
        computer: &Arc<Computer>,
        asker: u64,
        positions: Vec<Position>,
        saves_from: u8,
    ) -> Result<Prover, Refusal> {
        let bare: Vec<Position> = positions
            .iter()
            .filter(|position| position.seeds_in_play() >= saves_from)
            .map(|position| position.bare())
            .collect();
        let known = store.proofs(&bare).await?;
        let (store, computer, account) = (store.clone(), computer.clone(), Account { urgency: Urgency::Study, asker });
        Ok(Prover { store, computer, account, known, unsaved: Vec::new(), saves_from, has_failed: false })
    }

    /// `None` also once the game is over.
    pub fn proof(&self, position: &Position) -> Option<Proof> {
        let Proof { value, best } = *self.known.get(&position.bare())?;
        Some(Proof { value: value + position.margin(position.turn()?), best })
    }

    /// One side's final margin, if it is proven.
    pub fn value_for(&self, side: Side, position: &Position) -> Option<i8> {
        let Some(mover) = position.turn() else { return Some(position.margin(side)) };
        self.proof(position).map(|proof| if mover == side { proof.value } else { -proof.value })
    }

    /// Tries to prove a position. Callers go from easier to harder, so after one failure it hardly tries.
    pub async fn prove(&mut self, position: &Position) {
        let bare = position.bare();
        if position.turn().is_none() || self.known.contains_key(&bare) {
            return;
        }
        let budget = if self.has_failed || bare.seeds_in_play() > HOPELESS_ABOVE { GLANCE } else { BUDGET };
        let search = self.computer.solve(self.account, budget, move |solver, effort| {
            let value = solver.value(&bare, effort)?;
            Ok(solver.best_pit(&bare, effort)?.map(|best| Proof { value, best }))
        });
        match search.await.flatten() {
            Some(proof) => {
                self.known.insert(bare, proof);
                self.unsaved.extend((bare.seeds_in_play() >= self.saves_from).then_some((bare, proof)));
            }
            None => self.has_failed |= budget == BUDGET,
        }
    }

    /// A guess at the mover's final margin after each pit.
    pub async fn estimate(&self, position: Position) -> Option<[Option<i8>; 6]> {
        self.computer.estimate(self.account, position, ESTIMATE_POSITIONS).await
    }

    pub fn save(&mut self) -> impl Future<Output = ()> + use<> {
        let (store, proofs) = (self.store.clone(), std::mem::take(&mut self.unsaved));
        async move {
            if store.save_proofs(&proofs).await.is_err() {
                tracing::warn!(count = proofs.len(), "proofs were not saved, and will be worked out again");
            }
        }
    }
}

impl Drop for Prover {
    fn drop(&mut self) {
        if !self.unsaved.is_empty() {
            tokio::spawn(self.save());
        }
    }
}
