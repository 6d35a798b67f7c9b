//! A link to pass on: to copy, to share, or to scan.

use protocol::ServerInfo;
use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::HtmlElement;

use crate::browser::{address, device, dom};
use crate::{shell, words};

#[wasm_bindgen]
extern "C" {
    /// In `scripts/start.js`, which fetches the `qr` bundle when it is first needed.
    #[wasm_bindgen(js_name = drawQrCode)]
    fn draw_qr_code(element: &HtmlElement, link: &str);
}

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
        draw_qr_code(&dom::by_id(&id("qr")), &link);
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
