//! Labels that lie on the pits: a value, or what became of a move.

use engine::{Pit, Side};

use crate::context::Context;
use crate::frame::Frame;
use crate::markup::part;

pub struct Tag {
    pub text: String,
    /// What a screen reader adds to the pit's name.
    pub spoken: String,
    /// One of the `data-tone`s in `styles/parts/study-marks.css`.
    pub tone: &'static str,
    /// Whether the pit also glows.
    pub best: bool,
}

/// Puts tags on one side's pits.
pub fn view(side: Side, tag: impl Fn(Pit) -> Option<Tag>, cx: &Context, frame: &mut Frame) {
    for (pit, tag) in Pit::ALL.into_iter().filter_map(|pit| Some((pit, tag(pit)?))) {
        cx.board.at_pit(side, pit, frame).attribute("aria-description", &tag.spoken).attribute("data-tone", tag.tone);
        frame.flag("data-best", tag.best).part(part::BOWL).attribute("data-tag", &tag.text);
    }
}

impl Tag {
    /// The mover's final margin after a pit.
    pub fn of_value(value: i8, proven: bool, best: bool) -> Tag {
        let tone = ["bad", "level", "good"][(value.signum() + 1) as usize];
        let spoken = say!(value_spoken, proven, result = result(value), count = value.unsigned_abs());
        Tag { text: marked(signed(value.into()), proven), spoken, tone, best }
    }
}

/// What a final margin is for the mover, as the wording selects on it.
pub fn result(margin: i8) -> &'static str {
    ["loss", "draw", "win"][(margin.signum() + 1) as usize]
}

pub fn signed(number: i16) -> String {
    if number == 0 { "0".to_owned() } else { format!("{number:+}").replace('-', "−") }
}

/// A figure, with the mark of an estimate unless it is proven.
pub fn marked(figure: String, proven: bool) -> String {
    if proven { figure } else { say!(roughly, figure) }
}
