//! Each path and command by itself, and a whole class at once. The rate limits stay on for the class.

use std::time::Instant;

use mancala_tests::{Link, SOUTH_WINS_AT_ONCE, Server, http_client};
use protocol::ServerMessage;
use serde_json::json;

use crate::figures::{spread, time};

const RUNS: u32 = 300;

pub async fn run(pupils: usize) {
    let server = Server::with_flags(&["--rate-limits", "off"]).await;
    let mut ada = server.player("Ada").await;
    let room = ada.create(json!({"opponent": "easy"})).await.room;
    ada.play_out(1).await;
    let files = page_files(&server).await;

    println!("HTTP:");
    let about_room = ["/r/CODE", "/api/rooms/CODE", "/api/rooms/CODE/games/1", "/api/rooms/CODE/games/1/review"];
    let others = ["/", "/healthz", "/api/info", "/api/schema", "/api/rooms"];
    let http = http_client();
    for path in others.into_iter().chain(about_room).chain(files.iter().map(String::as_str)) {
        let url = server.url(&path.replace("CODE", &room.to_string()));
        time(path, RUNS, async |_| assert!(fetch(&http, &url).await > 0)).await;
    }

    println!("Socket:");
    time("connect and hello", RUNS, async |_| drop(Link::greet(server.address, None).await.unwrap())).await;
    for message in [
        json!({"type": "ping"}),
        json!({"type": "create", "opponent": "friend"}),
        json!({"type": "resume", "room": room}),
        json!({"type": "watch", "room": room}),
        json!({"type": "watch_featured"}),
        json!({"type": "seek"}),
        json!({"type": "history"}),
        json!({"type": "import", "start": SOUTH_WINS_AT_ONCE, "moves": "6"}),
        json!({"type": "transfer"}),
        json!({"type": "erase"}),
    ] {
        let ask = async |_| assert!(!matches!(ada.ask(message.clone()).await, ServerMessage::Error { .. }));
        time(message["type"].as_str().unwrap(), RUNS, ask).await;
    }

    let server = Server::start().await;
    let started = Instant::now();
    let pupil = async |_| {
        let http = http_client();
        let mut bytes = fetch(&http, &server.url("/")).await;
        let urls: Vec<String> = files.iter().map(|file| server.url(file)).collect();
        bytes += futures_util::future::join_all(urls.iter().map(|url| fetch(&http, url))).await.iter().sum::<usize>();
        let mut pupil = server.player("Pupil").await;
        pupil.create(json!({"opponent": "easy"})).await;
        pupil.play(1).await;
        pupil.until(|state| state.ply > 1).await;
        (started.elapsed(), bytes, pupil)
    };
    let class = futures_util::future::join_all((0..pupils).map(pupil)).await;
    let times = class.iter().map(|&(took, ..)| took).collect();
    println!(
        "{pupils} pupils on one address load {} bytes each and have the computer's answer: {}",
        class[0].1,
        spread(times)
    );
}

/// The files that the front page names.
async fn page_files(server: &Server) -> Vec<String> {
    let (_, page) = server.get("/").await;
    let is_file = |quoted: &&str| [".js", ".css", ".wasm"].iter().any(|ending| quoted.ends_with(ending));
    let names = page
        .as_str()
        .unwrap()
        .split('"')
        .filter(is_file)
        .map(|name| format!("/{}", name.trim_start_matches(['.', '/'])));
    names.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

/// Returns the size on the wire.
async fn fetch(http: &reqwest::Client, url: &str) -> usize {
    let response = http.get(url).header("accept-encoding", "br").send().await.unwrap();
    response.error_for_status().unwrap().bytes().await.unwrap().len()
}
