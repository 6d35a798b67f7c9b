use engine::Side::{North, South};
use mancala_tests::browser::Browser;
use mancala_tests::{Cluster, Server, http_client};
use serde_json::json;
use tokio::net::{TcpListener, TcpStream};

use crate::proxy::Proxy;
use crate::read;

/// Short enough to play out on a loaded machine.
const ENDGAME: &str = "0,0,1,2,0,1/20/0,1,0,2,1,0/20/s";

/// A server with the settings of the systemd unit, which name no address or path of the site.
async fn packaged_server() -> Server {
    let (mut server, unit) = (Server::stopped(&[]), read("deploy/mancala.service"));
    let settings = unit.lines().filter_map(|line| line.strip_prefix("Environment=")).flat_map(|line| line.split(' '));
    server.env = settings.filter_map(|pair| pair.split_once('=')).map(|(key, to)| (key.into(), to.into())).collect();
    server.restart().await;
    server
}

/// Opens `typed`, which must lead to the site's `root`, and then plays a whole game from an invitation's link.
async fn play_through(typed: &str, root: &str, server: &Server) {
    let browser = Browser::open(typed).await;
    browser.status("Your turn").await;
    browser.click("#mode-friend").await;
    let link = browser.value("#invite-link input").await;
    assert!(link.starts_with(&format!("{root}r/")), "{link}");
    let picture = browser.eval(r#"document.querySelector('[property="og:image"]').content"#).await;
    assert!(picture.as_str().unwrap().starts_with(&format!("{root}files/")), "{picture}");
    assert_eq!(browser.eval("navigator.serviceWorker.ready.then((worker) => worker.scope)").await, root);

    let mut ada = server.player("Ada").await;
    browser.go(&format!("{root}r/{}", ada.create(json!({"position": ENDGAME})).await.room)).await;
    browser.act("join").await;
    let (end, _) = tokio::join!(ada.play_out(1), browser.play_out());
    browser.shows(&end.replay().unwrap().position().to_string()).await;
    browser.assert_quiet_console().await;
    assert!(!server.log().contains("--trusted-proxy"));
}

#[tokio::test]
async fn a_game_goes_through_caddy() {
    let server = packaged_server().await;
    let caddy = Proxy::caddy("Caddyfile", std::slice::from_ref(&server)).await;
    play_through(&caddy.url(""), &caddy.url("/"), &server).await;
}

#[tokio::test]
async fn a_game_goes_through_caddy_under_a_sub_path() {
    let server = packaged_server().await;
    let caddy = Proxy::caddy("sub-path.Caddyfile", std::slice::from_ref(&server)).await;
    play_through(&caddy.url("/mancala"), &caddy.url("/mancala/"), &server).await;
}

#[tokio::test]
async fn a_game_goes_through_nginx() {
    let server = packaged_server().await;
    let nginx = Proxy::nginx(&read("deploy/nginx/mancala.conf"), server.address).await;
    play_through(&nginx.url(""), &nginx.url("/"), &server).await;
}

#[tokio::test]
async fn nginx_passes_plain_requests_over_one_connection() {
    let (server, listener) = (packaged_server().await, TcpListener::bind("127.0.0.1:0").await.unwrap());
    let site = read("deploy/nginx/mancala.conf").replace(" ssl http2", "");
    let nginx = Proxy::nginx(&site, listener.local_addr().unwrap()).await;
    let carry_one_connection = async {
        let (mut from_nginx, _) = listener.accept().await.unwrap();
        drop(listener);
        tokio::io::copy_bidirectional(&mut from_nginx, &mut TcpStream::connect(server.address).await?).await
    };
    let (http, url) = (http_client(), format!("http://{}/poll", nginx.address()));
    let post = async |body| http.post(&url).body(body).send().await?.error_for_status()?.text().await;
    let greet = async {
        let cursor = post(String::new()).await?;
        post(format!("{cursor}\n{}", json!({"type": "hello", "version": 1}))).await?;
        post(cursor).await
    };
    tokio::select! {
        ended = carry_one_connection => panic!("nginx did not keep its connection: {ended:?}"),
        answer = greet => assert!(answer.unwrap().contains(r#""type":"welcome""#)),
    }
}

#[tokio::test]
async fn a_game_goes_through_nginx_under_a_sub_path() {
    let server = packaged_server().await;
    let site = format!(
        r"server {{
            listen 443 ssl;
            ssl_certificate fullchain.pem;
            ssl_certificate_key privkey.pem;
            location ~ \.(js|css)$ {{ return 404; }}
            {}
        }}",
        read("deploy/nginx/sub-path.conf")
    );
    let nginx = Proxy::nginx(&site, server.address).await;
    play_through(&nginx.url("/mancala"), &nginx.url("/mancala/"), &server).await;
}

#[tokio::test]
async fn caddy_takes_a_player_from_a_dead_node_to_another() {
    let mut cluster = Cluster::start(2).await;
    // With one node down, the browser can only reach the other.
    cluster.nodes[1].kill().await;
    let caddy = Proxy::caddy("nodes.Caddyfile", &cluster.nodes).await;
    let mut ada = cluster.nodes[0].player("Ada").await;
    let room = ada.create(json!({})).await.room;
    let browser = Browser::open(&caddy.url(&format!("/r/{room}"))).await;
    browser.act("join").await;
    ada.play(1).await;
    browser.status("Your turn").await;

    cluster.nodes[1].restart().await;
    cluster.nodes[0].kill().await;
    let mut ada = cluster.nodes[1].reconnect(&ada).await;
    ada.enter("resume", room).await;
    browser.sow(North, 1).await;
    assert_eq!(ada.until(|state| state.turn == Some(South)).await.moves.to_string(), "11");
}
