//! Each finished game against the computer is listed once, whatever the network does.

use engine::Side::South;
use mancala_tests::browser::{Browser, Network, Relay};
use mancala_tests::{SOUTH_WINS_AT_ONCE, Server};

use crate::{computers_room, connected, resign, sees_games};

fn record(title: &str) -> String {
    let [wins, losses, draws] = ["You win", "Computer wins", "draw"].map(|words| u32::from(title.contains(words)));
    format!("Won {wins} · Lost {losses} · Drawn {draws}")
}

async fn finish_without_the_server(trouble: Network) {
    let server = Server::start().await;
    let relay = Relay::to(server.address).await;
    let page = Browser::open(&relay.url("/")).await;
    page.start_from("2,2,2,2,2,2/12/2,2,2,2,2,2/12/s").await;
    page.sow(South, 1).await;
    page.sees("#story", "Computer").await;
    let room = computers_room(&page).await;
    relay.set(trouble);
    let (title, end) = (page.play_out().await, page.position().await);
    page.sees("#result", "offline").await;
    page.act("rematch").await;
    page.go("about:blank").await;

    relay.set(Network::Up);
    page.go(&relay.url("/")).await;
    sees_games(&page, &record(&title), 1).await;
    page.click("#finished-games a").await;
    page.status(&title).await;
    page.shows(&end).await;
    page.sees("#story", "offline").await;
    page.until(&format!("location.pathname == '/r/{room}/1'")).await;
}

#[tokio::test]
async fn a_game_finished_with_the_network_cut_is_added_to_the_same_game() {
    finish_without_the_server(Network::Down).await;
}

#[tokio::test]
async fn a_game_finished_while_the_server_stalls_is_added_to_the_same_game() {
    finish_without_the_server(Network::Silent).await;
}

#[tokio::test]
async fn a_review_that_is_pressed_before_the_resignation_has_arrived_makes_no_second_game() {
    let server = Server::start().await;
    let relay = Relay::to(server.address).await;
    let page = Browser::open(&relay.url("/")).await;
    page.sow(South, 1).await;
    page.sees("#story", "Computer").await;
    relay.set(Network::Slow(700));
    resign(&page).await;
    page.act("review").await;
    page.until("location.pathname.endsWith('/1')").await;
    relay.set(Network::Up);
    page.status("You resigned").await;
    page.go(&relay.url("/")).await;
    sees_games(&page, "Won 0 · Lost 1", 1).await;
}

#[tokio::test]
async fn any_number_of_games_wait_and_one_won_with_the_first_move_is_listed() {
    let server = Server::start().await;
    let relay = Relay::to(server.address).await;
    let page = Browser::open(&relay.url("/")).await;
    connected(&page).await;
    for network in [Network::Up, Network::Down, Network::Down] {
        relay.set(network);
        page.start_from(SOUTH_WINS_AT_ONCE).await;
        page.sow(South, 6).await;
        page.sees("#result-title", "You win").await;
        if network == Network::Up {
            sees_games(&page, "Won 1", 1).await;
            page.click("[data-close]").await;
        }
    }
    page.act_in("menu", "my-games").await;
    page.sees("#unsaved", "2 finished games are kept on this device").await;
    relay.set(Network::Up);
    page.sees("#record", "Won 3 · Lost 0").await;
    page.score([3, 0, 0]).await;
}

#[tokio::test]
async fn a_stored_game_of_the_first_release_that_lacks_a_field_keeps_its_score_and_is_listed() {
    let server = Server::start().await;
    let page = Browser::open(&server.url("/help")).await;
    let released = include_str!("../../../client/model/src/storage/released.json");
    let store = "([key, text]) => localStorage['mancala.1.' + key] = text.replace('\"public\":false,', '')";
    page.eval(&format!("Object.entries({released}['finished on the device']).forEach({store})")).await;
    page.go(&server.url("/")).await;
    page.until("+visible('#near .wins').textContent + +visible('#far .wins').textContent + +draws.textContent == 8")
        .await;
    page.until("visible('#near .wins').textContent >= 7").await;
    sees_games(&page, "Won", 1).await;
}
