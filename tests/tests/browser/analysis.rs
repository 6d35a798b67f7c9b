use engine::Side::{North, South};
use mancala_tests::Server;
use mancala_tests::browser::{Browser, key};
use serde_json::json;

use crate::{CAPTURE_TO_WIN, OPENING, assert_presentable, browser, sees_tag, stand_in_for};

#[tokio::test]
async fn each_pit_shows_its_value_and_the_link_follows_the_position() {
    let server = Server::start().await;
    let page = Browser::open(&server.url(&format!("/analysis?position={CAPTURE_TO_WIN}"))).await;
    for (pit, value) in [(1, "0"), (2, "+6"), (3, "+8"), (6, "−4")] {
        sees_tag(&page, South, pit, value).await;
    }
    page.sees("#story", "Pit 3 is best. It captures 6 seeds.").await;
    page.sees("#evaluation", "Proven: South wins by 8 seeds").await;
    assert_presentable(&page, "analysis").await;

    page.press("6").await;
    sees_tag(&page, North, 6, "+4").await;
    page.click("#values [data-best]").await;
    let two_moves_on = "1,2,1,0,0,0/18/2,0,5,0,1,0/18/n";
    page.shows(two_moves_on).await;
    page.act("first").await;
    page.press(&key::RIGHT.repeat(2)).await;
    page.shows(two_moves_on).await;
    page.reload().await;
    page.shows(two_moves_on).await;
    page.status("North to move").await;

    page.act("open-editor").await;
    page.click("[data-action=fill][data-value='0']").await;
    page.fill("[aria-label=\"South's pit 6\"]", "1").await;
    page.click("#editor-done").await;
    page.sees("dialog .error", "north's row is empty").await;
    page.assert_accessible("setting up").await;
    page.fill("[aria-label=\"North's pit 6\"]", " 3").await;
    page.choose("#editor-turn", "South").await;
    page.click("#editor-done").await;
    sees_tag(&page, South, 6, "−2").await;
    page.sow(South, 6).await;
    page.status("North wins!").await;

    page.click("[data-open=paste]").await;
    page.fill("#paste-field", &server.url(&format!("/analysis?position={}", CAPTURE_TO_WIN.replace(',', "%2C")))).await;
    page.click("#paste .primary").await;
    page.shows(CAPTURE_TO_WIN).await;
    page.click("#play-on").await;
    page.status("Your turn").await;
    page.shows(CAPTURE_TO_WIN).await;
    page.assert_quiet_console().await;
}

#[tokio::test]
async fn a_bad_link_says_why_and_a_busy_server_leaves_marked_estimates() {
    let (server, page) = (Server::start().await, browser().await);
    stand_in_for(&page, "api/analysis", json!([503, {}])).await;
    page.go(&server.url("/analysis?position=1,2/0/3/0/s")).await;
    page.sees("#notice", "south's row needs 6 pits").await;
    page.shows(OPENING).await;
    page.sees("#progress", "The server is busy").await;
    page.sees("#evaluation", "Estimate").await;
    page.until("[...document.querySelectorAll('[data-tag]')].filter((bowl) => bowl.dataset.tag[0] == '≈').length == 6")
        .await;
}
