//! Why a request was turned down.

use std::borrow::Cow;

use protocol::{ErrorCode, RoomCodeError, ServerMessage};

/// A request that changed nothing, with its cause in plain words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub code: ErrorCode,
    pub message: Cow<'static, str>,
}

impl Refusal {
    pub fn new(code: ErrorCode, message: impl Into<Cow<'static, str>>) -> Refusal {
        Refusal { code, message: message.into() }
    }

    pub fn malformed(message: impl Into<Cow<'static, str>>) -> Refusal {
        Refusal::new(ErrorCode::Malformed, message)
    }

    pub fn illegal(message: impl Into<Cow<'static, str>>) -> Refusal {
        Refusal::new(ErrorCode::IllegalMove, message)
    }

    pub fn stale(message: impl Into<Cow<'static, str>>) -> Refusal {
        Refusal::new(ErrorCode::Stale, message)
    }

    pub fn rate_limited(message: impl Into<Cow<'static, str>>) -> Refusal {
        Refusal::new(ErrorCode::RateLimited, message)
    }

    pub fn no_such_room() -> Refusal {
        Refusal::new(ErrorCode::NoSuchRoom, "No room has this code. It may be mistyped, or its invitation has expired.")
    }

    pub fn not_seated() -> Refusal {
        Refusal::new(ErrorCode::NotSeated, "You have no seat in this room.")
    }

    /// Counts the refusal, as it leaves the server by any road.
    pub fn counted(self) -> Refusal {
        let code = serde_json::to_value(self.code).ok().and_then(|code| code.as_str().map(str::to_owned));
        metrics::counter!("mancala_refusals_total", "code" => code.unwrap_or_default()).increment(1);
        self
    }
}

impl From<RoomCodeError> for Refusal {
    fn from(error: RoomCodeError) -> Refusal {
        Refusal::new(ErrorCode::NoSuchRoom, format!("No room has this code: {error}."))
    }
}

impl From<Refusal> for ServerMessage {
    fn from(refusal: Refusal) -> ServerMessage {
        let Refusal { code, message } = refusal.counted();
        ServerMessage::Error { code, message: message.into_owned() }
    }
}
