//! Links for other devices: invitations, watch links, and the private link that moves a player.

use engine::Side;
use mancala_client::browser::dom;
use mancala_client::socket::Socket;
use mancala_client::{link, player, shell, words};
use protocol::{ClientMessage, RoomCode};

use crate::app::{App, Mode};

pub fn room_path(code: RoomCode) -> String {
    ["r/", &code.to_string()].concat()
}

/// The permanent link of a finished game, for somebody who may have had a seat in it.
pub fn game_path(code: RoomCode, game: u32, seat: Option<Side>) -> String {
    [room_path(code), "/".to_owned(), game.to_string(), seat.map_or(String::new(), |side| format!("?you={side}"))]
        .concat()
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
    link::fill(app.server.as_ref(), "transfer", Some(&path));
    dom::attribute(&dom::by_id("transfer-expiry"), "aria-busy", None);
    dom::text("transfer-expiry", &words::transfer_expiry(&(expires_in_ms / 60_000).to_string()));
}
