//! What each of the three pages is.

use engine::{Position, Side};

use crate::context::Context;
use crate::event::Event;
use crate::frame::Frame;
use crate::markup::{Id, id};
use crate::study::stepper::Stepper;

pub trait Screen {
    fn update(&mut self, event: &Event, stepper: &mut Stepper, cx: &mut Context);
    fn advance(&mut self, stepper: &Stepper, cx: &mut Context);
    fn view(&self, stepper: &Stepper, cx: &Context, frame: &mut Frame);
    /// What the page has to pass on, once it has something.
    fn shared(&self, stepper: &Stepper) -> Option<Shared>;
}

pub struct Shared {
    pub title: &'static str,
    pub path: String,
    /// The game or the position.
    pub text: String,
}

/// The address that opens a position on the analysis board.
pub fn analysis_address(position: &Position, near: Side) -> String {
    format!("analysis?position={position}{}", if near == Side::North { "&flip" } else { "" })
}

/// The address of a game against the computer in which the visitor takes over this side.
pub fn game_address(position: Position, side: Side) -> String {
    format!("./?position={}", if side == Side::South { position } else { position.mirrored() })
}

/// Shows some of a row's buttons. Focus that would be lost moves to the first.
pub fn offer(buttons: &[Id], frame: &mut Frame) {
    frame.show_all(buttons);
    frame.spare_focus = frame.spare_focus.or(Some((*buttons.first().unwrap_or(&id::STATUS)).into()));
}
