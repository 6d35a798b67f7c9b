//! Time, in milliseconds.

use super::{callback, window};

/// The time since the page began to load.
pub fn now() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now())
}

/// Runs something once, later.
pub fn after(ms: u32, task: impl FnOnce() + 'static) {
    let mut task = Some(task);
    let run = callback(move |_| task.take().map_or((), |task| task()));
    let _ = window().set_timeout_with_callback_and_timeout_and_arguments_0(&run, ms as i32);
}

/// Runs something again and again.
pub fn every(ms: u32, mut task: impl FnMut() + 'static) {
    let _ = window().set_interval_with_callback_and_timeout_and_arguments_0(&callback(move |_| task()), ms as i32);
}
