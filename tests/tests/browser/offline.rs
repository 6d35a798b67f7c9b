use engine::Side::South;
use mancala_tests::browser::{Browser, Network, Relay};
use mancala_tests::{Server, eventually};

use crate::{ENDGAME, OPENING, computers_room};

#[tokio::test]
async fn a_game_moves_to_the_device_for_good_and_counts_once() {
    let server = Server::start().await;
    let relay = Relay::to(server.address).await;
    let page = Browser::open(&relay.url("/")).await;
    page.choose("#level", "Hard").await;
    page.sow(South, 1).await;
    page.sees("#story", "Computer").await;
    page.status("Your turn").await;
    let copy = format!("/api/rooms/{}", computers_room(&page).await);

    relay.set(Network::Silent);
    page.click("[data-side=south]").await;
    page.sees("#far-note", "Hard · offline").await;
    page.sees("#notice", "on this device").await;
    page.status("Your turn").await;
    let position = page.position().await;

    relay.set(Network::Up);
    let retired = async || (server.get(&copy).await.1["result"]["reason"] == "aborted").then_some(());
    eventually("the server's copy to be retired", retired).await;
    page.reload().await;
    page.shows(&position).await;
    page.sees("#far-note", "offline").await;
    let title = page.play_out().await;
    let score = ["You win", "draw", "Computer wins"].map(|words| u32::from(title.contains(words)));
    page.reload().await;
    page.score(score).await;

    page.act("rematch").await;
    page.sees("#story", "Computer").await;
    assert_eq!(page.sees("#far-note", "Hard").await, "Hard");
    assert!(!copy.contains(&computers_room(&page).await));
    page.score(score).await;
}

#[tokio::test]
async fn the_installed_page_opens_with_no_network_and_hard_stands_in_for_perfect() {
    let mut server = Server::start().await;
    let page = Browser::open(&server.url("/")).await;
    page.until("navigator.serviceWorker.controller").await;
    let problems = page.devtools("Page.getInstallabilityErrors", serde_json::json!({})).await;
    assert_eq!(problems["installabilityErrors"], serde_json::json!([]));
    server.kill().await;
    page.devtools("Network.clearBrowserCache", serde_json::json!({})).await;

    page.go(&server.url("/r/K7QM2XPD")).await;
    page.sees("#unreachable", "Can't reach the server").await;
    page.click("#unreachable [data-action=go]").await;
    page.choose("#level", "Perfect").await;
    page.start_from(ENDGAME).await;
    page.sow(South, 1).await;
    page.sees("#notice", "Hard takes over").await;
    page.play_out().await;
    page.go(&server.url("/two")).await;
    page.shows(OPENING).await;
}

#[tokio::test]
async fn behind_a_firewall_that_blocks_sockets_the_page_says_so_and_the_computer_plays() {
    let server = Server::start().await;
    let relay = Relay::to(server.address).await;
    relay.set(Network::NoSockets);
    let page = Browser::open(&relay.url("/")).await;
    page.sow(South, 1).await;
    page.sees("#story", "Computer").await;
    page.act("friend").await;
    page.sees("#unreachable", "blocks WebSockets").await;
    relay.set(Network::Up);
    page.value("#invite-link").await;
}

#[tokio::test]
async fn retiring_a_copy_that_is_gone_leaves_an_open_invitation_alone() {
    let server = Server::start().await;
    let page = Browser::open(&server.url("/")).await;
    page.choose("#level", "Medium").await;
    page.act("friend").await;
    page.value("#invite-link").await;
    let code = page.sees("#invite-code", "").await;
    let stored = "localStorage['mancala.1.computer']";
    page.eval(&format!("{stored} = JSON.stringify({{ ...JSON.parse({stored}), to_retire: [['K7QM2XPD', 1]] }})")).await;
    page.eval("dispatchEvent(new Event('storage'))").await;
    page.click("#mode-computer").await;
    page.until(&format!("JSON.parse({stored}).to_retire.length == 0")).await;
    let (status, invitation) = server.get(&format!("/api/rooms/{code}")).await;
    assert_eq!((status, invitation["result"].is_null()), (200, true));
}
