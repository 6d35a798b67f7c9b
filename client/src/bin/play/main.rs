//! The page on which games are played and watched.
//!
//! Everything that happens becomes an [`app::Event`]. The current mode answers it and offers a [`view::View`], which
//! one renderer draws.

mod actions;
mod advice;
mod app;
mod computer;
mod lesson;
mod links;
mod lobby;
mod my_games;
mod options;
mod outbox;
mod render;
mod room;
mod routes;
mod series;
mod thinker;
mod view;

use wasm_bindgen::prelude::wasm_bindgen;

/// Does nothing, because the computer's worker loads this bundle too.
fn main() {}

/// Called by `scripts/start.js` once the bundle has loaded.
#[wasm_bindgen]
pub fn start() {
    app::start();
}
