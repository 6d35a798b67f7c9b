//! Our own types as JSON, and as WebSocket frames on their way out.

mod line;

use std::ops::Deref;

use protocol::ServerMessage;
use tokio_tungstenite::tungstenite::protocol::frame::FrameHeader;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};

pub use line::Line;

/// A state or a stored room fits without growing.
const USUAL_BYTES: usize = 512;
const LONGEST_HEADER: usize = 10;

/// Any number that a client puts on a message.
pub type RequestId = serde_json::Number;

/// A message's id, which is found even if the rest cannot be read.
pub fn request_id(text: &str) -> Option<RequestId> {
    #[derive(serde::Deserialize)]
    struct Numbered {
        id: RequestId,
    }
    // Most messages have none, and are not read twice.
    text.contains(r#""id""#).then(|| serde_json::from_str(text).ok().map(|Numbered { id }| id))?
}

pub fn json(value: &impl serde::Serialize) -> String {
    String::from_utf8(append_json(Vec::with_capacity(USUAL_BYTES), value)).expect("JSON is UTF-8")
}

fn append_json(mut bytes: Vec<u8>, value: &impl serde::Serialize) -> Vec<u8> {
    serde_json::to_writer(&mut bytes, value).expect("our types have only text keys");
    bytes
}

/// A whole text frame. A server's frames are not masked, so the same bytes serve any number of sockets.
#[derive(Clone)]
pub struct Frame {
    bytes: Vec<u8>,
    start: usize,
}

impl Frame {
    pub fn new(message: &ServerMessage) -> Frame {
        Frame::of(message)
    }

    /// A direct reply, which repeats its request's id.
    pub fn reply(id: Option<&RequestId>, message: &ServerMessage) -> Frame {
        #[derive(serde::Serialize)]
        struct Reply<'a> {
            #[serde(flatten)]
            message: &'a ServerMessage,
            #[serde(skip_serializing_if = "Option::is_none")]
            id: Option<&'a RequestId>,
        }
        Frame::of(&Reply { message, id })
    }

    fn of(message: &impl serde::Serialize) -> Frame {
        let mut room_for_header = Vec::with_capacity(USUAL_BYTES);
        room_for_header.resize(LONGEST_HEADER, 0);
        let mut bytes = append_json(room_for_header, message);
        let length = (bytes.len() - LONGEST_HEADER) as u64;
        let header = FrameHeader { opcode: OpCode::Data(Data::Text), ..FrameHeader::default() };
        let start = LONGEST_HEADER - header.len(length);
        header.format(length, &mut &mut bytes[start..]).expect("the header has room");
        Frame { bytes, start }
    }
}

impl Deref for Frame {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[self.start..]
    }
}
