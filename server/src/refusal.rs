//! Why a request was turned down.

use std::borrow::Cow;

use protocol::{ErrorCode, ErrorReason, RoomCodeError, ServerMessage};

/// A request that changed nothing, with its cause in plain words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub reason: ErrorReason,
    pub message: Cow<'static, str>,
}

impl Refusal {
    pub fn new(reason: ErrorReason, message: impl Into<Cow<'static, str>>) -> Refusal {
        Refusal { reason, message: message.into() }
    }

    pub fn code(&self) -> ErrorCode {
        self.reason.code()
    }

    pub fn unreadable(message: impl Into<Cow<'static, str>>) -> Refusal {
        Refusal::new(ErrorReason::Unreadable, message)
    }

    pub fn no_such_room() -> Refusal {
        let message = "No room has this code. It may be mistyped, or its invitation has expired.";
        Refusal::new(ErrorReason::UnknownRoom, message)
    }

    pub fn not_seated() -> Refusal {
        Refusal::new(ErrorReason::NoSeat, "You have no seat in this room.")
    }
}

impl From<RoomCodeError> for Refusal {
    fn from(error: RoomCodeError) -> Refusal {
        Refusal::new(ErrorReason::UnknownRoom, format!("No room has this code: {error}."))
    }
}

/// Counts the refusal, as it leaves the server by any road.
impl From<Refusal> for ServerMessage {
    fn from(Refusal { reason, message }: Refusal) -> ServerMessage {
        let code = serde_json::to_value(reason.code()).ok().and_then(|code| code.as_str().map(str::to_owned));
        metrics::counter!("mancala_refusals_total", "code" => code.unwrap_or_default()).increment(1);
        ServerMessage::Error { code: reason.code(), reason, message: message.into_owned() }
    }
}
