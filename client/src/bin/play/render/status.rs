//! The line that says what to do or what is going on, the sentence under it, and the tab's title.

use engine::Side;
use mancala_client::board;
use mancala_client::browser::dom;
use mancala_client::sound::{self, Sound};
use mancala_client::{shell, words};
use protocol::{OfferKind, RoomKind};

use super::{Screen, cards};
use crate::app::{App, Mode};
use crate::room::{Purpose, Room, has_free_seat};
use crate::view::View;

pub fn draw(app: &App, view: &View, screen: &Screen) {
    let (line, story) = match &app.mode {
        Mode::Lesson(lesson) => {
            let (headline, explanation) = lesson.words(app.board.is_settled());
            if dom::by_id("story").text_content().as_deref() != Some(explanation) {
                shell::announce(explanation);
            }
            (headline.to_owned(), explanation.to_owned())
        }
        _ => {
            (app.room().and_then(|room| room_line(app, room)).unwrap_or_else(|| game_line(app, view)), story(app, view))
        }
    };
    dom::text("status", &line);
    dom::text("story", &story);

    let wish =
        |room: &Room| (screen.result_put_away && room.seat.is_some()).then(|| (cards::rematch_wish(room, view), false));
    let offer = app.room().and_then(|room| offer(room, view).or_else(|| wish(room)));
    let (text, to_answer) = offer.unwrap_or_default();
    if dom::by_id("offer").text_content().as_ref() != Some(&text) && to_answer {
        sound::play(Sound::Call);
    }
    dom::text("offer", &text);

    let own_turn = view.turn.is_some() && view.turn == view.seating.cast.you;
    dom::flag(
        &dom::by_id("status"),
        "data-yours",
        view.turn.is_some_and(|side| view.seating.plays[side]) && app.board.is_settled(),
    );
    // A page that was only just opened keeps the title by which it is found and bookmarked.
    let begun = app.room().is_some() || !view.game.moves().is_empty();
    dom::document().set_title(if own_turn && begun { words::TITLE_YOUR_TURN } else { words::TITLE });
}

/// What matters more in a room than whose turn it is.
fn room_line(app: &App, room: &Room) -> Option<String> {
    let line = match room.purpose {
        Purpose::Gone => words::NO_GAME_HERE,
        _ if app.sockets_blocked => words::SOCKETS_BLOCKED_BRIEFLY,
        _ if !app.socket.is_ready() && app.server.is_some() => words::RECONNECTING,
        Purpose::Seek(_) if app.socket.is_ready() => words::SEEKING,
        Purpose::Invited(_) => words::JOIN_OR_WATCH,
        _ if room.state.is_none() => words::CONNECTING,
        _ if room.is_inviting() => words::WAITING_FOR_FRIEND,
        _ if room.state.as_ref().is_some_and(has_free_seat) => words::WAITING_FOR_PLAYER,
        _ => return Some(words::looking_back(&room.looking_at?.to_string(), &room.game.moves().len().to_string())),
    };
    Some(line.to_owned())
}

fn game_line(app: &App, view: &View) -> String {
    let you = view.seating.cast.you;
    if let Some(side) = app.board.sower() {
        return if you == Some(side) { words::SOWING.to_owned() } else { words::other_sowing(view.name(side)) };
    }
    if let Some(outcome) = view.result {
        let cast = &view.seating.cast;
        return words::game_over(&cast.cause(outcome, &view.game.position()), &cast.verdict(outcome));
    }
    let Some(side) = view.turn else { return words::SENDING.to_owned() };
    let (name, seat) = (view.name(side), view.state.map(|state| state.seat(side)));
    if view.seating.plays[side] {
        let row = row(view, side);
        if you.is_some() { words::your_turn_in(row) } else { words::players_turn_in(name, row) }
    } else if view.state.is_some_and(|state| state.preparing) {
        words::PERFECT_GETTING_READY.to_owned()
    } else if matches!(app.mode, Mode::Computer) && !app.computer.saved.on_device && !app.socket.is_ready() {
        words::RECONNECTING.to_owned()
    } else if app.room().is_some_and(Room::awaits_receipt) {
        words::SENDING.to_owned()
    } else if seat.is_some_and(|seat| !seat.online) {
        words::other_is_away(name)
    } else if seat.is_none_or(|seat| seat.computer.is_some()) {
        words::other_is_thinking(name)
    } else {
        words::others_turn(name)
    }
}

fn row(view: &View, side: Side) -> &'static str {
    match (board::is_upright(), side == view.seating.near) {
        (false, true) => words::ROW_BOTTOM,
        (false, false) => words::ROW_TOP,
        (true, true) => words::ROW_LEFT,
        (true, false) => words::ROW_RIGHT,
    }
}

fn story(app: &App, view: &View) -> String {
    let told = app.board.latest_ply().map(|ply| view.seating.cast.ply(&ply)).unwrap_or_default();
    match view.state {
        Some(state) if state.kind == RoomKind::Exhibition => words::exhibition(&told),
        Some(state) if told.is_empty() && state.turn.is_some() && app.room().is_some() => {
            crate::options::describe(&crate::options::terms_of(state))
        }
        _ => told,
    }
}

/// The open offer in words, and whether it is this player's to answer.
fn offer(room: &Room, view: &View) -> Option<(String, bool)> {
    let (state, seat) = room.in_play()?;
    let offer = state.offer?;
    let text = match (offer.kind, offer.by == seat) {
        (OfferKind::Draw, true) => words::YOU_OFFER_DRAW.to_owned(),
        (OfferKind::Takeback, true) => words::YOU_ASK_TAKEBACK.to_owned(),
        (OfferKind::Draw, false) => words::other_offers_draw(view.name(offer.by)),
        (OfferKind::Takeback, false) => words::other_asks_takeback(view.name(offer.by)),
    };
    Some((text, offer.by != seat))
}
