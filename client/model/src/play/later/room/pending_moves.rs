//! One's own moves in a room, which are shown before the server has confirmed them.

use engine::{Game, Side};
use protocol::{ClientMessage, State};

/// How far the server has got with a game that the page may be ahead in.
#[derive(Default)]
pub struct PendingMoves {
    confirmed: usize,
    /// The `game` and `rev` of the state that has been answered on this connection.
    answered: Option<(u32, u32)>,
}

impl PendingMoves {
    /// Takes in a state. Moves of `seat` that are still on their way stay in `ours`; otherwise the server is right.
    pub fn merge(&mut self, ours: &mut Game, state: &State, seat: Option<Side>) {
        let known = state.moves.len();
        let on_their_way = state.result.is_none()
            && known >= self.confirmed
            && ours.start() == state.start
            && ours.moves().starts_with(&state.moves)
            && ours.plies().skip(known).all(|ply| Some(ply.side) == seat);
        if !on_their_way && let Ok(theirs) = state.replay() {
            *ours = theirs;
        }
        self.confirmed = known;
    }

    /// Puts right what the server has refused.
    pub fn withdraw(&mut self, ours: &mut Game) {
        *ours = ours.truncated(self.confirmed);
        self.answered = None;
    }

    pub fn is_empty(&self, ours: &Game) -> bool {
        ours.moves().len() <= self.confirmed
    }

    /// The move that answers this state, unless it has been sent.
    pub fn next_move(&mut self, ours: &Game, state: &State) -> Option<ClientMessage> {
        let pit = ours.moves().get(state.moves.len())?.number();
        let this = Some((state.game, state.rev));
        let message = ClientMessage::Move { game: state.game, ply: state.ply, pit, rev: Some(state.rev) };
        (std::mem::replace(&mut self.answered, this) != this).then_some(message)
    }

    /// What was sent on a lost connection may never have arrived.
    pub fn resend(&mut self) {
        self.answered = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const START: &str = "4,4,4,4,4,4/0/4,4,4,4,4,4/0/s";
    const SOUTH: Option<Side> = Some(Side::South);

    fn game(moves: &str) -> Game {
        Game::replay(START.parse().unwrap(), &moves.parse::<engine::Moves>().unwrap()).unwrap()
    }

    fn state(moves: &str, rev: u32) -> State {
        let seat = protocol::SeatState::default();
        let json = serde_json::json!({"room": "K7QM2XPD", "game": 1, "ply": moves.len(), "rev": rev, "start": START,
            "moves": moves, "south": seat, "north": seat, "draws": 0, "spectators": 0});
        serde_json::from_value(json).unwrap()
    }

    #[test]
    fn moves_on_their_way_outlast_other_news_and_are_sent_once_each() {
        let (mut pending, mut ours) = (PendingMoves::default(), game("36"));
        pending.merge(&mut ours, &state("", 0), SOUTH);
        assert!(matches!(pending.next_move(&ours, &state("", 0)), Some(ClientMessage::Move { pit: 3, .. })));
        assert_eq!(pending.next_move(&ours, &state("", 0)), None);
        pending.merge(&mut ours, &state("3", 1), SOUTH);
        assert!(matches!(pending.next_move(&ours, &state("3", 1)), Some(ClientMessage::Move { pit: 6, ply: 1, .. })));
    }

    #[test]
    fn a_takeback_is_not_mistaken_for_a_move_on_its_way() {
        let (mut pending, mut ours) = (PendingMoves::default(), game("3"));
        pending.merge(&mut ours, &state("3", 1), SOUTH);
        pending.merge(&mut ours, &state("", 2), SOUTH);
        assert_eq!(ours, game(""));
    }

    #[test]
    fn a_move_from_another_tab_wins_and_a_refused_move_is_withdrawn() {
        let (mut pending, mut ours) = (PendingMoves::default(), game("1"));
        pending.merge(&mut ours, &state("3", 1), SOUTH);
        assert_eq!(ours, game("3"));
        ours = game("36");
        pending.withdraw(&mut ours);
        assert_eq!(ours, game("3"));
    }
}
