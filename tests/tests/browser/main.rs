//! The page in real Chromium, against the real binary.

mod accessibility;
mod board;
mod computer;
mod friend;
mod identity;
mod offline;
mod surroundings;
mod table;
mod watching;

use mancala_tests::browser::Browser;
use mancala_tests::{Client, Server};
use serde_json::Value;

const OPENING: &str = "4,4,4,4,4,4/0/4,4,4,4,4,4/0";

/// A short game, in which south's pit 6 gives an extra turn and its pit 1 passes the turn.
const ENDGAME: &str = "1,2,0,0,2,1/17/2,1,2,0,1,1/19/s";

/// Ada, on a socket, opens a room with these settings and sits south. The browser joins her.
async fn join_ada(server: &Server, browser: &Browser, settings: Value) -> Client {
    let mut ada = server.player("Ada").await;
    let room = ada.create(settings).await.room;
    browser.go(&server.url(&format!("/r/{room}"))).await;
    browser.act("join").await;
    ada.until(|state| state.turn.is_some()).await;
    ada
}

/// The code of the room in which the server plays the computer's seat.
async fn computers_room(browser: &Browser) -> String {
    let room = browser.until("JSON.parse(localStorage['mancala.1.computer']).copy?.[0]").await;
    room.as_str().unwrap().to_owned()
}

/// A browser that has not opened the game yet.
async fn browser() -> Browser {
    Browser::open("about:blank").await
}
