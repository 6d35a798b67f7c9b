//! The "My games" dialog.

use engine::{Game, Position, Reason, Side};
use protocol::{ClientMessage, FinishedGame, History, OpenGame, PlayerLabel, ServerMessage};

use crate::connection::Request;
use crate::context::Context;
use crate::event::Event;
use crate::frame::Frame;
use crate::markup::{action, id, part};
use crate::{address, diagram, narration, words};

#[derive(Default)]
pub struct MyGames {
    /// The record and the first page, with each later page's games added.
    history: Option<History>,
    pages: u32,
    wants_more: bool,
    request: Request,
    /// How many finished games were still on their way to the server when the list was asked for.
    unsaved: usize,
}

impl MyGames {
    pub fn update(&mut self, event: &Event, cx: &mut Context) {
        self.wants_more |= matches!(event, Event::Pressed(action::MORE_GAMES, _));
        let Some(Ok(ServerMessage::History(page))) = self.request.reply(event, &cx.io) else { return };
        let history = self.history.get_or_insert_with(|| page.clone());
        for game in &page.finished {
            // A game that ends meanwhile pushes the others on by one.
            if history.finished.iter().all(|known| (known.room, known.game) != (game.room, game.game)) {
                history.finished.push(game.clone());
            }
        }
        (history.more, self.pages, self.wants_more) = (page.more, self.pages + 1, false);
    }

    pub fn advance(&mut self, cx: &mut Context) {
        let (is_open, unsaved) = (cx.shell.is_open(id::MY_GAMES), cx.storage.unsaved_games());
        if !is_open || unsaved != self.unsaved {
            *self = MyGames { unsaved, ..MyGames::default() };
        }
        if is_open && (self.pages == 0 || self.wants_more) && cx.is_ready_for(self.request) {
            self.request = cx.send(&ClientMessage::History { page: self.pages });
        }
    }

    pub fn view(&self, cx: &Context, frame: &mut Frame) {
        let waiting = if self.unsaved > 0 { say!(games_waiting, count = self.unsaved) } else { String::new() };
        frame.at(id::UNSAVED).text(&waiting);
        let Some(History { open, finished, more, record }) = &self.history else {
            frame.at(id::RECORD).text(cx.waiting_text());
            return;
        };
        let summary = match open.len() + finished.len() + self.unsaved {
            0 => say!(no_games).to_owned(),
            _ => say!(record, wins = record.wins, losses = record.losses, draws = record.draws),
        };
        frame.at(id::RECORD).text(&summary);
        frame.at(id::MORE_GAMES).show(*more).enable(!self.wants_more);
        for (index, game) in open.iter().enumerate() {
            view_open(game, frame.at(id::OPEN_GAMES).item(index, id::MY_GAME));
        }
        for (index, game) in finished.iter().enumerate() {
            view_finished(game, frame.at(id::FINISHED_GAMES).item(index, id::MY_GAME));
        }
    }
}

fn view_open(game: &OpenGame, frame: &mut Frame) {
    let standing = match game.turn {
        Some(side) if side == game.seat => say!(your_turn),
        Some(_) => say!(their_turn),
        None => say!(not_joined),
    };
    view_row(game.opponent.as_ref(), standing, &game.position, game.seat, frame);
    frame.attribute("href", &address::room(game.room)).flag("data-yours", game.turn == Some(game.seat));
}

fn view_finished(game: &FinishedGame, frame: &mut Frame) {
    let seat = game.seat.unwrap_or(Side::South);
    let end = Game::replay(game.start, &game.moves).map_or(game.start, |played| played.position());
    let verdict = match game.result.winner {
        Some(side) if side == seat => say!(won),
        Some(_) => say!(lost),
        None if game.result.reason == Reason::Aborted => say!(listed_called_off),
        None => say!(listed_drawn),
    };
    let opponent = if seat == Side::South { &game.north } else { &game.south };
    view_row(
        Some(opponent),
        &say!(two_labels, first = verdict, second = words::date(game.ended_at)),
        &end,
        seat,
        frame,
    );
    frame
        .attribute("href", &address::finished_game(game.room, game.game, game.seat))
        .attribute("data-action", action::LOAD.name());
}

/// Leaves the frame pointing at the row's link.
fn view_row(opponent: Option<&PlayerLabel>, standing: &str, position: &Position, seat: Side, frame: &mut Frame) {
    let name =
        opponent.map_or(say!(invitation).to_owned(), |who| narration::labelled(&who.name, who.computer, who.bot));
    frame.part(part::NAME).text(&name).part(part::NOTE).text(standing);
    frame.part(part::PICTURE).html(&diagram::html(position, seat, None)).part(part::LINK);
}
