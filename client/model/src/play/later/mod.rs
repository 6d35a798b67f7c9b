//! All that the first game can do without. The build makes a second download of it, so it is reached only through
//! trait objects, and only after [`Event::Extended`].

mod account;
mod advice;
mod lesson;
mod my_games;
mod room;
mod terms;
mod watch;

use engine::Pit;
use protocol::{LESSON_PATH, RoomCode, Setup, WATCH_PATH};

use self::account::Account;
use self::advice::Advice;
use self::lesson::Lesson;
use self::my_games::MyGames;
use self::room::{Purpose, Room};
use self::watch::Watch;
use crate::address;
use crate::context::Context;
use crate::event::Event;
use crate::frame::Frame;
use crate::play::screen::{Screen, Table};

pub trait Extension {
    /// The screen that the address stands for, unless it is one of the first download's.
    fn route(&mut self, cx: &mut Context) -> Option<Box<dyn Screen>>;
    fn update(&mut self, event: &Event, table: &Table, cx: &mut Context);
    fn advance(&mut self, table: &Table, cx: &mut Context);
    /// The pit that a hint points to.
    fn hint(&self, table: &Table) -> Option<Pit>;
    fn view(&self, table: &Table, cx: &Context, frame: &mut Frame);
}

struct Later {
    account: Account,
    advice: Advice,
    my_games: MyGames,
}

pub fn extension(cx: &Context) -> Option<Box<dyn Extension>> {
    let later = Later { account: Account::new(cx), advice: Advice::default(), my_games: MyGames::default() };
    // Keeps the compiler from calling its methods directly, which would put them in the first download.
    cx.io.is_extended.then(|| std::hint::black_box::<Box<dyn Extension>>(Box::new(later)))
}

impl Extension for Later {
    fn route(&mut self, cx: &mut Context) -> Option<Box<dyn Screen>> {
        let at = cx.address.current.clone();
        let path = address::path(&at);
        if let Some(secret) = address::parameter(&at, "player") {
            cx.replace_address(path);
            self.account.offer_link(secret, cx);
        }
        let purpose = match (path, path.strip_prefix("r/").map(|code| address::decoded(code).parse::<RoomCode>())) {
            (LESSON_PATH, _) => return Some(Box::new(Lesson::at(0, cx))),
            (WATCH_PATH, _) => return Some(Box::new(Watch::default())),
            (_, Some(Err(_))) => Purpose::Gone(None),
            (_, Some(Ok(code))) if address::parameter(&at, "watch").is_some() => Purpose::Watch(code),
            (_, Some(Ok(code))) if cx.storage.computer.room != Some(code) => Purpose::Resume(code),
            _ if at == room::INVITING => room::invitation(cx),
            _ if at == room::SEEKING => Purpose::Seek(Setup::default()),
            _ => return None,
        };
        Some(Box::new(Room::new(purpose)))
    }

    fn update(&mut self, event: &Event, table: &Table, cx: &mut Context) {
        self.account.update(event, cx);
        self.advice.update(event, table, cx);
        self.my_games.update(event, cx);
    }

    fn advance(&mut self, table: &Table, cx: &mut Context) {
        self.account.advance(cx);
        self.advice.advance(table, cx);
        self.my_games.advance(cx);
    }

    fn hint(&self, table: &Table) -> Option<Pit> {
        self.advice.hint(table)
    }

    fn view(&self, table: &Table, cx: &Context, frame: &mut Frame) {
        self.account.view(table, cx, frame);
        self.advice.view(table, cx, frame);
        self.my_games.view(cx, frame);
    }
}
