//! Measures the page against its budgets, in real Chromium on a phone's screen. Build in release mode first.

use std::process::ExitCode;

use engine::{Game, Level, Position, Seeds, Side};
use mancala_tests::Server;
use mancala_tests::browser::{Browser, Network, PLAIN_HOST, Relay};
use serde_json::json;

const VISITS: usize = 5;
/// Half of them are played online, and half offline.
const GAMES: usize = 10;

#[tokio::main]
async fn main() -> ExitCode {
    let server = Server::start().await;
    let mut within = true;
    let mut report = |what: &str, figure: f64, budget: f64| {
        within &= figure <= budget;
        println!("{what:<58}{figure:>8.1}   budget {budget}{}", if figure <= budget { "" } else { "   OVER" });
    };

    let mut visits = Vec::new();
    for _ in 0..VISITS {
        visits.push(first_visit(&server, "127.0.0.1").await);
    }
    visits.sort_by(|a, b| a.playable_ms.total_cmp(&b.playable_ms));
    let plain = first_visit(&server, PLAIN_HOST).await;
    report("KB until playable, brotli (HTTPS or localhost)", visits[0].needed_kilobytes, 100.0);
    report("KB until playable, gzip (plain http)", plain.needed_kilobytes, 120.0);
    report("KB for the whole first visit, brotli (HTTPS or localhost)", visits[0].kilobytes, 120.0);
    report("KB for the whole first visit, gzip (plain http)", plain.kilobytes, 120.0);
    report("ms until playable, median first visit", visits[VISITS / 2].playable_ms, 1_200.0);
    report("ms until playable, slowest first visit", visits[VISITS - 1].playable_ms, 2_000.0);
    report("layout shift, in thousandths", 1_000.0 * visits.iter().map(|visit| visit.shift).sum::<f64>(), 0.0);

    for (place, network) in [("online", Network::Up), ("offline", Network::Down)].into_iter().cycle().take(GAMES) {
        let relay = Relay::to(server.address).await;
        let page = slow_phone().await;
        page.go(&relay.url("/")).await;
        page.choose("#level", "Hard").await;
        page.eval("localStorage['mancala.1.speed'] = 'fast'").await;
        page.eval("new Promise((done) => setTimeout(done, 1000)).then(() => figures.longTasks = figures.longest = 0)")
            .await;
        relay.set(network);
        page.play_out().await;
        let figure = async |expression| page.eval(expression).await.as_f64().unwrap();
        report(&format!("tasks over 50 ms in a game against Hard, {place}"), figure("figures.longTasks").await, 0.0);
        report("  the longest of them, in ms", figure("figures.longest").await, 50.0);
        report(
            "  moves not under way in the next frame",
            figure("figures.taps.filter((lifted) => !lifted).length").await,
            0.0,
        );
        if network == Network::Up {
            let console = page.console().await;
            console.iter().for_each(|line| eprintln!("{line}"));
            report("  errors and warnings in the console", console.len() as f64, 0.0);
        } else {
            report("ms for Hard's slowest answer on the device", slowest_answer(&page).await, 500.0);
        }
    }
    if within { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

struct Visit {
    /// As the browser counts it, with 300 bytes for each response's headers.
    needed_kilobytes: f64,
    /// Counted at the relay a second after the board is playable: every header, the icons and the workers too.
    kilobytes: f64,
    playable_ms: f64,
    shift: f64,
}

async fn slow_phone() -> Browser {
    let page = Browser::blank().await;
    page.resize(390, 844).await;
    page.before_each_page(include_str!("../browser/stopwatch.js")).await;
    page.devtools("Emulation.setCPUThrottlingRate", json!({"rate": 4})).await;
    page
}

async fn first_visit(server: &Server, host: &str) -> Visit {
    let relay = Relay::to(server.address).await;
    let page = slow_phone().await;
    // Chromium goes on starting up for a while, which no visitor would have to wait for.
    tokio::time::sleep(std::time::Duration::from_secs(1)).await;
    let network = json!({"offline": false, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 94_000});
    page.devtools("Network.enable", json!({})).await;
    page.devtools("Network.emulateNetworkConditions", network).await;
    page.go(&format!("http://{host}:{}/", relay.address.port())).await;
    let playable_ms = page.until("figures.playable").await.as_f64().unwrap();
    let shift = page.eval("new Promise((done) => setTimeout(() => done(figures.shift), 1000))").await.as_f64().unwrap();
    let needed = "performance.getEntries().filter(({ responseEnd }) => responseEnd < figures.playable)
        .reduce((sum, { transferSize }) => sum + transferSize, 0) / 1000";
    let needed_kilobytes = page.eval(needed).await.as_f64().unwrap();
    Visit { needed_kilobytes, kilobytes: relay.downloaded() as f64 / 1_000.0, playable_ms, shift }
}

/// The slowdown does not reach workers, so the search is timed on the main thread, over a game of each size.
async fn slowest_answer(page: &Browser) -> f64 {
    let mut questions = Vec::new();
    for seeds in Seeds::ALL {
        let mut game = Game::new(Position::start(seeds, Side::South));
        while let Some(pit) = Level::Medium.choose(&game.position(), 1).filter(|_| game.moves().len() < 12) {
            questions.push(format!("{} 1 {}", Level::Hard as u8, game.position()));
            game.play(pit).unwrap();
        }
    }
    let timed = "(question) => { const start = performance.now(); think(question); return performance.now() - start }";
    let script = format!("import(glue.href).then(({{ think }}) => Math.max(...{}.map({timed})))", json!(questions));
    page.eval(&script).await.as_f64().unwrap()
}
