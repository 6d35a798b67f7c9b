//! The page in real Chromium, against the real binary.

mod accessibility;
mod advice;
mod analysis;
mod board;
mod computer;
mod filters;
mod friend;
mod identity;
mod lost_games;
mod offline;
mod players;
mod puzzles;
mod review;
mod surroundings;
mod table;
mod watching;

use mancala_tests::browser::Browser;
use mancala_tests::{Client, Server};
use serde_json::Value;

const OPENING: &str = "4,4,4,4,4,4/0/4,4,4,4,4,4/0";

/// A short game, in which south's pit 6 gives an extra turn and its pit 1 passes the turn.
const ENDGAME: &str = "1,2,0,0,2,1/17/2,1,2,0,1,1/19/s";

/// South's pits lead to margins of 0, +6, +8, nothing, nothing and -4. Pits 2 and 3 capture 6 seeds.
const CAPTURE_TO_WIN: &str = "1,2,1,0,0,2/17/1,0,5,0,1,1/17/s";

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
    let room = browser.until("JSON.parse(localStorage['mancala.1.computer-game']).room").await;
    room.as_str().unwrap().to_owned()
}

/// Checks that a screen is accessible, and that it fits phones and laptops without scrolling.
async fn assert_presentable(browser: &Browser, screen: &str) {
    for (width, height) in [(844, 390), (390, 844), (320, 568), (1024, 640)] {
        browser.resize(width, height).await;
        let size = browser.eval("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]").await;
        assert_eq!(size, serde_json::json!([width, height]), "{screen}");
        if matches!(width, 320 | 1024) {
            browser.assert_accessible(screen).await;
        }
    }
}

/// Waits until a pit bears a tag.
async fn sees_tag(browser: &Browser, side: engine::Side, pit: u8, tag: &str) {
    browser.until(&format!("visible(\"{} .bowl\").dataset.tag == '{tag}'", Browser::pit(side, pit))).await;
}

/// From the next page on, `window.answer = [status, body]` stands in for the server on paths that hold this text.
async fn stand_in_for(browser: &Browser, path: &str, answer: Value) {
    let script = format!(
        "window.answer = {answer}; const real = fetch;
        window.fetch = (path, options) => window.answer && String(path).includes('{path}')
            ? Promise.resolve(new Response(JSON.stringify(answer[1]), {{ status: answer[0] }})) : real(path, options)"
    );
    browser.before_each_page(&script).await;
}

/// Waits until the page has been welcomed by the server.
async fn connected(browser: &Browser) {
    browser.until("document.getElementById('menu-name').placeholder").await;
}

/// Opens My games, and waits until it shows this record and this many finished games.
async fn sees_games(browser: &Browser, record: &str, finished: usize) {
    browser.act_in("menu", "my-games").await;
    browser.sees("#record", record).await;
    browser.until(&format!("document.querySelectorAll('#finished-games li').length == {finished}")).await;
}

async fn resign(browser: &Browser) {
    browser.act_in("game", "ask-resign").await;
    browser.act("resign").await;
}

/// A browser that has not opened the game yet.
async fn browser() -> Browser {
    Browser::open("about:blank").await
}
