use engine::Side::{North, South};
use mancala_tests::browser::{Browser, key};
use mancala_tests::{SOUTH_WINS_AT_ONCE, Server};
use serde_json::json;

use crate::{ENDGAME, join_ada};

#[tokio::test]
async fn a_game_can_be_played_by_keyboard_and_followed_by_ear() {
    let server = Server::start().await;
    let page = Browser::open(&server.url(&format!("/?position={ENDGAME}"))).await;
    page.status("Your turn").await;
    while page.eval("document.activeElement.ariaLabel").await != "Your pit 6, 1 seed" {
        page.press(key::TAB).await;
    }
    page.press(key::ENTER).await;
    page.sees("[role=log]", "Pit 6. Your last seed fell in your store: go again! Stores: You 18, Computer 19.").await;
    page.until("visible('[data-store=south]').ariaLabel == 'Your store, 18 seeds'").await;
    let title = page.play_out().await;
    page.sees("[role=log]", "empty, so").await;
    page.status(&title).await;
    page.until("document.activeElement.id == 'result'").await;
    page.press(&[key::TAB, key::ENTER].concat()).await;
    page.sees_no("#result").await;
}

#[tokio::test]
async fn the_lesson_teaches_four_rules_and_ends_at_the_computer() {
    let server = Server::start().await;
    let page = Browser::open(&server.url("/")).await;
    page.status("Your turn").await;
    page.click(".links [data-open=help]").await;
    page.click("#help [href=learn]").await;
    page.sow(South, 1).await;
    page.sees("#notice", "glowing pit").await;
    page.assert_accessible("lesson").await;
    for rule in ["fell in your store", "another turn", "across from it", "fuller store wins"] {
        page.click("[data-suggested]").await;
        page.sees("#story", rule).await;
        page.act("next-step").await;
    }
    page.status("Your turn").await;
}

#[tokio::test]
async fn axe_finds_nothing_on_the_screens_of_one_player() {
    let server = Server::start().await;
    let page = Browser::open(&server.url("/help")).await;
    page.assert_accessible("help page").await;
    page.go(&server.url("/")).await;
    page.status("Your turn").await;
    page.assert_accessible("first screen").await;
    for dialog in ["code", "help", "game", "menu"] {
        page.click(&format!(".app [data-open={dialog}]")).await;
        page.assert_accessible(dialog).await;
        page.press(key::ESCAPE).await;
    }
    page.resize(320, 568).await;
    page.assert_accessible("first screen on a phone").await;
    for (dialog, action) in [("game", "options"), ("game", "watch-dialog"), ("menu", "transfer"), ("menu", "ask-erase")]
    {
        page.act_in(dialog, action).await;
        page.sees_no("[aria-busy]").await;
        page.assert_accessible(action).await;
        page.press(key::ESCAPE).await;
    }
    page.start_from(SOUTH_WINS_AT_ONCE).await;
    page.sow(South, 6).await;
    page.sees("#result", "You win").await;
    page.assert_accessible("result").await;
}

#[tokio::test]
async fn axe_finds_nothing_on_the_screens_of_online_play() {
    let server = Server::start().await;
    let page = Browser::open(&server.url("/r/K7QM2XPD")).await;
    page.sees("#gone", "no game here").await;
    page.assert_accessible("dead link").await;
    page.click("#gone .primary").await;
    page.value("#invite-link input").await;
    page.assert_accessible("inviting").await;
    page.click("[data-value='#quick-match']").await;
    page.sees("#seeking", "Looking").await;
    page.assert_accessible("seeking").await;

    let room = server.player("Bo").await.create(json!({})).await.room;
    page.go(&server.url(&format!("/r/{room}"))).await;
    page.sees("#invited", "Bo invites you").await;
    page.assert_accessible("invited").await;
    let settings = json!({"public": true, "first": "opponent", "clock": {"initial_ms": 600_000}});
    let mut ada = join_ada(&server, &page, settings).await;
    page.sow(North, 1).await;
    ada.play(1).await;
    ada.act("draw").await;
    page.sees("#offer", "offers a draw").await;
    page.assert_accessible("timed game").await;
    page.click("#react").await;
    page.assert_accessible("phrases").await;
    page.press(key::ESCAPE).await;
    page.act_in("menu", "my-games").await;
    page.sees("#open-games", "Your turn").await;
    page.assert_accessible("my games").await;
    page.go(&server.url("/watch")).await;
    page.sees("#lobby-games", " vs ").await;
    page.assert_accessible("watch").await;
}
