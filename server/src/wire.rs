//! Our own types as JSON text.

use axum::extract::ws::Utf8Bytes;
use protocol::ServerMessage;

pub fn json(value: &impl serde::Serialize) -> String {
    // A state or a stored room fits without growing.
    let mut text = Vec::with_capacity(512);
    serde_json::to_writer(&mut text, value).expect("our types have only text keys");
    String::from_utf8(text).expect("JSON is UTF-8")
}

/// A message ready for any number of sockets.
pub fn frame(message: &ServerMessage) -> Utf8Bytes {
    json(message).into()
}
