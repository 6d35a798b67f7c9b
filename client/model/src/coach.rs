//! What a position is worth and why a move is good, in plain words.

use engine::{BySide, Pit, Ply, Position, Side};
use protocol::{Analysis, PitValue};

use crate::board::Seating;
use crate::frame::Frame;
use crate::io::Io;
use crate::markup::id;
use crate::narration::Players;
use crate::poll::Poll;

/// Somebody who steps quickly through positions sets the server to work on none of them.
const HESITATION_MS: u32 = 120;
/// Few enough to be searched between two frames.
const ESTIMATE_POSITIONS: u32 = 20_000;
/// How many extra turns are followed in looking for a capture.
const EXTRA_TURNS_SEEN: u8 = 3;
/// A capture of fewer seeds than this explains nothing.
const TELLING_CAPTURE: u8 = 3;

/// A sentence on what a move does that `other` does not, if anything plain sets it apart.
pub fn reason(position: &Position, pit: Pit, other: Option<Pit>) -> Option<String> {
    let ply = position.play(pit).ok()?;
    let other = other.and_then(|other| position.play(other).ok());
    if ply.sweep.is_some() && ply.after.margin(ply.side) > 0 {
        return Some(say!(reason_ends).to_owned());
    }
    if captured(&ply) > other.as_ref().map_or(0, captured) {
        return Some(say!(reason_captures, count = captured(&ply)));
    }
    if ply.extra_turn {
        let then = best_capture(&ply.after, ply.side, EXTRA_TURNS_SEEN);
        return match other.filter(|other| other.extra_turn) {
            other if then >= TELLING_CAPTURE.max(other.map_or(0, |it| haul(&it, EXTRA_TURNS_SEEN)) + 1) => {
                Some(say!(reason_extra_turn_to_capture, count = then))
            }
            None => Some(say!(reason_extra_turn).to_owned()),
            Some(other) => (goes_again(&ply) && !goes_again(&other)).then(|| say!(reason_keeps_extra_turn).to_owned()),
        };
    }
    let threat = |position: &Position| best_capture(position, !ply.side, EXTRA_TURNS_SEEN);
    let otherwise = threat(&other.map_or_else(|| with_turn(position, !ply.side), |other| other.after));
    if otherwise >= threat(&ply.after) + TELLING_CAPTURE {
        return Some(say!(reason_avoids_capture, count = otherwise));
    }
    let other = other?;
    if other.sweep.is_some() && ply.sweep.is_none() {
        return Some(say!(reason_plays_on).to_owned());
    }
    (!other.extra_turn && goes_again(&other) && !goes_again(&ply)).then(|| say!(reason_denies_extra_turn).to_owned())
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

/// Who wins if `side` ends with this margin, and whether that is proven.
pub fn outlook(players: &Players, side: Side, margin: i8, proven: bool) -> String {
    let (winner, name, count) = players.winner(side, margin);
    say!(outlook, proven, winner, name, count)
}

/// Asks the server what a position is worth.
pub fn analyse(position: Position, every_pit: bool, io: &Io) -> Poll {
    let path = ["api/analysis?position=", &position.to_string(), if every_pit { "" } else { "&pits=best" }];
    Poll::new("GET", path.concat(), io.after(HESITATION_MS))
}

/// This device's guess at a position, unless its game is over.
pub fn estimate(position: Position) -> Option<Analysis> {
    let values = position.estimate_pits(ESTIMATE_POSITIONS);
    let best = Pit::best(&values)?;
    let pits = values.map(|value| Some(PitValue { value: value?, proven: false }));
    Some(Analysis { position, value: values[best.index()]?, best, proven: false, pits })
}

/// The analysis of a position in which the game is over, with south's margin as its value.
pub fn ended(position: Position) -> Option<Analysis> {
    let value = position.margin(Side::South);
    position.turn().is_none().then_some(Analysis { position, value, best: Pit::ALL[0], proven: true, pits: [None; 6] })
}

/// Draws the evaluation bar. While it waits for the next analysis, it keeps the length of the last.
pub fn view_evaluation(seating: &Seating, analysis: Option<&Analysis>, is_current: bool, frame: &mut Frame) {
    frame.at(id::EVALUATION).show(true).flag("data-stale", !is_current);
    let Some(analysis) = analysis else { return };
    let side = analysis.position.turn().unwrap_or(Side::South);
    frame.numbers(&[("lead", i32::from(if side == seating.near { analysis.value } else { -analysis.value }))]);
    frame.flag("data-estimate", !analysis.proven);
    if is_current {
        frame.at(id::EVALUATION_TEXT).text(&outlook(&seating.players, side, analysis.value, analysis.proven));
    }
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
