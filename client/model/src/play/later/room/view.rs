//! Draws a room: its cards, its words and its buttons.

use engine::{BySide, Game, Score, Side};
use protocol::{OfferKind, RoomKind, State};

use crate::context::Context;
use crate::frame::Frame;
use crate::markup::{id, part};
use crate::narration::{self, Players};
use crate::play::later::room::game::{RoomGame, has_free_seat};
use crate::play::later::room::place::{Place, Purpose};
use crate::play::later::terms;
use crate::play::screen::{Help, Table};
use crate::play::{options, stage, status};
use crate::words::sentences;
use crate::{address, link};

pub fn table<'a>(place: &Place, game: Option<&'a RoomGame>, cx: &Context) -> Table<'a> {
    let mut table = match game {
        Some(game) => table_of(game, place),
        None => Table::new(&Game::default(), Players::new(say!(player_one), say!(player_two), None)),
    };
    table.card = match (place.purpose, table.state) {
        (Purpose::Gone(_), _) => Some(id::GONE),
        (_, None) if cx.is_offline() => Some(id::UNREACHABLE),
        (Purpose::Seek(_), _) => Some(id::SEEKING),
        (Purpose::Invited(_) | Purpose::Join(_), Some(_)) => Some(id::INVITED),
        (_, Some(state)) if place.seat.is_some() && has_free_seat(state) => Some(id::INVITE),
        _ => table.result.and(Some(id::RESULT)),
    };
    table
}

fn table_of<'a>(RoomGame { state, game, looking_at, flipped, .. }: &'a RoomGame, place: &Place) -> Table<'a> {
    let (you, game) = (place.seat, game.truncated(looking_at.unwrap_or(game.moves().len())));
    let [south, north] = Side::BOTH.map(|side| narration::seat_name(state, side, you));
    let mut table = Table::new(&game, Players::new(south, north, you));
    if looking_at.is_none() {
        (table.turn, table.result) = (state.turn.and(game.position().turn()), state.result);
        table.seating.hurried = state.clock.is_some();
    }
    (table.identity, table.state, table.assisted) = (Some((state.room, state.game)), Some(state), state.assisted);
    table.score = Score { wins: BySide::from_fn(|side| state.seat(side).wins), draws: state.draws };
    table.notes = BySide::from_fn(|side| note(state, side, you));
    table.stand_in = narration::stand_in(state.north.computer, state.stand_in.len());
    table.review = state.result.map(|_| address::finished_game(state.room, state.game, you));
    table.seating.plays = BySide::from_fn(|side| you == Some(side) && table.turn.is_some());
    if *flipped {
        table.seating.near = !table.seating.near;
    }
    table.help = match state.south.computer.or(state.north.computer) {
        Some(_) if you.is_some() => Help::Hints,
        Some(_) if place.is_spectating() => Help::Evaluation,
        _ => Help::None,
    };
    table
}

fn note(state: &State, side: Side, you: Option<Side>) -> String {
    let seat = state.seat(side);
    let is_away = seat.name.is_some() && !seat.online;
    match seat.computer {
        _ if you == Some(side) => seat.name.clone().unwrap_or_default(),
        Some(level) if state.kind == RoomKind::Exhibition => say!(level_in_exhibition, level = narration::level(level)),
        Some(level) => narration::level_note(level, Some(state)),
        None if seat.bot => if is_away { say!(bot_away) } else { say!(bot) }.to_owned(),
        None => if is_away { say!(away) } else { "" }.to_owned(),
    }
}

pub fn view(place: &Place, game: Option<&RoomGame>, table: &Table, cx: &Context, frame: &mut Frame) {
    let is_playing = !place.is_spectating() && !matches!(place.purpose, Purpose::Gone(_));
    frame.at(id::MODE_FRIEND).attribute_if(is_playing, "aria-current", "true");
    view_cards(place, table, cx, frame);
    view_options(matches!(place.purpose, Purpose::Seek(_)), cx, frame);
    match game {
        Some(game) => {
            view_words(game, table, cx, frame);
            view_controls(game, place, table, cx, frame);
            game.clocks.view(&game.state, table, cx, frame);
        }
        None => _ = frame.at(id::APP).attribute("data-screen", "empty"),
    }
    if let Some(line) = line(place, table, cx) {
        frame.at(id::STATUS).text(line);
    }
}

/// What matters more than anything in the game.
fn line(place: &Place, table: &Table, cx: &Context) -> Option<&'static str> {
    Some(match (place.purpose, table.state) {
        (Purpose::Gone(_), _) => say!(no_game_here),
        _ if !cx.connection.is_open() && cx.server.is_some() => say!(reconnecting),
        (Purpose::Seek(_), _) if cx.connection.is_open() => say!(seeking),
        (_, None) => say!(connecting),
        (Purpose::Invited(_), _) => say!(join_or_watch),
        (_, Some(state)) if has_free_seat(state) && place.seat.is_some() => say!(waiting_for_friend),
        (_, Some(state)) if has_free_seat(state) => say!(waiting_for_player),
        _ => return None,
    })
}

fn view_cards(place: &Place, table: &Table, cx: &Context, frame: &mut Frame) {
    match (place.purpose, table.state, table.card) {
        (Purpose::Gone(Some(reason)), ..) => {
            frame.at(id::GONE_TITLE).text(say!(refused_title)).at(id::GONE_TEXT).text(narration::refusal(reason));
        }
        _ if let Some(setup) = place.seek() => _ = frame.at(id::SEEKING_TERMS).text(&terms::describe(&setup)),
        (_, Some(state), Some(id::INVITED)) => {
            let name = narration::labelled(state.south.name.as_deref().unwrap_or_default(), None, state.south.bot);
            frame.at(id::INVITED_TITLE).text(&say!(invites_you, name));
            frame.at(id::INVITED_TERMS).text(&terms::describe(&terms::of(state)));
            frame.at(id::INVITED_AUDIENCE).text(if state.public {
                say!(public_explained)
            } else {
                say!(unlisted_explained)
            });
            frame.at(id::GUEST_NAME_ROW).show(!cx.is_classroom() && !state.public);
        }
        (_, Some(state), Some(id::INVITE)) => {
            let code = state.room.to_string();
            let (start, end) = code.split_at_checked(code.len() / 2).unwrap_or_default();
            frame.at(id::INVITE_CODE_START).text(start).at(id::INVITE_CODE_END).text(end).at(id::INVITING).show(true);
            let audience = if state.public { say!(public) } else { say!(unlisted) };
            frame.at(id::INVITE_TERMS).text(&say!(
                two_labels,
                first = terms::describe(&terms::of(state)),
                second = audience
            ));
            link::view(id::INVITE_LINK, &address::room(state.room), cx, frame);
        }
        _ => {}
    }
}

fn view_options(is_seeking: bool, cx: &Context, frame: &mut Frame) {
    options::view(cx, frame);
    frame.show_each(&[
        (id::OPTION_CLOCK_ROW, true),
        (id::OPTION_FIRST_ROW, !is_seeking),
        (id::OPTION_POSITION_ROW, !is_seeking),
    ]);
    frame.at(id::OPTION_UNTIMED).flag("disabled", is_seeking);
    frame.at(id::OPTION_START).text(if is_seeking { say!(find_opponent) } else { say!(new_invitation) });
    if !is_seeking {
        options::offer_listing(cx, frame);
    }
}

fn view_words(game: &RoomGame, table: &Table, cx: &Context, frame: &mut Frame) {
    let state = &game.state;
    if let Some(ply) = game.looking_at {
        frame.at(id::STATUS).text(&say!(looking_back, ply, total = game.game.moves().len()));
    } else if table.awaits_opponent(cx) && !game.pending.is_empty(&game.game) {
        frame.at(id::STATUS).text(say!(sending));
    }
    if state.kind == RoomKind::Exhibition {
        frame.at(id::STORY).text(&sentences(&[say!(exhibition), &status::story(table, cx)]));
    } else if cx.board.latest_ply().is_none() && state.turn.is_some() {
        frame.at(id::STORY).text(&terms::describe(&terms::of(state)));
    }
    let wish = rematch_wish(state, table);
    frame.at(id::RESULT_WISH).text(&wish);
    let offer =
        match state.offer.zip(table.you()).map(|(offer, you)| (offer.kind, offer.by == you, table.name(offer.by))) {
            _ if game.pressed.iter().any(|&(_, request)| cx.connection.is_slow(request, &cx.io)) => {
                say!(request_waits).to_owned()
            }
            Some((OfferKind::Draw, true, _)) => say!(you_offer_draw).to_owned(),
            Some((OfferKind::Takeback, true, _)) => say!(you_ask_takeback).to_owned(),
            Some((OfferKind::Draw, false, name)) => say!(other_offers_draw, name),
            Some((OfferKind::Takeback, false, name)) => say!(other_asks_takeback, name),
            None if is_result_put_away(table, cx) => wish,
            None => String::new(),
        };
    frame.at(id::OFFER).text(&offer);
    for side in Side::BOTH {
        if let Some((number, phrase)) = game.said[side] {
            frame.at(stage::player(table, side)).part(part::SAYS).item(number as usize, id::BUBBLE).text(phrase);
        }
    }
}

/// Who is waiting for whom after a game.
fn rematch_wish(state: &State, table: &Table) -> String {
    let Some(you) = table.you() else { return say!(stay_for_rematch).to_owned() };
    let (name, other) = (table.name(!you), state.seat(!you));
    match state.seat(you).rematch {
        true => say!(rematch_awaits, name),
        false if other.rematch && other.computer.is_none() => say!(rematch_wanted, name),
        false => String::new(),
    }
}

fn is_result_put_away(table: &Table, cx: &Context) -> bool {
    table.you().is_some() && table.result.is_some() && table.card.is_none() && cx.board.is_settled()
}

fn view_controls(game: &RoomGame, place: &Place, table: &Table, cx: &Context, frame: &mut Frame) {
    let (state, has_moves) = (&game.state, !table.game.moves().is_empty());
    frame.at(id::GAME_SHARE).show(true);
    if place.is_spectating() {
        frame.show_all(&[id::STEPPING, id::MORE]);
        frame.at(id::BACK).enable(has_moves);
        frame.at(id::FORWARD).enable(game.looking_at.is_some()).at(id::LIVE).enable(game.looking_at.is_some());
    }
    let Some(you) = table.you() else { return };
    let with_person = state.kind != RoomKind::Computer && state.north.name.is_some();
    let (in_play, may_rematch) = (table.turn.is_some(), state.kind != RoomKind::Imported);
    let offer = state.offer.filter(|_| in_play);
    frame.show_each(&[
        (id::MORE, true),
        (id::NEW_GAME, table.result.is_some()),
        (id::REMATCH, may_rematch && is_result_put_away(table, cx)),
        (id::RESULT_REMATCH, may_rematch),
        (id::RESIGN, in_play && offer.is_none()),
        (id::TAKEBACK, in_play && offer.is_none()),
        (id::ACCEPT, offer.is_some_and(|offer| offer.by != you)),
        (id::DECLINE, offer.is_some()),
        (id::REACT, with_person),
        (id::REPLAY_TURN, has_moves || with_person),
        (id::GAME_DRAW, in_play && with_person),
        (id::GAME_RESIGN, in_play),
        (id::GAME_FREE_SEAT, you == Side::South && state.seat_can_be_freed),
    ]);
    if offer.is_some_and(|offer| offer.by == you) {
        frame.at(id::DECLINE).text(say!(withdraw_offer));
    }
    frame.at(id::TAKEBACK).enable(table.game.has_moved(you));
    frame.at(id::REMATCH).enable(!state.seat(you).rematch).at(id::RESULT_REMATCH).enable(!state.seat(you).rematch);
}
