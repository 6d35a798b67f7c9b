//! Links for other devices: invitations, watch links, and the private link that moves a player.

use mancala_client::browser::{address, device, dom};
use mancala_client::socket::Socket;
use mancala_client::{player, shell, words};
use protocol::{ClientMessage, RoomCode};
use qrcodegen::{QrCode, QrCodeEcc};

use crate::app::{App, Mode};

pub fn room_path(code: RoomCode) -> String {
    ["r/", &code.to_string()].concat()
}

/// Fills a block of `pages/parts/link.html`, whose ids begin with `block`. Without a path it is left blank.
pub fn fill(app: &App, block: &str, path: Option<&str>) {
    let id = |part| [block, "-", part].concat();
    let base = app.server.as_ref().and_then(|server| server.link_base.clone()).unwrap_or_else(address::base);
    let link = path.map_or(String::new(), |path| base + path);
    dom::show(&id("block"), path.is_some());
    dom::show(&id("share"), device::can_share() && block != "transfer");
    dom::show(&id("network"), app.server.as_ref().is_some_and(|server| server.same_network));
    if dom::field(&id("link")).value() != link {
        dom::field(&id("link")).set_value(&link);
        dom::text(&id("copy"), words::COPY_LINK);
        dom::by_id(&id("qr")).set_inner_html(&qr_code(&link));
    }
}

pub fn copy(block: &str) {
    if device::copy(&dom::field(&[block, "-link"].concat())) {
        let button = dom::by_id(&[block, "-copy"].concat());
        dom::write(&button, words::COPIED);
        let _ = button.focus();
        shell::announce(words::COPIED);
    }
}

pub fn open_watch_link(app: &mut App) {
    app.computer.wants_room = matches!(app.mode, Mode::Computer);
    shell::open("watch-dialog");
}

pub fn open_transfer(socket: &Socket) {
    if !socket.send(&ClientMessage::Transfer) {
        return shell::notify(words::NOT_CONNECTED);
    }
    player::keep();
    dom::show("transfer-block", false);
    dom::attribute(&dom::by_id("transfer-expiry"), "aria-busy", Some("true"));
    dom::text("transfer-expiry", words::LOADING);
    shell::open("transfer");
}

pub fn show_transfer(app: &App, secret: &str, expires_in_ms: u32) {
    let seated_in = app.view().state.filter(|_| app.room().is_none_or(|room| room.seat.is_some()));
    // A fragment is never sent to a server, so the secret reaches no log.
    let path = seated_in.map_or(String::new(), |state| room_path(state.room)) + "#player=" + secret;
    fill(app, "transfer", Some(&path));
    dom::attribute(&dom::by_id("transfer-expiry"), "aria-busy", None);
    dom::text("transfer-expiry", &words::transfer_expiry(&(expires_in_ms / 60_000).to_string()));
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
