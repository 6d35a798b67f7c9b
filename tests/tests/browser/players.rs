//! A player outlasts a browser's storage, moves whole to another device, and leaves no trace when they go.

use engine::Side::South;
use mancala_tests::browser::{Browser, Network, Relay, key};
use mancala_tests::{Client, SOUTH_WINS_AT_ONCE, Server, eventually};
use serde_json::json;

use crate::{computers_room, connected, sees_games};

/// Zoë has won a game, and the server has her profile.
async fn zoe(site: &str) -> Browser {
    let page = Browser::open(&format!("{site}?position={SOUTH_WINS_AT_ONCE}")).await;
    page.eval("localStorage['mancala.1.puzzles'] = JSON.stringify({ best_run: 12 })").await;
    page.act("menu").await;
    page.fill("#menu-name", &format!("Zoë{}", key::ENTER)).await;
    page.press(key::ESCAPE).await;
    page.sow(South, 6).await;
    page.until("JSON.parse(localStorage['mancala.1.kept-profile']).computer.wins.south == 1").await;
    page
}

async fn is_zoe(page: &Browser, site: &str) {
    page.go(site).await;
    page.score([1, 0, 0]).await;
    sees_games(page, "Won 1", 1).await;
    page.until("document.getElementById('menu-name').value == 'Zoë'").await;
    page.go(&format!("{site}puzzles")).await;
    page.sees("#run", "Best streak: 12").await;
}

async fn cookies(page: &Browser) -> Vec<serde_json::Value> {
    page.devtools("Storage.getCookies", json!({})).await["cookies"].as_array().unwrap().clone()
}

#[tokio::test]
async fn a_player_comes_back_by_the_cookie_until_they_start_fresh_and_then_by_the_recovery_code() {
    let server = Server::start().await;
    let site = server.url("/");
    let visitor = Browser::open(&site).await;
    connected(&visitor).await;
    assert_eq!(cookies(&visitor).await.len(), 0);
    drop(visitor);

    let page = zoe(&site).await;
    let cookie = eventually("the cookie", async || cookies(&page).await.pop()).await;
    assert!(cookie["httpOnly"] == true && cookie["sameSite"].is_string(), "{cookie}");
    page.click("#mode-pair").await;
    page.eval("(localStorage.clear(), dispatchEvent(new Event('storage')))").await;
    page.until("localStorage['mancala.1.token'] && location.pathname == '/two'").await;
    page.go(&server.url("/help")).await;
    page.eval("localStorage.clear()").await;
    is_zoe(&page, &site).await;

    page.go(&site).await;
    page.act_in("menu", "recovery").await;
    page.act("show-code").await;
    let code = page.sees("#recovery-code", " ").await;
    page.assert_accessible("the recovery code").await;
    page.press(key::ESCAPE).await;
    page.act_in("menu", "ask-fresh").await;
    page.act("fresh").await;
    page.until("localStorage.length == 1").await;
    assert_eq!(cookies(&page).await.len(), 0);

    page.act_in("menu", "recovery").await;
    page.fill("#recovery-field", &format!("{}{}", &code[1..], key::ENTER)).await;
    page.sees("dialog .error", "No player has that code").await;
    page.fill("#recovery-field", &format!(" {} {}", code.to_lowercase(), key::ENTER)).await;
    page.sees("#record", "Won 1").await;
    is_zoe(&page, &site).await;
}

#[tokio::test]
async fn the_name_scores_and_streaks_move_to_another_device_and_an_erasure_reaches_it() {
    let server = Server::start().await;
    let (site, phone) = (server.url("/"), zoe(&server.url("/")).await);
    let new_link = async || {
        phone.go(&site).await;
        phone.act_in("menu", "transfer").await;
        phone.value("#transfer-link input").await
    };
    let own_link = new_link().await;
    phone.go(&server.url("/help")).await;
    phone.go(&own_link).await;
    phone.act("redeem").await;
    phone.sees("#notice", "on this device").await;
    is_zoe(&phone, &site).await;

    let laptop = Browser::open(&new_link().await).await;
    laptop.act("redeem").await;
    laptop.sees("#notice", "on this device").await;
    is_zoe(&laptop, &site).await;

    phone.press(key::ESCAPE).await;
    phone.act_in("menu", "ask-erase").await;
    phone.act("erase").await;
    phone.sees("#notice", "are erased").await;
    laptop.go(&site).await;
    laptop.sees("#notice", "are erased").await;
    laptop.score([0, 0, 0]).await;
    laptop.until("Object.keys(localStorage).join() == 'mancala.1.speed'").await;
}

#[tokio::test]
async fn a_game_against_the_computer_moves_with_its_player_and_counts_on_both_devices() {
    let server = Server::start().await;
    let phone = zoe(&server.url("/")).await;
    phone.start_from("").await;
    phone.sees("#story", "Computer").await;
    phone.act_in("menu", "transfer").await;
    let laptop = Browser::open(&phone.value("#transfer-link input").await).await;
    laptop.act("redeem").await;
    laptop.sees("#level-picker", "").await;
    crate::resign(&laptop).await;
    laptop.score([1, 0, 1]).await;
    phone.score([1, 0, 1]).await;

    phone.go(&server.url("/help")).await;
    laptop.act("rematch").await;
    crate::resign(&laptop).await;
    laptop.act("menu").await;
    laptop.fill("#menu-name", &format!("Zo{}", key::ENTER)).await;
    laptop.until("JSON.parse(localStorage['mancala.1.kept-profile']).name == 'Zo'").await;
    phone.go(&server.url("/")).await;
    phone.score([1, 0, 2]).await;
    phone.until("document.getElementById('menu-name').value == 'Zo'").await;
}

#[tokio::test]
async fn an_erasure_with_no_connection_belongs_to_the_old_token_waits_visibly_and_happens() {
    let server = Server::start().await;
    let relay = Relay::to(server.address).await;
    let page = zoe(&relay.url("/")).await;
    let (room, token) =
        (format!("/api/rooms/{}", computers_room(&page).await), page.eval("localStorage['mancala.1.token']").await);
    relay.set(Network::Down);
    page.act_in("menu", "ask-erase").await;
    page.act("erase").await;
    page.act_in("menu", "ask-fresh").await;
    page.act("fresh").await;
    page.sees("#pending", "Not erased yet").await;
    assert_eq!(server.get(&room).await.1["south"]["name"], "Zoë");

    relay.set(Network::Up);
    page.sees("#notice", "are erased").await;
    assert_eq!(server.get(&room).await.0, 404);
    assert_ne!(Client::greet(server.address, json!({"token": token})).await.token, token.as_str().unwrap());
    page.until("Object.keys(localStorage).join() == 'mancala.1.speed'").await;
}

#[tokio::test]
async fn starting_fresh_leaves_no_trace_in_a_second_tab_or_behind_back() {
    let server = Server::start().await;
    let page = zoe(&server.url("/")).await;
    sees_games(&page, "Won 1", 1).await;
    let second_tab = page.new_tab(&server.url("/?games")).await;
    page.click("#finished-games a").await;
    page.status("You win").await;
    page.go(&server.url("/")).await;
    page.act_in("menu", "ask-fresh").await;
    page.act("fresh").await;

    let has_no_trace = async || {
        page.until(
            "location.pathname == '/' && !visible('dialog') && !/Zoë|Won 1|You win/.test(document.body.textContent)",
        )
        .await;
        page.score([0, 0, 0]).await;
    };
    page.back().await;
    has_no_trace().await;
    page.turn_to(&second_tab).await;
    has_no_trace().await;
}

#[tokio::test]
async fn behind_a_login_the_page_sends_no_authorization_of_its_own() {
    let server = Server::start().await;
    let relay = Relay::to(server.address).await;
    relay.set(Network::Login);
    let page = Browser::open(&format!("http://pupil:apple@{}/help", relay.address)).await;
    page.go(&relay.url("/")).await;
    page.sow(South, 1).await;
    computers_room(&page).await;
    page.act("menu").await;
    page.click("#menu [href=puzzles]").await;
    page.status("Only one move wins").await;
}

#[tokio::test]
async fn puzzles_store_nothing_until_one_is_solved_and_an_import_closes_its_socket() {
    let (server, page) = (Server::start().await, crate::browser().await);
    page.before_each_page("window.sockets = []; WebSocket = class extends WebSocket { constructor(url) { super(url); sockets.push(this) } }").await;
    for address in ["/puzzles", "/puzzles?run"] {
        page.go(&server.url(address)).await;
        page.status("Only one move wins").await;
        assert_eq!(page.eval("[Object.keys(localStorage), sockets.length]").await, json!([["mancala.1.speed"], 0]));
    }
    page.go(&server.url(&format!("/review?game={SOUTH_WINS_AT_ONCE}:6"))).await;
    page.status("Player 1 wins").await;
    let later = "new Promise((done) => setTimeout(() => done(sockets.map((socket) => socket.readyState)), 1500))";
    assert_eq!(page.eval(later).await, json!([3]));
}
