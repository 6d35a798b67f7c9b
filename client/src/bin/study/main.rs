//! The pages for learning: a game's review, the analysis board, and puzzles.
//!
//! Each is a [`screen::Screen`] on the same [`stepper::Stepper`]. The markup says which one to run.

mod analysis;
mod paste;
mod puzzles;
mod review;
mod screen;
mod sharing;
mod stepper;
mod tags;

use mancala_client::browser::dom;
use wasm_bindgen::prelude::wasm_bindgen;

fn main() {}

/// Called by `scripts/start.js` once the bundle has loaded.
#[wasm_bindgen]
pub fn start() {
    let page = dom::by_id("app").get_attribute("data-screen").unwrap_or_default();
    dom::attribute(&dom::by_id(&["to-", &page].concat()), "aria-current", Some("page"));
    match page.as_str() {
        "analysis" => screen::run(analysis::AnalysisBoard::open),
        "puzzles" => screen::run(puzzles::Puzzles::open),
        _ => screen::run(review::GameReview::open),
    }
}
