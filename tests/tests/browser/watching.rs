use mancala_tests::browser::Browser;
use mancala_tests::{Client, Server};
use serde_json::json;

use crate::OPENING;

#[tokio::test]
async fn the_watch_page_features_real_games_and_otherwise_an_exhibition() {
    let server = Server::start().await;
    let page = Browser::open(&server.url("/")).await;
    page.status("Your turn").await;
    page.click(".links [href=watch]").await;
    page.sees("#story", "Exhibition between two computers").await;
    page.sees("#lobby", "Nobody is playing").await;

    let (mut ada, mut bot) = (server.player("Ada").await, Client::greet(server.address, json!({"bot": true})).await);
    let room = ada.create(json!({"public": true})).await.room;
    bot.enter("join", room).await;
    ada.play(3).await;
    let name = ada.play(6).await.south.name.unwrap();
    page.sees("#near [data-part=name]", &name).await;
    page.sees("#lobby-games", "(bot)").await;
    page.sees("#lobby-games .picture", "04455554405502").await;

    page.act("back").await;
    page.act("back").await;
    page.shows(OPENING).await;
    let live = bot.play(1).await.replay().unwrap().position().to_string();
    page.status("move 0 of 3").await;
    page.act("forward").await;
    page.shows("4,4,0,5,5,5/1/4,4,4,4,4,4/0").await;
    page.act("flip").await;
    page.sees("#far [data-part=name]", &name).await;
    page.act("live").await;
    page.shows(&live).await;

    ada.act("resign").await;
    page.status("resigned").await;
    page.sees("#story", "Exhibition").await;
    page.assert_quiet_console().await;
}
