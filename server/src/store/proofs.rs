//! What the solver has proven, kept so that it is never worked out again.

use std::collections::HashMap;

use engine::{Pit, Position};
use serde::{Deserialize, Serialize};

use super::sql::{Column, params, row};
use super::{Store, StoreError, StoreResult};

/// Positions a statement, well within either database's limit on parameters.
const CHUNK: usize = 200;

/// The mover's final margin with perfect play, and a pit that reaches it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proof {
    pub value: i8,
    pub best: Pit,
}

row! {
    pub(super) struct ProofRow { board: String, proof: String }
}

impl Store {
    /// The stored proofs of any of these positions.
    pub async fn proofs(&self, positions: &[Position]) -> StoreResult<HashMap<Position, Proof>> {
        let mut proofs = HashMap::new();
        for chunk in positions.chunks(CHUNK) {
            let places: Vec<String> = (1..=chunk.len()).map(|number| format!("${number}")).collect();
            let sql = format!("SELECT board, proof FROM proofs WHERE board IN ({})", places.join(", "));
            let boards = chunk.iter().map(|position| position.to_string().into_value()).collect();
            for ProofRow { board, proof } in self.database.read(&sql, boards).await?.all()? {
                let proof = serde_json::from_str(&proof).map_err(StoreError::new)?;
                proofs.insert(board.parse().map_err(StoreError::new)?, proof);
            }
        }
        Ok(proofs)
    }

    pub async fn save_proofs(&self, proofs: &[(Position, Proof)]) -> StoreResult<()> {
        for chunk in proofs.chunks(CHUNK) {
            let rows: Vec<String> = (1..=chunk.len()).map(|row| format!("(${}, ${})", 2 * row - 1, 2 * row)).collect();
            let sql = format!("INSERT INTO proofs VALUES {} ON CONFLICT DO NOTHING", rows.join(", "));
            let values =
                chunk.iter().flat_map(|(position, proof)| params![position.to_string(), crate::json::text(proof)]);
            self.database.write(&sql, values.collect()).await?;
        }
        Ok(())
    }
}
