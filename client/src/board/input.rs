//! Taps, clicks and keys on the board.

use std::cell::Cell;
use std::rc::Rc;

use engine::{Hole, Pit, Side};
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlElement, KeyboardEvent, PointerEvent};

use super::{Board, BoardEvent};
use crate::browser::dom;
use crate::shell;

/// A finger that stays down this long is looking, not playing.
const LONG_PRESS_MS: f64 = 500.0;

type Handler = Box<dyn Fn(&Board, Event)>;

pub fn listen(board: &Board, root: &HtmlElement) {
    let on = |event: &str, handler: Handler| {
        let board = board.clone();
        dom::on(root, event, move |event| handler(&board, event));
    };
    for event in ["pointerover", "focusin"] {
        on(event, Box::new(|board, event| preview(board, pit_under(board, &event))));
    }
    for event in ["pointerout", "focusout"] {
        on(event, Box::new(|board, _| preview(board, None)));
    }
    on("contextmenu", Box::new(|_, event| event.prevent_default()));

    // When the press began, whether by a finger, and whether the board was still moving.
    let press = Rc::new(Cell::new(None));
    let began = press.clone();
    on(
        "pointerdown",
        Box::new(move |board, event| {
            let finger = event.unchecked_ref::<PointerEvent>().pointer_type() != "mouse";
            began.set(Some((event.time_stamp(), finger, !board.is_settled())));
        }),
    );
    on(
        "click",
        Box::new(move |board, event| {
            let by_pointer = event.unchecked_ref::<PointerEvent>().detail() > 0;
            let unmeant = press
                .take()
                .filter(|_| by_pointer)
                .is_some_and(|(at, finger, too_early)| too_early || finger && event.time_stamp() - at > LONG_PRESS_MS);
            if !unmeant && let Some((side, pit)) = pit_under(board, &event) {
                choose(board, side, pit);
            }
        }),
    );
    let board = board.clone();
    dom::on(&dom::document(), "keydown", move |event| press_key(&board, event.unchecked_ref()));
}

fn pit_under(board: &Board, event: &Event) -> Option<(Side, Pit)> {
    board.scene.borrow().holes.pit(&dom::closest(event, "[data-pit]")?)
}

fn preview(board: &Board, pit: Option<(Side, Pit)>) {
    let scene = board.scene.borrow();
    let pit = pit.filter(|&(side, _)| scene.mover() == Some(side));
    scene.holes.preview(pit.and_then(|(_, pit)| scene.shown.position().play(pit).ok()));
}

fn choose(board: &Board, side: Side, pit: Pit) {
    let mut scene = board.scene.borrow_mut();
    if scene.mover() == Some(side) && scene.shown.position().play(pit).is_ok() {
        scene.chosen_here = true;
        drop(scene);
        (board.listener)(BoardEvent::Chosen(pit));
    }
}

fn press_key(board: &Board, event: &KeyboardEvent) {
    let modified = event.ctrl_key() || event.alt_key() || event.meta_key();
    if modified || shell::has_dialog() || dom::closest(event, "input,textarea").is_some() {
        return;
    }
    let scene = board.scene.borrow();
    let key = event.key();
    if let [digit @ b'1'..=b'6'] = *key.as_bytes() {
        let chosen = scene.mover().and_then(|side| Some((side, scene.holes.pit_with_key(side, digit - b'0')?)));
        drop(scene);
        if let Some((side, pit)) = chosen.filter(|_| !event.repeat()) {
            choose(board, side, pit);
        }
        return;
    }
    let step = match key.as_str() {
        "ArrowLeft" | "ArrowUp" => 5,
        "ArrowRight" | "ArrowDown" => 1,
        "Enter" if event.repeat() => return event.prevent_default(),
        _ => return,
    };
    let Some((side, pit)) = pit_under(board, event) else {
        if scene.mover().is_some() && dom::closest(event, "select").is_none() {
            event.prevent_default();
            drop(scene);
            focus_playable(board);
        }
        return;
    };
    event.prevent_default();
    let next_key = (scene.holes.key(side, pit) - 1 + step) % 6 + 1;
    let side = scene.mover().unwrap_or(side);
    if let Some(next) = scene.holes.pit_with_key(side, next_key) {
        let _ = scene.holes.element(Hole::Pit(side, next)).focus();
    }
}

pub fn focus_playable(board: &Board) {
    let scene = board.scene.borrow();
    let Some(side) = scene.mover() else { return };
    let mut pits = (1..=6).filter_map(|key| scene.holes.pit_with_key(side, key)).map(|pit| Hole::Pit(side, pit));
    if let Some(first) = pits.find(|&pit| scene.shown.position().seeds(pit) > 0) {
        let _ = scene.holes.element(first).focus();
    }
}

/// Once the board has settled, the keyboard's focus follows the turn to the other row, and shows its landing again.
pub fn refocus(board: &Board) {
    let scene = board.scene.borrow();
    let pit = |selector| dom::find(selector).and_then(|element| scene.holes.pit(&element));
    match pit("[data-pit]:focus-visible") {
        Some((side, _)) if scene.mover() == Some(!side) => focus_playable(board),
        focused if dom::media("(hover: hover)") => preview(board, focused.or_else(|| pit("[data-pit]:hover"))),
        focused => preview(board, focused),
    }
}
