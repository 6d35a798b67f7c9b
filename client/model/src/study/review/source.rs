//! Where the game under review comes from: its permanent link, or its moves, which are first sent to the server.

use engine::{Game, Side};
use protocol::{ClientMessage, FinishedGame, Import, RoomCode, ServerMessage};

use crate::connection::{self, Request};
use crate::context::Context;
use crate::event::Event;
use crate::frame::Frame;
use crate::markup::id;
use crate::narration;
use crate::poll::{Poll, Progress};
use crate::study::paste;

pub enum Source {
    Importing(Import, Request),
    Fetching(Poll),
    /// There is no game: a title, and why.
    Absent(&'static str, String),
}

pub fn side(name: Option<&str>) -> Option<Side> {
    Side::BOTH.into_iter().find(|side| Some(side.to_string().as_str()) == name)
}

impl Source {
    pub fn open(cx: &mut Context) -> Source {
        let address = &cx.address;
        match (paste::game_in_link(&address.current), address.parameter("game").map(|text| paste::read(&text))) {
            (Some((room, number)), _) => Source::fetch(room, number),
            (_, Some(Ok(game))) => {
                let (resigned, assisted) =
                    (side(address.parameter("resigned").as_deref()), address.parameter("assisted").is_some());
                cx.connection.connect(&mut cx.io);
                let import =
                    Import { start: game.start(), moves: game.moves().clone(), computer: None, resigned, assisted };
                Source::Importing(import, Request::default())
            }
            (_, Some(Err(cause))) => Source::Absent(say!(review_refused), cause),
            _ if address.path() == "review" => {
                Source::Absent(say!(review_invitation), say!(review_invitation_explained).to_owned())
            }
            _ => Source::missing(),
        }
    }

    fn fetch(room: RoomCode, number: u32) -> Source {
        Source::Fetching(Poll::get(format!("api/rooms/{room}/games/{number}")))
    }

    fn missing() -> Source {
        Source::Absent(say!(review_missing), say!(review_missing_explained).to_owned())
    }

    /// The game, if this event brings it.
    pub fn update(&mut self, event: &Event, cx: &mut Context) -> Option<(FinishedGame, Game)> {
        match self {
            Source::Importing(_, request) => {
                *self = match request.reply(event, &cx.io)? {
                    Ok(&ServerMessage::Imported { room }) => Source::fetch(room, 1),
                    Err(reason) if !connection::is_passing(reason) => {
                        Source::Absent(say!(review_refused), narration::refusal(reason).to_owned())
                    }
                    _ => return None,
                };
                cx.connection.close(&mut cx.io);
            }
            Source::Fetching(poll) => match poll.answer::<FinishedGame>(event, &cx.io) {
                Some(game) if let Ok(line) = Game::replay(game.start, &game.moves) => return Some((game, line)),
                _ if matches!(poll.progress, Progress::Done | Progress::Refused) => *self = Source::missing(),
                _ => {}
            },
            Source::Absent(..) => {}
        }
        None
    }

    pub fn advance(&mut self, cx: &mut Context) {
        match self {
            Source::Importing(import, request) if cx.is_ready_for(*request) && cx.keep_player() => {
                *request = cx.send(&ClientMessage::Import(import.clone()));
            }
            Source::Fetching(poll) => cx.poll(poll),
            _ => {}
        }
    }

    pub fn view(&self, cx: &Context, frame: &mut Frame) {
        match self {
            Source::Importing(..) => {
                frame.at(id::STATUS).text(if cx.is_offline() { say!(server_away) } else { say!(loading) })
            }
            Source::Fetching(poll) => frame.at(id::STATUS).text(poll.progress.hindrance().unwrap_or(say!(loading))),
            Source::Absent(title, cause) => {
                frame.at(id::BOARD).flag("inert", true).at(id::ABSENT).show(true);
                frame.at(id::ABSENT_TITLE).text(title).at(id::ABSENT_TEXT).text(cause)
            }
        };
    }
}
