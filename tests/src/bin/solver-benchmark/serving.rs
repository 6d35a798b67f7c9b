//! The solver as players meet it: through a server with the default table.

use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use engine::{Game, Level, Position, Seeds, Side, Sparring};
use fastrand::Rng;
use futures_util::future::join_all;
use mancala_tests::load::{Load, Plan};
use mancala_tests::{Client, Server, mancala};
use protocol::{Review, ServerMessage};
use serde_json::json;
use tokio::time::sleep;

use crate::{Folder, Games, report};

const DEFAULT_MEMORY_MB: &str = "500";
const TABLE: &str = "endgame-22.table";
const PLAYERS: [Sparring; 3] = [Sparring::Random, Sparring::Greedy, Sparring::Level(Level::Hard)];
const CROWD_TIME: Duration = Duration::from_secs(20);

async fn ready_server(Folder { folder }: &Folder) -> anyhow::Result<Server> {
    let mut build = mancala();
    build.args(["solve", mancala_tests::SOUTH_WINS_AT_ONCE, "--solver-memory", DEFAULT_MEMORY_MB, "--data"]);
    ensure!(build.arg(folder).output().await?.status.success(), "cannot build the table");
    let mut server = Server::stopped(&["--solver-memory", DEFAULT_MEMORY_MB, "--rate-limits", "off"]);
    std::os::unix::fs::symlink(folder.join(TABLE).canonicalize()?, server.data().join(TABLE))?;
    server.restart().await;
    while server.player("Ada").await.server.preparing {
        sleep(Duration::from_millis(100)).await;
    }
    Ok(server)
}

/// Plays a game against the computer. Returns how long each of its moves took to arrive.
async fn play(client: &mut Client, player: Sparring, random: &mut Rng) -> anyhow::Result<Vec<Duration>> {
    let mut waits = Vec::new();
    loop {
        let (state, since) = (client.state().clone(), Instant::now());
        match state.turn {
            Some(Side::South) => {
                let pit = player.choose(&state.replay()?.position(), random).context("south has a move")?;
                client.play(pit.number()).await;
            }
            Some(Side::North) => {
                client.until(|next| next.rev > state.rev).await;
                waits.push(since.elapsed());
            }
            None => return Ok(waits),
        }
    }
}

pub async fn perfect(options: &Games) -> anyhow::Result<()> {
    let (server, mut random) = (ready_server(&options.folder).await?, Rng::with_seed(1));
    let mut ada = server.player("Ada").await;
    for player in PLAYERS {
        let mut waits = Vec::new();
        for first in ["me", "opponent"].into_iter().cycle().take(options.games as usize) {
            ada.create(json!({"opponent": "perfect", "first": first})).await;
            waits.extend(play(&mut ada, player, &mut random).await?);
            let end = ada.state();
            ensure!(!end.unproven, "a move was not proven in {}", end.moves);
            ensure!(first == "me" || end.north.store >= end.south.store + 8, "seeds were given away in {}", end.moves);
        }
        report(&format!("Perfect's moves against {player}"), waits);
    }
    Ok(())
}

/// Stores a game of a player against itself, and returns the path of its review.
async fn import(client: &mut Client, seeds: Seeds, player: Sparring, random: &mut Rng) -> anyhow::Result<String> {
    let mut game = Game::new(Position::start(seeds, Side::South));
    while let Some(pit) = player.choose(&game.position(), random) {
        game.play(pit)?;
    }
    match client.ask(json!({"type": "import", "start": game.start(), "moves": game.moves()})).await {
        ServerMessage::Imported { room } => Ok(format!("/api/rooms/{room}/games/1/review")),
        reply => bail!("the import got {reply:?}"),
    }
}

pub async fn review(options: &Games) -> anyhow::Result<()> {
    let (server, mut random) = (ready_server(&options.folder).await?, Rng::with_seed(2));
    for player in PLAYERS {
        let (mut firsts, mut wholes, mut proven) = (Vec::new(), Vec::new(), 0);
        for _ in 0..options.games {
            let path = import(&mut server.player("Ada").await, Seeds::STANDARD, player, &mut random).await?;
            let (started, mut first) = (Instant::now(), None);
            loop {
                let (status, body) = server.get(&path).await;
                let review: Review = serde_json::from_value(body)?;
                first = first.or((!review.plies.is_empty()).then(|| started.elapsed()));
                if status == 200 {
                    proven += u64::from(review.plies.iter().all(|ply| ply.proven));
                    break;
                }
            }
            firsts.extend(first);
            wholes.push(started.elapsed());
        }
        report(&format!("{player} games, first results"), firsts);
        report(&format!("{player} games, whole review ({proven} fully proven)"), wholes);
    }
    Ok(())
}

pub async fn crowd(folder: &Folder) -> anyhow::Result<()> {
    let (servers, mut random) = ([ready_server(folder).await?], Rng::with_seed(3));
    let [server] = &servers;

    // Games of 6 seeds, whose reviews keep the solver busy throughout.
    let mut ada = server.player("Ada").await;
    let mut paths = Vec::new();
    for _ in 0..50 {
        paths.push(import(&mut ada, Seeds::ALL[3], Sparring::Level(Level::Medium), &mut random).await?);
    }
    let ask_all =
        async || join_all(paths.iter().map(|path| server.get(path))).await.iter().all(|(status, _)| *status == 202);
    ensure!(ask_all().await, "the reviews are not all queued");
    let mut waits = Vec::new();
    let games = async {
        for _ in 0..20 {
            ada.create(json!({"opponent": "hard"})).await;
            waits.extend(play(&mut ada, Sparring::Greedy, &mut random).await?);
        }
        anyhow::Ok(())
    };
    tokio::select! {
        played = games => played?,
        () = async { while ask_all().await {} } => bail!("a review ended before the games did"),
    }
    report("Hard's moves with 50 reviews queued", waits);
    sleep(Duration::from_secs(6)).await;

    let friends = Load::start(Plan::friends(&servers, 200, Duration::from_secs(1))).await;
    let measure = async |what| {
        friends.take_latencies();
        sleep(CROWD_TIME).await;
        report(what, friends.take_latencies());
    };
    measure("moves between friends, alone").await;
    let setups = [vec![json!({"opponent": "hard"}); 10], vec![json!({"opponent": "perfect"})]].concat();
    let _crowd = Load::start(Plan { setups, ..Plan::friends(&servers, 220, Duration::from_secs(3)) }).await;
    measure("moves between friends, beside 200 games with Hard and 20 with Perfect").await;
    Ok(())
}
