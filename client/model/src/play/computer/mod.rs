//! The series against the computer.
//!
//! The player's every change goes into the stored game, and the uploader takes it to the server's room. The room's
//! state comes back with the computer's answer. Only when that fails does a stand-in answer on the device.

mod opponent;

use engine::{Level, Position, Side};
use protocol::{ClientMessage, ErrorReason, RoomCode, ServerInfo, ServerMessage, Setup, State};

use self::opponent::Opponent;
pub use self::opponent::think;
use crate::address;
use crate::connection::{self, Request};
use crate::context::Context;
use crate::event::Event;
use crate::frame::Frame;
use crate::markup::{action, id};
use crate::narration::{self, Players};
use crate::play::screen::{Help, Screen, Table};
use crate::play::{options, series};
use crate::poll::Poll;
use crate::storage::Key;

const PREPARING_POLL_MS: u32 = 5_000;

#[derive(Default)]
pub struct Computer {
    opponent: Opponent,
    /// The key and the number of the game that the opponent is playing.
    playing: (Option<u64>, u32),
    entry: Entry,
    state: Option<State>,
    /// A linked position, while the visitor decides whether to leave the current game for it.
    offered_start: Option<Position>,
    /// Asks whether Perfect is ready, for as long as it is not.
    readiness: Option<Poll>,
}

/// The room that this connection is in, or has asked for.
#[derive(Default)]
struct Entry {
    room: Option<RoomCode>,
    request: Request,
}

impl Computer {
    pub fn open(cx: &mut Context) -> Computer {
        let mut computer = Computer::default();
        let linked = cx.address.parameter("position").map(|text| options::playable(&text));
        // The series moves on to other rooms, and a reload must follow it.
        cx.replace_address("");
        cx.storage.set(Key::PAIR_LAST, None);
        let series = &cx.storage.computer.series;
        match linked {
            Some(Ok(start)) if series.turn().is_some() && series.game.has_moved(Side::South) => {
                computer.offered_start = Some(start);
                cx.shell.open(id::ASK_REPLACE);
            }
            Some(Ok(start)) => begin(start, None, None, cx),
            Some(Err(cause)) => cx.notify(&cause),
            None => {}
        }
        computer
    }

    fn receive(&mut self, state: &State, cx: &mut Context) {
        let game = &mut cx.storage.computer;
        if Some(state.room) != game.room {
            return;
        }
        self.state = Some(state.clone());
        if game.edit == 0 && state.game >= game.number() && state.result.is_some() {
            // Another device has played this game, and its score counts it.
            (game.key, game.room, game.rematches) = (None, None, 0);
        } else if game.is_held_by(state) {
            game.take_state(state);
            self.opponent.hear();
        } else if state.game > game.number() && game.is_synced() && game.series.result().is_none() {
            // The player has finished this game on another device.
            begin_next(cx);
        }
    }

    /// Retention or the host has removed the room. An unfinished game is sent again, and gets a new one.
    fn lose_room(&mut self, cx: &mut Context) {
        let game = &mut cx.storage.computer;
        if std::mem::take(&mut self.entry).room == game.room {
            game.room = None;
            if game.edit > 0 && game.series.result().is_none() {
                game.change(&mut cx.io);
            }
        }
        self.state = None;
    }

    fn follow_readiness(&mut self, event: &Event, cx: &mut Context) {
        let Some(server) = cx.server.as_mut().filter(|server| server.preparing) else { return };
        let poll = self
            .readiness
            .get_or_insert_with(|| Poll::new("GET", "api/info".to_owned(), cx.io.after(PREPARING_POLL_MS)));
        if let Some(info) = poll.answer::<ServerInfo>(event, &cx.io) {
            server.preparing = info.preparing;
            poll.repeat_at(cx.io.after(PREPARING_POLL_MS));
        }
        cx.poll(poll);
    }

    fn view_levels(&self, table: &Table, cx: &Context, frame: &mut Frame) {
        let game = &cx.storage.computer;
        let asked_for = chosen_level(cx).filter(|_| cx.shell.is_open(id::ASK_ABANDON));
        frame.at(id::LEVEL).value(&(asked_for.unwrap_or(game.level) as u8).to_string());
        let has_played = game.level == Level::Perfect && table.game.has_moved(Side::North);
        if !Level::Perfect.plays(&game.series.next_opening()) {
            frame.at(id::LEVEL_PERFECT).text(say!(perfect_not_offered)).flag("disabled", true);
        } else if table.state.is_some_and(|state| state.preparing)
            || !has_played && cx.server.as_ref().is_some_and(|server| server.preparing)
        {
            frame.at(id::LEVEL_PERFECT).text(say!(perfect_preparing));
        }
    }
}

impl Screen for Computer {
    fn update(&mut self, event: &Event, cx: &mut Context) {
        self.follow_readiness(event, cx);
        self.opponent.update(event, cx);
        match self.entry.request.reply(event, &cx.io) {
            Some(Ok(_)) => self.entry.request = Request::default(),
            Some(Err(ErrorReason::UnknownRoom | ErrorReason::NoSeat)) => self.lose_room(cx),
            Some(Err(reason)) if connection::is_passing(reason) => self.entry.room = None,
            _ => {}
        }
        let (game, io) = (&mut cx.storage.computer, &mut cx.io);
        let is_in_play = game.series.turn().is_some();
        match event {
            Event::Connected => self.entry = Entry::default(),
            Event::Pushed(message) => match &**message {
                ServerMessage::State(state) => self.receive(state, cx),
                ServerMessage::Left => self.entry = Entry::default(),
                _ => {}
            },
            Event::Chosen(pit) if game.series.turn() == Some(Side::South) => game.play(*pit, io),
            Event::Pressed(action::TAKEBACK, _) if is_in_play => game.take_back(io),
            Event::Pressed(action::RESIGN, _) if is_in_play => {
                game.series.resigned = Some(Side::South);
                game.change(io);
            }
            Event::Pressed(action::HINT, _) if is_in_play && !game.series.assisted => {
                game.series.assisted = true;
                if game.edit > 0 {
                    game.change(io);
                }
            }
            Event::Pressed(action::OPTIONS, _) => {
                options::open(
                    Setup { seeds: Some(game.series.seeds), public: game.public, ..Setup::default() },
                    &mut cx.shell,
                );
            }
            Event::Pressed(action::START, _) if let Some(setup) = options::take(&mut cx.shell) => {
                game.series.seeds = setup.seeds.unwrap_or_default();
                begin(setup.position.unwrap_or(game.series.next_opening()), None, Some(setup.public), cx);
            }
            Event::Pressed(action::PLAY_POSITION, _) if let Some(start) = self.offered_start.take() => {
                begin(start, None, None, cx)
            }
            _ => {
                if matches!(event, Event::Pressed(action::NEW_GAME | action::REMATCH, _)) {
                    cx.shell.set_field(id::LEVEL, None);
                }
                if let Some(start) = series::next_start(event, &game.series, &mut cx.shell) {
                    begin(start, chosen_level(cx), None, cx);
                }
            }
        }
    }

    fn advance(&mut self, cx: &mut Context) {
        let game = &mut cx.storage.computer;
        self.state.take_if(|state| Some(state.room) != game.room);
        // The server hears of a game only once it has something to do, so that a mere visit stores nothing.
        let is_watched =
            cx.shell.is_open(id::WATCH_DIALOG) || self.state.as_ref().is_some_and(|state| state.spectators > 0);
        let series = &game.series;
        if game.edit == 0
            && series.turn().is_some_and(|side| side == Side::North || is_watched || !series.game.moves().is_empty())
        {
            game.change(&mut cx.io);
        }
        if std::mem::replace(&mut self.playing, (game.key, game.number())) != self.playing {
            self.opponent = Opponent::default();
        }
        let room = game.room;
        if room != self.entry.room && cx.is_ready_for(self.entry.request) {
            let message = room.map_or(ClientMessage::Leave, |room| ClientMessage::Resume { room: room.to_string() });
            self.entry = Entry { room, request: cx.send(&message) };
        }
        self.opponent.advance(self.state.as_ref().is_some_and(|state| state.preparing), cx);
    }

    fn table(&self, cx: &Context) -> Table<'_> {
        let game = &cx.storage.computer;
        let mut table = series::table(&game.series, Players::new(say!(you), say!(computer), Some(Side::South)));
        table.state = self.state.as_ref().filter(|state| state.game == game.number());
        table.notes.north = self.opponent.note(game).unwrap_or_else(|| narration::level_note(game.level, table.state));
        (table.help, table.card) = (Help::Hints, table.card.or(self.opponent.card()));
        table.stand_in = narration::stand_in(Some(game.level), game.stand_in.len());
        let saved = game.room.map(|room| address::finished_game(room, game.number(), Some(Side::South)));
        table.review = saved.or(table.review).filter(|_| game.is_synced());
        table
    }

    fn view(&self, table: &Table, cx: &Context, frame: &mut Frame) {
        series::view(table, cx, frame);
        options::offer_listing(cx, frame);
        frame.at(id::MODE_COMPUTER).attribute("aria-current", "true");
        frame.show_all(&[id::LEVEL_PICKER, id::GAME_SHARE]);
        self.view_levels(table, cx, frame);
        if table.awaits_opponent(cx) {
            self.opponent.view(cx, frame);
        }
        if table.result.is_some() && table.review.is_none() && cx.is_offline() {
            frame.at(id::RESULT_WISH).text(&say!(games_waiting, count = cx.storage.unsaved_games()));
        }
    }
}

fn chosen_level(cx: &Context) -> Option<Level> {
    Level::ALL.get(cx.shell.field(id::LEVEL)?.parse::<usize>().ok()?).copied()
}

pub fn begin_next(cx: &mut Context) {
    begin(cx.storage.computer.series.next_opening(), None, None, cx);
}

/// Starts a game, on the last one's terms where no others are given. The last one waits in the outbox if it must.
fn begin(start: Position, level: Option<Level>, public: Option<bool>, cx: &mut Context) {
    let game = &mut cx.storage.computer;
    let (level, public) = (level.unwrap_or(game.level), public.unwrap_or(game.public));
    let is_playable = level.plays(&start);
    let unsent = game.begin(start, if is_playable { level } else { Level::Hard }, public);
    cx.storage.outbox.games.extend(unsent);
    if !is_playable {
        cx.notify(say!(too_big_for_perfect));
    }
}
