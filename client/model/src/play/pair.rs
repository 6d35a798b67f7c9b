//! Two players on one device.

use engine::Side;
use protocol::Setup;

use crate::context::Context;
use crate::event::Event;
use crate::frame::Frame;
use crate::markup::{action, id};
use crate::narration::Players;
use crate::play::screen::{Screen, Table};
use crate::play::{options, series};
use crate::storage::Key;

pub struct Pair;

impl Pair {
    pub fn open(cx: &mut Context) -> Pair {
        cx.storage.set(Key::PAIR_LAST, Some("yes"));
        Pair
    }
}

impl Screen for Pair {
    fn update(&mut self, event: &Event, cx: &mut Context) {
        let (series, shell) = (&mut cx.storage.pair, &mut cx.shell);
        match event {
            Event::Chosen(pit) => _ = series.game.play(*pit),
            Event::Pressed(action::RESIGN, _) => series.resigned = series.turn().or(series.resigned),
            Event::Pressed(action::TAKEBACK, _) => {
                let last_mover = series.game.plies().last().map_or(Side::South, |ply| ply.side);
                series.take_back(last_mover);
            }
            Event::Pressed(action::OPTIONS, _) => {
                options::open(Setup { seeds: Some(series.seeds), ..Setup::default() }, shell)
            }
            Event::Pressed(action::START, _) if let Some(setup) = options::take(shell) => {
                series.seeds = setup.seeds.unwrap_or_default();
                let start = setup.position.unwrap_or(series.next_opening());
                series.begin(start);
            }
            _ if let Some(start) = series::next_start(event, series, shell) => series.begin(start),
            _ => {}
        }
    }

    fn table(&self, cx: &Context) -> Table<'_> {
        series::table(&cx.storage.pair, Players::new(say!(player_one), say!(player_two), None))
    }

    fn view(&self, table: &Table, cx: &Context, frame: &mut Frame) {
        series::view(table, cx, frame);
        frame.at(id::MODE_PAIR).attribute("aria-current", "true");
    }
}
