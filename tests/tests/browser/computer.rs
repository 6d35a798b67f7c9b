use engine::Side::South;
use mancala_tests::browser::Browser;
use mancala_tests::{SOUTH_WINS_AT_ONCE, Server};
use serde_json::json;

use crate::{OPENING, computers_room};

#[tokio::test]
async fn the_server_plays_the_computer_and_the_score_carries_across_levels_and_visits() {
    let server = Server::start().await;
    let page = Browser::open(&server.url("/")).await;
    page.status("Your turn").await;
    page.shows(OPENING).await;
    crate::connected(&page).await;
    assert_eq!(page.eval("Object.keys(localStorage)").await, json!(["mancala.1.speed"]));
    assert_eq!(server.database().query_row("SELECT count(*) FROM rooms", [], |row| row.get(0)), Ok(0));

    page.sow(South, 1).await;
    page.sees("#story", "Computer").await;
    page.status("Your turn").await;
    let (position, room) = (page.position().await, computers_room(&page).await);
    let (_, state) = server.get(&format!("/api/rooms/{room}")).await;
    assert_eq!(state["north"]["computer"], "easy");
    assert!(state["ply"].as_u64().unwrap() >= 2);

    let first_tab = page.new_tab(&server.url("/")).await;
    page.shows(&position).await;
    page.act("takeback").await;
    page.shows(OPENING).await;
    let title = page.play_out().await;
    page.sees("#result", "Played with a hint or a takeback").await;
    let score = ["You win", "draw", "Computer wins"].map(|words| u32::from(title.contains(words)));
    page.score(score).await;
    page.turn_to(&first_tab).await;
    page.sees("#result-title", &title).await;
    page.score(score).await;

    page.choose("#level", "Hard").await;
    page.sees("#story", "Computer").await;
    page.go(&server.url("/")).await;
    page.sees("#far [data-part=note]", "Hard").await;
    page.status("Your turn").await;
    page.score(score).await;
    page.act_in("game", "ask-resign").await;
    page.act("resign").await;
    page.score([score[0], score[1], score[2] + 1]).await;
    page.go(&server.url("/help")).await;
    page.go(&server.url("/")).await;
    page.status("Your turn").await;
    page.shows(OPENING).await;
    page.assert_quiet_console().await;
}

#[tokio::test]
async fn a_watch_link_follows_a_game_against_the_computer_into_its_rematch() {
    let server = Server::start().await;
    let page = Browser::open(&server.url("/")).await;
    page.start_from("4,4,4/0").await;
    page.sees("dialog .error", "5 parts").await;
    page.fill("#option-position", &format!(" {} ", SOUTH_WINS_AT_ONCE.to_uppercase())).await;
    page.click("#option-start").await;
    page.act_in("game", "watch-dialog").await;
    let link = page.value("#watch-link input").await;
    assert!(link.ends_with("?watch"));
    page.click("[data-close]").await;

    let mut spectator = server.player("Eve").await;
    spectator.enter("watch", link.parse().unwrap()).await;
    page.sees("#spectators", "1 watching").await;
    page.sow(South, 6).await;
    page.sees("#result-title", "You win!").await;
    spectator.until(|state| state.result.is_some()).await;
    page.act("rematch").await;
    spectator.until(|state| state.game == 2 && state.result.is_some()).await;
    page.score([1, 0, 1]).await;
}

#[tokio::test]
async fn perfect_plays_games_of_up_to_48_seeds_and_is_not_offered_for_more() {
    let server = Server::start().await;
    let page = Browser::open(&server.url("/")).await;
    page.until("document.getElementById('menu-name').placeholder && visible('#level').options[3].text == 'Perfect'")
        .await;
    page.choose("#level", "Perfect").await;
    page.start_from(crate::ENDGAME).await;
    page.sow(South, 1).await;
    page.sees("#story", "Computer").await;
    let (_, state) = server.get(&format!("/api/rooms/{}", computers_room(&page).await)).await;
    assert_eq!(state["north"]["computer"], "perfect");

    page.start_from("").await;
    page.act_in("game", "options").await;
    page.choose("#option-seeds", "6").await;
    page.click("#option-start").await;
    page.sees("#notice", "up to 48 seeds").await;
    page.sees("#far [data-part=note]", "Hard").await;
    page.until("visible('#level').options[3].disabled").await;
}

#[tokio::test]
async fn the_page_says_when_perfect_is_getting_ready_or_has_not_proven_a_move() {
    let server = Server::start().await;
    let page = crate::browser().await;
    // Neither can be brought about on demand, so the flags are added to the real server's messages.
    let flagged = "const data = Object.getOwnPropertyDescriptor(MessageEvent.prototype, 'data').get;
        Object.defineProperty(MessageEvent.prototype, 'data', { get() {
            const message = data.call(this);
            if (typeof message != 'string') return message;
            const parsed = JSON.parse(message);
            if (parsed.server) parsed.server.preparing = true;
            if (parsed.turn == 'north') window.waiting ??= JSON.stringify({ ...parsed, preparing: true, unproven: true });
            return parsed.type == 'state' ? window.waiting ?? message : JSON.stringify(parsed);
        } })";
    page.before_each_page(flagged).await;
    page.go(&server.url("/")).await;
    page.choose("#level", "Perfect (getting ready)").await;
    page.sow(South, 1).await;
    page.status("Perfect is getting ready").await;
    page.sees("#far [data-part=note]", "unproven").await;
}

#[tokio::test]
async fn a_linked_position_asks_before_it_replaces_a_game() {
    let server = Server::start().await;
    let page = Browser::open(&server.url("/")).await;
    page.sow(South, 3).await;
    page.go(&server.url(&format!("/?position={SOUTH_WINS_AT_ONCE}"))).await;
    page.sees("dialog", "unfinished game").await;
    page.shows("4,4,0,5,5,5/1/4,4,4,4,4,4/0").await;
    page.act("play-position").await;
    page.shows(SOUTH_WINS_AT_ONCE).await;
}

#[tokio::test]
async fn a_review_link_never_counts_as_a_game_against_the_computer() {
    let server = Server::start().await;
    let link = server.url(&format!("/review?game={SOUTH_WINS_AT_ONCE}:6&computer=0"));
    let page = Browser::open(&link).await;
    page.status("Player 1 wins!").await;
    page.go(&server.url("/?games")).await;
    page.sees("#record", "No games yet").await;
}
