//! The series against the computer.
//!
//! The device keeps the games and the score. The server holds a copy of the current game and plays the computer's seat
//! in it, until it fails to answer. Then the game moves to the device for good, and the copy is retired.

use engine::{Level, Pit, Position, Side};
use mancala_client::browser::storage;
use mancala_client::player::COMPUTER_KEY;
use mancala_client::socket::Socket;
use mancala_client::{player, shell, words};
use protocol::{ClientMessage, ErrorCode, First, RoomCode, ServerMessage, Setup, State};
use serde::{Deserialize, Serialize};

use crate::outbox::Outbox;
use crate::series::Series;
use crate::thinker::{self, Thinker};

const PATIENCE_MS: u32 = 3_000;

/// A room, and the number of a game in it.
pub type ServerCopy = (RoomCode, u32);

/// What survives a reload, and is shared by all tabs.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Saved {
    pub series: Series,
    pub level: Level,
    pub public: bool,
    pub on_device: bool,
    pub copy: Option<ServerCopy>,
    to_retire: Vec<ServerCopy>,
    luck: u32,
}

#[derive(Default)]
pub struct Computer {
    pub saved: Saved,
    /// The latest state of the copy's room.
    pub state: Option<State>,
    /// Whether a link was asked for, which needs a room even before the first move.
    pub wants_room: bool,
    outbox: Outbox,
    creating: bool,
    /// The copy that has been told of a hint on this connection.
    told_of_hint: Option<ServerCopy>,
    /// Whether the latest change came from another tab, which is then the one to tell the server.
    passive: bool,
    unanswered_ms: u32,
    asked: Option<String>,
    /// How many of the copies to retire have been sent on this connection.
    retiring: usize,
    /// Whether the socket is in a room that this series has left behind.
    misplaced: bool,
}

impl Computer {
    pub fn load() -> Computer {
        Computer { saved: storage::load(COMPUTER_KEY).unwrap_or_default(), ..Computer::default() }
    }

    /// Takes over what another tab has stored.
    pub fn reload(&mut self) {
        let stored: Saved = storage::load(COMPUTER_KEY).unwrap_or_default();
        self.passive |= stored != self.saved;
        if stored.copy != self.saved.copy {
            self.leave_copy();
        }
        self.saved = stored;
    }

    fn save(&mut self) {
        self.passive = false;
        storage::save(COMPUTER_KEY, &self.saved);
    }

    /// The level that is really playing.
    pub fn level(&self) -> Level {
        if self.saved.on_device && self.saved.level == Level::Perfect { Level::Hard } else { self.saved.level }
    }

    /// The server's state of the current game.
    pub fn current_state(&self) -> Option<&State> {
        self.state.as_ref().filter(|state| self.saved.copy == Some((state.room, state.game)))
    }

    pub fn play(&mut self, pit: Pit) {
        let _ = self.saved.series.game.play(pit);
        self.save();
    }

    pub fn resign(&mut self) {
        self.saved.series.resigned = self.saved.series.turn().and(Some(Side::South));
        self.save();
    }

    pub fn note_hint(&mut self) {
        self.saved.series.assisted = true;
        self.save();
    }

    pub fn can_take_back(&self) -> bool {
        let Series { game, .. } = &self.saved.series;
        self.saved.series.turn().is_some() && game.has_moved(Side::South) && !self.awaits_receipt()
    }

    pub fn take_back(&mut self, socket: &Socket) {
        let request =
            self.current_state().map(|state| ClientMessage::Takeback { game: state.game, rev: Some(state.rev) });
        if !request.is_some_and(|request| socket.send(&request)) {
            self.move_to_device();
            self.saved.series.take_back(Side::South);
            self.save();
        }
    }

    pub fn begin(&mut self, start: Position, level: Level, public: bool) {
        let level = if level.plays(&start) { level } else { Level::Hard };
        // Staying in the room keeps its link good and its spectators in their places.
        let same_terms = (level, public) == (self.saved.level, self.saved.public);
        let finished = self.current_state().filter(|state| state.result.is_some());
        match finished.filter(|state| same_terms && state.start.mirrored() == start) {
            Some(state) => self.saved.copy = Some((state.room, state.game + 1)),
            None => self.give_up_copy(),
        }
        self.saved.series.begin(start);
        (self.saved.level, self.saved.public, self.saved.on_device) = (level, public, false);
        (self.outbox, self.wants_room, self.unanswered_ms) = (Outbox::default(), false, 0);
        self.save();
    }

    /// Asks the server to call off the copies that were given up. An `enter` must follow, which drops the replies.
    pub fn retire_copies(&mut self, socket: &Socket) {
        for &(room, game) in &self.saved.to_retire {
            // A refused resume leaves the socket where it was, and that room must not be the one retired.
            socket.send(&ClientMessage::Leave);
            socket.send(&ClientMessage::Resume { room: room.to_string() });
            socket.send(&ClientMessage::Retire { game, room: None });
        }
        self.retiring = self.saved.to_retire.len();
    }

    /// Forgets those copies, now that the server has been heard to get past them.
    pub fn confirm_retired(&mut self) {
        let sent = std::mem::take(&mut self.retiring).min(self.saved.to_retire.len());
        if sent > 0 {
            self.saved.to_retire.drain(..sent);
            self.save();
        }
    }

    /// The message that puts a socket in this series' room.
    pub fn entry(&mut self) -> Option<ClientMessage> {
        (self.state, self.creating, self.misplaced) = (None, false, false);
        self.outbox.resend();
        self.told_of_hint = None;
        self.saved.copy.map(|(room, _)| ClientMessage::Resume { room: room.to_string() })
    }

    pub fn is_misplaced(&self) -> bool {
        self.misplaced
    }

    pub fn receive(&mut self, message: ServerMessage) {
        self.unanswered_ms = 0;
        match message {
            ServerMessage::Entered { room, .. } if self.creating => {
                (self.saved.copy, self.creating) = (Some((room, 1)), false);
                player::keep();
                self.save();
            }
            ServerMessage::State(state) => self.merge(state),
            ServerMessage::Error {
                code: ErrorCode::Stale | ErrorCode::NotYourTurn | ErrorCode::IllegalMove, ..
            } if self.current_state().is_some() => {}
            ServerMessage::Error { .. } if self.creating || self.saved.copy.is_some() => self.lose_copy(),
            _ => {}
        }
    }

    fn merge(&mut self, state: State) {
        let Some((_, game)) = self.saved.copy.filter(|&(room, _)| room == state.room) else { return };
        let series = &mut self.saved.series;
        if state.game > game || state.game == game && state.result == Some(engine::Outcome::ABORTED) {
            return self.lose_copy();
        }
        if state.game == game {
            self.outbox.merge(&mut series.game, &state, Some(Side::South));
            series.assisted |= state.assisted;
            if state.result.is_some() && series.result().is_none() {
                series.resigned = Some(Side::South);
            }
            storage::save(COMPUTER_KEY, &self.saved);
        }
        self.state = Some(state);
    }

    /// The server will not go on with its copy. A game that has not begun can get another.
    fn lose_copy(&mut self) {
        if self.creating || self.saved.series.turn().is_some() && !self.saved.series.game.moves().is_empty() {
            self.move_to_device();
        } else {
            self.give_up_copy();
            self.save();
        }
    }

    fn move_to_device(&mut self) {
        if !self.saved.on_device {
            self.give_up_copy();
            self.saved.on_device = true;
            self.saved.luck = (js_sys::Math::random() * 1e9) as u32;
            shell::notify(if self.saved.level == Level::Perfect {
                words::HARD_TAKES_OVER
            } else {
                words::MOVED_TO_DEVICE
            });
            self.save();
        }
    }

    fn give_up_copy(&mut self) {
        let finished = self.current_state().is_some_and(|state| state.result.is_some());
        self.saved.to_retire.extend(self.saved.copy.take().filter(|_| !finished));
        self.leave_copy();
    }

    fn leave_copy(&mut self) {
        (self.state, self.outbox, self.creating, self.misplaced) = (None, Outbox::default(), false, true);
    }

    fn awaits_receipt(&self) -> bool {
        !self.saved.on_device && !self.outbox.is_empty(&self.saved.series.game)
    }

    fn awaits_server(&self) -> bool {
        let turn = self.saved.series.turn();
        !self.saved.on_device && (turn == Some(Side::North) || turn.is_some() && self.awaits_receipt())
    }

    /// Counts the server's silence, and says whether something has come of it.
    pub fn wait(&mut self, ms: u32, socket: &Socket) -> bool {
        if !self.awaits_server() {
            self.unanswered_ms = 0;
            return false;
        }
        self.unanswered_ms += ms;
        if self.passive {
            // The other tab may have been closed before it could act.
            if self.unanswered_ms >= PATIENCE_MS {
                (self.passive, self.unanswered_ms) = (false, 0);
            }
            return !self.passive;
        }
        socket.expect_news();
        if self.unanswered_ms.max(socket.down_ms()) >= PATIENCE_MS {
            self.move_to_device();
        }
        self.saved.on_device
    }

    /// Does whatever moves the game on: asks the device's computer, or brings the server's copy up to date.
    pub fn proceed(&mut self, socket: &Socket, thinker: &Thinker) {
        if self.saved.on_device {
            let question = self.question();
            if question != self.asked {
                question.iter().for_each(|question| thinker.ask(question.clone()));
                self.asked = question;
            }
        } else if socket.is_ready() && !self.passive {
            for message in [self.unreported_hint(), self.next_message()].iter().flatten() {
                socket.send(message);
            }
        }
    }

    pub fn take_thought(&mut self, question: String, pit: Pit) {
        if self.question() == Some(question) {
            self.play(pit);
        }
    }

    fn question(&self) -> Option<String> {
        let Saved { series, luck, on_device, .. } = &self.saved;
        let seed = luck + series.game.moves().len() as u32;
        (*on_device && series.turn() == Some(Side::North))
            .then(|| thinker::question(self.level(), seed, &series.game.position()))
    }

    /// A hint may be taken before the server has a copy of the game.
    fn unreported_hint(&mut self) -> Option<ClientMessage> {
        let game = self.current_state().filter(|state| self.saved.series.assisted && !state.assisted)?.game;
        let told = std::mem::replace(&mut self.told_of_hint, self.saved.copy);
        (told != self.saved.copy).then_some(ClientMessage::Hint { game })
    }

    fn next_message(&mut self) -> Option<ClientMessage> {
        let needed = self.wants_room || self.awaits_server();
        let Some((_, game)) = self.saved.copy else {
            return (needed && !std::mem::replace(&mut self.creating, true))
                .then(|| ClientMessage::Create(self.setup()));
        };
        let state = self.state.as_ref()?;
        if state.game < game {
            let rematch = ClientMessage::Rematch { game: state.game };
            (needed || state.spectators > 0).then(|| self.outbox.answer(state, rematch))?
        } else if state.result.is_some() {
            None
        } else if self.saved.series.resigned.is_some() {
            self.outbox.answer(state, ClientMessage::Resign { game })
        } else {
            self.outbox.next_move(&self.saved.series.game, state)
        }
    }

    fn setup(&self) -> Setup {
        let Saved { series, level, public, .. } = &self.saved;
        let start = series.game.start();
        let first = start.turn().unwrap_or(Side::South);
        let setup = Setup { opponent: (*level).into(), public: *public, ..Setup::default() };
        if start == Position::start(series.seeds, first) {
            let first = if first == Side::South { First::Me } else { First::Opponent };
            Setup { seeds: Some(series.seeds), first: Some(first), ..setup }
        } else {
            Setup { position: Some(start), ..setup }
        }
    }
}
