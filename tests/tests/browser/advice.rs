use engine::Side::South;
use mancala_tests::browser::{Browser, Network, Relay};
use mancala_tests::{Server, eventually};
use serde_json::json;

use crate::{CAPTURE_TO_WIN, browser, computers_room, join_ada};

#[tokio::test]
async fn a_hint_points_to_the_best_pit_marks_the_game_and_is_an_estimate_offline() {
    let server = Server::start().await;
    let relay = Relay::to(server.address).await;
    let start = relay.url(&format!("/?position={CAPTURE_TO_WIN}"));
    let page = Browser::open(&start).await;
    page.act("hint").await;
    page.sees("#advice", "Try pit 3. It captures 6 seeds. Proven: you win by 8 seeds").await;
    page.assert_accessible("a hint").await;
    page.click("[data-suggested][data-pit='3']").await;
    page.sees_no("[data-suggested]").await;
    let room = format!("/api/rooms/{}", computers_room(&page).await);
    eventually("the hint's mark", async || (server.get(&room).await.1["assisted"] == true).then_some(())).await;
    page.play_out().await;
    page.sees("#result", "Played with a hint").await;
    page.act("review").await;
    page.sees("#near [data-part=name]", "You").await;
    page.click("[data-open=menu]").await;
    page.click("#menu [href='./?games']").await;
    page.click("#finished-games a").await;
    page.sees("#far [data-part=level]", "Easy").await;
    page.assert_quiet_console().await;

    page.go(&start).await;
    page.status("Your turn").await;
    relay.set(Network::Silent);
    page.act("hint").await;
    page.sees("#advice", "Estimate").await;
    page.until("visible('[data-suggested]')").await;
}

#[tokio::test]
async fn spectators_see_an_evaluation_only_where_a_computer_plays() {
    let (server, page) = (Server::start().await, browser().await);
    let mut bob = server.player("Bob").await;
    let room = bob.create(json!({"opponent": "hard", "position": CAPTURE_TO_WIN})).await.room;
    page.go(&server.url(&format!("/r/{room}?watch"))).await;
    page.sees("#evaluation", "Proven: Bob wins by 8 seeds").await;
    page.sees_no("#hint").await;
    page.assert_accessible("the evaluation bar").await;
    bob.play(6).await;
    page.sees("#evaluation", "Proven: Computer wins by").await;

    let asked = "performance.getEntriesByType('resource').some((entry) => entry.name.includes('api/analysis'))";
    let mut ada = join_ada(&server, &page, json!({"position": CAPTURE_TO_WIN})).await;
    ada.play(6).await;
    page.status("Your turn").await;
    page.sees_no("#hint, #evaluation").await;
    page.go(&server.url(&format!("/r/{}?watch", ada.room()))).await;
    page.sees(&format!("[data-store={South}]"), "18").await;
    page.sees_no("#hint, #evaluation").await;
    assert_eq!(page.eval(asked).await, false);
}
