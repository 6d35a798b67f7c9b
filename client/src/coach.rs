//! What a position is worth and why a move is good, in plain words.

use engine::{BySide, Pit, Ply, Position, Side};
use protocol::Analysis;

use crate::board::Seating;
use crate::browser::dom;
use crate::story::{Cast, seeds};
use crate::words;

/// How many extra turns are followed in looking for a capture.
const EXTRA_TURNS_SEEN: u8 = 3;
/// A capture of fewer seeds than this explains nothing.
const TELLING_CAPTURE: u8 = 3;

/// A sentence on what a move does that `other` does not, if anything plain sets it apart.
pub fn reason(position: &Position, pit: Pit, other: Option<Pit>) -> Option<String> {
    let ply = position.play(pit).ok()?;
    let other = other.and_then(|other| position.play(other).ok());
    if ply.sweep.is_some() && ply.after.margin(ply.side) > 0 {
        return Some(words::REASON_ENDS.to_owned());
    }
    if captured(&ply) > other.as_ref().map_or(0, captured) {
        return Some(words::reason_captures(&seeds(captured(&ply))));
    }
    if ply.extra_turn {
        let then = best_capture(&ply.after, ply.side, EXTRA_TURNS_SEEN);
        return match other.filter(|other| other.extra_turn) {
            other if then >= TELLING_CAPTURE.max(other.map_or(0, |it| haul(&it, EXTRA_TURNS_SEEN)) + 1) => {
                Some(words::reason_extra_turn_to_capture(&seeds(then)))
            }
            None => Some(words::REASON_EXTRA_TURN.to_owned()),
            Some(other) => (goes_again(&ply) && !goes_again(&other)).then(|| words::REASON_KEEPS_EXTRA_TURN.to_owned()),
        };
    }
    let threat = |position: &Position| best_capture(position, !ply.side, EXTRA_TURNS_SEEN);
    let otherwise = threat(&other.map_or_else(|| with_turn(position, !ply.side), |other| other.after));
    if otherwise >= threat(&ply.after) + TELLING_CAPTURE {
        return Some(words::reason_avoids_capture(&seeds(otherwise)));
    }
    let other = other?;
    if other.sweep.is_some() && ply.sweep.is_none() {
        return Some(words::REASON_PLAYS_ON.to_owned());
    }
    (!other.extra_turn && goes_again(&other) && !goes_again(&ply)).then(|| words::REASON_DENIES_EXTRA_TURN.to_owned())
}

fn captured(ply: &Ply) -> u8 {
    ply.capture.map_or(0, |capture| capture.seeds + 1)
}

/// The most that a ply captures, itself or by the extra turns that it earns.
fn haul(ply: &Ply, extra_turns: u8) -> u8 {
    if ply.extra_turn && extra_turns > 0 { best_capture(&ply.after, ply.side, extra_turns - 1) } else { captured(ply) }
}

fn best_capture(position: &Position, side: Side, extra_turns: u8) -> u8 {
    plies(position).filter(|ply| ply.side == side).map(|ply| haul(&ply, extra_turns)).max().unwrap_or(0)
}

/// Whether whoever moves after this ply can earn an extra turn.
fn goes_again(ply: &Ply) -> bool {
    plies(&ply.after).any(|next| next.extra_turn)
}

fn plies(position: &Position) -> impl Iterator<Item = Ply> {
    position.legal_pits().filter_map(|pit| position.play(pit).ok())
}

fn with_turn(position: &Position, side: Side) -> Position {
    let (pits, stores) = (BySide::from_fn(|side| position.pits(side)), BySide::from_fn(|side| position.store(side)));
    Position::new(pits, stores, Some(side)).unwrap_or(*position)
}

/// Who wins if `side` ends with this margin, as a clause.
pub fn claim(cast: &Cast, side: Side, margin: i8) -> String {
    let (winner, by) = (if margin > 0 { side } else { !side }, seeds(margin.unsigned_abs()));
    match margin {
        0 => words::CLAIM_DRAW.to_owned(),
        _ if cast.you == Some(winner) => words::claim_you_win(&by),
        _ => words::claim_other_wins(&cast.names[winner], &by),
    }
}

/// The same as a sentence without its full stop, which says whether that is proven.
pub fn outlook(cast: &Cast, side: Side, margin: i8, proven: bool) -> String {
    let claim = claim(cast, side, margin);
    if proven { words::outlook_proven(&claim) } else { words::outlook_estimated(&claim) }
}

/// The analysis of a position in which the game is over, with south's margin as its value.
pub fn ended(position: Position) -> Option<Analysis> {
    let value = position.margin(Side::South);
    position.turn().is_none().then_some(Analysis { position, value, best: Pit::ALL[0], proven: true, pits: [None; 6] })
}

/// Fills the bar of `pages/parts/evaluation.html`. Without an analysis it keeps its length, and says that it waits.
pub fn draw_evaluation(seating: &Seating, analysis: Option<&Analysis>) {
    let bar = dom::by_id("evaluation");
    dom::flag(&bar, "data-stale", analysis.is_none());
    let Some(analysis) = analysis else { return dom::text("evaluation-text", words::EVALUATING) };
    let side = analysis.position.turn().unwrap_or(Side::South);
    dom::set_numbers(&bar, &[("lead", i32::from(if side == seating.near { analysis.value } else { -analysis.value }))]);
    dom::flag(&bar, "data-estimate", !analysis.proven);
    dom::text("evaluation-text", &outlook(&seating.cast, side, analysis.value, analysis.proven));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn why(position: &str, pit: u8, other: u8) -> Option<String> {
        reason(&position.parse().unwrap(), Pit::new(pit).unwrap(), Pit::new(other))
    }

    #[test]
    fn each_plain_reason_is_found() {
        for (position, pit, other, expected) in [
            ("4,4,4,4,4,4/0/4,4,4,4,4,4/0/s", 3, 1, "It earns an extra turn."),
            ("1,2,3,0,1,1/9/2,1,7,2,0,3/3/s", 2, 1, "It captures 8 seeds."),
            ("1,0,0,0,0,1/9/2,1,0,2,5,3/3/s", 6, 0, "It earns an extra turn, and then a capture of 6 seeds."),
            ("9,1,1,1,2,1/0/4,4,4,4,4,4/0/s", 6, 5, "It earns an extra turn, and keeps another in hand."),
            ("1,1,1,1,8,0/0/1,0,0,0,0,7/0/s", 5, 1, "It avoids a capture of 9 seeds."),
            ("1,1,1,1,8,0/0/1,0,0,0,0,7/0/s", 5, 0, "It avoids a capture of 9 seeds."),
            ("1,1,0,0,0,2/0/6,2,2,2,3,3/0/s", 6, 1, "It leaves the other side no extra turn."),
            ("0,0,0,0,0,1/24/1,0,0,0,0,0/22/s", 6, 0, "It ends the game while ahead."),
            ("1,0,1,1,0,0/2/0,0,0,0,1,0/22/s", 3, 1, "It keeps the game going."),
        ] {
            assert_eq!(why(position, pit, other).as_deref(), Some(expected), "{position}");
        }
    }

    #[test]
    fn no_reason_is_made_up() {
        assert_eq!(why("4,4,4,4,4,4/0/4,4,4,4,4,4/0/s", 2, 1), None);
    }
}
