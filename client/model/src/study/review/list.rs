//! The moves, grouped into turns, each with its cost.

use engine::{Game, Ply};

use crate::board::Seating;
use crate::frame::{Frame, Node};
use crate::markup::{id, part};
use crate::study::review::findings::{self, Findings};
use crate::study::tags;

/// Each ply, with the index of the first in its turn.
fn turns(line: &Game) -> impl Iterator<Item = (usize, Ply)> {
    line.plies().enumerate().scan((0, None), |(first, mover), (index, ply)| {
        *first = if mover.replace(ply.side) == Some(ply.side) { *first } else { index };
        Some((*first, ply))
    })
}

/// The button of a ply, or of the last one.
pub fn button(line: &Game, index: usize) -> Option<Node> {
    let (index, (turn, _)) = turns(line).enumerate().take(index + 1).last()?;
    Some(Node::from(id::MOVES).item(turn).item(index))
}

pub fn view(
    line: &Game,
    seating: &Seating,
    findings: &Findings,
    current: usize,
    deciding: Option<usize>,
    frame: &mut Frame,
) {
    for (index, (turn, played)) in turns(line).enumerate() {
        frame.at(id::MOVES).item(turn, id::TURN).attribute("data-number", &(turn + 1).to_string());
        frame.attribute_if(played.side != seating.near, "class", "rival");
        frame.item(index, id::MOVE).attribute("data-value", &index.to_string());
        frame.attribute_if(index == current, "aria-current", "step").attribute_if(
            deciding == Some(index),
            "title",
            say!(deciding_move),
        );
        // The list is one stop for the Tab key, since the arrows move through it.
        frame.attribute_if(index != current.min(line.moves().len() - 1), "tabindex", "-1");
        let (number, name, key) =
            (index + 1, &seating.players.names[played.side], seating.key(played.side, played.pit));
        let label = match findings.ply(index) {
            Some(ply) => {
                let cost = if ply.loss > 0 { tags::signed(-i16::from(ply.loss)) } else { String::new() };
                frame
                    .attribute("data-tone", findings::tone(ply))
                    .part(part::FIGURE)
                    .text(&tags::marked(cost, ply.proven));
                say!(move_reviewed, proven = ply.proven, count = ply.loss, number, name, key)
            }
            None => say!(move_played, number, name, key),
        };
        frame.part(part::NOTE).text(&label).part(part::NAME).number(key.into());
    }
}
