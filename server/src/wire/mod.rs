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
