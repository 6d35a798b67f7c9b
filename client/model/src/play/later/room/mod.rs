//! A game that the server keeps: with a friend or a stranger, or as a spectator.

mod clocks;
mod game;
mod pending_moves;
mod place;
mod view;

use protocol::{RoomKind, ServerMessage, Setup, State};

use self::game::{RoomGame, has_free_seat};
pub use self::place::Purpose;
use self::place::{Arrival, Place};
use crate::context::Context;
use crate::event::Event;
use crate::frame::Frame;
use crate::markup::action;
use crate::play::later::terms;
use crate::play::options;
use crate::play::screen::{Screen, Table};
use crate::storage::Key;

/// The addresses of rooms that the server has yet to make or find.
pub const INVITING: &str = "#friend";
pub const SEEKING: &str = "#quick-match";

/// To return to the invitation that is still open, or to make one.
pub fn invitation(cx: &Context) -> Purpose {
    cx.storage.room(Key::INVITATION).map_or(Purpose::Create(Setup::default()), Purpose::Renew)
}

pub struct Room {
    place: Place,
    /// The room's game, once a state has come.
    game: Option<RoomGame>,
}

impl Room {
    pub fn new(purpose: Purpose) -> Room {
        Room { place: Place::new(purpose), game: None }
    }

    /// Asks the server again for what the page is here for.
    pub fn enter_again(&mut self) {
        self.place.aim(self.place.purpose);
    }

    fn state(&self) -> Option<&State> {
        self.game.as_ref().map(|game| &game.state)
    }

    fn take_state(&mut self, state: &State, cx: &mut Context) {
        // An invitation that was cancelled.
        if state.north.name.is_none() && state.result.is_some() && state.moves.is_empty() {
            self.place.give_up(None, cx);
            return self.game = None;
        }
        if self.place.seat.is_some() && cx.storage.computer.take_over(state) {
            // The address now stands for the device's own game.
            cx.address.has_moved = true;
        }
        self.game.take_if(|game| (game.state.room, game.state.game) != (state.room, state.game));
        self.game.get_or_insert_with(|| RoomGame::new(state)).merge(state, self.place.seat, cx);
    }

    fn cancel_invitation(&self, cx: &mut Context) {
        if let Some(state) = self.state().filter(|state| self.place.seat.is_some() && has_free_seat(state)) {
            cx.storage.remember_room(Key::INVITATION, state.room, false);
            cx.storage.outbox.invitations.push((state.room, state.game));
        }
    }
}

impl Screen for Room {
    fn update(&mut self, event: &Event, cx: &mut Context) {
        match self.place.update(event, self.game.is_some(), cx) {
            Some(Arrival::Peeked(state)) => self.take_state(&state, cx),
            Some(Arrival::Entered) => self.game.iter_mut().for_each(RoomGame::resend),
            Some(Arrival::Lost) => self.game = None,
            None => {}
        }
        if let Some(game) = &mut self.game {
            game.update(event, &self.place, cx);
        }
        let next = match (event, self.state()) {
            (Event::Pushed(message), _)
                if let ServerMessage::State(state) = &**message
                    && self.place.is_in(state.room) =>
            {
                return self.take_state(state, cx);
            }
            (Event::Pressed(action::JOIN, _), Some(state)) => return self.place.aim(Purpose::Join(state.room)),
            (Event::Pressed(action::WATCH, _), Some(state)) => return self.place.aim(Purpose::Watch(state.room)),
            (Event::Pressed(action::OPTIONS, _), state) => {
                return options::open(self.place.seek().or(state.map(terms::of)).unwrap_or_default(), &mut cx.shell);
            }
            (Event::Pressed(action::START, _), _) if let Some(setup) = options::take(&mut cx.shell) => {
                self.cancel_invitation(cx);
                if self.place.seek().is_some() { Purpose::Seek(setup) } else { Purpose::Create(setup) }
            }
            (Event::Pressed(action::NEW_GAME, _), Some(state)) if state.kind == RoomKind::Quick => {
                Purpose::Seek(terms::of(state))
            }
            (Event::Pressed(action::NEW_GAME, _), Some(state)) if state.kind == RoomKind::Friend => invitation(cx),
            (Event::Pressed(action::NEW_GAME | action::WITHDRAW, _), _) => {
                self.cancel_invitation(cx);
                return cx.go("");
            }
            _ => return,
        };
        cx.address.push(if matches!(next, Purpose::Seek(_)) { SEEKING } else { INVITING }, &mut cx.io);
        *self = Room::new(next);
    }

    fn advance(&mut self, cx: &mut Context) {
        self.place.advance(cx);
        if let Some(game) = &mut self.game {
            game.advance(&self.place, cx);
        }
    }

    fn table(&self, cx: &Context) -> Table<'_> {
        view::table(&self.place, self.game.as_ref(), cx)
    }

    fn view(&self, table: &Table, cx: &Context, frame: &mut Frame) {
        view::view(&self.place, self.game.as_ref(), table, cx, frame);
    }
}
