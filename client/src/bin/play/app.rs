//! The page's state, and the one way in which it changes.

use std::cell::RefCell;
use std::collections::VecDeque;

use engine::{Pit, Position, Side};
use mancala_client::board::{Board, BoardEvent};
use mancala_client::browser::{address, dom, http, json, storage, timer, window};
use mancala_client::inquiry::Progress;
use mancala_client::socket::Socket;
use mancala_client::{player, shell, words};
use protocol::{Analysis, ClientMessage, ErrorCode, RoomCode, ServerInfo, ServerMessage, State};
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent};

use crate::computer::Computer;
use crate::lesson::Lesson;
use crate::lobby::Lobby;
use crate::render::{self, Screen};
use crate::room::Room;
use crate::series::Series;
use crate::thinker::Thinker;
use crate::view::View;
use crate::{links, my_games};

pub const PAIR_KEY: &str = "pair";
const TICK_MS: u32 = 100;

pub enum Event {
    Board(BoardEvent),
    /// A message from the server, or `None` when the connection is lost.
    Socket(Option<Box<ServerMessage>>),
    /// A `data-action` that was pressed, or a `data-change` that was changed or submitted.
    Action(String, HtmlElement),
    /// The device's computer has answered this question.
    Thought(String, Pit),
    /// A room as the API shows it, before entering.
    Peeked(RoomCode, Option<Box<State>>),
    /// A page of the public games, or `None` if it could not be had.
    Listed(Option<Vec<State>>),
    /// The server answers over HTTP, though no socket has ever opened.
    SocketsBlocked,
    PerfectIsReady,
    /// What is known so far of the position for which a hint or an evaluation is wanted.
    Analysed(Progress, Analysis),
    HintIsDue(Position),
    /// Another tab has changed what is stored.
    Stored,
    Navigated,
    Retry,
    Redraw,
    Tick,
}

pub enum Mode {
    Computer,
    Pair,
    Lesson(Lesson),
    Room(Box<Room>),
}

pub struct App {
    pub mode: Mode,
    pub computer: Computer,
    pub pair: Series,
    pub lobby: Lobby,
    pub board: Board,
    pub socket: Socket,
    pub screen: Screen,
    /// What the server offers, once it has been reached.
    pub server: Option<ServerInfo>,
    pub sockets_blocked: bool,
    /// The secret of a link that moves a player here, while the visitor decides.
    pub offered_player: Option<String>,
    /// A linked position, while the visitor decides whether to leave the current game for it.
    pub offered_start: Option<Position>,
    /// A change of player that waits to be sent, or for its `welcome`.
    pub change_of_player: Option<ClientMessage>,
    thinker: Thinker,
    ticks: u32,
}

thread_local! {
    static APP: RefCell<Option<App>> = const { RefCell::new(None) };
    static EVENTS: RefCell<VecDeque<Event>> = const { RefCell::new(VecDeque::new()) };
}

pub fn start() {
    shell::start(|action, element| dispatch(Event::Action(action.to_owned(), element.clone())));
    for (kind, attribute) in [("change", "data-change"), ("submit", "data-submit")] {
        dom::on(&dom::document(), kind, move |event| {
            if let Some(element) = dom::closest(&event, &["[", attribute, "]"].concat()) {
                event.prevent_default();
                dispatch(Event::Action(element.get_attribute(attribute).unwrap_or_default(), element));
            }
        });
    }
    dom::on(&window(), "popstate", |_| dispatch(Event::Navigated));
    dom::on(&window(), "storage", |_| dispatch(Event::Stored));
    for event in ["resize", "visibilitychange"] {
        dom::on(&window(), event, |_| dispatch(Event::Redraw));
    }
    dom::on(&dom::by_id("confirm"), "close", |_| dispatch(Event::Redraw));
    dom::on(&dom::document(), "keydown", step_by_arrows);
    timer::every(TICK_MS, || dispatch(Event::Tick));
    APP.set(Some(App {
        mode: Mode::Computer,
        computer: Computer::load(),
        pair: storage::load(PAIR_KEY).unwrap_or_default(),
        lobby: Lobby::default(),
        board: Board::new(&dom::by_id("board"), |event| dispatch(Event::Board(event))),
        socket: Socket::open(|message| dispatch(Event::Socket(message.map(Box::new)))),
        screen: Screen::default(),
        server: None,
        sockets_blocked: false,
        offered_player: None,
        offered_start: None,
        change_of_player: None,
        thinker: Thinker::start(),
        ticks: 0,
    }));
    dispatch(Event::Navigated);
}

/// Lets a spectator step through the moves with the left and right arrows.
fn step_by_arrows(event: web_sys::Event) {
    let button = match event.unchecked_ref::<KeyboardEvent>().key().as_str() {
        "ArrowLeft" => "back",
        "ArrowRight" => "forward",
        _ => return,
    };
    if !dom::by_id("stepping").hidden() && !shell::has_dialog() && !event.default_prevented() {
        dom::by_id(button).click();
    }
}

/// Handles an event. One that arises meanwhile, as a change of focus can, waits its turn.
pub fn dispatch(event: Event) {
    EVENTS.with_borrow_mut(|events| events.push_back(event));
    APP.with(|app| {
        if let Ok(mut app) = app.try_borrow_mut()
            && let Some(app) = app.as_mut()
        {
            while let Some(event) = EVENTS.with_borrow_mut(VecDeque::pop_front) {
                if app.handle(event) {
                    app.proceed();
                    render::all(app);
                }
            }
        }
    });
}

impl App {
    pub fn view(&self) -> View<'_> {
        match &self.mode {
            Mode::Computer => View::of_computer(&self.computer),
            Mode::Pair => View::of_pair(&self.pair),
            Mode::Lesson(lesson) => View::of_lesson(lesson),
            Mode::Room(room) => View::of_room(room),
        }
    }

    pub fn room(&self) -> Option<&Room> {
        if let Mode::Room(room) = &self.mode { Some(room) } else { None }
    }

    pub fn room_mut(&mut self) -> Option<&mut Room> {
        if let Mode::Room(room) = &mut self.mode { Some(room) } else { None }
    }

    pub fn perfect_preparing(&self) -> bool {
        self.server.as_ref().is_some_and(|server| server.preparing)
    }

    /// Puts the socket where the current mode needs it.
    pub fn enter(&mut self) {
        let computers_room = self.computer.entry();
        let entry = match &mut self.mode {
            Mode::Computer => computers_room,
            Mode::Room(room) => room.entry(),
            _ => None,
        };
        if self.socket.is_ready() {
            self.computer.retire_copies(&self.socket);
            self.socket.enter(&entry.unwrap_or(ClientMessage::Leave));
        }
    }

    pub fn change_pair(&mut self, change: impl FnOnce(&mut Series)) {
        change(&mut self.pair);
        storage::save(PAIR_KEY, &self.pair);
    }

    /// Says whether anything may have changed.
    fn handle(&mut self, event: Event) -> bool {
        match event {
            Event::Board(BoardEvent::Chosen(pit)) => self.play(pit),
            Event::Board(BoardEvent::Played(ply)) => {
                shell::announce(&self.view().seating.cast.spoken_ply(&ply, self.board.key(ply.side, ply.pit)));
            }
            Event::Socket(Some(message)) => self.receive(*message),
            Event::Action(action, element) => self.act(&action, &element),
            Event::Thought(question, pit) => self.computer.take_thought(question, pit),
            Event::Peeked(code, state) => {
                if self.room_mut().is_some_and(|room| room.peek(code, state.map(|state| *state))) {
                    self.enter();
                }
            }
            Event::Listed(games) => self.show_public_games(games),
            Event::SocketsBlocked if self.server.is_none() => {
                self.sockets_blocked = true;
                shell::notify(words::SOCKETS_BLOCKED);
            }
            Event::PerfectIsReady => self.server.iter_mut().for_each(|server| server.preparing = false),
            Event::Stored => {
                self.computer.reload();
                self.pair = storage::load(PAIR_KEY).unwrap_or_default();
                self.socket.follow_player();
            }
            Event::Navigated => self.open(&address::current()),
            Event::Analysed(progress, analysis) => self.screen.advice.take(progress, analysis),
            Event::HintIsDue(position) => self.screen.advice.give_hint(position),
            Event::Retry => self.enter(),
            Event::Tick => return self.tick(),
            Event::Board(BoardEvent::Settled) | Event::Socket(None) | Event::SocketsBlocked | Event::Redraw => {}
        }
        true
    }

    fn play(&mut self, pit: Pit) {
        self.screen.game_elsewhere = None;
        match &mut self.mode {
            Mode::Computer => self.computer.play(pit),
            Mode::Pair => self.change_pair(|pair| _ = pair.game.play(pit)),
            Mode::Room(room) => room.play(pit),
            Mode::Lesson(lesson) => {
                if !lesson.play(pit) {
                    shell::notify(words::LESSON_OTHER_PIT);
                }
            }
        }
    }

    fn receive(&mut self, message: ServerMessage) {
        match message {
            ServerMessage::Welcome { name, server, .. } => return self.welcome(&name, server),
            ServerMessage::History(history) => return my_games::show(&history),
            ServerMessage::Transfer { secret, expires_in_ms } => {
                return links::show_transfer(self, &secret, expires_in_ms);
            }
            ServerMessage::Reaction { side, phrase } => return render::reaction(&self.view(), side, phrase),
            ServerMessage::Error { code, message, .. } if self.change_of_player.is_some() || self.socket_errand() => {
                shell::close();
                let spent = self.change_of_player.take().is_some() && code == ErrorCode::NoSuchRoom;
                shell::notify(&if spent { words::TRANSFER_SPENT.to_owned() } else { words::refused(&message) });
                return self.enter();
            }
            ServerMessage::Pong if self.socket.is_current() => self.computer.confirm_retired(),
            _ => {}
        }
        let again = match &mut self.mode {
            Mode::Computer => {
                self.computer.receive(message);
                false
            }
            Mode::Room(room) => room.receive(message),
            _ => false,
        };
        if again {
            self.enter();
        }
    }

    /// Whether an open dialog waits for the server, so that a refusal is its and not the game's.
    fn socket_errand(&self) -> bool {
        dom::find("dialog[open] [aria-busy]").is_some()
    }

    fn welcome(&mut self, name: &str, server: ServerInfo) {
        let new_connection = self.socket.is_new();
        (self.server, self.sockets_blocked) = (Some(server), false);
        render::own_name(name);
        match self.change_of_player.take() {
            Some(change) if new_connection => self.change_player(change),
            Some(ClientMessage::Erase { .. }) => {
                self.start_fresh();
                shell::notify(words::ERASED);
            }
            Some(_) => {
                player::keep();
                player::rename("");
                render::own_name(name);
                self.forget_games();
                self.open(&address::current());
                shell::notify(words::TRANSFER_DONE);
                if self.room().is_none() {
                    my_games::open(&self.socket);
                }
            }
            None if new_connection => {
                self.enter();
                my_games::resume(&self.socket);
            }
            None => {}
        }
    }

    fn tick(&mut self) -> bool {
        self.ticks += 1;
        if let Some(room) = self.room().filter(|room| room.state.as_ref().is_some_and(|state| state.clock.is_some())) {
            render::countdowns(room, &self.view());
        }
        if self.ticks.is_multiple_of(10) {
            self.poll_public_games();
            self.upgrade_between_games();
        }
        if self.ticks.is_multiple_of(50) && self.perfect_preparing() && self.socket.is_ready() {
            http::get("api/info", |_, body| {
                if json::parse(body).is_some_and(|server: ServerInfo| !server.preparing) {
                    dispatch(Event::PerfectIsReady);
                }
            });
        }
        if self.ticks == 50 && self.server.is_none() {
            http::get("api/info", |status, _| {
                if status == 200 {
                    dispatch(Event::SocketsBlocked);
                }
            });
        }
        let stranded = self.room().is_some() && !self.socket.is_ready() && self.ticks.is_multiple_of(5);
        stranded || matches!(self.mode, Mode::Computer) && self.computer.wait(TICK_MS, &self.socket)
    }

    fn proceed(&mut self) {
        match &mut self.mode {
            Mode::Computer => {
                if self.computer.is_misplaced() {
                    self.enter();
                }
                self.computer.proceed(&self.socket, &self.thinker);
            }
            Mode::Room(room) => _ = room.next_message().map(|message| self.socket.send(&message)),
            _ => {}
        }
    }

    /// Loads a newer page at a moment when nothing would be lost or cut short.
    fn upgrade_between_games(&self) {
        let ours = dom::by_id("version").get_attribute("content");
        let Some(server) = self.server.as_ref().filter(|server| ours.as_ref() != Some(&server.page_version)) else {
            return;
        };
        let view = self.view();
        let at_rest = view.turn.is_some() && !view.game.has_moved(view.seating.cast.you.unwrap_or(Side::South));
        // The note keeps a host whose nodes differ from causing one reload after another.
        let tried = || storage::read("upgrade").as_ref() == Some(&server.page_version);
        if at_rest && !view.seating.hurried && !shell::has_dialog() && !tried() {
            storage::write("upgrade", Some(&server.page_version));
            if tried() {
                let _ = window().location().reload();
            }
        }
    }
}
