//! The first line of every request and answer.

use axum::body::Bytes;

use crate::player::Secret;

/// It has no `Debug` or `Display`, since its key is as good as a token.
#[derive(Clone, Copy)]
pub struct Cursor {
    /// The run of the server that holds the session.
    pub node: u64,
    pub key: Secret,
    /// How many answers the client has had, which shows if one was lost.
    pub number: u64,
}

impl Cursor {
    /// A body's cursor, and the lines after it.
    pub fn split(body: &Bytes) -> Option<(Cursor, Bytes)> {
        let mut rest = body.clone();
        let line = take_line(&mut rest);
        let (node, line) = str::from_utf8(&line).ok()?.split_once('-')?;
        let (key, number) = line.split_once('-')?;
        let node = u64::from_str_radix(node, 16).ok()?;
        Some((Cursor { node, key: Secret::parse(key)?, number: number.parse().ok()? }, rest))
    }

    pub fn reveal(&self) -> Vec<u8> {
        format!("{:x}-{}-{}", self.node, self.key.reveal(), self.number).into_bytes()
    }
}

/// Takes off the first line, and the blank space around it.
pub fn take_line(lines: &mut Bytes) -> Bytes {
    let line = lines.split_to(lines.iter().position(|&byte| byte == b'\n').unwrap_or(lines.len()));
    *lines = lines.slice_ref(lines.trim_ascii_start());
    line.slice_ref(line.trim_ascii())
}
