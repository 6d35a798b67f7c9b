//! The page on which games are played and watched.

use wasm_bindgen::prelude::wasm_bindgen;

/// Does nothing, because the computer's worker loads this bundle too.
fn main() {}

/// Called by `scripts/start.js` once the bundle has loaded.
#[wasm_bindgen]
pub fn start() {
    mancala_client::run::<model::Play>();
}

/// Answers a question for the computer with a pit's number. `scripts/worker.js` calls it.
#[wasm_bindgen]
pub fn think(question: &str) -> Option<u8> {
    model::think(question).map(|pit| pit.number())
}
