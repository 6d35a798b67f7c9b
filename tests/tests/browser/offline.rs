use std::time::Duration;

use engine::Side::South;
use mancala_tests::browser::{Browser, Network, Relay};
use mancala_tests::{Server, eventually};
use serde_json::{Value, json};

use crate::{ENDGAME, OPENING, computers_room, connected};

#[tokio::test]
async fn the_installed_page_opens_with_no_network_and_hard_stands_in_for_perfect() {
    let mut server = Server::start().await;
    let page = Browser::open(&server.url("/")).await;
    page.until("navigator.serviceWorker.controller").await;
    let problems = page.devtools("Page.getInstallabilityErrors", json!({})).await;
    assert_eq!(problems["installabilityErrors"], json!([]));
    server.kill().await;
    page.devtools("Network.clearBrowserCache", json!({})).await;

    page.go(&server.url("/r/K7QM2XPD")).await;
    page.sees("#unreachable", "Can't reach the server").await;
    page.click("#unreachable [data-action=go]").await;
    page.choose("#level", "Perfect").await;
    page.start_from(ENDGAME).await;
    page.sow(South, 1).await;
    page.act("stand-in").await;
    page.play_out().await;
    page.go(&server.url("/two")).await;
    page.shows(OPENING).await;
}

#[tokio::test]
async fn perfect_is_tried_first_and_never_replaced_unasked() {
    let server = Server::start().await;
    let relay = Relay::to(server.address).await;
    let page = Browser::open(&relay.url("/")).await;
    connected(&page).await;
    page.until("visible('#level').options[3].text == 'Perfect'").await;
    page.choose("#level", "Perfect").await;
    page.start_from("2,2,2,2,2,2/12/2,2,2,2,2,2/12/s").await;
    let perfect_answers = async |pit| {
        page.sow(South, pit).await;
        page.sees("#story", "Computer").await;
        page.status("Your turn").await;
        assert_eq!(page.sees("#far .note", "").await, "Perfect");
    };

    relay.set(Network::Down);
    tokio::time::sleep(Duration::from_secs(8)).await;
    relay.set(Network::Up);
    perfect_answers(1).await;

    relay.set(Network::Down);
    page.act("takeback").await;
    page.shows("2,2,2,2,2,2/12/2,2,2,2,2,2/12").await;
    relay.set(Network::Up);
    perfect_answers(2).await;

    page.act("takeback").await;
    relay.set(Network::Slow(600));
    page.reload().await;
    perfect_answers(1).await;
    let room = format!("/api/rooms/{}", computers_room(&page).await);
    assert_eq!(server.get(&room).await.1["stand_in"], Value::Null);

    page.act("takeback").await;
    relay.set(Network::Down);
    page.sow(South, 2).await;
    page.sees("#perfect-missing", "Perfect can't be reached").await;
    page.assert_accessible("Perfect is missing").await;
    page.act("wait").await;
    page.status("Waiting for the server").await;
    page.act("stand-in").await;
    page.sees("#far .note", "Hard · offline").await;
    page.status("Your turn").await;
    relay.set(Network::Up);
    page.sees("#far .note", "Perfect").await;
    page.play_out().await;
    page.sees("#result", "Hard stood in for Perfect").await;
    assert_eq!(server.get(&room).await.1["stand_in"][0], 1);
}

#[tokio::test]
async fn a_move_is_taken_back_while_the_connection_hangs() {
    let server = Server::start().await;
    let relay = Relay::to(server.address).await;
    let page = Browser::open(&relay.url("/")).await;
    page.sow(South, 1).await;
    page.sees("#story", "Computer").await;
    let room = format!("/api/rooms/{}", computers_room(&page).await);
    relay.set(Network::Silent);
    page.act("takeback").await;
    page.shows(OPENING).await;
    relay.set(Network::Up);
    eventually("the server to agree", async || (server.get(&room).await.1["moves"] == "").then_some(())).await;
}

#[tokio::test]
async fn an_invitation_that_is_cancelled_during_a_drop_waits_visibly_and_is_closed() {
    let server = Server::start().await;
    let relay = Relay::to(server.address).await;
    let page = Browser::open(&relay.url("/")).await;
    page.click("#mode-friend").await;
    let room = format!("/api/rooms/{}", page.sees("#invite-code", "").await);
    relay.set(Network::Down);
    page.act("withdraw").await;
    page.sees("#pending", "Not cancelled yet").await;
    assert_eq!(server.get(&room).await.0, 200);
    relay.set(Network::Up);
    page.sees("#notice", "is cancelled").await;
    assert_eq!(server.get(&room).await.0, 404);

    page.click("#mode-friend").await;
    let code = page.sees("#invite-code", "").await;
    relay.set(Network::Down);
    page.act("withdraw").await;
    server.player("Bo").await.enter("join", code.parse().unwrap()).await;
    relay.set(Network::Up);
    page.sees("#notice", "had already joined").await;
}

#[tokio::test]
async fn an_invitation_is_asked_for_again_until_it_can_be_joined() {
    let (server, page) = (Server::start().await, crate::browser().await);
    let mut ada = server.player("Ada").await;
    let room = ada.create(json!({})).await.room;
    let fails_once = "const real = fetch; window.fetch = (path, options) =>
        String(path).includes('api/rooms') && !window.failed ? Promise.reject(window.failed = true) : real(path, options)";
    page.before_each_page(fails_once).await;
    page.go(&server.url(&format!("/r/{room}"))).await;
    page.act("join").await;
    ada.until(|state| state.turn.is_some()).await;
    assert_eq!(page.eval("window.failed").await, true);
}

/// Chromium runs a hidden tab's timer only once a minute if five or more have each set the next. It does so only
/// after minutes, so the page is held to that rule from the start.
#[tokio::test]
async fn a_hidden_tab_is_back_soon_after_a_restart() {
    let (mut server, page) = (Server::start().await, crate::browser().await);
    let throttled = "const real = setTimeout; let depth = 0; window.tries = [];
        Object.defineProperty(document, 'hidden', { get: () => true });
        window.setTimeout = (task, ms, chain = depth + 1) =>
            real(() => { depth = chain; task(); depth = 0 }, chain >= 5 ? 60000 : Math.ceil(ms / 1000) * 1000);
        window.WebSocket = class extends WebSocket { constructor(url) { super(url); tries.push(performance.now()) } }";
    page.before_each_page(throttled).await;
    let room = crate::join_ada(&server, &page, json!({})).await.room();
    server.kill().await;
    page.until("tries.length > 6").await;
    server.restart().await;
    let mut spectator = server.player("Eve").await;
    spectator.enter("watch", room).await;
    spectator.until(|state| state.north.online).await;
}
