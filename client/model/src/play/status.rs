//! The line that says what to do or what is going on, the sentence under it, and the tab's title.

use crate::context::Context;
use crate::frame::Frame;
use crate::markup::id;
use crate::play::screen::Table;

pub fn view(table: &Table, cx: &Context, frame: &mut Frame) {
    let may_play = table.turn.is_some() && cx.board.is_settled() && !table.awaits_opponent(cx);
    frame.at(id::STATUS).text(&line(table, cx)).flag("data-yours", may_play);
    frame.at(id::STORY).text(&story(table, cx));
    // A page that was only just opened keeps the title by which it is found and bookmarked.
    let has_begun = !table.is_on_device || !table.game.moves().is_empty();
    if has_begun && table.turn.is_some() && table.turn == table.you() {
        frame.at(id::TITLE).text(say!(title_your_turn));
    }
}

/// What the latest move did.
pub fn story(table: &Table, cx: &Context) -> String {
    cx.board.latest_ply().map(|ply| table.seating.players.ply(&ply)).unwrap_or_default()
}

fn line(table: &Table, cx: &Context) -> String {
    if let Some(side) = cx.board.sower() {
        return if table.you() == Some(side) {
            say!(sowing).to_owned()
        } else {
            say!(other_sowing, name = table.name(side))
        };
    }
    if let Some(outcome) = table.result {
        return table.seating.players.ending(outcome, &table.game.position());
    }
    let Some(side) = table.turn else { return say!(sending).to_owned() };
    let (name, seat) = (table.name(side), table.state.map(|state| state.seat(side)));
    if table.seating.plays[side] {
        let row = [["top", "bottom"], ["right", "left"]][usize::from(cx.io.device.upright)]
            [usize::from(side == table.seating.near)];
        if table.you().is_some() { say!(your_turn_in, row) } else { say!(players_turn_in, name, row) }
    } else if table.state.is_some_and(|state| state.preparing) {
        say!(perfect_getting_ready).to_owned()
    } else if seat.is_some_and(|seat| !seat.online) {
        say!(other_is_away, name)
    } else if seat.is_none_or(|seat| seat.computer.is_some()) {
        say!(other_is_thinking, name)
    } else {
        say!(others_turn, name)
    }
}
