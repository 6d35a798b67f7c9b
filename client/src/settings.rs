//! The player's preferences. The controls in the menu hold them, and storage keeps them between visits.

use crate::browser::{dom, storage};

const CHOICES: [&str; 2] = ["theme", "speed"];
const SWITCHES: [&str; 2] = ["sound", "reactions"];

/// How seeds are shown moving.
#[derive(Clone, Copy)]
pub struct Motion {
    /// How long everything takes, as a percentage of the normal speed's time.
    pub percent: u32,
    /// Whether seeds travel, or are just seen where they end up.
    pub travels: bool,
}

/// Puts the stored preferences into their controls, and stores each change.
pub fn start() {
    for id in CHOICES {
        if let Some(value) = storage::read(id) {
            dom::field(id).set_value(&value);
        }
        dom::on(&dom::by_id(id), "change", move |_| storage::write(id, Some(&dom::field(id).value())));
    }
    for id in SWITCHES {
        dom::field(id).set_checked(storage::read(id).is_none());
        dom::on(&dom::by_id(id), "change", move |_| storage::write(id, (!dom::field(id).checked()).then_some("off")));
    }
    dom::on(&dom::by_id("theme"), "change", |_| {
        dom::attribute(&dom::by_id("root"), "data-theme", Some(&dom::field("theme").value()));
    });
}

/// The chosen speed, within what the device's own setting allows.
pub fn motion() -> Motion {
    let (percent, travels) = match dom::field("speed").value().as_str() {
        "slow" => (160, true),
        "fast" => (55, true),
        "instant" => (30, false),
        _ => (100, true),
    };
    Motion { percent, travels: travels && !dom::media("(prefers-reduced-motion: reduce)") }
}

/// Whether sounds are wanted.
pub fn sound() -> bool {
    dom::field("sound").checked()
}

/// Whether other players' phrases are wanted.
pub fn reactions() -> bool {
    dom::field("reactions").checked()
}
