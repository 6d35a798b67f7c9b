//! The model's side of the outside world: what it was last told, and what it wants done.

use crate::effect::{Effect, Sound};
use crate::event::{Device, Focus, Now};

pub struct Io {
    pub now: Now,
    pub device: Device,
    pub focus: Focus,
    /// Whether the second download has come.
    pub is_extended: bool,
    pub random: fastrand::Rng,
    pub effects: Vec<Effect>,
    /// The earliest time that anything has asked for since the last event.
    pub wake_at: Option<u64>,
    last_number: u32,
}

impl Io {
    pub fn new(now: Now, device: Device, seed: u64) -> Io {
        let random = fastrand::Rng::with_seed(seed);
        Io {
            now,
            device,
            focus: Focus::default(),
            random,
            is_extended: false,
            effects: Vec::new(),
            wake_at: None,
            last_number: 0,
        }
    }

    pub fn emit(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    /// Makes an HTTP request, and returns the number that its answer will bear.
    pub fn fetch(&mut self, method: &'static str, path: &str, token: Option<&str>, body: Option<&str>) -> u32 {
        let (number, token, body) = (self.next_number(), token.map(str::to_owned), body.map(str::to_owned));
        self.emit(Effect::Fetch { number, method, path: path.to_owned(), token, body });
        number
    }

    pub fn play(&mut self, sound: Sound) {
        self.emit(Effect::Sound(sound));
    }

    /// The time this many milliseconds from now.
    pub fn after(&self, ms: u32) -> u64 {
        self.now.ms + u64::from(ms)
    }

    /// Whether a time has come. If not, the page is woken when it does.
    pub fn is_due(&mut self, time: u64) -> bool {
        if self.now.ms < time {
            self.wake_at = Some(self.wake_at.map_or(time, |earlier| earlier.min(time)));
        }
        self.now.ms >= time
    }

    /// A random name for a room. Any program that reads JSON can hold a number of this size.
    pub fn new_key(&mut self) -> u64 {
        self.random.u64(..) >> 12
    }

    /// A number that this page has not used before, from 1.
    pub fn next_number(&mut self) -> u32 {
        self.last_number += 1;
        self.last_number
    }
}
