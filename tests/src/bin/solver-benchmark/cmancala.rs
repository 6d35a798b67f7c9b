//! Our solver beside CMancala: the same size of table, no book, and the same positions.

use std::process::Stdio;
use std::time::Instant;

use anyhow::{Context, ensure};
use engine::{Position, Seeds, Side, Sparring};
use mancala_tests::{SOUTH_WINS_AT_ONCE, mancala};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::process::Command;

use crate::Peer;

/// This much memory gives the 20-seed table, and a 32 MB cache.
const MEMORY_MB: &str = "190";
const OPENINGS: usize = 40;
/// The move ordering was neither trained nor tuned on the positions of this seed.
const OPENINGS_SEED: u64 = 20_270_102;

#[derive(Clone, Copy, PartialEq)]
enum Contender {
    CMancala,
    Ours { threads: u8 },
}

impl Contender {
    fn command(self, peer: &Peer) -> anyhow::Result<Command> {
        let folder = &peer.folder.folder;
        std::fs::create_dir_all(folder)?;
        let mut command;
        if let Contender::Ours { threads } = self {
            command = mancala();
            command.args(["solve", "--json", "--no-book", "--solver-memory", MEMORY_MB]);
            command.args(["--threads", &threads.to_string(), "--data"]).arg(folder);
        } else {
            command = Command::new(peer.cmancala.canonicalize().context("cannot find CMancala's binary")?);
            command.args(["--api", "--egdb", "20", "--cache", "24"]).current_dir(folder).kill_on_drop(true);
        }
        Ok(command)
    }

    /// The position must be bare.
    fn question(self, position: &Position) -> String {
        if self != Contender::CMancala {
            return format!("{position}\n");
        }
        // From the lowest bit: 1 for south to move, then a byte for each pit and store in sowing order.
        let holes = position.pits(Side::South).into_iter().chain([0]).chain(position.pits(Side::North));
        let code = holes.rev().fold(0, |code, seeds| code << 8 | u128::from(seeds));
        format!("SOLVE {:027x}\n", code << 1 | 1)
    }

    fn value(self, line: &str) -> Option<i64> {
        match self {
            Contender::CMancala => line.split_once("OK EVAL ")?.1.split(' ').next()?.parse().ok(),
            Contender::Ours { .. } => serde_json::from_str::<serde_json::Value>(line).ok()?["value"].as_i64(),
        }
    }

    /// In a new process: the seconds until it is ready, the seconds for these positions, and their values.
    async fn solve(self, peer: &Peer, positions: &[Position]) -> anyhow::Result<(f64, f64, Vec<i64>)> {
        let started = Instant::now();
        let mut process = self.command(peer)?.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (mut input, output) = process.stdin.take().zip(process.stdout.take()).context("no pipes")?;
        let mut lines = BufReader::new(output).lines();
        let mut ask = async |position: &Position| {
            input.write_all(self.question(&position.bare()).as_bytes()).await?;
            loop {
                if let Some(value) = self.value(&lines.next_line().await?.context("the solver has quit")?) {
                    return anyhow::Ok(value);
                }
            }
        };
        ask(&SOUTH_WINS_AT_ONCE.parse()?).await?;
        let (ready, started) = (started.elapsed().as_secs_f64(), Instant::now());
        let mut values = Vec::new();
        for position in positions {
            values.push(ask(position).await?);
        }
        Ok((ready, started.elapsed().as_secs_f64(), values))
    }
}

pub async fn table(peer: &Peer) -> anyhow::Result<()> {
    let tables = ["EGDB", "endgame-20.table"].map(|name| peer.folder.folder.join(name));
    ensure!(!tables.iter().any(|path| path.exists()), "the folder already has a table: name a new one with --folder");
    let (ours, ..) = Contender::Ours { threads: 2 }.solve(peer, &[]).await?;
    let (theirs, ..) = Contender::CMancala.solve(peer, &[]).await?;
    println!("20-seed table: CMancala {theirs:.1} s, ours on two threads {ours:.2} s ({:.1}x)", theirs / ours);
    Ok(())
}

pub async fn search(peer: &Peer) -> anyhow::Result<()> {
    let start = Position::start(Seeds::STANDARD, Side::South);
    let mut random = fastrand::Rng::with_seed(OPENINGS_SEED);
    let openings = (39..=44).cycle().filter_map(|seeds| {
        let next =
            |position: &Position| Some(position.play(Sparring::Random.choose(position, &mut random)?).ok()?.after);
        std::iter::successors(Some(start), next).find(|position| position.seeds_in_play() == seeds)
    });
    let openings: Vec<Position> = openings.take(OPENINGS).collect();
    for (what, positions) in [("the 4-seed start", &[start][..]), ("openings with 39 to 44 seeds in play", &openings)] {
        let (_, theirs, their_values) = Contender::CMancala.solve(peer, positions).await?;
        let (_, one, values) = Contender::Ours { threads: 1 }.solve(peer, positions).await?;
        let (_, two, shared_values) = Contender::Ours { threads: 2 }.solve(peer, positions).await?;
        ensure!(values == their_values && values == shared_values, "the solvers disagree on {what}");
        let (lead, gain) = (theirs / one, one / two);
        println!(
            "{what}: CMancala {theirs:.2} s, ours {one:.2} s ({lead:.1}x), on two threads {two:.2} s ({gain:.2}x more)"
        );
    }
    Ok(())
}
