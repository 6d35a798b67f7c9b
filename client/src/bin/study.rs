//! The pages for learning: a game's review, the analysis board, and puzzles.

use wasm_bindgen::prelude::wasm_bindgen;

fn main() {}

/// Called by `scripts/start.js` once the bundle has loaded.
#[wasm_bindgen]
pub fn start() {
    mancala_client::run::<model::Study>();
}
