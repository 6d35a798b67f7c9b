//! The Watch page: a featured game that moves on, and the public games as small boards.

use engine::Side;
use protocol::{GAMES_A_PAGE, RoomCode, RoomKind, State};

use crate::context::Context;
use crate::event::Event;
use crate::frame::Frame;
use crate::markup::{action, id, part};
use crate::play::later::room::{Purpose, Room};
use crate::play::screen::{Screen, Table};
use crate::poll::Poll;
use crate::{address, diagram, narration};

const REFRESH_MS: u32 = 1_000;
const TIME_ON_A_RESULT_MS: u32 = 5_000;

pub struct Watch {
    room: Room,
    page: u32,
    listing: Poll,
    games: Option<Vec<State>>,
    /// When to leave a game that has ended.
    moves_on_at: Option<u64>,
    /// The latest game for which the exhibition was left.
    tried: Option<RoomCode>,
}

impl Default for Watch {
    fn default() -> Watch {
        Watch {
            room: Room::new(Purpose::Featured),
            page: 0,
            listing: listing(0),
            games: None,
            moves_on_at: None,
            tried: None,
        }
    }
}

fn listing(page: u32) -> Poll {
    Poll::get(["api/rooms?page=", &page.to_string()].concat())
}

impl Watch {
    fn listed(&self) -> impl Iterator<Item = &State> {
        self.games.iter().flatten().filter(|game| game.kind != RoomKind::Exhibition)
    }
}

impl Screen for Watch {
    fn update(&mut self, event: &Event, cx: &mut Context) {
        self.room.update(event, cx);
        if let Event::Pressed(action::TURN_PAGE, direction) = event {
            self.page = self.page.saturating_add_signed(if direction == "next" { 1 } else { -1 });
            self.listing = listing(self.page);
        }
        if let Some(games) = self.listing.answer(event, &cx.io) {
            self.games = Some(games);
            self.listing.repeat_at(cx.io.after(REFRESH_MS));
        }
    }

    fn advance(&mut self, cx: &mut Context) {
        let table = self.room.table(cx);
        let has_ended = table.result.is_some() && cx.board.is_settled();
        self.moves_on_at = has_ended.then(|| self.moves_on_at.unwrap_or(cx.io.after(TIME_ON_A_RESULT_MS)));
        let better =
            self.listed().next().filter(|_| table.state.is_some_and(|state| state.kind == RoomKind::Exhibition));
        let is_untried = better.map(|game| game.room).is_some_and(|room| self.tried.replace(room) != Some(room));
        if self.moves_on_at.take_if(|time| cx.io.is_due(*time)).is_some() || is_untried {
            self.room.enter_again();
        }
        self.room.advance(cx);
        if !cx.io.device.hidden && !cx.is_offline() {
            cx.poll(&mut self.listing);
        }
    }

    fn table(&self, cx: &Context) -> Table<'_> {
        let table = self.room.table(cx);
        Table { card: table.card.filter(|&card| card != id::RESULT), ..table }
    }

    fn view(&self, table: &Table, cx: &Context, frame: &mut Frame) {
        self.room.view(table, cx, frame);
        frame.at(id::APP).attribute("data-screen", "watch");
        frame.show_each(&[
            (id::LOBBY, true),
            (id::LOBBY_NEWER, self.page > 0),
            (id::LOBBY_OLDER, self.games.as_ref().is_some_and(|games| games.len() >= GAMES_A_PAGE as usize)),
            (id::LOBBY_EMPTY, self.games.is_some() && self.listed().next().is_none()),
        ]);
        for (index, game) in self.listed().enumerate() {
            let [first, second] = Side::BOTH.map(|side| {
                let seat = game.seat(side);
                narration::labelled(seat.name.as_deref().unwrap_or(say!(nobody_yet)), seat.computer, seat.bot)
            });
            let position = game.replay().map_or(game.start, |played| played.position());
            frame.at(id::LOBBY_GAMES).item(index, id::LOBBY_GAME);
            frame.part(part::LINK).attribute("href", &(address::room(game.room) + "?watch"));
            frame.part(part::NAME).text(&say!(versus, first, second));
            frame.part(part::PICTURE).html(&diagram::html(&position, Side::South, None));
        }
    }
}
