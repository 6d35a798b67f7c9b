//! Unhelpful browsers and hosts, settings, and how the page's files are served.

use engine::Side::South;
use mancala_tests::Server;
use mancala_tests::browser::{Browser, PLAIN_HOST, Relay, key};
use serde_json::json;

#[tokio::test]
async fn it_plays_over_plain_http_under_a_sub_path_with_storage_blocked() {
    let server = Server::start().await;
    let relay = Relay::to(server.address).await;
    let site = format!("http://{PLAIN_HOST}:{}{}/", relay.address.port(), Relay::SUB_PATH);
    let page = Browser::blank().await;
    page.before_each_page("Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked') } })")
        .await;
    page.go(&site).await;
    page.status("Your turn").await;
    assert_eq!(page.eval("isSecureContext").await, false);
    page.click("#mode-friend").await;
    let link = page.value("#invite-link input").await;
    assert!(link.starts_with(&format!("{site}r/")), "{link}");
    page.eval("addEventListener('copy', () => window.copied = getSelection().toString())").await;
    page.act("copy").await;
    assert_eq!(page.until("window.copied").await, link);

    let mut friend = server.player("Bo").await;
    friend.enter("join", link.parse().unwrap()).await;
    page.sow(South, 1).await;
    friend.until(|state| state.ply == 1).await;
    page.go(&link).await;
    page.status("Bo's turn").await;
    let strays = format!("performance.getEntriesByType('resource').filter(({{ name }}) => !name.startsWith({site:?}))");
    assert_eq!(page.eval(&strays).await, json!([]));
    page.assert_quiet_console().await;
}

#[tokio::test]
async fn an_invitation_carries_the_public_address_to_the_share_sheet() {
    let server = Server::with_flags(&["--public-url", "https://example.org/mancala"]).await;
    let page = crate::browser().await;
    page.before_each_page("navigator.share = async ({ url }) => { window.shared = url }").await;
    page.go(&server.url("/")).await;
    page.status("Your turn").await;
    page.click("#mode-friend").await;
    page.act("share").await;
    let code = page.sees("#invite-code", "").await;
    assert_eq!(page.until("window.shared").await, format!("https://example.org/mancala/r/{code}"));
    page.sees_no("#invite-link [data-part=network]").await;
}

#[tokio::test]
async fn without_webassembly_the_page_says_so_and_the_rules_still_read() {
    let server = Server::start().await;
    let page = Browser::blank().await;
    page.before_each_page("delete window.WebAssembly").await;
    page.go(&server.url("/")).await;
    page.sees(".no-wasm", "needs WebAssembly").await;
    page.click(".trouble a").await;
    page.sees("main", "If your last seed falls in your store").await;
    // The capture and the sweep, as the engine has played them, are what their captions say.
    page.until("[...document.querySelectorAll('.diagram :last-child')].map((store) => store.textContent).join() == '0,1,0,1,9,17,25,26'").await;
    page.assert_quiet_console().await;
}

#[tokio::test]
async fn settings_take_effect_and_are_remembered() {
    let server = Server::start().await;
    let page = crate::browser().await;
    let spies = "window.notes = 0; OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => notes++;
        WakeLock.prototype.request = async () => { window.awake = true; return { release() { window.awake = false } } }";
    page.before_each_page(spies).await;
    page.go(&server.url("/two")).await;
    page.sow(South, 3).await;
    page.until("awake").await;
    page.status("Your turn").await;
    while page.eval("notes").await == 0 {
        page.act("replay-turn").await;
    }
    page.click("[data-open=menu]").await;
    page.click("#sound").await;
    page.choose("#theme", "Dark").await;
    page.press(key::ESCAPE).await;

    page.reload().await;
    page.until("getComputedStyle(root).colorScheme == 'dark'").await;
    page.sow(South, 1).await;
    page.status("Player 2").await;
    assert_eq!(page.eval("notes").await, 0);
    page.act_in("game", "ask-resign").await;
    page.act("resign").await;
    page.until("awake === false").await;
}

#[tokio::test]
async fn an_outdated_page_reloads_itself_between_games_and_only_once() {
    let server = Server::start().await;
    let page = Browser::open(&server.url("/two")).await;
    page.sow(South, 1).await;
    let outdated = "sessionStorage.loads = +(sessionStorage.loads ?? 0) + 1;
        document.addEventListener('readystatechange', () => document.querySelector('meta[name=version]').content = 'older')";
    page.before_each_page(outdated).await;
    page.reload().await;
    crate::connected(&page).await;
    assert_eq!(page.eval("sessionStorage.loads").await, "1");
    page.act("new-game").await;
    page.until("sessionStorage.loads == 2").await;
    crate::connected(&page).await;
    assert_eq!(page.eval("new Promise((done) => setTimeout(() => done(sessionStorage.loads), 500))").await, "2");
}

#[tokio::test]
async fn files_are_hashed_and_compressed_and_a_link_has_a_preview_card() {
    let server = Server::start().await;
    let http = reqwest::Client::builder().no_proxy().build().unwrap();
    let get = async |url: String, encodings| http.get(url).header("accept-encoding", encodings).send().await.unwrap();
    let page = get(server.url("/r/K7QM2XPD"), "identity").await;
    let policy = page.headers()["content-security-policy"].to_str().unwrap().to_owned();
    assert!(policy.starts_with("default-src 'none'") && !policy.contains("'unsafe-"), "{policy}");
    let html = page.text().await.unwrap();
    let after = |marker: &str| html.split(marker).nth(1).unwrap().split('"').next().unwrap().to_owned();
    assert_eq!(after(r#""og:title" content=""#), "You&#x27;re invited to a game of Mancala");
    assert_eq!(get(after(r#""og:image" content=""#), "").await.headers()["content-type"], "image/jpeg");

    let wasm = server.url(&format!("/{}", after(r#"id="wasm" href=""#)));
    let compressed = get(wasm.clone(), "gzip, br").await;
    assert_eq!(compressed.headers()["content-encoding"], "br");
    assert!(compressed.headers()["cache-control"].to_str().unwrap().contains("immutable"));
    assert!(get(wasm, "br;q=0").await.bytes().await.unwrap().starts_with(b"\0asm"));
    assert_eq!(server.get("/files/play.000000000000.wasm").await.0, 404);
}
