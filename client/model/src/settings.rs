//! The player's preferences, and their controls in the menu.

use crate::event::{Device, Event};
use crate::frame::Frame;
use crate::markup::{Id, id};
use crate::storage::{Key, Storage};

/// Each with its default.
const CHOICES: [(Id, Key, &str); 2] = [(id::THEME, Key::THEME, "auto"), (id::SPEED, Key::SPEED, "normal")];
/// These are on unless something is stored.
const SWITCHES: [(Id, Key); 2] = [(id::SOUND, Key::SOUND), (id::REACTIONS, Key::REACTIONS)];

/// How seeds are shown moving.
#[derive(Clone, Copy)]
pub struct Motion {
    /// How long everything takes, as a percentage of the normal speed's time.
    pub percent: u32,
    /// Whether seeds travel, or are just seen where they end up.
    pub travels: bool,
}

pub fn update(event: &Event, storage: &mut Storage) {
    let Event::Typed(field, value) = event else { return };
    if let Some(&(_, key, _)) = CHOICES.iter().find(|(id, ..)| id == field) {
        storage.set(key, Some(value));
    } else if let Some(&(_, key)) = SWITCHES.iter().find(|(id, _)| id == field) {
        storage.set(key, value.is_empty().then_some("off"));
    }
}

pub fn view(storage: &Storage, frame: &mut Frame) {
    for (id, key, default) in CHOICES {
        frame.at(id).value(storage.get(key).unwrap_or(default));
    }
    for (id, key) in SWITCHES {
        frame.at(id).checked(is_on(storage, key));
    }
    frame.at(id::ROOT).attribute("data-theme", storage.get(Key::THEME).unwrap_or("auto"));
}

pub fn is_on(storage: &Storage, switch: Key) -> bool {
    storage.get(switch).is_none()
}

/// The chosen speed, within what the device's own setting allows.
pub fn motion(storage: &Storage, device: Device) -> Motion {
    let (percent, travels) = match storage.get(Key::SPEED) {
        Some("slow") => (160, true),
        Some("fast") => (55, true),
        Some("instant") => (30, false),
        _ => (100, true),
    };
    Motion { percent, travels: travels && !device.reduced_motion }
}
