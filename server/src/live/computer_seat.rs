//! The computer as one more sender of commands.

use std::sync::Arc;
use std::time::Duration;

use engine::Level;
use protocol::{ErrorCode, RoomKind};
use tokio_util::sync::{CancellationToken, DropGuard};

use super::handle::Contents;
use super::{RoomHandle, Rooms};
use crate::room::{Command, Room};
use crate::store::Headcount;

const RETRY_WAIT: Duration = Duration::from_secs(1);
const EXHIBITION_MOVE_WAIT: Duration = Duration::from_millis(1200);
const EXHIBITION_WAIT_A_SEED: Duration = Duration::from_millis(150);
const EXHIBITION_GAME_WAIT: Duration = Duration::from_secs(7);

/// A search for one moment of a game. Dropping it cancels the search, but never a commit.
pub struct Thinking {
    about: Moment,
    _cancel: DropGuard,
}

/// A game's number, the room's rev, and whether that game is over.
type Moment = (u32, u32, bool);

/// The moment that the computer should be thinking about, if any.
fn work_to_do(room: &Room, present: Headcount) -> Option<Moment> {
    let anybody_there = present != Headcount::default();
    let wanted = match room.computer_to_move() {
        _ if room.kind() == RoomKind::Exhibition => anybody_there,
        Some(Level::Perfect) => anybody_there,
        level => level.is_some(),
    };
    wanted.then(|| (room.game_number(), room.rev(), room.is_over()))
}

impl RoomHandle {
    /// Stops a search that is no longer wanted, and starts one if that is up to this node.
    pub(super) fn prompt_computer(&self, contents: &mut Contents, committed_here: bool) {
        let Some(room) = contents.stored.as_ref().map(|stored| &stored.room) else { return };
        let work = work_to_do(room, contents.audience.everywhere(room));
        if contents.thinking.as_ref().map(|thinking| thinking.about) == work {
            return;
        }
        let up_to_this_node = committed_here || !self.rooms.store.is_shared() || !room.computer_is_attended();
        contents.thinking = work.filter(|_| up_to_this_node).map(|about| {
            let cancel = CancellationToken::new();
            tokio::spawn(play(self.clone(), room.clone(), cancel.clone()));
            Thinking { about, _cancel: cancel.drop_guard() }
        });
    }
}

async fn play(handle: RoomHandle, room: Room, cancel: CancellationToken) {
    let Some(command) = cancel.run_until_cancelled(think(&handle, &room)).await else { return };
    while handle.send(&command).await.is_err_and(|refusal| refusal.code() == ErrorCode::Unavailable) {
        if cancel.run_until_cancelled(tokio::time::sleep(RETRY_WAIT)).await.is_none() {
            return;
        }
    }
}

async fn think(handle: &RoomHandle, room: &Room) -> Command {
    let (game, rev) = (room.game_number(), room.rev());
    let Some(level) = room.computer_to_move() else {
        tokio::time::sleep(EXHIBITION_GAME_WAIT).await;
        return Command::NextExhibition { game };
    };
    if room.kind() == RoomKind::Exhibition {
        let seeds_to_watch = room.game().plies().last().map_or(0, |ply| ply.seeds.min(10));
        tokio::time::sleep(EXHIBITION_MOVE_WAIT + EXHIBITION_WAIT_A_SEED * seeds_to_watch.into()).await;
    }
    metrics::counter!("mancala_computer_moves_begun_total").increment(1);
    let asker = room.player(engine::Side::South).map_or(0, |player| player.short());
    loop {
        match handle.rooms.computer.choose(level, room.game().position(), asker).await {
            Some(choice) => return Command::ComputerMove { game, rev, pit: choice.pit, proven: choice.proven },
            None => tracing::error!(room = %handle.code(), "a search failed, and will be tried again"),
        }
        tokio::time::sleep(RETRY_WAIT).await;
    }
}

/// Tells the rooms that wait for Perfect when it is ready.
pub async fn show_when_ready(rooms: Arc<Rooms>) {
    rooms.computer.ready().await;
    for handle in rooms.handles() {
        if handle.read(|room| room.computer(engine::Side::North)) == Ok(Some(Level::Perfect)) {
            handle.push(&mut handle.contents());
        }
    }
}
