//! A game that the server keeps: with a friend or a stranger, or as a spectator.

use engine::{Game, Pit, Position, Seeds, Side};
use mancala_client::browser::{address, http, json, storage, timer};
use mancala_client::sound::{self, Sound};
use mancala_client::{player, shell, words};
use protocol::{ClientMessage, ErrorCode, RoomCode, RoomKind, ServerMessage, Setup, State};

use crate::app::{Event, dispatch};
use crate::outbox::Outbox;

/// The storage key of the invitation that nobody has taken yet.
pub const INVITATION_KEY: &str = "invitation";
/// The storage key of the latest unfinished game with another person.
pub const UNFINISHED_KEY: &str = "unfinished";

/// What the page wants of the server. A new connection asks for it again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Create(Setup),
    Seek(Setup),
    /// To return to one's seat, or to learn that one has none.
    Resume(RoomCode),
    /// Nothing, until the visitor chooses between Join and Watch.
    Invited(RoomCode),
    Join(RoomCode),
    Watch(RoomCode),
    Featured,
    /// Nothing: the room does not exist, or could not be had.
    Gone,
}

pub struct Room {
    pub purpose: Purpose,
    pub seat: Option<Side>,
    pub state: Option<State>,
    /// When the state came. Its times count from then.
    pub received_at: f64,
    /// The state's game, and one's own moves that are on their way.
    pub game: Game,
    pub flipped: bool,
    /// How many plies a spectator who has stepped back is looking at.
    pub looking_at: Option<usize>,
    /// The server's reason, when it would not open or enter a room that may exist.
    pub refusal: Option<String>,
    /// Whether an invitation that has lapsed should be replaced by a new one.
    pub renews: bool,
    outbox: Outbox,
    entered: Option<RoomCode>,
}

impl Room {
    pub fn new(purpose: Purpose) -> Room {
        Room {
            purpose,
            seat: None,
            state: None,
            received_at: 0.0,
            game: Game::new(Position::start(Seeds::STANDARD, Side::South)),
            flipped: false,
            looking_at: None,
            refusal: None,
            renews: false,
            outbox: Outbox::default(),
            entered: None,
        }
    }

    /// The message that puts a socket in this room.
    pub fn entry(&mut self) -> Option<ClientMessage> {
        self.entered = None;
        self.outbox.resend();
        Some(match self.purpose {
            Purpose::Create(setup) => ClientMessage::Create(setup),
            Purpose::Seek(setup) => ClientMessage::Seek { seeds: setup.seeds, clock: setup.clock },
            Purpose::Resume(code) | Purpose::Invited(code) => ClientMessage::Resume { room: code.to_string() },
            Purpose::Join(code) => ClientMessage::Join { room: code.to_string() },
            Purpose::Watch(code) => ClientMessage::Watch { room: code.to_string() },
            Purpose::Featured => ClientMessage::WatchFeatured,
            Purpose::Gone => return None,
        })
    }

    pub fn is_spectating(&self) -> bool {
        matches!(self.purpose, Purpose::Watch(_) | Purpose::Featured) && self.state.is_some()
    }

    /// The state, while this player has a seat in a game that is being played.
    pub fn in_play(&self) -> Option<(&State, Side)> {
        Some((self.state.as_ref().filter(|state| state.turn.is_some())?, self.seat?))
    }

    /// Whether this is one's own invitation, which nobody has taken.
    pub fn is_inviting(&self) -> bool {
        self.seat.is_some() && self.state.as_ref().is_some_and(has_free_seat)
    }

    pub fn awaits_receipt(&self) -> bool {
        !self.outbox.is_empty(&self.game)
    }

    pub fn play(&mut self, pit: Pit) {
        let _ = self.game.play(pit);
    }

    pub fn next_message(&mut self) -> Option<ClientMessage> {
        let state = self.state.as_ref().filter(|state| self.entered == Some(state.room))?;
        self.outbox.next_move(&self.game, state)
    }

    /// Steps a spectator through the moves. Reaching the last one returns to live.
    pub fn step(&mut self, by: isize) {
        let live = self.game.moves().len();
        self.looking_at = Some(self.looking_at.unwrap_or(live).saturating_add_signed(by)).filter(|&plies| plies < live);
    }

    /// Takes in a message, and says whether the room must be entered again for a new purpose.
    pub fn receive(&mut self, message: ServerMessage) -> bool {
        match message {
            ServerMessage::Entered { room, seat } => self.enter(room, seat),
            ServerMessage::State(state) if self.entered == Some(state.room) => self.merge(state),
            ServerMessage::Left if self.entered.is_some() && self.purpose == Purpose::Featured => return true,
            ServerMessage::Left if self.entered.is_some() => self.give_up(None),
            ServerMessage::Error { code, message, .. } if self.entered.is_some() => {
                self.outbox.withdraw(&mut self.game);
                if code != ErrorCode::Stale {
                    shell::notify(&words::refused(&message));
                }
            }
            ServerMessage::Error { code, message, .. } => return self.turned_away(code, message),
            _ => {}
        }
        false
    }

    fn enter(&mut self, room: RoomCode, seat: Option<Side>) {
        if self.seat.is_some() && seat.is_none() {
            shell::notify(words::SEAT_FREED);
        }
        if matches!(self.purpose, Purpose::Seek(_)) {
            sound::play(Sound::Call);
        }
        (self.entered, self.seat) = (Some(room), seat);
        if seat.is_some() {
            player::keep();
            self.purpose = Purpose::Resume(room);
            address::replace(&["r/", &room.to_string()].concat());
        } else if self.purpose != Purpose::Featured {
            self.purpose = Purpose::Watch(room);
        }
    }

    fn merge(&mut self, state: State) {
        if self.state.as_ref().is_none_or(|old| (old.room, old.game) != (state.room, state.game)) {
            (self.game, self.outbox, self.looking_at) = (Game::new(state.start), Outbox::default(), None);
        }
        if is_withdrawn(&state) {
            return self.give_up(None);
        }
        if self.is_inviting() && !has_free_seat(&state) {
            sound::play(Sound::Call);
        }
        self.outbox.merge(&mut self.game, &state, self.seat);
        if self.seat.is_some() && state.kind != RoomKind::Computer {
            remember(INVITATION_KEY, state.room, has_free_seat(&state));
            remember(UNFINISHED_KEY, state.room, state.turn.is_some());
        }
        (self.state, self.received_at) = (Some(state), timer::now());
        self.step(0);
    }

    fn turned_away(&mut self, code: ErrorCode, message: String) -> bool {
        match (self.purpose, code) {
            (Purpose::Resume(room) | Purpose::Invited(room), ErrorCode::NotSeated) => {
                self.seat = None;
                http::get(&["api/rooms/", &room.to_string()].concat(), move |_, body| {
                    dispatch(Event::Peeked(room, json::parse(body).map(Box::new)));
                });
            }
            (Purpose::Join(room), ErrorCode::RoomFull) => {
                shell::notify(words::SEAT_TAKEN);
                self.purpose = Purpose::Watch(room);
                return true;
            }
            (_, ErrorCode::NoSuchRoom) if self.renews && self.state.is_none() => {
                *self = Room::new(Purpose::Create(Setup::default()));
                return true;
            }
            (_, ErrorCode::NoSuchRoom) => self.give_up(None),
            // Storage may be down for a moment, and a game in progress is worth waiting for.
            _ if self.state.is_some() || code == ErrorCode::Unavailable => {
                timer::after(2_000, || dispatch(Event::Retry));
            }
            _ => self.give_up(Some(message)),
        }
        false
    }

    /// Takes in a look at the room from outside, and says whether to enter it as a spectator.
    pub fn peek(&mut self, room: RoomCode, state: Option<State>) -> bool {
        if self.purpose != Purpose::Resume(room) && self.purpose != Purpose::Invited(room) {
            return false;
        }
        self.purpose = Purpose::Watch(room);
        let Some(state) = state.filter(has_free_seat) else { return true };
        self.purpose = Purpose::Invited(room);
        self.merge(state);
        false
    }

    fn give_up(&mut self, refusal: Option<String>) {
        if let (Purpose::Resume(room), None) = (self.purpose, &refusal) {
            remember(INVITATION_KEY, room, false);
            remember(UNFINISHED_KEY, room, false);
        }
        *self = Room { refusal, ..Room::new(Purpose::Gone) };
    }
}

pub fn has_free_seat(state: &State) -> bool {
    state.north.name.is_none() && state.result.is_none()
}

fn is_withdrawn(state: &State) -> bool {
    state.north.name.is_none() && state.result.is_some() && state.moves.is_empty()
}

/// Stores a room's code under a key, or removes it from there.
pub fn remember(key: &str, room: RoomCode, keep: bool) {
    if keep != (remembered(key) == Some(room)) {
        storage::write(key, keep.then(|| room.to_string()).as_deref());
    }
}

pub fn remembered(key: &str) -> Option<RoomCode> {
    storage::read(key)?.parse().ok()
}
