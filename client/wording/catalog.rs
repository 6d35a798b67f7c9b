//! Reads files of `key = text` lines, for the build scripts of both the page and the server.

use std::path::Path;
use std::{fs, io};

/// The wording that is built in, relative to `client/`.
pub const WORDING: &str = "wording/en.txt";

/// Each key with its text. Blank lines and lines that begin with `#` are passed over.
pub fn read(path: &Path) -> io::Result<Vec<(String, String)>> {
    let entry = |line: &str| match line.split_once(" = ") {
        Some((key, text)) => Ok((key.to_owned(), text.to_owned())),
        None => Err(io::Error::other(format!("{}: this line is not `key = text`: {line}", path.display()))),
    };
    fs::read_to_string(path)?.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(entry).collect()
}
