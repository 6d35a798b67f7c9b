//! Our own types as JSON.

/// A state or a stored room fits without growing.
const USUAL_BYTES: usize = 512;

pub fn text(value: &impl serde::Serialize) -> String {
    let mut bytes = Vec::with_capacity(USUAL_BYTES);
    serde_json::to_writer(&mut bytes, value).expect("our types have only text keys");
    String::from_utf8(bytes).expect("JSON is UTF-8")
}
