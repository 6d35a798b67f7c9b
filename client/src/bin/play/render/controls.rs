//! Which buttons are there, and which can be pressed.

use engine::{Level, Side};
use mancala_client::browser::dom;
use mancala_client::{link, shell, words};
use protocol::RoomKind;

use super::Screen;
use crate::app::{App, Mode};
use crate::links;
use crate::room::{Purpose, Room};
use crate::view::View;

pub fn draw(app: &App, view: &View, screen: &Screen) {
    let room = app.room();
    let (computer, pair) = (matches!(app.mode, Mode::Computer), matches!(app.mode, Mode::Pair));
    let spectating = room.is_some_and(Room::is_spectating);
    let seated = room.and_then(|room| room.seat.zip(room.state.as_ref()));
    let with_person = seated.is_some_and(|(_, state)| state.kind != RoomKind::Computer && state.north.name.is_some());
    let playing = view.turn.is_some() && (computer || pair || seated.is_some());
    let offer = view.state.and_then(|state| state.offer).filter(|_| playing);
    let moved = !view.game.moves().is_empty();

    let friend = room.is_some_and(|room| !spectating && room.purpose != Purpose::Gone);
    for (id, current) in [("mode-computer", computer), ("mode-friend", friend), ("mode-pair", pair)] {
        dom::attribute(&dom::by_id(id), "aria-current", current.then_some("true"));
    }
    for (id, shown) in [
        ("level-picker", computer),
        ("new-game", computer || pair || seated.is_some() && view.result.is_some()),
        ("rematch", seated.is_some() && screen.result_put_away),
        ("resign", playing && seated.is_some() && offer.is_none()),
        ("accept", offer.is_some_and(|offer| Some(offer.by) != view.seating.cast.you)),
        ("decline", offer.is_some()),
        ("takeback", computer || pair || playing && offer.is_none()),
        ("react", with_person),
        ("stepping", spectating),
        ("inviting", room.is_some_and(Room::is_inviting)),
        ("replay-turn", !spectating && (computer || pair || moved && room.is_some() || with_person)),
        ("more", computer || pair || view.state.is_some() && (spectating || seated.is_some())),
        ("game-draw", playing && with_person),
        ("game-resign", playing),
        ("game-share", !pair),
        ("game-options", computer || pair),
        ("game-free-seat", seated.is_some_and(|(seat, state)| seat == Side::South && state.seat_can_be_freed)),
    ] {
        dom::show(id, shown);
    }
    let own_offer = offer.is_some_and(|offer| Some(offer.by) == view.seating.cast.you);
    dom::text("decline", if own_offer { words::WITHDRAW_OFFER } else { words::DECLINE });
    let can_take_back = match view.seating.cast.you {
        _ if computer => app.computer.can_take_back(),
        Some(you) => playing && view.game.has_moved(you),
        None => playing && moved,
    };
    dom::enable("takeback", can_take_back);
    dom::enable("replay-turn", moved);
    dom::enable("back", moved);
    for id in ["forward", "live"] {
        dom::enable(id, room.is_some_and(|room| room.looking_at.is_some()));
    }
    if room.is_none_or(|room| room.state.is_none()) {
        dom::text("countdown", "");
        dom::show("claim", false);
    }
    dom::show("elsewhere", screen.game_elsewhere.is_some());
    dom::attribute(&dom::by_id("elsewhere"), "href", screen.game_elsewhere.map(links::room_path).as_deref());

    let classroom = app.server.as_ref().is_some_and(|server| server.classroom);
    dom::show("menu-name-row", !classroom);
    dom::show("guest-name-row", !classroom && view.state.is_some_and(|state| !state.public));
    lesson(app);
    level(app, view, screen);
    watch_link(app, view);
}

fn lesson(app: &App) {
    dom::show("lesson-controls", matches!(app.mode, Mode::Lesson(_)));
    let Mode::Lesson(lesson) = &app.mode else { return };
    let done = lesson.pit().is_none() && app.board.is_settled();
    let next = dom::by_id("lesson-next");
    if done && next.has_attribute("aria-disabled") {
        let _ = next.focus();
    }
    dom::enable("lesson-next", done);
    dom::write(&next, if lesson.next().is_some() { words::LESSON_NEXT } else { words::LESSON_FINISH });
    dom::text("lesson-progress", &lesson.progress());
}

fn level(app: &App, view: &View, screen: &Screen) {
    let asking = screen.chosen_level.filter(|_| shell::has_dialog());
    let level = (asking.unwrap_or(app.computer.saved.level) as u8).to_string();
    if dom::field("level").value() != level {
        dom::field("level").set_value(&level);
    }
    let offered = Level::Perfect.plays(&app.computer.saved.series.next_opening());
    let played = view.game.has_moved(Side::North) && app.computer.level() == Level::Perfect;
    let preparing = view.state.is_some_and(|state| state.preparing) || !played && app.perfect_preparing();
    let label = match (offered, preparing) {
        (false, _) => words::PERFECT_NOT_OFFERED,
        (true, true) => words::PERFECT_PREPARING,
        (true, false) => words::PERFECT,
    };
    dom::text("level-perfect", label);
    dom::flag(&dom::by_id("level-perfect"), "disabled", !offered);
}

fn watch_link(app: &App, view: &View) {
    if dom::find("#watch-dialog[open]").is_none() {
        return;
    }
    let path = view.state.map(|state| links::room_path(state.room) + "?watch");
    link::fill(app.server.as_ref(), "watch", path.as_deref());
    let text = match path {
        Some(_) => words::WATCH_LINK_EXPLAINED,
        None if app.computer.saved.on_device => words::ON_DEVICE_UNWATCHABLE,
        None if app.socket.is_ready() => words::LOADING,
        None => words::NOT_CONNECTED,
    };
    dom::text("watch-text", text);
}
