use engine::Side::{North, South};
use mancala_tests::browser::{Browser, Network, Relay, key};
use mancala_tests::{SOUTH_WINS_AT_ONCE, Server};
use serde_json::json;

use crate::{OPENING, join_ada};

/// Records each different list of counts that the board shows, with the words beside it.
const FILM: &str = "(() => { window.film = []; const shoot = () => {
    const counts = [...document.querySelectorAll('[data-seeds]')].map((hole) => +hole.dataset.seeds);
    film.push({ counts, words: visible('.talk').innerText, result: !!visible('#result'), cheer: visible('.cheer')?.textContent });
  }; new MutationObserver(shoot).observe(visible('#app'), { subtree: true, attributes: true, childList: true }); })()";

#[tokio::test]
async fn two_players_share_a_board_that_never_turns_and_keys_run_left_to_right() {
    let server = Server::start().await;
    let page = Browser::open(&server.url("/")).await;
    page.click("#mode-pair").await;
    page.status("Your turn, Player 1, in the bottom row").await;
    page.press("2").await;
    page.status("Your turn, Player 2, in the top row").await;
    page.until("visible('[data-side=north][data-pit=\"6\"]').ariaLabel == \"Player 2's pit 1, 4 seeds\"").await;
    page.press("1").await;
    page.shows("5,1,6,5,5,5/0/4,4,4,4,4,0/1").await;
    page.until("visible('[data-side=south]').dataset.row == 'near'").await;
    page.until("visible('[data-last=lifted]') == visible('[data-side=north][data-pit=\"6\"]')").await;

    page.go(&server.url("/")).await;
    page.status("Player 1").await;
    page.shows("5,1,6,5,5,5/0/4,4,4,4,4,0/1").await;
    page.resize(390, 844).await;
    page.status("on the left").await;
    page.start_from(SOUTH_WINS_AT_ONCE).await;
    page.sow(South, 6).await;
    page.sees("#result-title", "Player 1 wins!").await;
    page.score([1, 0, 0]).await;
    page.act("new-game").await;
    page.status("Your turn, Player 2, on the right").await;
    page.click("#mode-computer").await;
    page.score([0, 0, 0]).await;
    page.assert_quiet_console().await;
}

#[tokio::test]
async fn seeds_travel_pit_by_pit_and_the_winner_is_named_after_the_sweep() {
    let server = Server::start().await;
    let page = Browser::blank().await;
    page.go(&server.url("/two")).await;
    page.start_from("0,0,0,0,0,2/0/0,0,0,0,0,0/0/s").await;
    page.sees("dialog .error", "north's row is empty").await;
    page.fill("#option-position", "0,2,0,0,3,1/10/0,0,5,0,0,0/9/s").await;
    page.click("#option-start").await;

    // A double tap on a pit that earns an extra turn plays it once, and nothing else.
    page.eval(FILM).await;
    page.eval("['6', '2'].forEach((key) => document.dispatchEvent(new KeyboardEvent('keydown', { key })))").await;
    page.sees("#story", "goes again").await;
    page.status("Your turn").await;
    page.shows("0,2,0,0,3,0/11/0,0,5,0,0,0/9").await;
    page.sow(South, 2).await;
    page.sees("#story", "captured 6 seeds").await;
    page.sees("#story", "sweeps up 4 seeds").await;

    page.sees("#result-title", "Player 1 wins!").await;
    page.shows("0,0,0,0,0,0/21/0,0,0,0,0,0/9").await;
    for fact in [
        "film.some(({ counts }) => counts.slice(7, 13).join() == '0,0,1,0,3,0')",
        "film.some(({ counts }) => counts.slice(7, 13).join() == '0,0,1,1,3,0')",
        "['Extra turn!', 'Capture! +6', 'Final sweep'].every((words) => film.some(({ cheer }) => cheer == words))",
        "film.every(({ counts, words, result }) => counts[13] == 21 || !(result || words.includes('wins!')))",
        "document.querySelectorAll('#board .seed').length == 30",
    ] {
        assert_eq!(page.eval(fact).await, true, "{fact}");
    }

    page.prefer("prefers-reduced-motion", "reduce").await;
    page.act("see-board").await;
    page.eval("film = []").await;
    page.act("replay-turn").await;
    page.until("film.some(({ counts }) => counts[8] == 2) && film.at(-1).counts[13] == 21").await;
    assert_eq!(page.eval("film.every(({ counts }) => counts.reduce((sum, count) => sum + count) == 30)").await, true);
}

#[tokio::test]
async fn pointing_focusing_or_a_long_press_shows_the_landing_without_playing() {
    let server = Server::start().await;
    let page = Browser::open(&server.url("/two")).await;
    page.status("Your turn").await;
    page.point("mouse", &Browser::pit(South, 3), &[]).await;
    page.until("visible('[data-landing]').dataset.store == 'south'").await;
    page.point("mouse", "#status", &[]).await;
    page.sees_no("[data-landing]").await;

    let (down, up) = (json!({"type": "pointerDown", "button": 0}), json!({"type": "pointerUp", "button": 0}));
    page.eval("addEventListener('pointerdown', () => window.landing = visible('[data-landing]')?.dataset.side)").await;
    page.point("touch", &Browser::pit(South, 6), &[down, json!({"type": "pause", "duration": 650}), up]).await;
    page.until("landing == 'north'").await;
    page.shows(OPENING).await;

    page.eval("document.activeElement.blur()").await;
    page.press(&[key::RIGHT, key::RIGHT].concat()).await;
    page.until("visible('[data-landing]') == visible('[data-side=south][data-pit=\"6\"]')").await;
    page.press(key::ENTER).await;
    page.until("document.activeElement.dataset.side == 'north'").await;
    page.shows("4,0,5,5,5,5/0/4,4,4,4,4,4/0").await;
}

#[tokio::test]
async fn a_move_is_shown_before_the_server_has_it_and_is_put_right_if_refused() {
    let server = Server::start().await;
    let relay = Relay::to(server.address).await;
    let mut ada = server.player("Ada").await;
    let room = ada.create(json!({"first": "opponent"})).await.room;
    let page = Browser::open(&relay.url(&format!("/r/{room}"))).await;
    page.act("join").await;
    page.status("Your turn").await;

    // Moves made while the connection is down are sent when it returns, each once.
    relay.set(Network::Down);
    page.sow(North, 3).await;
    page.sow(North, 1).await;
    page.status("Reconnecting").await;
    relay.set(Network::Up);
    assert_eq!(ada.until(|state| state.turn == Some(South)).await.moves.to_string(), "31");

    let before = ada.play(1).await.replay().unwrap().position().to_string();
    page.status("Your turn").await;
    relay.set(Network::Silent);
    page.sow(North, 2).await;
    page.until("visible('[data-side=north][data-pit=\"2\"]').dataset.seeds == 0").await;
    ada.act("resign").await;
    ada.until(|state| state.result.is_some()).await;
    relay.set(Network::Up);
    page.sees("#result", "Ada resigned").await;
    page.shows(&before).await;
}

#[tokio::test]
async fn a_hidden_tab_has_no_backlog_to_sit_through() {
    let server = Server::start().await;
    let page = Browser::blank().await;
    let mut ada = join_ada(&server, &page, json!({})).await;
    page.status("Ada's turn").await;
    page.eval(
        "Object.defineProperty(document, 'hidden', { value: true }).dispatchEvent(new Event('visibilitychange'))",
    )
    .await;
    page.eval(FILM).await;
    ada.play(3).await;
    ada.play(6).await;
    page.until("document.title.includes('Your turn')").await;
    page.shows("4,4,0,5,5,0/2/5,5,5,5,4,4/0").await;
    assert_eq!(page.eval("film.every(({ counts }) => counts.reduce((sum, count) => sum + count) == 48)").await, true);
}

#[tokio::test]
async fn the_board_fits_every_screen_with_pits_big_enough_to_tap() {
    let server = Server::start().await;
    let page = Browser::open(&server.url("/")).await;
    page.status("Your turn").await;
    let faults =
        "[...document.querySelectorAll('[data-pit], #level, #new-game, #more, .modes *, .links *, #status, .summary')]
        .filter((element) => {
            const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
            const small = Math.min(width, height) < (element.dataset.pit ? 44 : 10);
            const cut = element.id == 'status' && element.scrollWidth > element.clientWidth;
            return small || cut || left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
        }).map((element) => element.ariaLabel ?? element.textContent)
        .concat(root.scrollHeight > innerHeight || root.scrollWidth > innerWidth ? ['scrolls'] : [])";
    for (width, height) in [(320, 568), (568, 320), (390, 844), (844, 390), (768, 1024), (1366, 768), (1920, 1080)] {
        page.resize(width, height).await;
        page.status(if width < height { "on the left" } else { "bottom row" }).await;
        assert_eq!(page.eval(faults).await, json!([]), "{width}x{height}");
    }
}

#[tokio::test]
async fn the_second_half_of_a_double_tap_presses_nothing_new() {
    let server = Server::start().await;
    let page = Browser::open(&server.url("/two")).await;
    page.resize(390, 844).await;
    page.sow(South, 1).await;
    crate::resign(&page).await;
    page.eval("board.addEventListener('click', () => window.reached = true)").await;
    let tap = [json!({"type": "pointerDown", "button": 0}), json!({"type": "pointerUp", "button": 0})];
    page.point(
        "mouse",
        "#result-rematch",
        &[&[json!({"type": "pause", "duration": 450})], &tap[..], &tap[..]].concat(),
    )
    .await;
    page.shows(crate::OPENING).await;
    assert_eq!(page.eval("!!window.reached").await, false);
}
