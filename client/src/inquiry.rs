//! Questions that the server takes time over. They are asked again until it has answered in full.

use std::rc::{Rc, Weak};

use engine::{Pit, Position};
use protocol::{Analysis, PitValue};

use crate::browser::{http, json, timer};
use crate::player;

/// Somebody who steps quickly through positions sets the server to work on none of them.
const HESITATION_MS: u32 = 120;
/// How long a server that is busy or away is left alone.
pub const RETRY_MS: u32 = 3_000;
/// Few enough to be searched between two frames.
const ESTIMATE_POSITIONS: u32 = 20_000;

/// How far an answer has got.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Progress {
    /// More is to come.
    #[default]
    Working,
    /// The answer is complete.
    Done,
    /// The server has no room for the work now. It will be asked again.
    Busy,
    /// The server cannot be reached. It will be asked again.
    Offline,
    /// There is no such thing to ask about.
    Refused,
}

type Listener = dyn Fn(Progress, &str);

/// An open question. Dropping it ends the asking, and the server then drops the work.
pub struct Inquiry {
    _listener: Rc<Listener>,
}

impl Inquiry {
    /// Asks for a path, and passes on the body of each answer.
    pub fn start(path: String, listener: impl Fn(Progress, &str) + 'static) -> Inquiry {
        Inquiry::after(0, path, Rc::new(listener))
    }

    /// Asks what a position is worth. While the server cannot say, the listener gets this device's estimate.
    pub fn analyse(position: Position, every_pit: bool, listener: impl Fn(Progress, Analysis) + 'static) -> Inquiry {
        let path = ["api/analysis?position=", &position.to_string(), if every_pit { "" } else { "&pits=best" }];
        let read = move |progress, body: &str| {
            if let Some(analysis) = json::parse(body).or_else(|| estimate(position)) {
                listener(progress, analysis);
            }
        };
        Inquiry::after(HESITATION_MS, path.concat(), Rc::new(read))
    }

    fn after(ms: u32, path: String, listener: Rc<Listener>) -> Inquiry {
        ask_after(ms, path, Rc::downgrade(&listener));
        Inquiry { _listener: listener }
    }
}

fn ask_after(ms: u32, path: String, listener: Weak<Listener>) {
    timer::after(ms, move || {
        if listener.strong_count() == 0 {
            return;
        }
        http::get_as(player::token(), &path.clone(), move |status, body| {
            let (progress, again_in_ms) = match status {
                200 => (Progress::Done, None),
                202 => (Progress::Working, Some(50)),
                429 | 503 => (Progress::Busy, Some(RETRY_MS)),
                400..500 => (Progress::Refused, None),
                _ => (Progress::Offline, Some(RETRY_MS)),
            };
            if let Some(listener) = listener.upgrade() {
                listener(progress, body);
            }
            if let Some(ms) = again_in_ms {
                ask_after(ms, path.clone(), listener.clone());
            }
        });
    });
}

/// This device's guess at a position, unless its game is over.
pub fn estimate(position: Position) -> Option<Analysis> {
    let values = position.estimate_pits(ESTIMATE_POSITIONS);
    let best = Pit::ALL.into_iter().max_by_key(|pit| values[pit.index()])?;
    let pits = values.map(|value| Some(PitValue { value: value?, proven: false }));
    Some(Analysis { position, value: values[best.index()]?, best, proven: false, pits })
}
