//! What others are shown of a room.

use engine::{Level, Side};
use protocol::{FinishedGame, OpenGame, PlayerLabel, RoomCode, SeatState, State};

use super::{Context, Room};
use crate::player::{PlayerId, mask};

/// What is laid over a room when it is shown.
#[derive(Clone, Copy, Debug, Default)]
pub struct View {
    pub context: Context,
    pub classroom: bool,
    pub solver_preparing: bool,
}

impl Room {
    pub fn state(&self, room: RoomCode, view: &View) -> State {
        let round = &self.round;
        let now = view.context.now.service;
        State {
            room,
            game: round.number,
            ply: self.ply(),
            rev: self.rev,
            turn: self.turn(),
            start: round.game.start(),
            moves: round.game.moves().clone(),
            south: self.seat_state(Side::South, view),
            north: self.seat_state(Side::North, view),
            draws: self.score.draws,
            spectators: view.context.presence.spectators,
            result: round.outcome,
            kind: self.kind,
            public: self.public,
            clock: round.clock.as_ref().map(|clock| clock.state(now)),
            offer: round.offers.open,
            abort_in_ms: round.abort_at.map(|at| at.ms_since(now)),
            assisted: round.assisted,
            stand_in: round.stand_in.clone(),
            edit: round.edit,
            unproven: round.unproven,
            preparing: view.solver_preparing && self.computer(Side::North) == Some(Level::Perfect) && !self.is_over(),
            seat_can_be_freed: self.kind == protocol::RoomKind::Friend && self.is_full() && !self.guest_has_moved,
        }
    }

    /// The current game's permanent record, once it is over.
    pub fn finished_game(&self, room: RoomCode) -> Option<FinishedGame> {
        Some(FinishedGame {
            room,
            game: self.round.number,
            start: self.round.game.start(),
            moves: self.round.game.moves().clone(),
            result: self.round.outcome?,
            south: self.label(Side::South, false)?,
            north: self.label(Side::North, false)?,
            ended_at: self.active_at.0 as u64,
            assisted: self.round.assisted,
            stand_in: self.round.stand_in.clone(),
            seat: None,
        })
    }

    /// The room as a line in this player's list of games.
    pub fn open_game(&self, room: RoomCode, player: PlayerId, classroom: bool) -> Option<OpenGame> {
        let seat = self.seat_of(player)?;
        let position = self.round.game.position();
        Some(OpenGame { room, seat, opponent: self.label(!seat, classroom), turn: self.turn(), position })
    }

    fn label(&self, side: Side, classroom: bool) -> Option<PlayerLabel> {
        Some(mask(self.seats[side].as_ref()?.label(), self.player(side), classroom))
    }

    fn seat_state(&self, side: Side, view: &View) -> SeatState {
        let presence = &view.context.presence;
        let position = self.round.game.position();
        let label = self.label(side, view.classroom);
        SeatState {
            pits: position.pits(side),
            store: position.store(side),
            online: self.computer(side).is_some() || (label.is_some() && presence.away[side].is_none()),
            wins: self.score.wins[side],
            computer: self.computer(side),
            bot: label.as_ref().is_some_and(|label| label.bot),
            rematch: self.round.offers.rematch == Some(side),
            claimable_in_ms: self.claimable_in(side, presence).map(|wait| wait.as_millis() as u32),
            name: label.map(|label| label.name),
        }
    }
}
