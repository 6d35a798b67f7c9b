//! What the three pages have in common: their events, keys and buttons.

use std::cell::RefCell;

use engine::{Pit, Position, Side};
use mancala_client::board::{Board, BoardEvent};
use mancala_client::browser::{dom, window};
use mancala_client::inquiry::Progress;
use mancala_client::story::Cast;
use mancala_client::{shell, words};
use protocol::{Analysis, FinishedGame, Puzzle, Review, ServerMessage};
use wasm_bindgen::JsCast;
use web_sys::KeyboardEvent;

use crate::sharing;
use crate::stepper::Stepper;

/// What a page has to answer for itself.
pub enum Event {
    Chosen(Pit),
    /// A `data-action` that was pressed or a `data-submit` that was submitted, with its `data-value`.
    Action(String, String),
    Socket(Option<Box<ServerMessage>>),
    Game(Progress, Option<Box<FinishedGame>>),
    Review(Progress, Option<Review>),
    Analysis(Progress, Analysis),
    Puzzle(Progress, Option<Box<Puzzle>>),
}

pub trait Screen {
    fn stepper(&mut self) -> &mut Stepper;
    fn handle(&mut self, event: Event);
    /// Brings the page up to date. It is called after everything that happens.
    fn draw(&mut self);
}

thread_local!(static SCREEN: RefCell<Option<Box<dyn Screen>>> = const { RefCell::new(None) });

pub fn run<S: Screen + 'static>(open: fn(Stepper) -> S) {
    shell::start(|action, element| act(action, &element.get_attribute("data-value").unwrap_or_default()));
    dom::on(&dom::document(), "submit", |event| {
        event.prevent_default();
        if let Some(action) = dom::closest(&event, "form").and_then(|form| form.get_attribute("data-submit")) {
            act(&action, "");
        }
    });
    // This comes before the board's own listener, so that it has the first say on the arrows.
    dom::on(&dom::document(), "keydown", |event| press_key(event.unchecked_ref()));
    dom::on(&window(), "popstate", |_| act("navigated", ""));
    sharing::start();
    let board = Board::new(&dom::by_id("board"), |event| match event {
        BoardEvent::Chosen(pit) => dispatch(Event::Chosen(pit)),
        BoardEvent::Played(ply) => change(|screen| screen.stepper().announce(&ply)),
        BoardEvent::Settled => change(|screen| screen.stepper().proceed()),
    });
    SCREEN.set(Some(Box::new(open(Stepper::new(board)))));
    change(|_| ());
}

pub fn dispatch(event: Event) {
    change(|screen| screen.handle(event));
}

pub fn act(action: &str, value: &str) {
    change(|screen| {
        if !sharing::act(action, value) && !screen.stepper().act(action, value) {
            screen.handle(Event::Action(action.to_owned(), value.to_owned()));
        }
    });
}

fn change(change: impl FnOnce(&mut dyn Screen)) {
    SCREEN.with_borrow_mut(|screen| {
        if let Some(screen) = screen {
            change(screen.as_mut());
            screen.draw();
            screen.stepper().draw();
        }
    });
}

fn press_key(event: &KeyboardEvent) {
    let modified = event.ctrl_key() || event.alt_key() || event.meta_key();
    if modified || shell::has_dialog() || dom::closest(event, "input,select").is_some() {
        return;
    }
    let choosing = dom::closest(event, "[data-pit]").is_some() && dom::find(".pit:not([aria-disabled])").is_some();
    let button = match event.key().as_str() {
        "ArrowLeft" if !choosing => "#back",
        "ArrowRight" if !choosing => "#forward",
        "PageUp" => "#back",
        "PageDown" => "#forward",
        "Home" => "#first",
        "End" => "#last",
        _ => return,
    };
    if let Some(button) = dom::find(&[button, ":not([aria-disabled],[hidden] *)"].concat()) {
        event.prevent_default();
        event.stop_immediate_propagation();
        act(&button.get_attribute("data-action").unwrap_or_default(), "");
    }
}

/// What to say while the server cannot do the work.
pub fn hindrance(progress: Progress) -> Option<&'static str> {
    match progress {
        Progress::Busy => Some(words::SERVER_BUSY),
        Progress::Offline => Some(words::SERVER_AWAY),
        _ => None,
    }
}

/// Two sides that are nobody in particular.
pub fn compass() -> Cast {
    Cast { names: engine::BySide { south: words::SOUTH.to_owned(), north: words::NORTH.to_owned() }, you: None }
}

/// Points a link at a game against the computer in which the visitor takes over this side.
pub fn offer_game(id: &str, position: Position, side: Side) {
    let start = if side == Side::South { position } else { position.mirrored() };
    dom::attribute(&dom::by_id(id), "href", Some(&format!("./?position={start}")));
}

/// Shows some of a row's buttons, and hides the rest. Focus that would be lost moves to the first.
pub fn offer_only(all: &[&str], offered: &[&str]) {
    let focused = dom::document().active_element().map(|element| element.id()).unwrap_or_default();
    all.iter().for_each(|id| dom::show(id, offered.contains(id)));
    if all.contains(&focused.as_str()) && !offered.contains(&focused.as_str()) {
        let _ = dom::by_id(offered.first().unwrap_or(&"status")).focus();
    }
}
