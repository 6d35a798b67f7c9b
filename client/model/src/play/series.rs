//! What the two series that the device keeps have in common: against the computer, and between 2 players.

use engine::{BySide, Position, Side};

use crate::context::Context;
use crate::event::Event;
use crate::frame::Frame;
use crate::markup::{action, id};
use crate::narration::Players;
use crate::play::options;
use crate::play::screen::Table;
use crate::shell::Shell;
use crate::storage::Series;

/// The start of the next game, if the event begins one. A game that is well under way is left only after asking.
pub fn next_start(event: &Event, series: &Series, shell: &mut Shell) -> Option<Position> {
    match event {
        Event::Pressed(action::NEW_GAME, _) | Event::Typed(id::LEVEL, _) if series.is_well_under_way() => {
            shell.open(id::ASK_ABANDON);
            None
        }
        Event::Pressed(action::NEW_GAME | action::ABANDON, _) | Event::Typed(id::LEVEL, _) => {
            Some(series.next_opening())
        }
        Event::Pressed(action::REMATCH, _) => series.result().map(|_| series.game.start().mirrored()),
        _ => None,
    }
}

pub fn table<'a>(series: &Series, players: Players) -> Table<'a> {
    let (you, turn, result) = (players.you, series.turn(), series.result());
    let mut table = Table::new(&series.game, players);
    (table.turn, table.result, table.score, table.assisted) = (turn, result, series.score(), series.assisted);
    (table.is_on_device, table.card) = (true, result.and(Some(id::RESULT)));
    table.seating.plays = BySide::from_fn(|side| turn.is_some() && you != Some(!side));
    // The review of a game that the server has not heard of begins by sending the moves in.
    table.review = result.map(|_| {
        let resigned =
            series.resigned.map_or("", |side| if side == Side::South { "&resigned=south" } else { "&resigned=north" });
        let (start, moves) = (series.game.start().to_string(), series.game.moves().to_string());
        ["review?game=", &start, ":", &moves, resigned, if series.assisted { "&assisted" } else { "" }].concat()
    });
    table
}

pub fn view(table: &Table, cx: &Context, frame: &mut Frame) {
    let has_moved = table.you().map_or(!table.game.moves().is_empty(), |you| table.game.has_moved(you));
    frame.show_all(&[id::NEW_GAME, id::TAKEBACK, id::REPLAY_TURN, id::MORE, id::GAME_OPTIONS, id::RESULT_REMATCH]);
    frame.at(id::GAME_RESIGN).show(table.turn.is_some());
    frame.at(id::TAKEBACK).enable(table.turn.is_some() && has_moved);
    options::view(cx, frame);
}
