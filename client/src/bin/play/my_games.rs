//! The "My games" dialog.

use std::cell::Cell;

use engine::{Position, Reason, Side};
use mancala_client::browser::dom;
use mancala_client::socket::Socket;
use mancala_client::{diagram, shell, story, words};
use protocol::{ClientMessage, FinishedGame, History, OpenGame, PlayerLabel};
use web_sys::HtmlElement;

use crate::links;

thread_local!(static NEXT_PAGE: Cell<u32> = const { Cell::new(0) });

pub fn open(socket: &Socket) {
    for id in ["open-games", "finished-games"] {
        dom::text(id, "");
    }
    NEXT_PAGE.set(0);
    shell::open("my-games");
    ask_for_more(socket);
}

/// Asks again for what an open dialog was waiting for when the connection went.
pub fn resume(socket: &Socket) {
    if dom::find("#my-games[open] [aria-busy]").is_some() {
        ask_for_more(socket);
    }
}

pub fn ask_for_more(socket: &Socket) {
    let sent = socket.send(&ClientMessage::History { page: NEXT_PAGE.get() });
    dom::attribute(&dom::by_id("record"), "aria-busy", Some("true"));
    dom::text("record", if sent { words::LOADING } else { words::NOT_CONNECTED });
    dom::show("more-games", false);
}

pub fn show(history: &History) {
    if !dom::by_id("record").has_attribute("aria-busy") {
        return;
    }
    NEXT_PAGE.set(NEXT_PAGE.get() + 1);
    let [wins, losses, draws] =
        [history.record.wins, history.record.losses, history.record.draws].map(|n| n.to_string());
    let none = history.open.is_empty() && history.finished.is_empty() && NEXT_PAGE.get() == 1;
    dom::attribute(&dom::by_id("record"), "aria-busy", None);
    dom::text("record", &if none { words::NO_GAMES.to_owned() } else { words::record(&draws, &losses, &wins) });
    dom::show("more-games", history.more);
    history.open.iter().for_each(add_open);
    history.finished.iter().for_each(add_finished);
}

fn add_open(game: &OpenGame) {
    let status = match game.turn {
        Some(side) if side == game.seat => words::YOUR_TURN,
        Some(_) => words::THEIR_TURN,
        None => words::NOT_JOINED,
    };
    let link = add_row("open-games", game.opponent.as_ref(), status, &game.position, game.seat);
    dom::flag(&link, "data-yours", game.turn == Some(game.seat));
    dom::attribute(&link, "href", Some(&links::room_path(game.room)));
}

fn add_finished(game: &FinishedGame) {
    let Ok(played) = engine::Game::replay(game.start, &game.moves) else { return };
    let (seat, end) = (game.seat.unwrap_or(Side::South), played.position());
    let verdict = match game.result.winner {
        Some(side) if side == seat => words::WON,
        Some(_) => words::LOST,
        None if game.result.reason == Reason::Aborted => words::CALLED_OFF,
        None => words::DRAWN,
    };
    let date: String = js_sys::Date::new(&(game.ended_at as f64).into())
        .to_locale_date_string(words::LANGUAGE, &wasm_bindgen::JsValue::UNDEFINED)
        .into();
    let opponent = if seat == Side::South { &game.north } else { &game.south };
    let link = add_row("finished-games", Some(opponent), &[verdict, &date].join(" · "), &end, seat);
    dom::attribute(&link, "href", Some(&links::game_path(game.room, game.game, game.seat)));
    dom::attribute(&link, "data-action", None);
}

fn add_row(list: &str, opponent: Option<&PlayerLabel>, status: &str, position: &Position, seat: Side) -> HtmlElement {
    let row = dom::append_copy(&dom::by_id(list), "my-game");
    let name = opponent.map_or(words::INVITATION.to_owned(), |who| story::labelled(&who.name, who.computer, who.bot));
    dom::write(&dom::inside(&row, ".names"), &name);
    dom::write(&dom::inside(&row, ".standing"), status);
    dom::inside(&row, ".picture").set_inner_html(&diagram::html(position, seat, None));
    dom::inside(&row, "a")
}
