//! The dialog that hands out a page's link, and its game or position as text.

use std::cell::RefCell;

use mancala_client::browser::{device, dom, http, json};
use mancala_client::{link, shell, words};
use protocol::ServerInfo;

thread_local!(static SERVER: RefCell<Option<ServerInfo>> = const { RefCell::new(None) });

/// Learns the address by which other devices reach the server.
pub fn start() {
    http::get("api/info", |status, body| SERVER.set(json::parse(body).filter(|_| status == 200)));
}

pub fn open(title: &str, path: &str, text: &str) {
    dom::text("sharing-title", title);
    SERVER.with_borrow(|server| link::fill(server.as_ref(), "page", Some(path)));
    dom::field("text-link").set_value(text);
    dom::text("text-copy", words::COPY_TEXT);
    shell::open("sharing");
}

/// Says whether the action was one of the dialog's.
pub fn act(action: &str, block: &str) -> bool {
    match action {
        "copy" => link::copy(block),
        "share" => device::share(words::SHARE_TEXT_STUDY, &dom::field(&[block, "-link"].concat()).value()),
        _ => return false,
    }
    true
}
