//! What the solver has proven, kept so that it is never worked out again.

use std::collections::HashMap;

use engine::{Pit, Position};
use serde::{Deserialize, Serialize};

use super::sql::{Value, params};
use super::{Store, StoreError, StoreResult};

/// Positions a statement, well within either database's limit on parameters.
const CHUNK: usize = 200;

/// The mover's final margin with perfect play, and a pit that reaches it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proof {
    pub value: i8,
    pub best: Pit,
}

impl Store {
    /// The stored proofs of any of these positions.
    pub async fn proofs(&self, positions: &[Position]) -> StoreResult<HashMap<Position, Proof>> {
        let mut proofs = HashMap::new();
        for chunk in positions.chunks(CHUNK) {
            let places: Vec<String> = (1..=chunk.len()).map(|number| format!("${number}")).collect();
            let sql = format!("SELECT board, proof FROM proofs WHERE board IN ({})", places.join(", "));
            let boards = chunk.iter().map(|position| Value::from(position.to_string())).collect();
            for row in self.database.read(&sql, boards).await? {
                proofs.insert(row.text(0)?.parse().map_err(StoreError::new)?, row.json(1)?);
            }
        }
        Ok(proofs)
    }

    pub async fn save_proofs(&self, proofs: &[(Position, Proof)]) -> StoreResult<()> {
        for chunk in proofs.chunks(CHUNK) {
            let rows: Vec<String> = (1..=chunk.len()).map(|row| format!("(${}, ${})", 2 * row - 1, 2 * row)).collect();
            let sql = format!("INSERT INTO proofs VALUES {} ON CONFLICT DO NOTHING", rows.join(", "));
            let values =
                chunk.iter().flat_map(|(position, proof)| params![position.to_string(), crate::wire::json(proof)]);
            self.database.write(&sql, values.collect()).await?;
        }
        Ok(())
    }
}
