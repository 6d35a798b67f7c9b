use std::process::{Output, Stdio};

use mancala_tests::browser::Browser;
use mancala_tests::{PATIENCE, Server};
use protocol::ServerMessage;
use serde_json::json;
use tokio::process::{Child, Command};

use crate::repository;

fn start_bot(link: &str) -> Child {
    let mut node = Command::new("node");
    node.current_dir(repository()).args([
        "--require",
        "./tests/tests/shipping/websocket.cjs",
        "examples/bot.mjs",
        link,
    ]);
    node.stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .kill_on_drop(true)
        .spawn()
        .expect("node is missing: run tests/run")
}

async fn finish(bot: Child) -> Output {
    tokio::time::timeout(PATIENCE, bot.wait_with_output()).await.unwrap().unwrap()
}

#[tokio::test]
async fn the_bot_joins_by_a_link_plays_a_whole_game_and_is_shown_as_a_bot() {
    let server = Server::start().await;
    let ada = Browser::open(&server.url("/")).await;
    ada.status("Your turn").await;
    ada.click("#mode-friend").await;
    let bot = start_bot(&ada.value("#invite-link input").await);
    ada.sees("#far [data-part=name]", "Example bot").await;
    ada.sees("#far [data-part=note]", "Bot").await;
    ada.play_out().await;

    let output = finish(bot).await;
    assert!(output.status.success(), "{output:?}");
    let position = ada.position().await;
    let [_, south, _, north] = position.split('/').collect::<Vec<_>>()[..] else { panic!("{position}") };
    assert!(String::from_utf8(output.stdout).unwrap().contains(&format!("north, with {north} seeds to {south}.")));
}

#[tokio::test]
async fn the_bot_takes_an_extra_turn_and_then_the_biggest_capture() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    let room = ada.create(json!({"position": "1,1,2,1,9,1/10/1,0,1,0,0,1/10/n"})).await.room;
    let _bot = start_bot(&server.url(&format!("/r/{room}?from=chat")));
    assert_eq!(ada.until(|state| state.ply == 2).await.moves.to_string(), "61");
}

#[tokio::test]
async fn the_bot_says_why_it_cannot_play() {
    let mut server = Server::start().await;
    let fails_with = async |bot, cause: &str| {
        let output = finish(bot).await;
        assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    };
    fails_with(start_bot("K7QM2XPD"), "link").await;
    fails_with(start_bot(&server.url("/r/K7QM2XPD")), "No room has this code").await;

    let mut ada = server.player("Ada").await;
    let link = server.url(&format!("/r/{}", ada.create(json!({})).await.room));
    let bot = start_bot(&link);
    ada.until(|state| state.north.bot && state.north.online).await;
    fails_with(start_bot(&link), "Both seats are taken").await;
    ada.send(json!({"type": "free_seat"})).await;
    fails_with(bot, "freed").await;
    assert!(matches!(ada.ask(ada.about_game("retire")).await, ServerMessage::Left));

    server.kill().await;
    fails_with(start_bot(&link), "No connection").await;
}
