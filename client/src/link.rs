//! A link to pass on: to copy, to share, or to scan.

use protocol::ServerInfo;
use qrcodegen::{QrCode, QrCodeEcc};

use crate::browser::{address, device, dom};
use crate::{shell, words};

/// Fills a block of `pages/parts/link.html`, whose ids begin with `block`. Without a path it is left blank.
pub fn fill(server: Option<&ServerInfo>, block: &str, path: Option<&str>) {
    let id = |part| [block, "-", part].concat();
    let base = server.and_then(|server| server.link_base.clone()).unwrap_or_else(address::base);
    let link = path.map_or(String::new(), |path| base + path);
    dom::show(&id("block"), path.is_some());
    dom::show(&id("share"), device::can_share() && block != "transfer");
    dom::show(&id("network"), server.is_some_and(|server| server.same_network));
    if dom::field(&id("link")).value() != link {
        dom::field(&id("link")).set_value(&link);
        dom::text(&id("copy"), words::COPY_LINK);
        dom::by_id(&id("qr")).set_inner_html(&qr_code(&link));
    }
}

/// Copies the field `BLOCK-link`, and says so on the button `BLOCK-copy`.
pub fn copy(block: &str) {
    if device::copy(&dom::field(&[block, "-link"].concat())) {
        let button = dom::by_id(&[block, "-copy"].concat());
        dom::write(&button, words::COPIED);
        let _ = button.focus();
        shell::announce(words::COPIED);
    }
}

/// The markup of a QR code, which holds only numbers.
fn qr_code(link: &str) -> String {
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
