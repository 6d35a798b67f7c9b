use engine::Game;
use engine::Side::{North, South};
use mancala_tests::browser::{Browser, Network, Relay, key};
use mancala_tests::{SOUTH_WINS_AT_ONCE, Server};
use serde_json::json;

use crate::{CAPTURE_TO_WIN, assert_presentable, browser, join_ada, sees_tag, stand_in_for};

/// South throws the game away with its first move, and both sides play perfectly from then on.
const THROWN_AWAY: &str = "6 63 2 654 1 1 2 2 34 3 656";
const END: &str = "0,0,0,0,0,0/22/0,0,0,0,0,0/26";

fn thrown_away() -> String {
    format!("{CAPTURE_TO_WIN}: {THROWN_AWAY}")
}

#[tokio::test]
async fn a_friends_game_is_reviewed_from_its_result_and_stepped_through() {
    let (server, page) = (Server::start().await, browser().await);
    let mut ada = join_ada(&server, &page, json!({"position": CAPTURE_TO_WIN})).await;
    let game: Game = thrown_away().parse().unwrap();
    for (ply, played) in game.plies().zip(1..) {
        match ply.side {
            South => _ = ada.play(ply.pit.number()).await,
            North => page.sow(North, ply.pit.number()).await,
        }
        ada.until(|state| state.ply == played).await;
    }
    page.click("#result-review").await;
    page.sees("#story", "Move 1 decided the game: Ada gave away 12 seeds, turning a win into a loss.").await;
    page.status("You win!").await;
    page.sees("#progress", "All 17 moves proven").await;
    page.sees("#near", "100%").await;
    assert!(page.sees("#far", "83%").await.contains("Lost 12 seeds"));
    let counts = "['#moves li', '#moves button', '#plot .margin', '#plot .turn', '#plot .estimate']
        .map((selector) => document.querySelectorAll(selector).length)";
    assert_eq!(page.eval(counts).await, json!([11, 17, 17, 1, 0]));

    page.act("key-move").await;
    page.shows(CAPTURE_TO_WIN).await;
    // Ada's row is the far one, where her pit 3 has the key 4.
    page.sees("#story", "It cost 12 seeds, and turned a win into a loss. Pit 4 was better. It captures 6 seeds.").await;
    sees_tag(&page, South, 3, "Best").await;
    sees_tag(&page, South, 6, "−12").await;
    assert_presentable(&page, "a mistake").await;
    page.act("show-best").await;
    page.shows("1,2,0,0,0,2/23/1,0,0,0,1,1/17").await;
    page.act("show-best").await;
    page.shows(CAPTURE_TO_WIN).await;

    let after = |plies| game.truncated(plies).position().to_string();
    page.press(&key::RIGHT.repeat(3)).await;
    page.shows(&after(3)).await;
    page.reload().await;
    page.sees("#moves [aria-current]", "Move 4: Ada, pit 5, a best move").await;
    page.act("back").await;
    page.status("Move 3: you play pit 3").await;
    page.click("#moves [data-value='7']").await;
    page.shows(&after(7)).await;
    page.click("#scrubber").await;
    page.until("['8', '9'].includes(visible('#moves [aria-current]').dataset.value)").await;
    page.act("next-mistake").await;
    page.shows(CAPTURE_TO_WIN).await;
    page.click("#play").await;
    page.shows(END).await;

    page.act_in("game", "open-sharing").await;
    let link = page.value("#page-link input").await;
    assert!(link.ends_with(&format!("/r/{}/1", ada.room())), "{link}");
    page.eval("addEventListener('copy', () => window.copied = getSelection().toString())").await;
    page.click("#text-link button").await;
    assert_eq!(page.until("window.copied").await, thrown_away());
    page.assert_accessible("sharing").await;

    page.go(&server.url("/help")).await;
    page.eval("localStorage.clear()").await;
    page.go(&format!("{link}?move=2")).await;
    page.sees("#near [data-part=name]", "Ada").await;
    page.click("#try-again").await;
    page.status("Your turn").await;
    page.shows(&game.truncated(1).position().mirrored().to_string()).await;
    page.assert_quiet_console().await;
}

#[tokio::test]
async fn a_game_on_the_device_is_reviewed_once_it_is_online_even_under_a_sub_path() {
    let server = Server::start().await;
    let relay = Relay::to(server.address).await;
    let page = Browser::open(&relay.url(&format!("{}/two", Relay::SUB_PATH))).await;
    page.start_from(SOUTH_WINS_AT_ONCE).await;
    relay.set(Network::Down);
    page.sow(South, 6).await;
    page.act("review").await;
    page.sees("#notice", "when you are back online").await;

    relay.set(Network::Up);
    page.reload().await;
    page.act("review").await;
    page.status("Player 1 wins!").await;
    page.sees("#story", "No move changed the result").await;
    let path = page.eval("location.pathname").await;
    assert!(path.as_str().unwrap().starts_with(&format!("{}/r/", Relay::SUB_PATH)), "{path}");

    page.reload().await;
    page.status("Player 1 wins!").await;
}

#[tokio::test]
async fn a_pasted_game_is_read_as_typed_and_a_bad_move_is_named() {
    let server = Server::start().await;
    let page = Browser::open(&server.url("/review")).await;
    page.sees("#absent", "Review a game").await;
    page.assert_accessible("no game").await;
    page.click("#absent [data-open=paste]").await;
    page.fill("#paste-field", "3, 3").await;
    page.click("#paste .primary").await;
    page.sees("#paste-error", "move 2 cannot be played: pit 3 is empty").await;
    page.assert_accessible("pasting").await;
    page.fill("#paste-field", &format!(" {}\n", thrown_away().to_uppercase().replace(' ', ",\n"))).await;
    page.click("#paste .primary").await;
    page.shows(END).await;
    page.sees("#story", "Move 1 decided the game").await;
    page.assert_quiet_console().await;

    page.go(&server.url("/r/K7QM2XPD/1")).await;
    page.sees("#absent", "There is no finished game here").await;
}

#[tokio::test]
async fn a_busy_server_and_estimates_are_owned_up_to() {
    let (server, page) = (Server::start().await, browser().await);
    stand_in_for(&page, "/1/review", json!([503, {}])).await;
    page.go(&server.url(&format!("/review?game={CAPTURE_TO_WIN}:66"))).await;
    page.sees("#progress", "The server is busy").await;

    let plies = [
        json!({"ply": 0, "side": "south", "pit": 6, "loss": 10, "best": 3, "value": 6, "proven": false}),
        json!({"ply": 1, "side": "north", "pit": 6, "loss": 0, "best": 6, "value": 4, "proven": true}),
    ];
    page.eval(&format!("answer = {}", json!([202, {"plies": plies[1..], "total": 2}]))).await;
    page.sees("#progress", "Reviewing… 1 of 2").await;
    page.act("first").await;
    page.sees("#story", "Working out what it cost").await;

    page.eval(&format!("answer = {}", json!([200, {"plies": plies, "total": 2}]))).await;
    page.sees("#story", "Estimate: It cost 10 seeds").await;
    page.sees("#near [data-part=figure]", "≈0%").await;
    page.sees("#moves button", "≈−10").await;
    sees_tag(&page, South, 6, "≈−10").await;
    page.until("document.querySelectorAll('#plot .estimate').length == 1").await;

    page.eval("answer = null").await;
    page.act("prove-again").await;
    page.sees("#progress", "All 2 moves proven").await;
    sees_tag(&page, South, 6, "−12").await;
}
