//! The page on which games are played and watched: one screen at a time, and the dialogs that any of them can open.

mod computer;
mod identity;
mod later;
mod options;
mod pair;
mod screen;
mod series;
mod stage;
mod status;
mod uploader;
mod waiting;

use engine::Side;
use protocol::{ClientMessage, RoomCode, TWO_PLAYERS_PATH};

use self::computer::Computer;
pub use self::computer::think;
use self::later::Extension;
use self::pair::Pair;
use self::screen::{Screen, Table};
use self::stage::Stage;
use self::uploader::Uploader;
use self::waiting::Waiting;
use crate::address;
use crate::app::Page;
use crate::context::Context;
use crate::effect::Effect;
use crate::event::Event;
use crate::frame::Frame;
use crate::markup::{action, id};
use crate::storage::Key;

/// The computer, 2 players, the lesson, rooms and the public games.
pub struct Play {
    screen: Box<dyn Screen>,
    stage: Stage,
    uploader: Uploader,
    /// There is none until its code has been downloaded.
    extension: Option<Box<dyn Extension>>,
    /// A game with a friend that the visitor may want to go back to.
    elsewhere: Option<RoomCode>,
}

impl Page for Play {
    fn open(cx: &mut Context) -> Play {
        if cx.address.current.is_empty() {
            // A new visit opens on a board that is ready to play, and not on the last visit's result.
            if cx.address.stamp.is_none() && cx.storage.computer.series.result().is_some() {
                computer::begin_next(cx);
            }
            let pair = &cx.storage.pair;
            if cx.storage.get(Key::PAIR_LAST).is_some() && pair.turn().is_some() && !pair.game.moves().is_empty() {
                cx.replace_address(TWO_PLAYERS_PATH);
            }
        }
        let (stage, uploader) = Default::default();
        let mut extension = later::extension(cx);
        let screen = route(&mut extension, cx);
        let elsewhere = cx.storage.room(Key::UNFINISHED).or(cx.storage.room(Key::INVITATION));
        Play { screen, stage, uploader, extension, elsewhere }
    }

    fn update(&mut self, event: &Event, cx: &mut Context) {
        match event {
            Event::Extended => self.extension = later::extension(cx),
            Event::Navigated => {
                cx.send(&ClientMessage::Leave);
                self.screen = route(&mut self.extension, cx);
                (self.stage, self.elsewhere) = (Stage::default(), cx.storage.room(Key::UNFINISHED));
            }
            Event::Chosen(_) => self.elsewhere = None,
            // A second tap must not make a second invitation.
            Event::Pressed(action::GO, address)
                if *address == cx.address.current && self.screen.table(cx).card != Some(id::GONE) => {}
            Event::Pressed(action::GO, address) => cx.go(address.trim_start_matches("./")),
            Event::Pressed(action::LOAD, address) => cx.load(address),
            Event::Pressed(action::ENTER_CODE, _) => enter_code(cx),
            _ => {}
        }
        self.uploader.update(event, cx);
        identity::update(event, cx);
        self.screen.update(event, cx);
        self.stage.update(event, cx);
        if let Some(extension) = &mut self.extension {
            extension.update(event, &self.screen.table(cx), cx);
        }
    }

    fn advance(&mut self, cx: &mut Context) {
        connect_unless_idle(self.screen.table(cx).is_on_device, cx);
        self.screen.advance(cx);
        self.uploader.advance(cx);
        let mut table = self.screen.table(cx);
        table.seating.suggested = self.extension.as_ref().and_then(|it| it.hint(&table)).or(table.seating.suggested);
        self.stage.advance(&table, cx);
        if let Some(extension) = &mut self.extension {
            extension.advance(&table, cx);
        } else if cx.is_offline()
            && cx.shell.dialog.take_if(|open| [id::MY_GAMES, id::TRANSFER, id::RECOVERY].contains(open)).is_some()
        {
            cx.notify(say!(needs_server));
        }
        upgrade_between_games(&table, cx);
    }

    fn view(&self, cx: &Context, frame: &mut Frame) {
        let mut table = self.screen.table(cx);
        self.stage.view(&mut table, cx, frame);
        status::view(&table, cx, frame);
        self.screen.view(&table, cx, frame);
        if let Some(extension) = &self.extension {
            extension.view(&table, cx, frame);
        }
        identity::view(cx, frame);
        uploader::view(cx, frame);
        cx.shell.view_field(id::CODE_FIELD, frame);
        if let Some(room) = self.elsewhere.filter(|_| table.is_on_device) {
            frame.at(id::ELSEWHERE).show(true).attribute("href", &address::room(room));
        }
    }
}

/// The screen that the address stands for. Whatever else the address asks for is done once, and taken out of it.
fn route(extension: &mut Option<Box<dyn Extension>>, cx: &mut Context) -> Box<dyn Screen> {
    if cx.address.parameter("games").is_some() {
        cx.replace_address("");
        cx.shell.open(id::MY_GAMES);
    }
    let is_first = matches!(cx.address.path(), "" | TWO_PLAYERS_PATH) && !cx.address.current.contains('#');
    match extension.as_mut().map(|extension| extension.route(cx)) {
        Some(Some(screen)) => screen,
        None if !is_first => Box::new(Waiting),
        _ if cx.address.path() == TWO_PLAYERS_PATH => Box::new(Pair::open(cx)),
        _ => Box::new(Computer::open(cx)),
    }
}

fn enter_code(cx: &mut Context) {
    let typed = cx.shell.text(id::CODE_FIELD).to_ascii_lowercase();
    if let Some(code) = cx.shell.check(typed.parse().map_err(|_| say!(code_mistyped).to_owned())) {
        let query = if address::parameter(typed.trim(), "watch").is_some() { "?watch" } else { "" };
        cx.shell.set_field(id::CODE_FIELD, None);
        cx.go(&(address::room(code) + query));
    }
}

/// Without a socket, each tab holds one of the six connections that a browser allows a site.
fn connect_unless_idle(is_on_device: bool, cx: &mut Context) {
    let Context { connection, io, storage, .. } = cx;
    let is_idle = io.device.hidden && is_on_device && storage.is_all_sent();
    if is_idle && connection.is_open() && !connection.transport.has_socket() {
        connection.close(io);
    } else if !is_idle && !connection.is_wanted() {
        connection.connect(io);
    }
}

/// Loads a newer page at a moment when nothing would be lost or cut short.
fn upgrade_between_games(table: &Table, cx: &mut Context) {
    let Some(server) = cx.server.as_ref().filter(|server| server.page_version != cx.version) else { return };
    let at_rest = table.turn.is_some() && !table.game.has_moved(table.you().unwrap_or(Side::South));
    // The note keeps a host whose nodes differ from causing one reload after another.
    let is_untried = cx.can_store && cx.storage.get(Key::UPGRADE) != Some(&server.page_version);
    if at_rest && is_untried && !table.seating.hurried && cx.shell.dialog.is_none() {
        cx.storage.set(Key::UPGRADE, Some(&server.page_version));
        cx.io.emit(Effect::Reload);
    }
}
