//! An impatient person, who presses only what the screen offers.

use fastrand::Rng;
use model::{Action, Event, Id, KeyPress};

use crate::tab::Screen;

/// Short games, so that many are finished. South wins the first with its only move.
const STARTS: [&str; 4] = [
    "0,0,0,0,0,1/25/1,0,2,0,1,1/17/s",
    "1,2,0,0,2,1/17/2,1,2,0,1,1/19/s",
    "1,2,1,0,0,2/17/1,0,5,0,1,1/17/n",
    "2,0,1,3,1,0/16/0,2,2,1,0,3/17/s",
];

pub fn press(action: &str) -> Vec<Event> {
    vec![Event::Dialog(None), Event::Pressed(Action::parse(action).unwrap(), String::new())]
}

fn fill(field: &str, text: &str) -> Vec<Event> {
    vec![Event::Typed(Id::parse(field).unwrap(), text.to_owned())]
}

/// What they do next, by name and as the browser reports it.
pub fn choose(screen: &Screen, random: &mut Rng) -> (&'static str, Vec<Event>) {
    let action = match random.u16(..1000) {
        _ if screen.is_open("ask-abandon") => "abandon",
        0..600 if screen.offers("invite") => "withdraw",
        0..100 if !screen.offers("level-picker") => "go",
        _ if !screen.offers("level-picker") => return ("wait", Vec::new()),
        0..300 if screen.offers("perfect-missing") => "wait",
        0..600 if screen.offers("perfect-missing") || screen.offers("stand-in") => "stand-in",
        0..550 if screen.offers("result") => "rematch",
        0..700 if screen.offers("result") && screen.offers("result-review") => "review",
        0..40 if screen.offers("takeback") => "takeback",
        40..70 if screen.offers("game-resign") => "resign",
        70..80 if screen.offers("hint") => "hint",
        80..85 => "new-game",
        85..100 => return ("level", fill("level", ["0", "1", "3"][random.usize(..3)])),
        100..106 => return ("friend", vec![Event::Pressed(Action::parse("go").unwrap(), "#friend".to_owned())]),
        106 if random.bool() => "erase",
        107 if random.u8(..4) == 0 => "fresh",
        108..150 => {
            return (
                "start",
                [press("options"), fill("option-position", STARTS[random.usize(..4)]), press("start")].concat(),
            );
        }
        _ => {
            return (
                "sow",
                (0..3).map(|_| Event::Key(KeyPress { name: random.u8(1..=6).to_string(), repeats: false })).collect(),
            );
        }
    };
    // Some presses are double taps.
    let taps = if action == "rematch" || action == "resign" { random.usize(1..=2) } else { 1 };
    (action, (0..taps).flat_map(|_| press(action)).collect())
}
