//! Getting the connection into the room that the page is here for, and back in after every drop.

use engine::Side;
use protocol::{ClientMessage, ErrorCode, ErrorReason, RoomCode, ServerMessage, Setup, State, TimeControl};

use crate::address;
use crate::connection::{self, Request};
use crate::context::Context;
use crate::effect::Sound;
use crate::event::Event;
use crate::poll::{Poll, Progress};
use crate::storage::Key;

/// What the page wants of the server.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Create(Setup),
    Seek(Setup),
    /// To return to one's seat, or to learn that one has none.
    Resume(RoomCode),
    /// The same for one's own invitation, which is replaced if it has lapsed.
    Renew(RoomCode),
    /// To look from outside, so that the visitor can choose between Join and Watch.
    Invited(RoomCode),
    Join(RoomCode),
    Watch(RoomCode),
    Featured,
    /// Nothing. The room does not exist, or could not be had for this reason.
    Gone(Option<ErrorReason>),
}

/// How far this connection has got with the purpose.
enum Placement {
    Asking(Request),
    Peeking(Poll),
    /// In this room, or else seeking.
    Placed(Option<RoomCode>),
}

pub enum Arrival {
    Entered,
    Peeked(Box<State>),
    Lost,
}

pub struct Place {
    pub purpose: Purpose,
    pub seat: Option<Side>,
    placement: Placement,
}

impl Place {
    pub fn new(purpose: Purpose) -> Place {
        Place { purpose, seat: None, placement: Placement::Asking(Request::default()) }
    }

    pub fn aim(&mut self, purpose: Purpose) {
        (self.purpose, self.placement) = (purpose, Placement::Asking(Request::default()));
    }

    pub fn is_in(&self, room: RoomCode) -> bool {
        matches!(self.placement, Placement::Placed(Some(entered)) if entered == room)
    }

    /// The terms of the quick match that is being sought.
    pub fn seek(&self) -> Option<Setup> {
        let Purpose::Seek(setup) = self.purpose else { return None };
        Some(Setup { clock: setup.clock.or(Some(TimeControl::QUICK)), ..setup })
    }

    pub fn is_spectating(&self) -> bool {
        matches!(self.purpose, Purpose::Watch(_) | Purpose::Featured)
    }

    pub fn update(&mut self, event: &Event, has_game: bool, cx: &mut Context) -> Option<Arrival> {
        let reply = match (&mut self.placement, event) {
            (Placement::Placed(_), Event::Connected) => {
                self.aim(self.purpose);
                return None;
            }
            // What is pushed before the reply is about the room that was left.
            (Placement::Placed(_), Event::Pushed(message)) => Ok(&**message),
            (Placement::Placed(_), _) => return None,
            (Placement::Asking(request), _) => request.reply(event, &cx.io)?,
            (Placement::Peeking(poll), _) => match poll.answer::<State>(event, &cx.io) {
                Some(state) if state.north.name.is_some() => {
                    self.aim(Purpose::Watch(state.room));
                    return None;
                }
                Some(state) => return Some(Arrival::Peeked(Box::new(state))),
                None if poll.progress == Progress::Refused => Err(ErrorReason::UnknownRoom),
                None => return None,
            },
        };
        match reply {
            Ok(&ServerMessage::Entered { room, seat }) => return Some(self.enter(room, seat, cx)),
            Ok(ServerMessage::Seeking) => self.placement = Placement::Placed(None),
            Ok(ServerMessage::Left) if self.purpose == Purpose::Featured => self.aim(self.purpose),
            Ok(ServerMessage::Left) => self.give_up(None, cx),
            Ok(_) => {}
            Err(reason) => self.turn_away(reason, has_game, cx),
        }
        matches!(self.purpose, Purpose::Gone(_)).then_some(Arrival::Lost)
    }

    fn enter(&mut self, room: RoomCode, seat: Option<Side>, cx: &mut Context) -> Arrival {
        if self.seat.is_some() && seat.is_none() {
            cx.notify(say!(seat_freed));
        }
        if matches!(self.purpose, Purpose::Seek(_)) {
            cx.io.play(Sound::Call);
        }
        (self.placement, self.seat) = (Placement::Placed(Some(room)), seat);
        if seat.is_some() {
            self.purpose = Purpose::Resume(room);
            cx.replace_address(&address::room(room));
        } else if self.purpose != Purpose::Featured {
            self.purpose = Purpose::Watch(room);
        }
        Arrival::Entered
    }

    fn turn_away(&mut self, reason: ErrorReason, has_game: bool, cx: &mut Context) {
        match (self.purpose, reason.code()) {
            (Purpose::Resume(room) | Purpose::Renew(room), ErrorCode::NotSeated) => {
                let poll = Poll::get(["api/rooms/", &room.to_string()].concat());
                *self = Place { purpose: Purpose::Invited(room), seat: None, placement: Placement::Peeking(poll) };
            }
            (Purpose::Join(room), ErrorCode::RoomFull) => {
                cx.notify(say!(seat_taken));
                self.aim(Purpose::Watch(room));
            }
            (Purpose::Renew(_), ErrorCode::NoSuchRoom) => self.aim(Purpose::Create(Setup::default())),
            (_, ErrorCode::NoSuchRoom) => self.give_up(None, cx),
            // The request is made again. A game in progress is worth waiting for, whatever the cause.
            (_, code) if has_game || code != ErrorCode::RateLimited && connection::is_passing(reason) => {}
            _ => self.give_up(Some(reason), cx),
        }
    }

    pub fn give_up(&mut self, refusal: Option<ErrorReason>, cx: &mut Context) {
        if let (Purpose::Resume(room), None) = (self.purpose, refusal) {
            cx.storage.remember_room(Key::INVITATION, room, false);
            cx.storage.remember_room(Key::UNFINISHED, room, false);
        }
        *self = Place::new(Purpose::Gone(refusal));
    }

    pub fn advance(&mut self, cx: &mut Context) {
        let request = match &mut self.placement {
            Placement::Asking(request) if cx.is_ready_for(*request) => request,
            Placement::Peeking(poll) => return cx.poll(poll),
            _ => return,
        };
        let takes_seat = matches!(self.purpose, Purpose::Create(_) | Purpose::Seek(_) | Purpose::Join(_));
        if takes_seat && !cx.keep_player() {
            return;
        }
        if let Purpose::Create(setup) = &mut self.purpose {
            setup.key.get_or_insert_with(|| cx.io.new_key());
        }
        *request = cx.send(&match self.purpose {
            Purpose::Create(setup) => ClientMessage::Create(setup),
            Purpose::Seek(setup) => ClientMessage::Seek { seeds: setup.seeds, clock: setup.clock },
            Purpose::Resume(code) | Purpose::Renew(code) => ClientMessage::Resume { room: code.to_string() },
            Purpose::Join(code) => ClientMessage::Join { room: code.to_string() },
            Purpose::Watch(code) => ClientMessage::Watch { room: code.to_string() },
            Purpose::Featured => ClientMessage::WatchFeatured,
            Purpose::Invited(_) | Purpose::Gone(_) => return,
        });
    }
}
