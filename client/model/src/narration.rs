//! Moves, results and refusals, in words.

use engine::{BySide, Level, Outcome, Ply, Position, Reason, Side};
use protocol::{ErrorReason, RoomKind, State};

use crate::words::sentences;

/// Who the words are about.
#[derive(Clone, Default)]
pub struct Players {
    pub names: BySide<String>,
    /// The side that is spoken to as "you".
    pub you: Option<Side>,
}

impl Players {
    pub fn new(south: &str, north: &str, you: Option<Side>) -> Players {
        Players { names: BySide { south: south.to_owned(), north: north.to_owned() }, you }
    }

    /// What a ply did, in a line or two.
    pub fn ply(&self, ply: &Ply) -> String {
        let (name, yours) = (&self.names[ply.side], self.you == Some(ply.side));
        let sowing = match ply.capture {
            Some(capture) if yours => say!(you_captured, count = capture.seeds + 1),
            Some(capture) => say!(other_captured, name, count = capture.seeds + 1),
            None if ply.extra_turn && yours => say!(you_go_again).to_owned(),
            None if ply.extra_turn => say!(other_goes_again, name),
            None if yours => say!(you_sowed, count = ply.seeds),
            None => say!(other_sowed, name, count = ply.seeds),
        };
        let sweep = ply.sweep.map(|swept| match swept.find(|&count| count > 0) {
            Some(side) if self.you == Some(side) => say!(you_sweep, count = swept[side]),
            Some(side) => say!(other_sweeps, name = self.names[side], count = swept[side]),
            None => say!(nothing_to_sweep).to_owned(),
        });
        sentences(&[&sowing, &sweep.unwrap_or_default()])
    }

    /// The same for somebody who cannot see the board: with the pit's key, and both stores.
    pub fn spoken_ply(&self, ply: &Ply, key: u8) -> String {
        let first = self.you.unwrap_or(Side::South);
        let (first_name, first_count) = (&self.names[first], ply.after.store(first));
        let (second_name, second_count) = (&self.names[!first], ply.after.store(!first));
        let stores = say!(spoken_stores, first_name, first_count, second_name, second_count);
        sentences(&[&say!(spoken_pit, key), &self.ply(ply), &stores])
    }

    /// Whether whoever is looking has something to be glad of.
    pub fn is_won(&self, outcome: Outcome) -> bool {
        outcome.winner.is_some_and(|winner| self.you != Some(!winner))
    }

    /// Who won.
    pub fn verdict(&self, outcome: Outcome) -> String {
        match outcome.winner {
            Some(side) if self.you == Some(side) => say!(you_win).to_owned(),
            Some(side) => say!(other_wins, name = self.names[side]),
            None if outcome.reason == Reason::Aborted => say!(called_off).to_owned(),
            None => say!(drawn).to_owned(),
        }
    }

    /// How the game came to end.
    pub fn cause(&self, outcome: Outcome, end: &Position) -> String {
        let loser = outcome.winner.map_or(Side::South, |winner| !winner);
        let (name, you_lost) = (&self.names[loser], self.you == Some(loser));
        let plain = match outcome.reason {
            // A reason that this release does not know is read as the default.
            Reason::PlayedOut if end.turn().is_some() => "",
            Reason::PlayedOut if outcome.winner.is_none() => say!(stores_equal),
            Reason::PlayedOut => return say!(won_by, count = end.margin(loser).unsigned_abs()),
            Reason::Resigned if you_lost => say!(you_resigned),
            Reason::Resigned => return say!(other_resigned, name),
            Reason::Timeout if you_lost => say!(you_timed_out),
            Reason::Timeout => return say!(other_timed_out, name),
            Reason::Abandoned if you_lost => say!(you_left),
            Reason::Abandoned => return say!(other_left, name),
            Reason::Agreed => say!(draw_agreed),
            Reason::Aborted => say!(scores_nothing),
        };
        plain.to_owned()
    }

    pub fn ending(&self, outcome: Outcome, end: &Position) -> String {
        sentences(&[&self.verdict(outcome), &self.cause(outcome, end)])
    }

    /// The arguments `winner`, `name` and `count` of the messages that say who wins if `side` ends with this margin.
    pub fn winner(&self, side: Side, margin: i8) -> (&'static str, &str, u8) {
        let winner = if margin > 0 { side } else { !side };
        let who = if self.you == Some(winner) { "you" } else { "other" };
        (if margin == 0 { "nobody" } else { who }, &self.names[winner], margin.unsigned_abs())
    }
}

/// How many of the computer's moves the device played in its place, if any.
pub fn stand_in(level: Option<Level>, count: usize) -> String {
    match count {
        0 => String::new(),
        _ if level == Some(Level::Perfect) => say!(hard_stood_in, count),
        _ => say!(device_stood_in, count),
    }
}

/// Why the server said no.
pub fn refusal(reason: ErrorReason) -> &'static str {
    use ErrorReason::*;
    match reason {
        GameOver | NobodysTurn | TimeUp => say!(refused_game_over),
        OpponentJoined => say!(refused_opponent_joined),
        OpponentMoved => say!(refused_opponent_moved),
        NotClaimable => say!(refused_not_claimable),
        AlreadyAsked => say!(refused_already_asked),
        TooManyOffers => say!(refused_too_many_offers),
        SeatTaken | SeatReserved => say!(seat_taken),
        LinkExpired => say!(transfer_spent),
        UnknownPlayer => say!(recovery_unknown),
        UnknownRoom => say!(gone_explained),
        TooManySeeds => say!(refused_too_many_seeds),
        _ if reason.code() == protocol::ErrorCode::RateLimited => say!(refused_too_quick),
        _ if reason.code() == protocol::ErrorCode::Unavailable => say!(refused_unavailable),
        _ => say!(refused),
    }
}

/// A level's name.
pub fn level(level: Level) -> &'static str {
    match level {
        Level::Easy => say!(easy),
        Level::Medium => say!(medium),
        Level::Hard => say!(hard),
        Level::Perfect => say!(perfect),
    }
}

/// What stands under the computer's name.
pub fn level_note(strength: Level, state: Option<&State>) -> String {
    if state.is_some_and(|state| state.unproven) { say!(perfect_unproven) } else { level(strength) }.to_owned()
}

/// What to call a seat at the table.
pub fn seat_name(state: &State, side: Side, you: Option<Side>) -> &str {
    match state.seat(side) {
        _ if you == Some(side) => say!(you),
        _ if state.kind == RoomKind::Exhibition && side == Side::South => say!(computer_one),
        _ if state.kind == RoomKind::Exhibition => say!(computer_two),
        seat if seat.computer.is_some() => say!(computer),
        seat => seat.name.as_deref().unwrap_or(say!(nobody_yet)),
    }
}

/// What to call a player in a list, so that a program never passes for a person.
pub fn labelled(name: &str, computer: Option<Level>, bot: bool) -> String {
    match computer {
        Some(strength) => say!(computer_at, level = level(strength)),
        None if bot => say!(bot_named, name),
        None => name.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ending_is_explained_even_with_nothing_to_sweep() {
        let ply = "1,0,0,0,0,0/0/0,0,0,0,1,0/0/s".parse::<Position>().unwrap().play(engine::Pit::ALL[0]).unwrap();
        assert!(Players::default().ply(&ply).ends_with(say!(nothing_to_sweep)));
    }
}
