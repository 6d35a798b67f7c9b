//! The Watch page: the public games as small boards, and the featured game's moving on.

use engine::Side;
use mancala_client::browser::{dom, http, json};
use mancala_client::{diagram, story, words};
use protocol::{RoomCode, RoomKind, State};
use wasm_bindgen::JsCast;

use crate::app::{App, Event, dispatch};
use crate::links;
use crate::room::Purpose;

const GAMES_A_PAGE: usize = 24;
const SECONDS_ON_A_RESULT: u32 = 5;

#[derive(Default)]
pub struct Lobby {
    page: u32,
    asking: bool,
    seconds_on_result: u32,
    /// The latest game for which the exhibition was left.
    tried: Option<RoomCode>,
}

impl App {
    /// Runs once a second.
    pub fn poll_public_games(&mut self) {
        let Some(room) = self.room().filter(|room| room.purpose == Purpose::Featured) else { return };
        let ended = room.looking_at.is_none() && room.state.as_ref().is_some_and(|state| state.result.is_some());
        self.lobby.seconds_on_result =
            if ended && self.board.is_settled() { self.lobby.seconds_on_result + 1 } else { 0 };
        if self.lobby.seconds_on_result >= SECONDS_ON_A_RESULT {
            self.lobby.seconds_on_result = 0;
            self.enter();
        }
        if !dom::document().hidden()
            && self.socket.down_ms() < 1_000
            && !std::mem::replace(&mut self.lobby.asking, true)
        {
            http::get(&["api/rooms?page=", &self.lobby.page.to_string()].concat(), |_, body| {
                dispatch(Event::Listed(json::parse(body)));
            });
        }
    }

    pub fn turn_lobby_page(&mut self, forwards: bool) {
        self.lobby.page = self.lobby.page.saturating_add_signed(if forwards { 1 } else { -1 });
        self.poll_public_games();
    }

    pub fn show_public_games(&mut self, games: Option<Vec<State>>) {
        self.lobby.asking = false;
        let Some(mut games) = games else { return };
        dom::show("lobby-newer", self.lobby.page > 0);
        dom::show("lobby-older", games.len() >= GAMES_A_PAGE);
        games.retain(|game| game.kind != RoomKind::Exhibition);
        dom::show("lobby-empty", games.is_empty());
        draw(&games);

        let featured =
            self.room().filter(|room| room.purpose == Purpose::Featured).and_then(|room| room.state.as_ref());
        if featured.is_some_and(|state| state.kind == RoomKind::Exhibition)
            && let Some(game) = games.first()
            && self.lobby.tried.replace(game.room) != Some(game.room)
        {
            self.enter();
        }
    }
}

/// Reuses the tiles that are there, so that one with the focus keeps it.
fn draw(games: &[State]) {
    let list = dom::by_id("lobby-games");
    let mut next = list.first_element_child();
    for game in games {
        let tile = next.map_or_else(|| dom::append_copy(&list, "lobby-game"), JsCast::unchecked_into);
        next = tile.next_element_sibling();
        let [south, north] = Side::BOTH.map(|side| {
            let seat = game.seat(side);
            story::labelled(seat.name.as_deref().unwrap_or(words::NOBODY_YET), seat.computer, seat.bot)
        });
        dom::attribute(&dom::inside(&tile, "a"), "href", Some(&(links::room_path(game.room) + "?watch")));
        dom::write(&dom::inside(&tile, ".names"), &words::versus(&south, &north));
        if let Ok(played) = game.replay() {
            let (picture, html) =
                (dom::inside(&tile, ".picture"), diagram::html(&played.position(), Side::South, None));
            if picture.inner_html() != html {
                picture.set_inner_html(&html);
            }
        }
    }
    while let Some(spare) = next {
        next = spare.next_element_sibling();
        spare.remove();
    }
}
