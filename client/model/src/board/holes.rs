//! Draws the twelve pits and two stores: their numerals, names and marks.

use engine::{Hole, Pit, Ply, Side};

use crate::board::scene::{Cheer, Scene};
use crate::frame::Frame;
use crate::markup::{id, part};

/// The board's children are its holes, then the layer of seeds, then a cheer.
const SEEDS_KEY: usize = 14;

/// `preview` is a ply whose last seed and capture are pointed out.
pub fn view(scene: &Scene, preview: Option<Ply>, frame: &mut Frame) {
    let last_turn = if scene.is_settled() { scene.last_turn() } else { Vec::new() };
    for ((place, hole), count) in scene.holes().into_iter().enumerate().zip(scene.heaps.counts()) {
        let lifted = last_turn.iter().any(|ply| Hole::Pit(ply.side, ply.pit) == hole);
        let sown = last_turn.iter().any(|ply| ply.path().any(|passed| passed == hole));
        let is_last = preview.is_some_and(|ply| ply.last_hole() == hole);
        let captured = preview.and_then(|ply| Some(Hole::Pit(!ply.side, ply.capture?.pit.across())));
        frame.at(id::BOARD).item(place, if matches!(hole, Hole::Store(_)) { id::STORE } else { id::PIT });
        frame.attribute("data-seeds", &count.to_string()).flag("data-lit", scene.lit.contains(&hole));
        frame.attribute_if(lifted || sown, "data-last", if lifted { "lifted" } else { "sown" });
        frame.attribute_if(
            is_last || captured == Some(hole),
            "data-landing",
            if is_last { "last" } else { "captured" },
        );
        match hole {
            Hole::Store(side) => view_store(scene, side, count, frame),
            Hole::Pit(side, pit) => {
                view_pit(scene, side, pit, count, frame.attribute("data-place", &place.to_string()))
            }
        }
        frame.part(part::COUNT).number(count.into());
    }
    for seed in scene.heaps.all() {
        seed.view(frame.at(id::BOARD).item(SEEDS_KEY, id::SEEDS));
    }
    if let Some(Cheer { number, text, about }) = &scene.cheer {
        // It keeps clear of the hole that it is about.
        let shift = about.map_or(0, |hole| if matches!(scene.place(hole), 13 | 1..=3 | 7..=9) { 1 } else { -1 });
        frame
            .at(id::BOARD)
            .item(SEEDS_KEY + 1 + *number as usize % 1_000, id::CHEER)
            .text(text)
            .numbers(&[("shift", shift)]);
    }
}

fn view_store(scene: &Scene, side: Side, count: u8, frame: &mut Frame) {
    let players = &scene.seating.players;
    let name = &players.names[side];
    let label = if players.you == Some(side) { say!(your_store, count) } else { say!(other_store, name, count) };
    frame.attribute("data-store", side_name(side)).attribute("aria-label", &label).part(part::OWNER).text(name);
}

fn view_pit(scene: &Scene, side: Side, pit: Pit, count: u8, frame: &mut Frame) {
    let (seating, mover) = (&scene.seating, scene.mover());
    let (key, name) = (seating.key(side, pit), &seating.players.names[side]);
    let playable = mover == Some(side) && count > 0;
    let suggested = playable && seating.suggested == Some(pit);
    let label = match seating.players.you == Some(side) {
        true if suggested => say!(your_glowing_pit, key, count),
        true => say!(your_pit, key, count),
        false => say!(other_pit, key, name, count),
    };
    frame.attribute("data-side", side_name(side)).attribute("data-pit", &pit.number().to_string());
    frame
        .attribute("data-key", &key.to_string())
        .attribute("data-row", if side == seating.near { "near" } else { "far" });
    frame.enable(playable).attribute_if(mover.unwrap_or(seating.near) != side, "tabindex", "-1");
    frame.flag("data-suggested", suggested).attribute("aria-label", &label);
}

fn side_name(side: Side) -> &'static str {
    if side == Side::South { "south" } else { "north" }
}
