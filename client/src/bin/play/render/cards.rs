//! The cards that lie on the board: inviting, being invited, seeking, a dead link, and the result.

use engine::Outcome;
use mancala_client::browser::dom;
use mancala_client::{link, shell, story, words};
use protocol::{RoomKind, Setup, State, TimeControl};

use super::Screen;
use crate::app::App;
use crate::room::{Purpose, Room};
use crate::view::View;
use crate::{links, options};

const CARDS: [&str; 6] = ["invite", "invited", "seeking", "gone", "unreachable", "result"];

pub fn draw(app: &App, view: &View, screen: &mut Screen) {
    let featured = app.room().is_some_and(|room| room.purpose == Purpose::Featured);
    let outcome = view.result.filter(|_| app.board.is_settled() && !screen.result_put_away && !featured);
    let card = app.room().and_then(|room| room_card(app, room)).or(outcome.map(|outcome| result(app, view, outcome)));
    if card == screen.card {
        return;
    }
    let had_focus = dom::find(".card:focus-within").is_some();
    CARDS.into_iter().for_each(|id| dom::show(id, card == Some(id)));
    dom::flag(&dom::by_id("board"), "inert", card.is_some_and(|card| card != "result"));
    match card {
        _ if shell::has_dialog() => {}
        Some(card) => _ = dom::by_id(card).focus(),
        None if had_focus => app.board.focus(),
        None => {}
    }
    screen.card = card;
}

fn room_card(app: &App, room: &Room) -> Option<&'static str> {
    Some(match (room.purpose, &room.state) {
        (Purpose::Gone, _) => {
            dom::text("gone-text", room.refusal.as_deref().unwrap_or(words::GONE_EXPLAINED));
            dom::text("gone-title", if room.refusal.is_some() { words::REFUSED_TITLE } else { words::GONE_TITLE });
            "gone"
        }
        (_, None) if app.sockets_blocked || !app.socket.is_ready() && app.socket.down_ms() >= 1_000 => {
            dom::text(
                "unreachable-text",
                if app.sockets_blocked { words::SOCKETS_BLOCKED } else { words::UNREACHABLE_EXPLAINED },
            );
            "unreachable"
        }
        (Purpose::Seek(setup), _) => {
            let clock = setup.clock.or(Some(TimeControl::QUICK));
            dom::text("seeking-terms", &options::describe(&Setup { clock, ..setup }));
            "seeking"
        }
        (Purpose::Invited(_) | Purpose::Join(_), Some(state)) => {
            let host = story::labelled(state.south.name.as_deref().unwrap_or_default(), None, state.south.bot);
            dom::text("invited-title", &words::invites_you(&host));
            dom::text("invited-terms", &options::describe(&options::terms_of(state)));
            dom::text(
                "invited-audience",
                if state.public { words::PUBLIC_EXPLAINED } else { words::UNLISTED_EXPLAINED },
            );
            "invited"
        }
        (_, Some(state)) if room.is_inviting() => {
            invite(app, state);
            "invite"
        }
        _ => return None,
    })
}

fn invite(app: &App, state: &State) {
    let code = state.room.to_string();
    let (first_half, second_half) = code.split_at_checked(code.len() / 2).unwrap_or_default();
    dom::text("invite-code-start", first_half);
    dom::text("invite-code-end", second_half);
    let audience = if state.public { words::PUBLIC } else { words::UNLISTED };
    dom::text("invite-terms", &[&options::describe(&options::terms_of(state)), audience].join(" · "));
    link::fill(app.server.as_ref(), "invite", Some(&links::room_path(state.room)));
}

fn result(app: &App, view: &View, outcome: Outcome) -> &'static str {
    let (cast, end, near) = (&view.seating.cast, view.game.position(), view.seating.near);
    let won = outcome.winner.is_some_and(|winner| view.seating.cast.you != Some(!winner));
    dom::flag(&dom::by_id("result"), "data-won", won);
    dom::text("result-title", &cast.verdict(outcome));
    dom::text("result-cause", &cast.cause(outcome, &end));
    for (side, place) in [(near, "result-near"), (!near, "result-far")] {
        dom::write(&dom::inside(&dom::by_id(place), "b"), &end.store(side).to_string());
        dom::write(&dom::inside(&dom::by_id(place), "span"), view.name(side));
    }
    // The stores decide nothing in a game that was cut short.
    dom::show("result-tally", end.turn().is_none());
    dom::show("result-assisted", view.assisted);
    dom::show("result-unproven", view.state.is_some_and(|state| state.unproven));

    let seated = app.room().and_then(|room| room.seat.zip(room.state.as_ref()));
    let asked = seated.is_some_and(|(seat, state)| state.seat(seat).rematch);
    dom::text("result-wish", &app.room().map(|room| rematch_wish(room, view)).unwrap_or_default());
    dom::show(
        "result-rematch",
        app.room().is_none() || seated.is_some_and(|(_, state)| state.kind != RoomKind::Imported),
    );
    for id in ["result-rematch", "rematch"] {
        dom::enable(id, !asked);
    }
    "result"
}

/// Who is waiting for whom after a game.
pub fn rematch_wish(room: &Room, view: &View) -> String {
    match room.seat.zip(room.state.as_ref()) {
        Some((seat, state)) if state.seat(seat).rematch => words::rematch_awaits(view.name(!seat)),
        Some((seat, state)) if state.seat(!seat).rematch && state.seat(!seat).computer.is_none() => {
            words::rematch_wanted(view.name(!seat))
        }
        Some(_) => String::new(),
        None => words::STAY_FOR_REMATCH.to_owned(),
    }
}
