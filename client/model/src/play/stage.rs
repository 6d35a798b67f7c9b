//! What every screen has: the board, the players and their score, the card that lies on the board, and the result.

use engine::{Outcome, Side};
use protocol::RoomCode;

use crate::context::Context;
use crate::effect::{Effect, Sound};
use crate::event::Event;
use crate::frame::Frame;
use crate::markup::{Id, action, id, part};
use crate::play::screen::{Help, Table};
use crate::words::sentences;
use crate::{address, link};

#[derive(Default)]
pub struct Stage {
    /// The identity of the table that the board was laid out for.
    laid_out: Option<Option<(RoomCode, u32)>>,
    /// The card that was last given the focus.
    card: Option<Id>,
    ending: Ending,
}

/// How far the visitor is with the end of a game.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Ending {
    /// It has not been seen yet.
    Ahead,
    #[default]
    Shown,
    /// The result was closed, to look at the board.
    PutAway,
    /// Review was pressed, and waits for the game to be saved.
    ToReview,
}

impl Stage {
    pub fn update(&mut self, event: &Event, cx: &mut Context) {
        match event {
            Event::Pressed(action::SEE_BOARD, _) => self.ending = Ending::PutAway,
            Event::Pressed(action::REVIEW, _) => self.ending = Ending::ToReview,
            Event::Pressed(action::REPLAY_TURN, _) => cx.board.replay_turn(),
            _ => {}
        }
    }

    pub fn advance(&mut self, table: &Table, cx: &mut Context) {
        cx.board.seat(table.seating.clone());
        if self.laid_out.replace(table.identity) == Some(table.identity) {
            cx.board.follow(&table.game, &cx.io);
        } else {
            cx.board.show(&table.game);
            self.ending = Ending::Shown;
        }
        match (table.result, self.ending) {
            (None, _) => self.ending = Ending::Ahead,
            (Some(outcome), Ending::Ahead) if cx.board.is_settled() => {
                cx.io.play(if table.seating.players.is_won(outcome) { Sound::Win } else { Sound::End });
                self.ending = Ending::Shown;
            }
            (_, Ending::ToReview) if table.review.is_some() || cx.is_offline() => {
                match &table.review {
                    Some(address) => cx.load(address),
                    None => cx.notify(say!(needs_server)),
                }
                self.ending = Ending::Shown;
            }
            _ => {}
        }
        let card = self.card(table, cx);
        if std::mem::replace(&mut self.card, card) != card && cx.shell.dialog.is_none() {
            cx.io.effects.extend(card.map(|card| Effect::Focus(card.into())));
        }
    }

    fn card(&self, table: &Table, cx: &Context) -> Option<Id> {
        table.card.filter(|&card| cx.board.is_settled() && (card != id::RESULT || self.ending != Ending::PutAway))
    }

    /// Leaves the table with the card that is really shown.
    pub fn view(&self, table: &mut Table, cx: &Context, frame: &mut Frame) {
        table.card = self.card(table, cx);
        if let Some(card) = table.card {
            frame.at(card).show(true);
            frame.at(id::BOARD).flag("inert", card != id::RESULT);
        }
        view_players(table, cx, frame);
        if let Some(outcome) = table.result {
            view_result(table, outcome, frame);
            for link in [id::RESULT_REVIEW, id::GAME_REVIEW] {
                frame
                    .at(link)
                    .show(!table.game.moves().is_empty())
                    .attribute("href", table.review.as_deref().unwrap_or("./"));
            }
        }
        if self.ending == Ending::ToReview {
            frame.at(id::RESULT_REVIEW).text(say!(saving));
        }
        frame.at(id::HINT).show(table.help == Help::Hints).enable(false);
        frame.at(id::REPLAY_TURN).enable(!table.game.moves().is_empty());
        if cx.shell.is_open(id::WATCH_DIALOG) {
            match table.state {
                Some(state) => link::view(id::WATCH_LINK, &(address::room(state.room) + "?watch"), cx, frame),
                None => _ = frame.at(id::WATCH_TEXT).text(cx.waiting_text()),
            }
        }
        frame.spare_focus = frame.spare_focus.or(Some(cx.board.near_pit()));
        frame.keeps_awake = table.turn.is_some() && !(table.is_on_device && table.game.moves().is_empty());
    }
}

/// A player's block in the score.
pub fn player(table: &Table, side: Side) -> Id {
    if side == table.seating.near { id::NEAR } else { id::FAR }
}

fn view_players(table: &Table, cx: &Context, frame: &mut Frame) {
    let mut score = table.score;
    // The score must not give away the winner before the last seeds are in.
    if let Some(outcome) = table.result.filter(|_| !cx.board.is_settled()) {
        score.withdraw(outcome);
    }
    for side in Side::BOTH {
        frame.at(player(table, side)).flag("data-to-move", cx.board.sower().or(table.turn) == Some(side));
        frame.part(part::NAME).text(table.name(side)).part(part::NOTE).text(&table.notes[side]);
        frame.part(part::WINS).number(score.wins[side] as usize);
    }
    frame.at(id::DRAWS).number(score.draws as usize);
    let watching = table.state.map_or(0, |state| state.spectators);
    frame.at(id::SPECTATORS).show(watching > 0).part(part::COUNT).number(watching as usize);
}

fn view_result(table: &Table, outcome: Outcome, frame: &mut Frame) {
    let (players, end, near) = (&table.seating.players, table.game.position(), table.seating.near);
    frame.at(id::RESULT).flag("data-won", players.is_won(outcome));
    frame.at(id::RESULT_TITLE).text(&players.verdict(outcome));
    let assisted = if table.assisted { say!(assisted) } else { "" };
    let unproven = if table.state.is_some_and(|state| state.unproven) { say!(unproven_explained) } else { "" };
    frame.at(id::RESULT_CAUSE).text(&sentences(&[&players.cause(outcome, &end), assisted, unproven, &table.stand_in]));
    // The stores decide nothing in a game that was cut short.
    frame.at(id::RESULT_TALLY).show(end.turn().is_none());
    for (side, tally) in [(near, id::RESULT_NEAR), (!near, id::RESULT_FAR)] {
        frame.at(tally).part(part::COUNT).number(end.store(side).into()).part(part::NAME).text(table.name(side));
    }
}
