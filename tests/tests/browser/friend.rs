use engine::Side::{North, South};
use mancala_tests::browser::{Browser, key};
use mancala_tests::{Client, Server};
use serde_json::json;

#[tokio::test]
async fn two_friends_play_and_a_third_watches_through_a_restart_and_a_rematch() {
    let mut server = Server::start().await;
    let ada = Browser::open(&server.url("/")).await;
    ada.status("Your turn").await;
    ada.click("#mode-friend").await;
    let link = ada.value("#invite-link input").await;
    ada.status("Waiting for a friend").await;

    let bob = Browser::open(&link).await;
    bob.sees("#invited", "Only people with the link can watch").await;
    bob.reload().await;
    bob.fill("#guest-name", "<b>Bob</b>").await;
    ada.sees("#invite", "Invite a friend").await;
    bob.act("join").await;
    ada.sees("#far [data-part=name]", "<b>Bob</b>").await;
    ada.sees("[data-store=north]", "<b>Bob</b>").await;
    bob.until("visible('[data-side=north]').dataset.row == 'near'").await;

    let eve = Browser::open(&link).await;
    ada.sees("#spectators", "1 watching").await;
    ada.until("document.title.includes('Your turn')").await;
    ada.sow(South, 3).await;
    ada.sow(South, 6).await;
    for browser in [&ada, &bob, &eve] {
        browser.shows("4,4,0,5,5,0/2/5,5,5,5,4,4/0").await;
        browser.assert_quiet_console().await;
    }

    server.kill().await;
    bob.status("Reconnecting").await;
    server.restart().await;
    bob.status("Your turn").await;
    bob.reload().await;
    bob.sow(North, 1).await;
    eve.shows("4,4,0,5,5,0/2/0,6,6,6,5,5/0").await;

    ada.act("ask-resign").await;
    ada.act("resign").await;
    bob.sees("#result-title", "You win!").await;
    eve.sees("#result", "resigned").await;
    bob.score([1, 0, 0]).await;
    bob.act("rematch").await;
    ada.sees("#result", "wants a rematch").await;
    ada.act("rematch").await;
    bob.status("Your turn").await;
    eve.shows("4,4,4,4,4,4/0/4,4,4,4,4,4/0").await;
    eve.score([0, 0, 1]).await;
}

#[tokio::test]
async fn an_invitation_has_terms_and_can_be_typed_in_freed_and_cancelled() {
    let server = Server::start().await;
    let page = Browser::open(&server.url("/")).await;
    page.status("Your turn").await;
    page.click("#mode-friend").await;
    let first_link = page.value("#invite-link input").await;
    page.act("options").await;
    page.choose("#option-seeds", "6").await;
    page.choose("#option-clock", "5 min + 5 s a turn").await;
    page.click("#option-public").await;
    page.click("#option-start").await;
    page.sees("#invite-terms", "6 seeds a pit · 5:00 + 5 s a turn · Public").await;
    page.until("visible('#invite-link .qr path').getAttribute('d').length > 1000").await;
    let code = page.sees("#invite-code", "").await;

    let mut stranger = Client::greet(server.address, json!({"bot": true})).await;
    stranger.enter("join", code.parse().unwrap()).await;
    page.sees("#far [data-part=note]", "Bot").await;
    page.act_in("game", "free-seat").await;
    page.sees("#invite-code", &code).await;
    page.act("withdraw").await;
    page.status("Your turn").await;

    page.go(&first_link).await;
    page.sees("#gone", "cancelled").await;
    let room = server.player("Ada").await.create(json!({"public": true})).await.room.to_string();
    page.click("[data-open=code]").await;
    page.fill("#code-field", &format!("nope{}", key::ENTER)).await;
    page.sees("dialog .error", "8 letters and digits").await;
    page.fill("#code-field", &format!(" {}-{} {}", &room[..4].to_lowercase(), &room[4..], key::ENTER)).await;
    page.sees("#invited", "This game is public").await;
    page.act("watch").await;
    page.status("Waiting for a second player").await;
    page.assert_quiet_console().await;
}
