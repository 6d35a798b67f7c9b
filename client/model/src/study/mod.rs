//! The pages for learning: a game's review, the analysis board, and puzzles. Each is a screen on the same stepper.

mod analysis;
mod paste;
mod puzzles;
mod review;
mod screen;
mod stepper;
mod tags;

use self::analysis::AnalysisBoard;
use self::puzzles::Puzzles;
use self::review::GameReview;
use self::screen::{Screen, Shared};
use self::stepper::Stepper;
use crate::app::Page;
use crate::context::Context;
use crate::effect::Effect;
use crate::event::Event;
use crate::frame::Frame;
use crate::link;
use crate::markup::{action, id, part};
use crate::poll::Poll;

/// The review, the analysis board and the puzzles.
pub struct Study {
    screen: Box<dyn Screen>,
    stepper: Stepper,
    /// Learns the address by which other devices reach the server.
    info: Poll,
}

impl Page for Study {
    fn open(cx: &mut Context) -> Study {
        let mut stepper = Stepper::default();
        let screen: Box<dyn Screen> = match cx.address.path() {
            "analysis" => Box::new(AnalysisBoard::open(&mut stepper, cx)),
            "puzzles" => Box::new(Puzzles::open(&mut stepper, cx)),
            _ => Box::new(GameReview::open(cx)),
        };
        Study { screen, stepper, info: Poll::get("api/info".to_owned()) }
    }

    fn update(&mut self, event: &Event, cx: &mut Context) {
        cx.server = self.info.answer(event, &cx.io).or(cx.server.take());
        match event {
            Event::Pressed(action::GO, address) => cx.go(address),
            Event::Pressed(action::OPEN_SHARING, _) if self.screen.shared(&self.stepper).is_some() => {
                cx.shell.open(id::SHARING)
            }
            _ => self.stepper.update(event, cx),
        }
        self.screen.update(event, &mut self.stepper, cx);
    }

    fn advance(&mut self, cx: &mut Context) {
        // This step of the history was another player's, and now leads to the first page.
        if cx.address.current.is_empty() {
            return cx.io.emit(Effect::Reload);
        }
        cx.poll(&mut self.info);
        self.stepper.advance(cx);
        self.screen.advance(&self.stepper, cx);
    }

    fn view(&self, cx: &Context, frame: &mut Frame) {
        if cx.address.current.is_empty() {
            return;
        }
        self.stepper.view(frame);
        self.screen.view(&self.stepper, cx, frame);
        paste::view(cx, frame);
        if let Some(Shared { title, path, text }) =
            self.screen.shared(&self.stepper).filter(|_| cx.shell.is_open(id::SHARING))
        {
            frame.at(id::SHARING).part(part::HEADING).text(title);
            link::view(id::PAGE_LINK, &path, cx, frame);
            link::view_text(id::TEXT_LINK, &text, cx, frame);
        }
    }
}
