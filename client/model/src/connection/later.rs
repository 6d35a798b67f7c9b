//! Messages as text. The first moves need no server, so this is in the second download.

use protocol::{ClientMessage, NamedServerMessage, ServerMessage};
use serde::Deserialize;

use crate::json::{self, Json};

pub trait Codec {
    fn write(&self, id: u32, message: &ClientMessage) -> String;
    /// The id of the request that a text answers, and its message unless this release does not know it.
    fn read(&self, text: &str) -> (Option<u32>, Option<Box<ServerMessage>>);
}

struct JsonCodec;

#[derive(Deserialize)]
struct Named(#[serde(with = "NamedServerMessage")] ServerMessage);

pub fn codec() -> &'static dyn Codec {
    // Keeps the compiler from calling its methods directly, which would put them in the first download.
    std::hint::black_box(&JsonCodec as &dyn Codec)
}

impl Codec for JsonCodec {
    fn write(&self, id: u32, message: &ClientMessage) -> String {
        [r#"{"id":"#, &id.to_string(), ",", json::write(message).get(1..).unwrap_or_default()].concat()
    }

    fn read(&self, text: &str) -> (Option<u32>, Option<Box<ServerMessage>>) {
        let json = Json::parse(text).unwrap_or_default();
        (
            json.field("id").and_then(Json::read).map(|(id, _)| id),
            json.read().map(|(Named(message), _)| Box::new(message)),
        )
    }
}
