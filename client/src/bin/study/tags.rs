//! Labels that lie on the pits: a value, or what became of a move.

use std::cmp::Ordering;

use engine::{Pit, Side};
use mancala_client::browser::dom;
use mancala_client::words;

pub struct Tag {
    pub text: String,
    /// What a screen reader adds to the pit's name.
    pub spoken: String,
    /// One of the `data-tone`s in `styles/parts/study-marks.css`.
    pub tone: &'static str,
    /// Whether the pit also glows.
    pub best: bool,
}

/// Puts tags on one side's pits, and takes all others off.
pub fn draw(tagged: Option<Side>, tag: impl Fn(Pit) -> Option<Tag>) {
    for (side, pit) in Side::BOTH.into_iter().flat_map(|side| Pit::ALL.map(|pit| (side, pit))) {
        let Some(element) = dom::find(&format!("[data-side={side}][data-pit='{pit}']")) else { continue };
        let tag = tagged.filter(|&tagged| tagged == side).and_then(|_| tag(pit));
        let tag = tag.as_ref();
        dom::attribute(&element, "aria-description", tag.map(|tag| tag.spoken.as_str()));
        dom::attribute(&element, "data-tone", tag.map(|tag| tag.tone));
        dom::flag(&element, "data-best", tag.is_some_and(|tag| tag.best));
        dom::attribute(&dom::inside(&element, ".bowl"), "data-tag", tag.map(|tag| tag.text.as_str()));
    }
}

impl Tag {
    /// The mover's final margin after a pit.
    pub fn of_value(value: i8, proven: bool, best: bool) -> Tag {
        let (outcome, tone) = outcome(value);
        let spoken = if proven { words::value_proven(&outcome) } else { words::value_estimated(&outcome) };
        Tag { text: marked(signed(value.into()), proven), spoken, tone, best }
    }
}

/// What a final margin means for the mover, and its tone.
pub fn outcome(value: i8) -> (String, &'static str) {
    let count = value.unsigned_abs().to_string();
    match value.cmp(&0) {
        Ordering::Greater => (words::outcome_wins(&count), "good"),
        Ordering::Equal => (words::OUTCOME_DRAWS.to_owned(), "level"),
        Ordering::Less => (words::outcome_loses(&count), "bad"),
    }
}

pub fn signed(number: i16) -> String {
    if number == 0 { "0".to_owned() } else { format!("{number:+}").replace('-', "−") }
}

/// A figure, with the mark of an estimate unless it is proven.
pub fn marked(figure: String, proven: bool) -> String {
    if proven { figure } else { words::roughly(&figure) }
}
