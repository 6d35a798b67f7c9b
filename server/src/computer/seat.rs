//! The computer as one more sender of commands to a room.

use std::sync::Arc;
use std::time::Duration;

use engine::{Level, Side};
use protocol::{ErrorCode, RoomKind};
use tokio_util::sync::CancellationToken;
use tracing::Instrument;

use super::Computer;
use crate::live::{ComputerSeat, RoomHandle, Rooms};
use crate::room::{Command, Room};

const RETRY_WAIT: Duration = Duration::from_secs(1);
const EXHIBITION_MOVE_WAIT: Duration = Duration::from_millis(1200);
const EXHIBITION_WAIT_A_SEED: Duration = Duration::from_millis(150);
const EXHIBITION_GAME_WAIT: Duration = Duration::from_secs(7);

impl ComputerSeat for Computer {
    fn start_turn(self: Arc<Self>, handle: RoomHandle, room: Room, cancel: CancellationToken) {
        let span = tracing::info_span!("room", code = %handle.code());
        let play = async move {
            let Some(command) = cancel.run_until_cancelled(self.next_command(&room)).await else { return };
            while handle.send(&command).await.is_err_and(|refusal| refusal.code() == ErrorCode::Unavailable) {
                if cancel.run_until_cancelled(tokio::time::sleep(RETRY_WAIT)).await.is_none() {
                    return;
                }
            }
        };
        tokio::spawn(play.instrument(span));
    }

    fn is_preparing(&self) -> bool {
        !self.solver.initialized()
    }
}

impl Computer {
    /// Tells the rooms that wait for Perfect when it is ready.
    pub async fn show_when_ready(self: Arc<Self>, rooms: Arc<Rooms>) {
        self.solver.wait().await;
        rooms.push_again(|room| room.computer(Side::North) == Some(Level::Perfect));
    }

    async fn next_command(&self, room: &Room) -> Command {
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
        let asker = room.player(Side::South).map_or(0, |player| player.short());
        loop {
            match self.choose(level, room.game().position(), asker).await {
                Some(choice) => return Command::ComputerMove { game, rev, pit: choice.pit, proven: choice.proven },
                None => tracing::error!("a search failed, and will be tried again"),
            }
            tokio::time::sleep(RETRY_WAIT).await;
        }
    }
}
