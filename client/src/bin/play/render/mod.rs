//! Draws the page from the current mode's [`View`].

mod cards;
mod clocks;
mod controls;
mod status;

use engine::{Level, Side};
use mancala_client::browser::{device, dom};
use mancala_client::sound::{self, Sound};
use mancala_client::{player, settings, shell, words};
use protocol::{Phrase, RoomCode};

pub use self::clocks::{countdowns, minutes};
use crate::advice::Advice;
use crate::app::{App, Mode};
use crate::room::Purpose;
use crate::view::{Identity, View};

/// In the order of the buttons' `data-value`.
pub const PHRASES: [(Phrase, &str); 8] = [
    (Phrase::Hello, words::PHRASE_HELLO),
    (Phrase::GoodLuck, words::PHRASE_GOOD_LUCK),
    (Phrase::NiceMove, words::PHRASE_NICE_MOVE),
    (Phrase::Wow, words::PHRASE_WOW),
    (Phrase::Oops, words::PHRASE_OOPS),
    (Phrase::Thinking, words::PHRASE_THINKING),
    (Phrase::Thanks, words::PHRASE_THANKS),
    (Phrase::GoodGame, words::PHRASE_GOOD_GAME),
];

/// What the page remembers of itself from one drawing to the next.
#[derive(Default)]
pub struct Screen {
    /// Whether the result was closed to look at the board.
    pub result_put_away: bool,
    /// A level that was picked, while the player decides whether to leave the current game.
    pub chosen_level: Option<Level>,
    /// A game with a friend that the visitor may want to go back to.
    pub game_elsewhere: Option<RoomCode>,
    pub advice: Advice,
    identity: Option<Identity>,
    card: Option<&'static str>,
    was_in_play: bool,
}

impl Screen {
    pub fn is_drawn(&self) -> bool {
        self.identity.is_some()
    }
}

pub fn all(app: &mut App) {
    let mut screen = std::mem::take(&mut app.screen);
    let mut view = app.view();
    view.seating.suggested = view.seating.suggested.or(screen.advice.suggested(&view));
    app.board.seat(view.seating.clone());
    if screen.identity.replace(view.identity) == Some(view.identity) {
        app.board.follow(&view.game);
    } else {
        app.board.show(&view.game);
        screen.was_in_play = false;
    }
    screen.result_put_away &= view.result.is_some();

    let featured = app.room().is_some_and(|room| room.purpose == Purpose::Featured);
    let kind = match app.mode {
        Mode::Lesson(_) => "lesson",
        _ if featured => "watch",
        Mode::Room(_) if view.state.is_none() => "empty",
        _ => "table",
    };
    dom::attribute(&dom::by_id("app"), "data-screen", Some(kind));
    dom::show("lobby", featured);
    players(app, &view);
    status::draw(app, &view, &screen);
    controls::draw(app, &view, &screen);
    screen.advice.draw(app, &view);
    cards::draw(app, &view, &mut screen);
    if let Some(room) = app.room() {
        countdowns(room, &view);
    }
    if app.board.is_settled() {
        sound_the_end(&view, &mut screen);
    } else {
        screen.was_in_play = true;
    }
    device::keep_awake(view.turn.is_some() && (!view.game.moves().is_empty() || app.room().is_some()));
    app.screen = screen;
}

fn sound_the_end(view: &View, screen: &mut Screen) {
    if let Some(outcome) = view.result.filter(|_| screen.was_in_play) {
        let won = outcome.winner.is_some_and(|winner| view.seating.cast.you != Some(!winner));
        sound::play(if won { Sound::Win } else { Sound::End });
    }
    screen.was_in_play = view.result.is_none();
}

/// The id of one of a player's elements in the score.
fn player_id(view: &View, side: Side, part: &str) -> String {
    [if side == view.seating.near { "near-" } else { "far-" }, part].concat()
}

fn players(app: &App, view: &View) {
    for side in Side::BOTH {
        let id = |part| player_id(view, side, part);
        dom::text(&id("name"), view.name(side));
        dom::text(&id("note"), &view.notes[side]);
        dom::flag(&dom::by_id(&id("player")), "data-to-move", app.board.sower().or(view.turn) == Some(side));
        dom::show(&id("clock"), view.state.is_some_and(|state| state.clock.is_some()));
        // The score must not give away the winner before the last seeds are in.
        if app.board.is_settled() || view.result.is_none() {
            dom::text(&id("wins"), &view.score.wins[side].to_string());
            dom::text("draws", &view.score.draws.to_string());
        }
    }
    let watching = view.state.map_or(0, |state| state.spectators);
    dom::show("spectators", watching > 0);
    dom::text("spectator-count", &watching.to_string());
}

/// Shows a phrase as a bubble under its speaker.
pub fn reaction(view: &View, side: Side, phrase: Phrase) {
    let own = view.seating.cast.you == Some(side);
    let Some((_, text)) = PHRASES.iter().find(|(known, _)| *known == phrase && (own || settings::reactions())) else {
        return;
    };
    let mouth = dom::by_id(&player_id(view, side, "says"));
    dom::write(&mouth, "");
    dom::write(&dom::append(&mouth, "span", "bubble"), text);
    shell::announce(&words::says(view.name(side), text));
    if !own {
        sound::play(Sound::Call);
    }
}

/// Puts the typed name in the fields for it, and the server's as their placeholder.
pub fn own_name(name: &str) {
    for id in ["menu-name", "guest-name"] {
        dom::attribute(&dom::by_id(id), "placeholder", Some(name));
        if dom::find(&["#", id, ":focus"].concat()).is_none() {
            dom::field(id).set_value(&player::name().unwrap_or_default());
        }
    }
}
