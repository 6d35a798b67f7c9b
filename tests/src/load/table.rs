//! One table of a load: its players, and the one history that they must agree on.

use std::collections::HashMap;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use engine::{BySide, Reason, Side};
use fastrand::Rng;
use protocol::{ErrorCode, RoomCode, ServerMessage, State};
use serde_json::{Value, json};
use tokio::time::{sleep, sleep_until, timeout};

use super::{Plan, Tally};
use crate::Link;

/// How long a connection may take to open before the next node is tried.
const CONNECT_WAIT: Duration = Duration::from_secs(5);
const RETRY_WAIT: Duration = Duration::from_millis(200);

pub struct Table {
    index: usize,
    plan: Arc<Plan>,
    tally: Arc<Tally>,
    record: Mutex<Record>,
}

#[derive(Default)]
struct Record {
    /// The longest list of moves that anybody was shown of each game.
    shown: HashMap<(RoomCode, u32), String>,
    plies: u64,
    /// The last move sent: by whom, the ply that it makes, and when.
    sent: Option<(Side, u32, Instant)>,
    seated_at: BySide<Option<Instant>>,
}

struct Player {
    side: Side,
    token: Option<String>,
    node: usize,
    /// The game and ply of the last state shown, which no later one may go back on.
    seen: (u32, u32),
    random: Rng,
}

impl Table {
    pub fn new(index: usize, plan: Arc<Plan>, tally: Arc<Tally>) -> Table {
        Table { index, plan, tally, record: Mutex::default() }
    }

    pub fn plies(&self) -> u64 {
        self.record().plies
    }

    pub fn shown(&self) -> HashMap<(RoomCode, u32), String> {
        self.record().shown.clone()
    }

    pub fn seated_since(&self, moment: Instant) -> usize {
        let seated_at = self.record().seated_at;
        Side::BOTH.into_iter().filter(|&side| seated_at[side].is_some_and(|at| at > moment)).count()
    }

    fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().unwrap()
    }

    pub async fn run(self: Arc<Self>) {
        let mut random = Rng::with_seed(self.index as u64);
        let mut create = self.plan.setups[self.index % self.plan.setups.len()].clone();
        create["type"] = json!("create");
        loop {
            let mut player = |side, node| Player { side, token: None, node, seen: (0, 0), random: random.fork() };
            let (mut south, mut north) = (player(Side::South, self.index), player(Side::North, self.index + 1));
            let (link, room) = self.enter(&mut south, &create).await;
            let guest = async {
                if create["opponent"] == "friend" {
                    let (link, _) = self.enter(&mut north, &json!({"type": "join", "room": room})).await;
                    self.stay(&mut north, link, room).await;
                }
            };
            tokio::join!(self.stay(&mut south, link, room), guest);
        }
    }

    /// Tries node after node, with jittered backoff, until the player is in their seat.
    async fn enter(&self, player: &mut Player, request: &Value) -> (Link, RoomCode) {
        let mut longest_wait = RETRY_WAIT;
        loop {
            let attempt = async {
                let mut nodes = self.plan.nodes.clone();
                nodes.rotate_left(player.node % self.plan.nodes.len());
                let (mut link, token) =
                    Link::open(&nodes, self.plan.transport).await?.hello(player.token.as_deref()).await?;
                player.token = Some(token);
                Some((link.ask(request.clone()).await?, link))
            };
            match timeout(CONNECT_WAIT, attempt).await.ok().flatten() {
                Some((ServerMessage::Entered { room, seat }, link)) => {
                    assert_eq!(seat, Some(player.side), "a seat in {room} has changed hands");
                    self.record().seated_at[player.side] = Some(Instant::now());
                    return (link, room);
                }
                Some((ServerMessage::Error { code: ErrorCode::Unavailable, .. }, _)) | None => {}
                Some((reply, _)) => panic!("{request} got {reply:?}"),
            }
            player.node += 1;
            sleep(longest_wait.mul_f64(player.random.f64())).await;
            longest_wait = (longest_wait * 2).min(Duration::from_secs(4));
        }
    }

    /// Plays in a room through any number of lost connections.
    async fn stay(&self, player: &mut Player, mut link: Link, room: RoomCode) {
        while self.play(player, &mut link).await.is_none() {
            // The largest loads have no file to spare for it.
            drop(link);
            sleep(RETRY_WAIT.mul_f64(player.random.f64())).await;
            link = self.enter(player, &json!({"type": "resume", "room": room})).await.0;
        }
    }

    /// Returns `None` if the connection is lost, and otherwise only when the table is to make way for a new one.
    async fn play(&self, player: &mut Player, link: &mut Link) -> Option<()> {
        let mut latest: Option<State> = None;
        let mut act_at: Option<Instant> = None;
        loop {
            let message = tokio::select! {
                message = link.next() => message?,
                () = sleep_until(act_at.unwrap_or_else(Instant::now).into()), if act_at.is_some() => {
                    act_at = None;
                    link.send(self.answer(player, latest.as_ref()?)).await?;
                    continue;
                }
            };
            match message {
                ServerMessage::State(state) => {
                    self.check(player, &state);
                    if state.result.is_some() && self.plan.churn {
                        return Some(());
                    }
                    let moment = |state: &State| (state.game, state.ply, state.turn);
                    if latest.as_ref().map(moment) != Some(moment(&state)) {
                        let think = self.plan.think.mul_f64(0.5 + player.random.f64());
                        act_at =
                            (state.turn == Some(player.side) || state.result.is_some()).then(|| Instant::now() + think);
                    }
                    latest = Some(state);
                }
                ServerMessage::Error { code: ErrorCode::Unavailable, .. } => {
                    self.tally.refusals.fetch_add(1, Ordering::Relaxed);
                    let to_act =
                        latest.as_ref().is_some_and(|state| state.turn == Some(player.side) || state.result.is_some());
                    act_at = to_act.then(|| Instant::now() + RETRY_WAIT);
                }
                // A message that was sent again, and had gone through the first time.
                ServerMessage::Error { code: ErrorCode::Stale, .. } => {}
                other => panic!("a player was sent {other:?}"),
            }
        }
    }

    fn answer(&self, player: &mut Player, state: &State) -> Value {
        if state.result.is_some() {
            return json!({"type": "rematch", "game": state.game});
        }
        let pits = (1..=6).zip(state.seat(player.side).pits).filter(|&(_, seeds)| seeds > 0);
        let (pit, _) = player.random.choice(pits.collect::<Vec<(u8, u8)>>()).unwrap();
        self.record().sent = Some((player.side, state.ply + 1, Instant::now()));
        json!({"type": "move", "game": state.game, "ply": state.ply, "pit": pit})
    }

    fn check(&self, player: &mut Player, state: &State) {
        let room = state.room;
        assert!((state.game, state.ply) >= player.seen, "{room} went back from {:?} to {state:?}", player.seen);
        player.seen = (state.game, state.ply);
        assert!(
            state.result.is_none_or(|result| result.reason == Reason::PlayedOut),
            "{room} was forfeited: {state:?}"
        );

        let record = &mut *self.record();
        if let Some((_, _, at)) = record.sent.take_if(|&mut (mover, ply, _)| mover != player.side && ply == state.ply) {
            self.tally.latencies.lock().unwrap().push(at.elapsed());
        }
        let (moves, longest) = (state.moves.to_string(), record.shown.entry((room, state.game)).or_default());
        assert!(
            moves.starts_with(&*longest) || longest.starts_with(&moves),
            "{room} showed both {longest} and {moves}"
        );
        if moves.len() > longest.len() {
            let new_moves = (moves.len() - longest.len()) as u64;
            record.plies += new_moves;
            self.tally.moves.fetch_add(new_moves, Ordering::Relaxed);
            *longest = moves;
        }
    }
}
