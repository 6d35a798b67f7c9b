//! A finished game, move by move, with what each move cost.
//!
//! The board shows the position before the move under discussion, so that the better move can be pointed out on it.

mod comment;
mod draw;
mod findings;
mod graph;
mod list;
mod source;

use engine::{Game, Side};
use mancala_client::browser::{address, dom, json, timer};
use mancala_client::inquiry::{Inquiry, Progress, RETRY_MS};
use mancala_client::socket::Socket;
use mancala_client::{player, words};
use protocol::{ClientMessage, ErrorCode, FinishedGame, Import, PlyReview, RoomCode, ServerMessage};

use self::findings::Findings;
use self::list::MoveList;
use crate::screen::{Event, Screen, dispatch};
use crate::stepper::Stepper;
use crate::{paste, sharing};

pub struct GameReview {
    stepper: Stepper,
    /// A game on its way to the server, and the connection that takes it there.
    importing: Option<(Import, Socket)>,
    game: Option<FinishedGame>,
    /// Why there is no game: a title and an explanation.
    absence: Option<(&'static str, String)>,
    findings: Findings,
    progress: Progress,
    inquiry: Option<Inquiry>,
    list: MoveList,
    /// The near side for which the list was laid out.
    listed_for: Option<Side>,
    /// Whether the findings have changed since the graph and the list were drawn.
    has_news: bool,
}

impl GameReview {
    pub fn open(stepper: Stepper) -> GameReview {
        graph::start();
        let mut review = GameReview {
            stepper,
            importing: None,
            game: None,
            absence: None,
            findings: Findings::default(),
            progress: Progress::Working,
            inquiry: None,
            list: MoveList::default(),
            listed_for: None,
            has_news: false,
        };
        let at = address::current();
        match (paste::game_in_link(&at), address::parameter(&at, "game").map(|text| paste::read(&text))) {
            (Some((room, number)), _) => review.fetch(room, number),
            (_, Some(Ok(game))) => {
                let socket = Socket::open(|message| dispatch(Event::Socket(message.map(Box::new))));
                review.importing = Some((source::import(&at, &game), socket));
            }
            (_, Some(Err(cause))) => review.absence = Some((words::REVIEW_REFUSED, cause)),
            _ if address::path(&at) == "review" => {
                review.absence = Some((words::REVIEW_INVITATION, words::REVIEW_INVITATION_EXPLAINED.to_owned()));
            }
            _ => review.find_nothing(),
        }
        review
    }

    fn find_nothing(&mut self) {
        self.absence = Some((words::REVIEW_MISSING, words::REVIEW_MISSING_EXPLAINED.to_owned()));
    }

    fn fetch(&mut self, room: RoomCode, number: u32) {
        let listener = |progress, body: &str| dispatch(Event::Game(progress, json::parse(body)));
        self.inquiry = Some(Inquiry::start(format!("api/rooms/{room}/games/{number}"), listener));
    }

    fn hear(&mut self, message: Option<ServerMessage>) {
        let Some((import, socket)) = &self.importing else { return };
        match message {
            Some(ServerMessage::Welcome { .. }) => _ = socket.send(&ClientMessage::Import(import.clone())),
            Some(ServerMessage::Imported { room }) => {
                player::keep();
                if import.computer.is_some() {
                    source::remember_seat(&path(room, 1), Side::South);
                }
                self.importing = None;
                self.fetch(room, 1);
            }
            Some(ServerMessage::Error { code: ErrorCode::RateLimited | ErrorCode::Unavailable, .. }) => {
                self.progress = Progress::Busy;
                let (socket, again) = (socket.clone(), ClientMessage::Import(import.clone()));
                timer::after(RETRY_MS, move || _ = socket.send(&again));
            }
            Some(ServerMessage::Error { message, .. }) => self.absence = Some((words::REVIEW_REFUSED, message)),
            Some(_) => {}
            None => self.progress = Progress::Offline,
        }
    }

    fn begin(&mut self, game: FinishedGame) {
        let Ok(line) = Game::replay(game.start, &game.moves) else { return self.find_nothing() };
        let at = address::current();
        let you = source::seat(&at, &path(game.room, game.game));
        let asked_for = address::parameter(&at, "move").and_then(|number| number.parse::<usize>().ok());
        self.stepper.seating.cast = source::cast(&game, you);
        self.stepper.seating.near = you.unwrap_or(Side::South);
        self.stepper.load(line, asked_for.map_or(usize::MAX, |number| number.saturating_sub(1)));
        self.findings = Findings::new(game.moves.len());
        self.game = Some(game);
        self.ask_for_review();
    }

    fn ask_for_review(&mut self) {
        let Some(FinishedGame { room, game, .. }) = self.game else { return };
        let listener = |progress, body: &str| dispatch(Event::Review(progress, json::parse(body)));
        self.inquiry = Some(Inquiry::start(format!("api/rooms/{room}/games/{game}/review"), listener));
        self.progress = Progress::Working;
    }

    /// The one move to look at first: the one that decided the game, or else the costliest.
    fn key_move(&self) -> Option<&PlyReview> {
        let deciding = self.findings.deciding(self.game.as_ref()?.result);
        deciding.or(self.findings.costliest(self.stepper.seating.cast.you)).filter(|_| self.findings.is_complete())
    }

    /// The visitor's own mistakes come first, if there are any.
    fn next_mistake(&self) -> Option<&PlyReview> {
        let next = |side| self.findings.next_mistake(self.stepper.focus(), side);
        next(self.stepper.seating.cast.you).or_else(|| next(None))
    }

    fn act(&mut self, action: &str) {
        let go_to = |ply: Option<&PlyReview>| ply.map(|ply| ply.ply as usize);
        match (action, &self.game) {
            ("key-move", _) => go_to(self.key_move()).into_iter().for_each(|ply| self.stepper.jump(ply)),
            ("next-mistake", _) => go_to(self.next_mistake()).into_iter().for_each(|ply| self.stepper.jump(ply)),
            ("show-best", _) if self.stepper.detour().is_some() => self.stepper.jump(self.stepper.at()),
            ("show-best", _) => {
                if let Some(best) = self.findings.ply(self.stepper.focus()).map(|ply| ply.best) {
                    self.stepper.make_detour(best);
                }
            }
            ("prove-again", _) => self.ask_for_review(),
            ("open-sharing", Some(game)) => {
                sharing::open(words::SHARE_REVIEW, &path(game.room, game.game), &self.stepper.line().to_string());
            }
            ("paste", _) => match paste::take() {
                Some(game) if game.moves().is_empty() => paste::go(&format!("analysis?position={}", game.start())),
                Some(game) => paste::go(&format!("review?game={}:{}", game.start(), game.moves())),
                None => {}
            },
            _ => {}
        }
    }
}

impl Screen for GameReview {
    fn stepper(&mut self) -> &mut Stepper {
        &mut self.stepper
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Action(action, _) => self.act(&action),
            Event::Socket(message) => self.hear(message.map(|message| *message)),
            Event::Game(_, Some(game)) => self.begin(*game),
            Event::Game(Progress::Refused | Progress::Done, None) => self.find_nothing(),
            Event::Game(progress, None) => self.progress = progress,
            Event::Review(progress, review) => {
                self.progress = progress;
                self.has_news |= self.findings.merge(&review.unwrap_or_default().plies);
            }
            _ => {}
        }
    }

    fn draw(&mut self) {
        dom::flag(&dom::by_id("app"), "data-empty", self.game.is_none());
        match self.game.clone() {
            Some(game) => self.draw_game(&game),
            None => self.draw_absence(),
        }
    }
}

fn path(room: RoomCode, number: u32) -> String {
    format!("r/{room}/{number}")
}
