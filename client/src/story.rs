//! Moves and results, in words.

use engine::{BySide, Level, Outcome, Ply, Position, Reason, Side};

use crate::words;

/// Who the words are about.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Cast {
    /// What each side is called.
    pub names: BySide<String>,
    /// The side that is spoken to as "you".
    pub you: Option<Side>,
}

impl Cast {
    /// What a ply did, in a line or two.
    pub fn ply(&self, ply: &Ply) -> String {
        let (name, yours) = (&self.names[ply.side], self.you == Some(ply.side));
        let mut story = match ply.capture {
            Some(capture) if yours => words::you_captured(&seeds(capture.seeds + 1)),
            Some(capture) => words::other_captured(name, &seeds(capture.seeds + 1)),
            None if ply.extra_turn && yours => words::YOU_GO_AGAIN.to_owned(),
            None if ply.extra_turn => words::other_goes_again(name),
            None if yours => words::you_sowed(&seeds(ply.seeds)),
            None => words::other_sowed(name, &seeds(ply.seeds)),
        };
        if let Some(swept) = ply.sweep {
            story.push(' ');
            story += &match swept.find(|&count| count > 0) {
                Some(side) if self.you == Some(side) => words::you_sweep(&seeds(swept[side])),
                Some(side) => words::other_sweeps(&self.names[side], &seeds(swept[side])),
                None => words::NOTHING_TO_SWEEP.to_owned(),
            };
        }
        story
    }

    /// The same for somebody who cannot see the board: with the pit's key, and both stores.
    pub fn spoken_ply(&self, ply: &Ply, key: u8) -> String {
        words::spoken_move(&key.to_string(), &self.stores(&ply.after), &self.ply(ply))
    }

    /// What both stores hold.
    pub fn stores(&self, position: &Position) -> String {
        let first = self.you.unwrap_or(Side::South);
        let [mine, theirs] = [first, !first].map(|side| position.store(side).to_string());
        words::spoken_stores(&mine, &self.names[first], &theirs, &self.names[!first])
    }

    /// Who won.
    pub fn verdict(&self, outcome: Outcome) -> String {
        match outcome.winner {
            Some(side) if self.you == Some(side) => words::YOU_WIN.to_owned(),
            Some(side) => words::other_wins(&self.names[side]),
            None if outcome.reason == Reason::Aborted => words::CALLED_OFF.to_owned(),
            None => words::DRAWN.to_owned(),
        }
    }

    /// How the game came to end.
    pub fn cause(&self, outcome: Outcome, end: &Position) -> String {
        let loser = outcome.winner.map_or(Side::South, |winner| !winner);
        let (name, you_lost) = (&self.names[loser], self.you == Some(loser));
        match outcome.reason {
            Reason::PlayedOut if outcome.winner.is_none() => words::STORES_EQUAL.to_owned(),
            Reason::PlayedOut => words::won_by(&seeds(end.margin(loser).unsigned_abs())),
            Reason::Resigned if you_lost => words::YOU_RESIGNED.to_owned(),
            Reason::Resigned => words::other_resigned(name),
            Reason::Timeout if you_lost => words::YOU_TIMED_OUT.to_owned(),
            Reason::Timeout => words::other_timed_out(name),
            Reason::Abandoned if you_lost => words::YOU_LEFT.to_owned(),
            Reason::Abandoned => words::other_left(name),
            Reason::Agreed => words::DRAW_AGREED.to_owned(),
            Reason::Aborted => words::SCORES_NOTHING.to_owned(),
        }
    }
}

/// A count of seeds, with its noun.
pub fn seeds(count: u8) -> String {
    if count == 1 { words::ONE_SEED.to_owned() } else { words::many_seeds(&count.to_string()) }
}

/// A level's name.
pub fn level(level: Level) -> &'static str {
    match level {
        Level::Easy => words::EASY,
        Level::Medium => words::MEDIUM,
        Level::Hard => words::HARD,
        Level::Perfect => words::PERFECT,
    }
}

/// What to call a player in a list, so that a program never passes for a person.
pub fn labelled(name: &str, computer: Option<Level>, bot: bool) -> String {
    match computer {
        Some(strength) => words::computer_at(level(strength)),
        None if bot => words::bot_named(name),
        None => name.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ending_is_explained_even_with_nothing_to_sweep() {
        let ply = "1,0,0,0,0,0/0/0,0,0,0,1,0/0/s".parse::<Position>().unwrap().play(engine::Pit::ALL[0]).unwrap();
        assert!(Cast::default().ply(&ply).ends_with(words::NOTHING_TO_SWEEP));
    }
}
