//! When the computer is to act in a room, and on which node. How it acts is up to a [`ComputerSeat`].

use std::sync::Arc;

use engine::Level;
use protocol::RoomKind;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::RoomHandle;
use super::handle::Contents;
use crate::room::Room;
use crate::store::Headcount;

pub trait ComputerSeat: Send + Sync {
    /// Starts working out the next command for this room, and sends it unless that is cancelled first.
    fn start_turn(self: Arc<Self>, handle: RoomHandle, room: Room, cancel: CancellationToken);

    /// Whether Perfect is still getting ready.
    fn is_preparing(&self) -> bool;
}

/// A turn that the computer has begun. Dropping it cancels the search, but never a commit.
pub struct ComputerTurn {
    about: Moment,
    _cancel: DropGuard,
}

/// A game's number, the room's rev, and whether that game is over.
type Moment = (u32, u32, bool);

/// The moment that the computer should be working on, if any.
fn work_to_do(room: &Room, present: impl Fn() -> Headcount) -> Option<Moment> {
    let anybody_there = || present() != Headcount::default();
    let wanted = match room.computer_to_move() {
        _ if room.kind() == RoomKind::Exhibition => anybody_there(),
        Some(Level::Perfect) => anybody_there(),
        level => level.is_some(),
    };
    wanted.then(|| (room.game_number(), room.rev(), room.is_over()))
}

impl RoomHandle {
    /// Stops a turn that is no longer wanted, and starts one if that is up to this node.
    pub(super) fn prompt_computer(&self, contents: &mut Contents, committed_here: bool) {
        let Some(room) = contents.stored.as_ref().map(|stored| &stored.room) else { return };
        let work = work_to_do(room, || contents.audience.everywhere(room));
        if contents.computer_turn.as_ref().map(|turn| turn.about) == work {
            return;
        }
        let up_to_this_node = committed_here || !self.rooms.store.is_shared() || !room.computer_is_attended();
        contents.computer_turn = work.filter(|_| up_to_this_node).map(|about| {
            let cancel = CancellationToken::new();
            self.rooms.computer.clone().start_turn(self.clone(), room.clone(), cancel.clone());
            ComputerTurn { about, _cancel: cancel.drop_guard() }
        });
    }
}
