//! The review in words.

use engine::{Outcome, Position};
use protocol::PlyReview;

use crate::coach;
use crate::narration::Players;
use crate::study::review::findings::{Findings, turns_result, value_after};
use crate::study::tags::result;
use crate::words::sentences;

/// What a move cost, and what was better. `key` is the best pit's.
pub fn on_move(before: &Position, ply: &PlyReview, key: u8) -> String {
    if before.legal_pits().count() == 1 {
        return say!(verdict_forced).to_owned();
    }
    let reason = coach::reason(before, ply.best, Some(ply.pit).filter(|_| ply.loss > 0)).unwrap_or_default();
    let (count, better) = (ply.loss, say!(verdict_better, key));
    let (before, after) = (result(ply.value), result(value_after(ply)));
    let verdict = match count {
        0 => sentences(&[say!(verdict_best), &reason]),
        _ if turns_result(ply) => sentences(&[&say!(verdict_turned, count, before, after), &better, &reason]),
        _ => sentences(&[&say!(verdict_cost, count), &better, &reason]),
    };
    qualified(verdict, ply.proven)
}

/// What decided the game, once every move has been looked at.
pub fn on_game(players: &Players, findings: &Findings, outcome: Outcome) -> Option<String> {
    let last = findings.known().next_back().filter(|_| findings.is_complete())?;
    let deciding = findings.deciding(outcome);
    // The claim rests on there being no later turn of the tables, so it takes every later move's proof too.
    let rests_from = if findings.explains(outcome) { deciding.map_or(0, |ply| ply.ply) } else { last.ply };
    let verdict = match deciding {
        Some(ply) => {
            let (number, count, before, after) = (ply.ply + 1, ply.loss, result(ply.value), result(value_after(ply)));
            let (is_you, name) = (players.you == Some(ply.side), &players.names[ply.side]);
            say!(decided, is_you, number, name, count, before, after)
        }
        None if findings.explains(outcome) => {
            let first = findings.ply(0)?;
            let (winner, name, count) = players.winner(first.side, first.value);
            say!(never_in_doubt, winner, name, count)
        }
        None => {
            let (winner, name, count) = players.winner(last.side, value_after(last));
            say!(decided_off_board, winner, name, count)
        }
    };
    Some(qualified(verdict, findings.known().all(|ply| ply.proven || ply.ply < rests_from)))
}

fn qualified(verdict: String, proven: bool) -> String {
    if proven { verdict } else { say!(verdict_estimated, verdict) }
}
