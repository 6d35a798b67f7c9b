//! Stands in for a screen that has not been downloaded yet.

use engine::Game;

use crate::context::Context;
use crate::event::Event;
use crate::frame::Frame;
use crate::markup::id;
use crate::narration::Players;
use crate::play::screen::{Screen, Table};

pub struct Waiting;

impl Screen for Waiting {
    fn update(&mut self, event: &Event, cx: &mut Context) {
        cx.address.has_moved |= matches!(event, Event::Extended);
    }

    fn table(&self, cx: &Context) -> Table<'_> {
        let table = Table::new(&Game::default(), Players::new(say!(player_one), say!(player_two), None));
        Table { card: cx.is_offline().then_some(id::UNREACHABLE), ..table }
    }

    fn view(&self, _: &Table, _: &Context, frame: &mut Frame) {
        frame.at(id::APP).attribute("data-screen", "empty").at(id::STATUS).text(say!(connecting));
    }
}
