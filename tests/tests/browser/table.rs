use engine::Side::{North, South};
use mancala_tests::Server;
use mancala_tests::browser::{Browser, Network, Relay};
use protocol::{Phrase, ServerMessage};
use serde_json::json;

use crate::{OPENING, browser, join_ada};

#[tokio::test]
async fn offers_and_phrases_go_both_ways() {
    let (server, page) = (Server::start().await, browser().await);
    let mut ada = join_ada(&server, &page, json!({"first": "opponent"})).await;
    page.sow(North, 1).await;
    page.status("Ada's turn").await;
    page.act("takeback").await;
    page.sees("#offer", "You asked to take back").await;
    ada.until(|state| state.offer.is_some()).await;
    ada.act("takeback").await;
    page.shows(OPENING).await;

    page.act_in("phrases", "react").await;
    assert_eq!(ada.reply().await, ServerMessage::Reaction { side: North, phrase: Phrase::Hello });
    ada.send(json!({"type": "react", "phrase": "good_luck"})).await;
    page.sees("[role=log]", "Ada: 🍀 Good luck!").await;
    page.click("[data-open=menu]").await;
    page.click("#reactions").await;
    page.click("[data-close]").await;
    ada.send(json!({"type": "react", "phrase": "wow"})).await;

    page.sow(North, 2).await;
    ada.play(1).await;
    ada.act("draw").await;
    page.sees("#offer", "Ada offers a draw").await;
    assert!(!page.sees("[role=log]", "").await.contains("Wow"));
    page.act("decline").await;
    page.sees_no("#accept").await;
    page.act_in("game", "draw").await;
    ada.until(|state| state.offer.is_some_and(|offer| offer.by == North)).await;
    ada.act("draw").await;
    page.sees("#result", "Both players agreed").await;
    page.sees_no("#result-tally").await;
    page.score([0, 1, 0]).await;
    page.assert_quiet_console().await;
}

#[tokio::test]
async fn a_quick_match_has_clocks_and_a_countdown_when_the_opponent_leaves() {
    let server = Server::start().await;
    let page = Browser::open(&server.url("/")).await;
    page.status("Your turn").await;
    page.act("menu").await;
    page.click("#menu [data-value='#quick-match']").await;
    page.sees("#seeking", "Play the computer").await;
    let mut stranger = server.player("Typed").await;
    stranger.send(json!({"type": "seek"})).await;
    let paired = async {
        while !matches!(stranger.reply().await, ServerMessage::Entered { .. }) {}
        stranger.play(1).await;
    };
    let played = async {
        page.sees("#countdown", "called off in").await;
        page.click("[data-pit='1']").await;
    };
    tokio::join!(paired, played);
    page.until("visible('.clock[data-running]').textContent < '3:00'").await;
    assert!(!page.sees(".score", "").await.contains("Typed"));
    drop(stranger);
    page.sees("#countdown", "You can claim the win in").await;
    page.sees("#far [data-part=note]", "Away").await;
    page.sees_no("#claim").await;

    // The page's own clock is put forward. The server's is not, and has the last word.
    page.eval("performance.now = ((now) => () => now() + 61_000)(performance.now.bind(performance))").await;
    page.act("claim").await;
    page.sees("#notice", "can't be claimed").await;
}

#[tokio::test]
async fn a_flag_falls_with_no_time_showing() {
    let (server, page) = (Server::start().await, browser().await);
    let mut ada = join_ada(&server, &page, json!({"first": "opponent", "clock": {"initial_ms": 10_000}})).await;
    page.sow(North, 1).await;
    ada.play(1).await;
    page.click("#mode-pair").await;
    page.click("#elsewhere").await;
    page.sees("#result", "Your time ran out").await;
    assert_eq!(page.sees("#near [data-part=clock]", "").await, "0.0");
}

#[tokio::test]
async fn a_connection_that_only_looks_open_is_replaced_on_waking() {
    let server = Server::start().await;
    let relay = Relay::to(server.address).await;
    let mut ada = server.player("Ada").await;
    let room = ada.create(json!({})).await.room;
    let page = Browser::open(&relay.url(&format!("/r/{room}"))).await;
    page.act("join").await;
    page.status("Ada's turn").await;
    relay.set(Network::Silent);
    ada.play(1).await;
    page.eval("document.dispatchEvent(new Event('visibilitychange', { bubbles: true }))").await;
    page.status("Reconnecting").await;
    relay.set(Network::Up);
    page.sow(North, 1).await;
    assert_eq!(ada.until(|state| state.ply == 2).await.turn, Some(South));
}
