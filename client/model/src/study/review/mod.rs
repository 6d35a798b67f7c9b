//! A finished game, move by move, with what each move cost.
//!
//! The board shows the position before the move under discussion, so that the better move can be pointed out on it.

mod comment;
mod findings;
mod graph;
mod list;
mod reviewed;
mod source;
mod view;

use self::reviewed::Reviewed;
use self::source::Source;
use crate::address;
use crate::context::Context;
use crate::effect::Effect;
use crate::event::Event;
use crate::frame::Frame;
use crate::markup::action;
use crate::study::paste;
use crate::study::screen::{Screen, Shared};
use crate::study::stepper::Stepper;

pub enum GameReview {
    Awaited(Source),
    Shown(Box<Reviewed>),
}

impl GameReview {
    pub fn open(cx: &mut Context) -> GameReview {
        GameReview::Awaited(Source::open(cx))
    }
}

impl Screen for GameReview {
    fn update(&mut self, event: &Event, stepper: &mut Stepper, cx: &mut Context) {
        if let Event::Pressed(action::PASTE, _) = event
            && let Some(game) = paste::take(cx)
        {
            cx.io.emit(Effect::Load(match game.moves().is_empty() {
                true => format!("analysis?position={}", game.start()),
                false => format!("review?game={}:{}", game.start(), game.moves()),
            }));
        }
        match self {
            GameReview::Awaited(source) => {
                if let Some((game, line)) = source.update(event, cx) {
                    *self = GameReview::Shown(Box::new(Reviewed::begin(game, line, stepper, cx)));
                }
            }
            GameReview::Shown(reviewed) => reviewed.update(event, stepper, cx),
        }
    }

    fn advance(&mut self, stepper: &Stepper, cx: &mut Context) {
        match self {
            GameReview::Awaited(source) => source.advance(cx),
            GameReview::Shown(reviewed) => reviewed.advance(stepper, cx),
        }
    }

    fn view(&self, stepper: &Stepper, cx: &Context, frame: &mut Frame) {
        match self {
            GameReview::Awaited(source) => source.view(cx, frame),
            GameReview::Shown(reviewed) => view::view(reviewed, stepper, cx, frame),
        }
    }

    fn shared(&self, stepper: &Stepper) -> Option<Shared> {
        let GameReview::Shown(reviewed) = self else { return None };
        let path = address::finished_game(reviewed.game.room, reviewed.game.game, None);
        Some(Shared { title: say!(share_review), path, text: stepper.line().to_string() })
    }
}
