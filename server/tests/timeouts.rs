//! The whole server in this process, over streams in memory and with time paused, so that a minute takes none.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use engine::{Outcome, Reason, Side};
use futures_util::{SinkExt, StreamExt};
use mancala::app::{App, Settings};
use mancala::computer::{Computer, ComputerOptions};
use mancala::store::Store;
use mancala::transport::{self, Site, SiteOptions, Web};
use mancala_tests::{Client, Link, PATIENCE, eventually};
use protocol::{ErrorCode, ServerMessage};
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream};
use tokio::time::{Instant, sleep, timeout};
use tokio_tungstenite::tungstenite::Message;

struct Server {
    app: Arc<App>,
    router: Router,
    _data: tempfile::TempDir,
}

impl Server {
    async fn start() -> Server {
        let data = tempfile::tempdir().unwrap();
        let computer = Computer::start(&ComputerOptions { solver_memory: 4 }, data.path()).unwrap();
        let settings = Settings { classroom: false, rate_limits: false, max_sockets: 100, retention: None };
        let app = App::start(Store::sqlite(data.path()).await.unwrap(), None, computer, settings);
        let site = Site::new(SiteOptions::default(), ([127, 0, 0, 1], 80).into());
        Server { router: transport::router(Arc::new(Web { app: app.clone(), site })), app, _data: data }
    }

    fn stream(&self) -> DuplexStream {
        let (client, server) = tokio::io::duplex(16 * 1024);
        tokio::spawn(transport::serve_connection(server, ([127, 0, 0, 1], 1).into(), self.router.clone()));
        client
    }

    async fn connect(&self) -> Client {
        Client::new(Link::upgrade("localhost", self.stream()).await.unwrap())
    }

    async fn player(&self) -> Client {
        self.connect().await.hello(json!({})).await
    }

    async fn seated(&self, settings: Value) -> (Client, Client) {
        let (mut ada, mut bo) = (self.player().await, self.player().await);
        bo.enter("join", ada.create(settings).await.room).await;
        ada.until(|state| state.north.online).await;
        (ada, bo)
    }

    /// The status and the lines of an answer from `/poll`.
    async fn poll(&self, body: &str) -> (u16, Vec<String>) {
        let (mut stream, mut response) = (self.stream(), String::new());
        let request = format!("POST /poll HTTP/1.0\r\ncontent-length: {}\r\n\r\n{body}", body.len());
        stream.write_all(request.as_bytes()).await.unwrap();
        stream.read_to_string(&mut response).await.unwrap();
        let (head, body) = response.split_once("\r\n\r\n").unwrap();
        (head.split(' ').nth(1).unwrap().parse().unwrap(), body.lines().map(str::to_owned).collect())
    }

    async fn lets_everything_go(&self) {
        let is_empty = || self.app.sessions.is_empty() && self.app.rooms.count() == 0;
        eventually("every session and room to be let go", async || is_empty().then_some(())).await;
    }
}

/// Stays in the room, answering the server's pings, for this many seconds.
async fn linger(client: &mut Client, seconds: u64) {
    let reading = async {
        loop {
            client.receive().await;
        }
    };
    let _ = timeout(Duration::from_secs(seconds), reading).await;
}

/// The seconds until this player is shown that north has gone.
async fn seconds_until_north_is_away(south: &mut Client) -> u64 {
    let since = Instant::now();
    while !matches!(south.receive().await, ServerMessage::State(state) if !state.north.online) {}
    since.elapsed().as_secs()
}

#[tokio::test(start_paused = true)]
async fn a_deserted_game_is_claimed_after_a_minute() {
    let server = Server::start().await;
    let (mut ada, mut bo) = server.seated(json!({"clock": {"initial_ms": 600_000, "increment_ms": 0}})).await;
    ada.play(1).await;
    bo.play(1).await;
    ada.refused(ada.about_game("claim"), ErrorCode::IllegalMove).await;
    drop(bo);
    assert!(ada.until(|state| !state.north.online).await.north.claimable_in_ms.unwrap() > 59_000);
    ada.play(2).await;
    linger(&mut ada, 59).await;
    assert!(ada.refused(ada.about_game("claim"), ErrorCode::IllegalMove).await.contains("1 more seconds"));
    linger(&mut ada, 1).await;
    ada.act("claim").await;
    let end = ada.until(|state| state.result.is_some()).await;
    assert_eq!(end.result, Some(Outcome::win(Side::South, Reason::Abandoned)));
    assert!((539_000..542_000).contains(&end.clock.unwrap().south_ms), "{end:?}");
}

#[tokio::test(start_paused = true)]
async fn an_unplayed_quick_match_is_called_off_after_half_a_minute() {
    let server = Server::start().await;
    let (mut cy, mut di) = (server.player().await, server.player().await);
    cy.ask(json!({"type": "seek"})).await;
    di.send(json!({"type": "seek"})).await;
    assert_eq!(di.entered().await.abort_in_ms, Some(30_000));
    linger(&mut di, 29).await;
    assert_eq!(di.state().result, None);
    linger(&mut di, 2).await;
    let state = di.state();
    assert_eq!((state.result, state.south.wins, state.north.wins, state.draws), (Some(Outcome::ABORTED), 0, 0, 0));
}

#[tokio::test(start_paused = true)]
async fn hello_and_headers_must_come_within_ten_seconds() {
    let (server, started) = (Server::start().await, Instant::now());
    let never_says_hello = async {
        assert_eq!(server.connect().await.closed().await, Some((1008, "no hello".to_owned())));
    };
    let never_says_hello_by_polling = async {
        assert_eq!(server.poll(&server.poll("").await.1[0]).await, (410, vec!["1008 no hello".to_owned()]));
    };
    let trickles_headers = async {
        let mut stream = server.stream();
        stream.write_all(b"GET / HTTP/1.1\r\nx-slow: ").await.unwrap();
        while timeout(Duration::from_millis(500), stream.read(&mut [0; 256])).await.is_err() {
            let _ = stream.write_all(b"a").await;
        }
    };
    tokio::join!(never_says_hello, never_says_hello_by_polling, trickles_headers);
    assert_eq!(started.elapsed().as_secs(), 10);
    server.lets_everything_go().await;
}

#[tokio::test(start_paused = true)]
async fn a_client_that_never_reads_is_not_read_from_and_is_dropped() {
    let server = Server::start().await;
    let mut deaf = server.player().await;
    deaf.create(json!({})).await;
    let mut sent = 0;
    while deaf.link.send(json!({"type": "x".repeat(3000)})).await.is_some() {
        sent += 1;
        assert!(sent < 20, "the server keeps taking messages whose answers it cannot send");
    }
    server.lets_everything_go().await;
}

#[tokio::test(start_paused = true)]
async fn a_socket_that_vanishes_is_dropped_and_one_that_answers_pings_is_not() {
    let server = Server::start().await;
    let (mut stays, _vanishes) = server.seated(json!({})).await;
    assert_eq!(seconds_until_north_is_away(&mut stays).await, 40);
    linger(&mut stays, 300).await;
    assert_eq!(stays.ask(json!({"type": "ping"})).await, ServerMessage::Pong);
    drop(stays);
    server.lets_everything_go().await;
}

#[tokio::test(start_paused = true)]
async fn a_polled_session_lasts_while_it_asks_and_no_request_waits_over_fifteen_seconds() {
    let server = Server::start().await;
    let mut ada = server.player().await;
    let join = json!({"type": "join", "room": ada.create(json!({})).await.room});
    let mut cursor = server.poll("").await.1.remove(0);
    server.poll(&format!("{cursor}\n{}\n{join}", json!({"type": "hello", "version": 1}))).await;
    let asking = async {
        for _ in 0..10 {
            let (status, mut lines) = timeout(Duration::from_millis(15_010), server.poll(&cursor)).await.unwrap();
            assert_eq!(status, 200);
            cursor = lines.remove(0);
        }
    };
    tokio::select! {
        () = asking => {}
        () = linger(&mut ada, 1000) => unreachable!(),
    }
    assert!(ada.state().north.online);
    assert_eq!(seconds_until_north_is_away(&mut ada).await, 15);
    sleep(Duration::from_secs(2)).await;
    assert_eq!(server.poll(&cursor).await.0, 410);
    drop(ada);
    server.lets_everything_go().await;
}

#[tokio::test(start_paused = true)]
async fn frames_stay_whole_among_pongs_on_a_stream_that_takes_a_few_bytes_at_a_time() {
    let server = Server::start().await;
    let (narrow, served) = tokio::io::duplex(61);
    tokio::spawn(transport::serve_connection(served, ([127, 0, 0, 1], 1).into(), server.router.clone()));
    let mut spectator = Client::new(Link::upgrade("localhost", narrow).await.unwrap()).hello(json!({})).await;
    let (mut ada, mut bo) = server.seated(json!({})).await;
    spectator.enter("watch", ada.room()).await;
    let watching = async {
        let (mut to_server, mut from_server) = spectator.socket().split();
        let pinging = async {
            for _ in 0..100 {
                to_server.send(Message::Ping(vec![b'p'; 100].into())).await.unwrap();
            }
        };
        let reading = async {
            let (mut pongs, mut end) = (0, None);
            while pongs < 100 || end.is_none() {
                match from_server.next().await.unwrap().unwrap() {
                    Message::Pong(payload) => pongs += usize::from(payload == [b'p'; 100][..]),
                    Message::Text(text) => {
                        let ServerMessage::State(state) = serde_json::from_str(&text).unwrap() else { panic!() };
                        end = state.result.map(|_| state.moves);
                    }
                    _ => {}
                }
            }
            end
        };
        timeout(PATIENCE, async { tokio::join!(pinging, reading).1 }).await.unwrap()
    };
    let (end, _, seen) = tokio::join!(ada.play_out(1), bo.play_out(2), watching);
    assert_eq!(seen, Some(end.moves));
}

#[tokio::test(start_paused = true)]
async fn a_minute_is_summed_up_in_the_log_unless_it_was_idle() {
    let log = tempfile::NamedTempFile::new().unwrap();
    // The other tests' servers log here too, each from a thread with its test's name.
    tracing_subscriber::fmt().with_ansi(false).with_thread_names(true).with_writer(log.reopen().unwrap()).init();
    let server = Server::start().await;
    let (mut ada, mut bo) = server.seated(json!({})).await;
    ada.play(1).await;
    tokio::join!(linger(&mut ada, 61), linger(&mut bo, 61));
    drop((ada, bo));
    sleep(Duration::from_secs(180)).await;

    let log = std::fs::read_to_string(log).unwrap();
    let own = log.lines().filter(|line| line.contains(std::thread::current().name().unwrap()));
    let summaries: Vec<_> = own.filter_map(|line| Some(line.split_once("the last minute ")?.1)).collect();
    assert_eq!(summaries, ["sockets=2 rooms=1 moves=1 computer_queue=0"]);
}
