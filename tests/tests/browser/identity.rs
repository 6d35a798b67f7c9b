use engine::Side::North;
use mancala_tests::Server;
use mancala_tests::browser::{Browser, key};
use serde_json::json;

use crate::{browser, join_ada};

#[tokio::test]
async fn a_private_link_moves_a_player_once_and_a_shared_device_can_start_fresh() {
    let (server, phone) = (Server::start().await, browser().await);
    let mut ada = join_ada(&server, &phone, json!({"first": "opponent"})).await;
    phone.status("Your turn").await;
    phone.act_in("menu", "transfer").await;
    phone.sees("#transfer", "not an invitation").await;
    let link = phone.value("#transfer-link input").await;
    assert!(link.contains("#player="));

    let laptop = Browser::open(&link).await;
    laptop.until("!location.hash").await;
    laptop.act("redeem").await;
    laptop.sow(North, 1).await;
    ada.until(|state| state.ply == 1).await;
    laptop.go(&server.url("/")).await;
    laptop.sees("#elsewhere", "Back to your online game").await;
    laptop.act_in("menu", "my-games").await;
    laptop.sees("#open-games", "AdaTheir turn").await;
    laptop.click("#open-games a").await;
    laptop.status("Ada's turn").await;

    phone.press(key::ESCAPE).await;
    phone.act_in("menu", "ask-fresh").await;
    phone.act("fresh").await;
    phone.act_in("menu", "my-games").await;
    phone.sees("#record", "No games yet").await;
    phone.go(&link).await;
    phone.act("redeem").await;
    phone.sees("#notice", "used or has expired").await;
    phone.sees("#stepping", "Flip").await;

    ada.act("resign").await;
    laptop.sees("#result-title", "You win").await;
    laptop.act_in("menu", "my-games").await;
    laptop.sees("#record", "Won 1 · Lost 0 · Drawn 0").await;
    laptop.press(key::ESCAPE).await;
    laptop.click("[data-open=menu]").await;
    laptop.fill("#menu-name", &format!("Zoë{}", key::ENTER)).await;
    ada.until(|state| state.north.name.as_deref() == Some("Zoë")).await;
    laptop.act("ask-erase").await;
    laptop.act("erase").await;
    laptop.sees("#notice", "are erased").await;
    assert!(!server.get(&format!("/api/rooms/{}", ada.room())).await.1.to_string().contains("Zoë"));
    laptop.until("Object.keys(localStorage).join() == 'mancala.1.speed'").await;
}

#[tokio::test]
async fn a_classroom_asks_for_no_names() {
    let server = Server::with_flags(&["--classroom"]).await;
    let room = server.player("Ada").await.create(json!({})).await.room;
    let page = Browser::open(&server.url(&format!("/r/{room}"))).await;
    assert!(!page.sees("#invited", "This game is public").await.contains("Ada"));
    page.sees_no("#guest-name").await;
    page.click("[data-open=menu]").await;
    page.sees("#menu", "Sound").await;
    page.sees_no("#menu-name").await;
}
