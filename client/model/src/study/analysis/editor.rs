//! The dialog in which a position is set up: a small board whose holes are fields.

use engine::{BySide, Hole, MAX_SEEDS, Position, PositionError, Side};

use crate::board::Seating;
use crate::diagram;
use crate::frame::Frame;
use crate::markup::id;
use crate::shell::Shell;

pub fn open(position: &Position, near: Side, shell: &mut Shell) {
    fill(near, |hole| position.seeds(hole), shell);
    shell.set_field(id::EDITOR_TURN, Some(&position.turn().unwrap_or(Side::South).to_string()));
    shell.open(id::EDITOR);
}

pub fn fill(near: Side, seeds: impl Fn(Hole) -> u8, shell: &mut Shell) {
    shell.set_field(id::HOLES, Some(&diagram::reading_order(near).map(|hole| seeds(hole).to_string()).join("\n")));
}

/// The position in the dialog, which then closes. A fault is shown instead.
pub fn take(near: Side, shell: &mut Shell) -> Option<Position> {
    let position = read(near, shell).map_err(|cause| say!(bad_position, cause = cause.to_string()));
    shell.check(position)
}

fn fields(near: Side, shell: &Shell) -> impl Iterator<Item = (Hole, &str)> {
    diagram::reading_order(near).into_iter().zip(shell.text(id::HOLES).split('\n'))
}

fn read(near: Side, shell: &Shell) -> Result<Position, PositionError> {
    let (mut pits, mut stores) = (BySide::<[u8; 6]>::default(), BySide::default());
    // A field left blank holds no seeds.
    for (hole, text) in fields(near, shell).filter(|(_, text)| !text.trim().is_empty()) {
        let count = text.trim().parse().ok().filter(|&count| count <= MAX_SEEDS);
        let count = count.ok_or_else(|| PositionError::Count(text.to_owned()))?;
        match hole {
            Hole::Pit(side, pit) => pits[side][pit.index()] = count,
            Hole::Store(side) => stores[side] = count,
        }
    }
    Position::new(pits, stores, Side::BOTH.into_iter().find(|side| side.to_string() == shell.text(id::EDITOR_TURN)))
}

pub fn view(seating: &Seating, shell: &Shell, frame: &mut Frame) {
    let (names, near) = (&seating.players.names, seating.near);
    for (place, (hole, text)) in fields(near, shell).enumerate() {
        let label = match hole {
            Hole::Pit(side, pit) => say!(hole_pit, name = names[side], key = seating.key(side, pit)),
            Hole::Store(side) => say!(hole_store, name = names[side]),
        };
        frame.at(id::HOLES).item(place, id::HOLE).value(text).attribute("aria-label", &label);
    }
    frame.at(id::EDITOR_NEAR).text(&names[near]).at(id::EDITOR_FAR).text(&names[!near]);
    shell.view_field(id::EDITOR_TURN, frame);
}
