//! The dialog in which a position is set up: a small board whose holes are fields.

use engine::{BySide, Hole, MAX_SEEDS, Pit, Position, PositionError, Side};
use mancala_client::browser::dom;
use mancala_client::{diagram, shell, words};
use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;

use crate::screen;

fn id(hole: Hole) -> String {
    match hole {
        Hole::Pit(side, pit) => format!("edit-{side}-{pit}"),
        Hole::Store(side) => format!("edit-{side}"),
    }
}

pub fn start() {
    // A number that is tapped is typed over, not added to.
    dom::on(&dom::by_id("holes"), "focusin", |event| {
        dom::closest(&event, "input").into_iter().for_each(|field| field.unchecked_into::<HtmlInputElement>().select());
    });
}

pub fn open(position: &Position, near: Side) {
    let (holes, names) = (dom::by_id("holes"), screen::compass().names);
    dom::write(&holes, "");
    for hole in diagram::reading_order(near) {
        let label = match hole {
            Hole::Pit(side, pit) => {
                words::hole_pit(&(if side == near { pit } else { pit.across() }).to_string(), &names[side])
            }
            Hole::Store(side) => words::hole_store(&names[side]),
        };
        let field = dom::append_copy(&holes, "hole");
        field.set_id(&id(hole));
        dom::attribute(&field, "aria-label", Some(&label));
        dom::field(&id(hole)).set_value(&position.seeds(hole).to_string());
    }
    dom::text("editor-near", &names[near]);
    dom::text("editor-far", &names[!near]);
    dom::field("editor-turn").set_value(&position.turn().unwrap_or(Side::South).to_string());
    dom::text("editor-error", "");
    shell::open("editor");
}

/// Puts as many seeds in every pit, and none in the stores.
pub fn fill_rows(seeds: u8) {
    for hole in diagram::reading_order(Side::South) {
        dom::field(&id(hole)).set_value(&if matches!(hole, Hole::Pit(..)) { seeds } else { 0 }.to_string());
    }
}

/// The position in the dialog, which then closes. A fault is shown instead.
pub fn take() -> Option<Position> {
    let position = read();
    dom::text(
        "editor-error",
        &position.as_ref().err().map_or(String::new(), |it| words::bad_position(&it.to_string())),
    );
    position.ok().inspect(|_| shell::close())
}

fn read() -> Result<Position, PositionError> {
    let (mut pits, mut stores) = (BySide::<[u8; 6]>::default(), BySide::default());
    for side in Side::BOTH {
        stores[side] = count(Hole::Store(side))?;
        for pit in Pit::ALL {
            pits[side][pit.index()] = count(Hole::Pit(side, pit))?;
        }
    }
    let turn = Side::BOTH.into_iter().find(|side| side.to_string() == dom::field("editor-turn").value());
    Position::new(pits, stores, turn)
}

/// A field left blank holds no seeds.
fn count(hole: Hole) -> Result<u8, PositionError> {
    let text = dom::field(&id(hole)).value();
    let count = if text.trim().is_empty() { Some(0) } else { text.trim().parse().ok() };
    count.filter(|&count| count <= MAX_SEEDS).ok_or(PositionError::Count(text))
}
