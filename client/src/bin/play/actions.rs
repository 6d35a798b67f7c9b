//! What each button does. The names are the markup's `data-action`, `data-change` and `data-submit`.

use engine::{Level, Side};
use mancala_client::browser::{address, device, dom, storage};
use mancala_client::{link, player, shell, words};
use protocol::{ClientMessage, RoomCode, RoomKind, Setup};
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, HtmlInputElement};

use crate::app::{App, Mode, PAIR_KEY};
use crate::computer::Computer;
use crate::room::{self, Purpose};
use crate::series::Series;
use crate::{links, my_games, render};

impl App {
    pub fn act(&mut self, action: &str, element: &HtmlElement) {
        let value = element.get_attribute("data-value").unwrap_or_default();
        match action {
            "go" => self.go(&element.get_attribute("href").filter(|href| href != "./").unwrap_or(value)),
            "friend" => self.invite(),
            "quick-match" => self.go_to_room(Purpose::Seek(Setup::default())),
            "enter-code" => self.enter_code(),
            "options" => self.open_options(),
            "start" => self.start_with_options(),
            "replay-turn" => self.board.replay_turn(),
            "see-board" => self.screen.result_put_away = true,
            "next-step" => self.next_lesson_step(),
            "turn-page" => self.turn_lobby_page(value == "next"),
            "share-game" => links::open_watch_link(self),
            "copy" => link::copy(&value),
            "hint" => self.ask_for_hint(),
            "needs-server" => shell::notify(words::NEEDS_SERVER),
            "share" => device::share(words::SHARE_TEXT, &dom::field(&(value + "-link")).value()),
            "my-games" => my_games::open(&self.socket),
            "more-games" => my_games::ask_for_more(&self.socket),
            "transfer" => links::open_transfer(&self.socket),
            "redeem" => {
                if let Some(secret) = self.offered_player.take() {
                    self.change_player(ClientMessage::Redeem { secret });
                }
            }
            "play-position" => {
                self.offered_start.take().into_iter().for_each(|start| self.begin_against_computer(start))
            }
            "rename" => {
                let name = element.unchecked_ref::<HtmlInputElement>().value();
                player::rename(&name);
                self.socket.send(&ClientMessage::Rename { name });
            }
            "ask-fresh" => shell::confirm(words::FRESH_QUESTION, words::FRESH_CONSEQUENCE, words::FRESH, "fresh"),
            "fresh" => self.start_fresh(),
            "ask-erase" => shell::confirm(words::ERASE_QUESTION, words::ERASE_CONSEQUENCE, words::ERASE, "erase"),
            "erase" => self.change_player(ClientMessage::Erase { token: None }),
            "ask-resign" => shell::confirm(words::RESIGN_QUESTION, words::RESIGN_CONSEQUENCE, words::RESIGN, "resign"),
            _ if self.room().is_some() => self.act_in_room(action, &value),
            _ => self.act_on_device(action),
        }
    }

    fn act_on_device(&mut self, action: &str) {
        let against_computer = matches!(self.mode, Mode::Computer);
        let series = if against_computer { &self.computer.saved.series } else { &self.pair };
        if matches!(action, "level" | "new-game") {
            self.screen.chosen_level = Level::ALL.get(dom::field("level").value().parse().unwrap_or(0)).copied();
            if series.is_well_under_way() {
                return shell::confirm(words::ABANDON_QUESTION, words::ABANDON_CONSEQUENCE, words::NEW_GAME, "abandon");
            }
        }
        let start = match action {
            "level" | "new-game" | "abandon" => series.next_opening(),
            "rematch" => series.game.start().mirrored(),
            "resign" if against_computer => return self.computer.resign(),
            "resign" => return self.change_pair(|pair| pair.resigned = pair.turn().or(pair.resigned)),
            "takeback" if against_computer => return self.computer.take_back(&self.socket),
            "takeback" => {
                let last_mover = series.game.plies().last().map_or(Side::South, |ply| ply.side);
                return self.change_pair(|pair| pair.take_back(last_mover));
            }
            _ => return,
        };
        if against_computer {
            let chosen = self.screen.chosen_level.take().filter(|_| action != "rematch");
            self.computer.begin(start, chosen.unwrap_or(self.computer.saved.level), self.computer.saved.public);
        } else {
            self.change_pair(|pair| pair.begin(start));
        }
    }

    fn act_in_room(&mut self, action: &str, value: &str) {
        let Some(room) = self.room_mut() else { return };
        let Some(state) = &room.state else { return };
        let (code, game, rev) = (state.room, state.game, Some(state.rev));
        let message = match action {
            "join" | "watch" => {
                room.purpose = if action == "join" { Purpose::Join(code) } else { Purpose::Watch(code) };
                return self.enter();
            }
            "new-game" if state.kind == RoomKind::Quick => {
                let setup = crate::options::terms_of(state);
                return self.go_to_room(Purpose::Seek(setup));
            }
            "new-game" if state.kind == RoomKind::Friend => return self.invite(),
            "new-game" => return self.go(""),
            "withdraw" => {
                self.withdraw_invitation();
                return self.go("");
            }
            "flip" => return room.flipped = !room.flipped,
            "back" => return room.step(-1),
            "forward" => return room.step(1),
            "live" => return room.looking_at = None,
            "resign" => ClientMessage::Resign { game },
            "rematch" => ClientMessage::Rematch { game },
            "accept" if state.offer.is_none() => return,
            "accept" if state.offer.is_some_and(|offer| offer.kind == protocol::OfferKind::Draw) => {
                ClientMessage::Draw { game }
            }
            "draw" => ClientMessage::Draw { game },
            "takeback" | "accept" => ClientMessage::Takeback { game, rev },
            "decline" => ClientMessage::Decline { game },
            "claim" => ClientMessage::Claim { game },
            "free-seat" => ClientMessage::FreeSeat,
            "react" => match value.parse().ok().and_then(|nth: usize| render::PHRASES.get(nth)) {
                Some(&(phrase, _)) => ClientMessage::React { phrase },
                None => return,
            },
            _ => return,
        };
        self.send(&message);
    }

    fn send(&self, message: &ClientMessage) {
        if !self.socket.send(message) {
            shell::notify(words::NOT_CONNECTED);
        }
    }

    /// Returns to the invitation that is still open, or makes one.
    fn invite(&mut self) {
        match room::remembered(room::INVITATION_KEY) {
            Some(code) => {
                self.go(&links::room_path(code));
                self.room_mut().into_iter().for_each(|room| room.renews = true);
            }
            None => self.go_to_room(Purpose::Create(Setup::default())),
        }
    }

    pub fn withdraw_invitation(&self) {
        if let Some(state) = self.room().filter(|room| room.is_inviting()).and_then(|room| room.state.as_ref()) {
            room::remember(room::INVITATION_KEY, state.room, false);
            self.send(&ClientMessage::Retire { game: state.game, room: None });
        }
    }

    fn enter_code(&mut self) {
        let typed = dom::field("code-field");
        let code = typed.value().parse::<RoomCode>();
        dom::text("code-error", if code.is_ok() { "" } else { words::CODE_MISTYPED });
        if let Ok(code) = code {
            let query = if address::parameter(typed.value().to_ascii_lowercase().trim(), "watch").is_some() {
                "?watch"
            } else {
                ""
            };
            typed.set_value("");
            shell::close();
            self.go(&(links::room_path(code) + query));
        }
    }

    fn next_lesson_step(&mut self) {
        let Mode::Lesson(lesson) = &self.mode else { return };
        match lesson.next() {
            Some(next) => self.mode = Mode::Lesson(next),
            None => self.go(""),
        }
    }

    /// Sends `redeem` or `erase`, now or as soon as there is a connection.
    pub fn change_player(&mut self, change: ClientMessage) {
        // This drops the news of the last room, so that the next refusal is known to be this message's.
        self.socket.enter(&change);
        self.change_of_player = Some(change);
    }

    /// Makes this browser a new player.
    pub fn start_fresh(&mut self) {
        player::switch(None);
        player::rename("");
        self.forget_games();
        self.socket.follow_player();
        self.go("");
        shell::notify(words::FRESH_DONE);
    }

    pub fn forget_games(&mut self) {
        for key in [
            player::COMPUTER_KEY,
            PAIR_KEY,
            room::INVITATION_KEY,
            room::UNFINISHED_KEY,
            player::PUZZLES_KEY,
            player::REVIEWED_KEY,
        ] {
            storage::write(key, None);
        }
        (self.computer, self.pair) = (Computer::default(), Series::default());
    }
}
