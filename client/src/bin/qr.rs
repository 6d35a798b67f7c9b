//! Draws QR codes. Most visits show none, so this is a bundle of its own.

use qrcodegen::{QrCode, QrCodeEcc};
use wasm_bindgen::prelude::wasm_bindgen;

fn main() {}

/// The markup of a QR code, which holds only numbers.
#[wasm_bindgen]
pub fn qr_code(link: &str) -> String {
    const QUIET_ZONE: i32 = 3;
    let Ok(code) = QrCode::encode_binary(link.as_bytes(), QrCodeEcc::Low) else { return String::new() };
    let mut outline = String::new();
    for y in 0..code.size() {
        outline += &["M", &QUIET_ZONE.to_string(), " ", &(y + QUIET_ZONE).to_string()].concat();
        outline.extend((0..code.size()).map(|x| if code.get_module(x, y) { "v1h1v-1zm1 0" } else { "m1 0" }));
    }
    let side = (code.size() + 2 * QUIET_ZONE).to_string();
    [r#"<svg viewBox="0 0 "#, &side, " ", &side, r#""><path d=""#, &outline, r#""/></svg>"#].concat()
}
