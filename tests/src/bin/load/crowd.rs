//! One game before a large audience.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use engine::Side;
use futures_util::StreamExt;
use mancala_tests::{Client, Link, Server};
use protocol::RoomCode;
use serde_json::json;
use tokio::sync::mpsc;

use crate::figures::{cpu_time, resident_mib, spread};

const MOVES: usize = 30;
const STEPS: usize = 4;

pub async fn run(spectators: usize) {
    let server = Server::with_flags(&["--rate-limits", "off"]).await;
    let mut players = [server.player("South").await, server.player("North").await];
    let room = players[0].create(json!({"seeds": 6})).await.room;
    players[1].enter("join", room).await;
    let mut alone = Vec::new();
    for _ in 0..MOVES {
        alone.push(play_one(&mut players).await);
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
    println!("move to opponent, nobody watching: {}", spread(alone));

    // The crowd has its own thread, so that the players' times are the server's and not this program's.
    let crowd = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
    let audience = Arc::new(Audience { size: spectators / STEPS * STEPS, up_to_date: Default::default() });
    let (all_saw, mut when_all_saw) = mpsc::unbounded_channel();
    for step in 1..=STEPS {
        let (started, cpu) = (Instant::now(), cpu_time(server.pid()));
        let first_rev = players[0].state().rev.max(players[1].state().rev);
        let (address, audience, all_saw) = (server.address, audience.clone(), all_saw.clone());
        let joining = futures_util::stream::iter(0..spectators / STEPS).for_each_concurrent(64, move |_| {
            let (audience, all_saw) = (audience.clone(), all_saw.clone());
            async move { drop(tokio::spawn(audience.follow(watch(address, room).await, first_rev, all_saw))) }
        });
        crowd.spawn(joining).await.unwrap();
        println!(
            "{:>6} have joined: the last quarter took {:.2?}, and {:.2?} of the server's CPU; {:.0} MiB",
            spectators / STEPS * step,
            started.elapsed(),
            cpu_time(server.pid()) - cpu,
            resident_mib(server.pid())
        );
    }
    players[0].until(|state| state.spectators as usize == audience.size).await;
    tokio::time::sleep(Duration::from_secs(1)).await;

    let (mut to_opponent, mut to_last, mut answers) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..MOVES {
        let sent_at = Instant::now();
        to_opponent.push(play_one(&mut players).await);
        let rev = players[0].state().rev;
        while when_all_saw.recv().await.unwrap() < rev {}
        to_last.push(sent_at.elapsed());
        // The worst case for the players: an answer while the crowd is still being served.
        play_one(&mut players).await;
        answers.push(play_one(&mut players).await);
        let rev = players[0].state().rev;
        while when_all_saw.recv().await.unwrap() < rev {}
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    println!("move to opponent: {}", spread(to_opponent));
    println!("instant answer to opponent: {}", spread(answers));
    println!("move to the last spectator: {}", spread(to_last));
    crowd.shutdown_background();
}

async fn watch(address: std::net::SocketAddr, room: RoomCode) -> Link {
    let (mut link, _) = Link::greet(address, None).await.unwrap();
    link.ask(json!({"type": "watch", "room": room})).await.unwrap();
    link
}

struct Audience {
    size: usize,
    /// How many have seen each rev, or a later one.
    up_to_date: Counts,
}

struct Counts([AtomicUsize; 8 * MOVES]);

impl Default for Counts {
    fn default() -> Counts {
        Counts(std::array::from_fn(|_| AtomicUsize::new(0)))
    }
}

impl Audience {
    async fn follow(self: Arc<Self>, mut link: Link, mut seen: u32, all_saw: mpsc::UnboundedSender<u32>) {
        while let Ok(text) = link.next_text().await {
            let rev: u32 =
                text.split("\"rev\":").nth(1).and_then(|rest| rest.split(',').next()).unwrap().parse().unwrap();
            while seen < rev {
                seen += 1;
                if self.up_to_date.0[seen as usize].fetch_add(1, Ordering::Relaxed) + 1 == self.size {
                    all_saw.send(seen).unwrap();
                }
            }
        }
    }
}

/// Makes the next move, after a rematch if need be, and returns how long it took to reach the opponent.
async fn play_one([south, north]: &mut [Client; 2]) -> Duration {
    if north.state().result.is_some() {
        south.act("rematch").await;
        north.act("rematch").await;
        north.until(|state| state.result.is_none()).await;
    }
    let state = north.state().clone();
    south.until(|seen| (seen.game, seen.turn) == (state.game, state.turn)).await;
    let (mover, opponent) = if state.turn == Some(Side::South) { (south, north) } else { (north, south) };
    let pit = state.replay().unwrap().position().legal_pits().next().unwrap();
    let sent_at = Instant::now();
    mover.send(mover.move_message(pit.number())).await;
    opponent.until(|seen| seen.rev > state.rev).await;
    let took = sent_at.elapsed();
    mover.until(|seen| seen.rev > state.rev).await;
    took
}
