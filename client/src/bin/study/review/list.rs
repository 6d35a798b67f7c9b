//! The moves, grouped into turns, each with its cost.

use mancala_client::browser::dom;
use mancala_client::story::seeds;
use mancala_client::words;
use web_sys::{HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition};

use super::comment::number;
use super::findings::{self, Findings};
use crate::stepper::Stepper;
use crate::tags;

#[derive(Default)]
pub struct MoveList {
    buttons: Vec<HtmlElement>,
    current: Option<usize>,
}

impl MoveList {
    pub fn new(stepper: &Stepper) -> MoveList {
        let list = dom::by_id("moves");
        dom::write(&list, "");
        let (mut turn, mut mover) = (list.clone(), None);
        let buttons = stepper.line().plies().enumerate().map(|(index, ply)| {
            if mover.replace(ply.side) != Some(ply.side) {
                turn = dom::append(&list, "li", if ply.side == stepper.seating.near { "" } else { "rival" });
                dom::attribute(&turn, "data-number", Some(&number(index)));
            }
            let button = dom::append_copy(&turn, "move");
            dom::attribute(&button, "data-value", Some(&index.to_string()));
            dom::write(&dom::inside(&button, "b"), &stepper.key(ply.side, ply.pit));
            button
        });
        MoveList { buttons: buttons.collect(), current: None }
    }

    pub fn mark(&self, stepper: &Stepper, findings: &Findings, deciding: Option<usize>) {
        for ((index, played), button) in stepper.line().plies().enumerate().zip(&self.buttons) {
            let (key, name) = (stepper.key(played.side, played.pit), &stepper.seating.cast.names[played.side]);
            let played = words::move_played(&key, name, &number(index));
            let ply = findings.ply(index);
            let (cost, mut label) = match ply {
                None => (String::new(), played),
                Some(ply) if ply.loss == 0 => (String::new(), words::move_best(&played)),
                Some(ply) => (tags::signed(-i16::from(ply.loss)), words::move_cost(&played, &seeds(ply.loss))),
            };
            let proven = ply.is_none_or(|ply| ply.proven);
            if !proven {
                label = words::move_estimated(&label);
            }
            dom::write(&dom::inside(button, "small"), &tags::marked(cost, proven));
            dom::write(&dom::inside(button, ".unseen"), &label);
            dom::attribute(button, "data-tone", ply.map(findings::tone));
            dom::attribute(button, "title", (deciding == Some(index)).then_some(words::DECIDING_MOVE));
        }
    }

    /// Marks a ply and scrolls to it. The list is one stop for the Tab key, since the arrows move through it.
    pub fn point_at(&mut self, current: usize) {
        if self.current.replace(current) == Some(current) {
            return;
        }
        let stop = current.min(self.buttons.len().saturating_sub(1));
        for (index, button) in self.buttons.iter().enumerate() {
            dom::attribute(button, "aria-current", (index == current).then_some("step"));
            dom::attribute(button, "tabindex", (index != stop).then_some("-1"));
        }
        let Some(button) = self.buttons.get(stop) else { return };
        if dom::find("#moves:focus-within").is_some() {
            let _ = button.focus();
        }
        let nearest = ScrollIntoViewOptions::new();
        nearest.set_block(ScrollLogicalPosition::Nearest);
        button.scroll_into_view_with_scroll_into_view_options(&nearest);
    }
}
