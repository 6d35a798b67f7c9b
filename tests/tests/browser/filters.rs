//! Online play behind filters that let no WebSocket through.

use engine::Side::{North, South};
use mancala_tests::browser::{Browser, Network, Relay};
use mancala_tests::{Blocking, Filter, Server};

use crate::{ENDGAME, connected};

async fn everything_works_behind(blocking: Blocking) {
    let server = Server::start().await;
    let filter = Filter::start(blocking, vec![server.address]).await;
    let site = format!("http://{}/", filter.address);
    let ada = Browser::open(&site).await;
    ada.click("#mode-friend").await;
    ada.act("options").await;
    ada.choose("#option-clock", "5 min + 5 s a turn").await;
    ada.click("#option-public").await;
    ada.click("#option-start").await;
    ada.sees("#invite-terms", "5:00").await;
    let bo = Browser::open(&ada.value("#invite-link input").await).await;
    bo.act("join").await;
    ada.sow(South, 1).await;
    bo.sow(North, 1).await;
    ada.until("visible('#near .clock[data-running]')").await;
    bo.reload().await;
    bo.shows("0,5,5,5,5,4/0/0,5,5,5,5,4/0").await;

    bo.go(&format!("{site}watch")).await;
    ada.sees("#spectators", "1 watching").await;
    ada.sow(South, 2).await;
    bo.shows("0,0,6,6,6,5/1/0,5,5,5,5,4/0").await;

    ada.go(&site).await;
    connected(&ada).await;
    ada.choose("#level", "Perfect").await;
    ada.start_from(ENDGAME).await;
    ada.play_out().await;
    assert!(!ada.sees("#result", "").await.contains("stood in"));
}

#[tokio::test]
async fn a_filter_that_refuses_upgrades() {
    everything_works_behind(Blocking::RefusesUpgrades).await;
}

#[tokio::test]
async fn a_filter_that_buffers_responses() {
    everything_works_behind(Blocking::BuffersResponses).await;
}

#[tokio::test]
async fn a_filter_that_swallows_upgrades() {
    everything_works_behind(Blocking::SwallowsUpgrades).await;
}

#[tokio::test]
async fn a_filter_that_lets_a_socket_open_and_nothing_through_it() {
    let server = Server::start().await;
    let relay = Relay::to(server.address).await;
    relay.set(Network::MuteSockets);
    let page = Browser::open(&relay.url("/")).await;
    page.click("#mode-friend").await;
    page.status("Waiting for a friend").await;
}
