//! One game in a room: its latest state, and what the visitor does in it.

use engine::{BySide, Game, Side};
use protocol::{ClientMessage, ErrorCode, OfferKind, Phrase, RoomKind, ServerMessage, State};

use crate::connection::{self, Request};
use crate::context::Context;
use crate::effect::{Effect, Sound};
use crate::event::Event;
use crate::markup::{Action, action};
use crate::play::later::room::clocks::Clocks;
use crate::play::later::room::pending_moves::PendingMoves;
use crate::play::later::room::place::Place;
use crate::storage::Key;
use crate::{narration, settings};

/// In the order of the buttons' `data-value`.
const PHRASES: [(Phrase, &str); 8] = [
    (Phrase::Hello, say!(phrase_hello)),
    (Phrase::GoodLuck, say!(phrase_good_luck)),
    (Phrase::NiceMove, say!(phrase_nice_move)),
    (Phrase::Wow, say!(phrase_wow)),
    (Phrase::Oops, say!(phrase_oops)),
    (Phrase::Thinking, say!(phrase_thinking)),
    (Phrase::Thanks, say!(phrase_thanks)),
    (Phrase::GoodGame, say!(phrase_good_game)),
];

pub struct RoomGame {
    pub state: State,
    /// The state's game, and one's own moves that are on their way.
    pub game: Game,
    pub pending: PendingMoves,
    pub clocks: Clocks,
    pub flipped: bool,
    /// How many plies a spectator who has stepped back is looking at.
    pub looking_at: Option<usize>,
    /// Each side's latest phrase, with a number of its own.
    pub said: BySide<Option<(u32, &'static str)>>,
    /// The buttons whose requests the server has yet to answer.
    pub pressed: Vec<(Action, Request)>,
    moving: Request,
}

impl RoomGame {
    pub fn new(state: &State) -> RoomGame {
        let (pending, clocks, flipped, looking_at, said, pressed, moving) = Default::default();
        RoomGame {
            state: state.clone(),
            game: Game::new(state.start),
            pending,
            clocks,
            flipped,
            looking_at,
            said,
            pressed,
            moving,
        }
    }

    pub fn merge(&mut self, state: &State, seat: Option<Side>, cx: &mut Context) {
        if let Some(seat) = seat {
            let is_offered = state.offer != self.state.offer && state.offer.is_some_and(|offer| offer.by != seat);
            if is_offered || has_free_seat(&self.state) && !has_free_seat(state) {
                cx.io.play(Sound::Call);
            }
            let is_cancelled = cx.storage.outbox.invitations.iter().any(|&(room, _)| room == state.room);
            if state.kind != RoomKind::Computer {
                cx.storage.remember_room(Key::INVITATION, state.room, has_free_seat(state) && !is_cancelled);
                cx.storage.remember_room(Key::UNFINISHED, state.room, state.turn.is_some());
            }
        }
        self.pending.merge(&mut self.game, state, seat);
        (self.state, self.clocks.received_at) = (state.clone(), cx.io.now.ms);
        self.step(0);
    }

    /// What was sent on a lost connection may never have arrived.
    pub fn resend(&mut self) {
        self.pending.resend();
    }

    pub fn update(&mut self, event: &Event, place: &Place, cx: &mut Context) {
        match self.moving.reply(event, &cx.io) {
            Some(Err(reason)) if connection::is_passing(reason) => self.pending.resend(),
            Some(Err(reason)) => {
                self.pending.withdraw(&mut self.game);
                self.moving = Request::default();
                report(reason, cx);
            }
            _ => {}
        }
        self.pressed.retain_mut(|(_, request)| {
            let is_waiting = cx.connection.is_waiting(*request);
            match request.reply(event, &cx.io) {
                Some(Err(reason)) => report(reason, cx),
                None if !is_waiting => cx.notify(say!(request_lost)),
                _ => {}
            }
            is_waiting
        });
        match event {
            Event::Chosen(pit) => _ = self.game.play(*pit),
            Event::Pressed(action::FLIP, _) => self.flipped = !self.flipped,
            Event::Pressed(action::BACK, _) => self.step(-1),
            Event::Pressed(action::FORWARD, _) => self.step(1),
            Event::Pressed(action::LIVE, _) => self.looking_at = None,
            Event::Pressed(pressed, value) if let Some(message) = self.message(*pressed, value) => {
                if !place.is_in(self.state.room) || !cx.connection.is_open() {
                    cx.notify(say!(not_connected));
                } else if self.pressed.iter().all(|(waiting, _)| waiting != pressed) {
                    self.pressed.push((*pressed, cx.send(&message)));
                }
            }
            Event::Key(key) if place.is_spectating() && matches!(key.name.as_str(), "ArrowLeft" | "ArrowRight") => {
                self.step(if key.name == "ArrowLeft" { -1 } else { 1 });
                cx.io.emit(Effect::PreventDefault);
            }
            Event::Pushed(message)
                if let ServerMessage::Reaction { side, phrase } = **message
                    && place.is_in(self.state.room) =>
            {
                self.hear(side, phrase, place.seat, cx);
            }
            _ => {}
        }
    }

    pub fn advance(&mut self, place: &Place, cx: &mut Context) {
        if place.is_in(self.state.room)
            && cx.is_ready_for(self.moving)
            && let Some(message) = self.pending.next_move(&self.game, &self.state)
        {
            self.moving = cx.send(&message);
        }
        self.clocks.advance(&self.state, place.seat, cx);
    }

    /// Steps a spectator through the moves. Reaching the last one returns to live.
    fn step(&mut self, by: isize) {
        let live = self.game.moves().len();
        self.looking_at = Some(self.looking_at.unwrap_or(live).saturating_add_signed(by)).filter(|&plies| plies < live);
    }

    fn message(&self, pressed: Action, value: &str) -> Option<ClientMessage> {
        let (game, rev) = (self.state.game, Some(self.state.rev));
        Some(match pressed {
            action::RESIGN => ClientMessage::Resign { game },
            action::REMATCH => ClientMessage::Rematch { game },
            action::ACCEPT if self.state.offer?.kind == OfferKind::Draw => ClientMessage::Draw { game },
            action::DRAW => ClientMessage::Draw { game },
            action::TAKEBACK | action::ACCEPT => ClientMessage::Takeback { game, rev },
            action::DECLINE => ClientMessage::Decline { game },
            action::CLAIM => ClientMessage::Claim { game },
            action::HINT => ClientMessage::Hint { game },
            action::FREE_SEAT => ClientMessage::FreeSeat,
            action::REACT => ClientMessage::React { phrase: PHRASES.get(value.parse::<usize>().ok()?)?.0 },
            _ => return None,
        })
    }

    fn hear(&mut self, side: Side, phrase: Phrase, seat: Option<Side>, cx: &mut Context) {
        let is_wanted = seat == Some(side) || settings::is_on(&cx.storage, Key::REACTIONS);
        let Some(&(_, phrase)) = PHRASES.iter().find(|(known, _)| *known == phrase && is_wanted) else { return };
        self.said[side] = Some((cx.io.next_number(), phrase));
        cx.shell.announce(&say!(says, name = narration::seat_name(&self.state, side, seat), phrase));
        if seat != Some(side) {
            cx.io.play(Sound::Call);
        }
    }
}

/// A stale request needs no words: the state that overtook it is on the screen.
fn report(reason: protocol::ErrorReason, cx: &mut Context) {
    if reason.code() != ErrorCode::Stale {
        cx.notify(narration::refusal(reason));
    }
}

pub fn has_free_seat(state: &State) -> bool {
    state.north.name.is_none() && state.result.is_none()
}
