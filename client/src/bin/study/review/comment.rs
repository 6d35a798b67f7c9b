//! The review in words.

use engine::{Outcome, Position};
use mancala_client::story::{Cast, seeds};
use mancala_client::{coach, words};
use protocol::PlyReview;

use super::findings::{Findings, turns_result, value_after};

/// The number by which a ply is known, from 1.
pub fn number(index: usize) -> String {
    (index + 1).to_string()
}

/// What a move cost, and what was better. `best_key` is the key of the best pit.
pub fn on_move(before: &Position, ply: &PlyReview, best_key: &str) -> String {
    if before.legal_pits().count() == 1 {
        return words::VERDICT_FORCED.to_owned();
    }
    let reason = coach::reason(before, ply.best, Some(ply.pit).filter(|_| ply.loss > 0)).unwrap_or_default();
    let cost = seeds(ply.loss);
    let verdict = match ply.loss {
        0 => words::verdict_best(&reason),
        _ if turns_result(ply) => {
            let cost = words::verdict_turned(result(value_after(ply)), result(ply.value), &cost);
            words::verdict_better(&cost, best_key, &reason)
        }
        _ => words::verdict_better(&words::verdict_cost(&cost), best_key, &reason),
    };
    qualified(verdict, ply.proven)
}

/// What decided the game, once every move has been looked at.
pub fn on_game(cast: &Cast, findings: &Findings, outcome: Outcome) -> Option<String> {
    let last = findings.known().next_back().filter(|_| findings.is_complete())?;
    let deciding = findings.deciding(outcome);
    // The claim rests on there being no later turn of the tables, so it takes every later move's proof too.
    let rests_from = if findings.explains(outcome) { deciding.map_or(0, |ply| ply.ply) } else { last.ply };
    let verdict = match deciding {
        Some(ply) => {
            let (after, before) = (result(value_after(ply)), result(ply.value));
            let (number, cost) = (number(ply.ply as usize), seeds(ply.loss));
            if cast.you == Some(ply.side) {
                words::decided_by_you(after, before, &number, &cost)
            } else {
                words::decided_by_other(after, before, &cast.names[ply.side], &number, &cost)
            }
        }
        None if findings.explains(outcome) => {
            let first = findings.ply(0)?;
            words::never_in_doubt(&coach::claim(cast, first.side, first.value))
        }
        None => words::decided_off_board(&coach::claim(cast, last.side, value_after(last))),
    };
    Some(qualified(verdict, findings.known().all(|ply| ply.proven || ply.ply < rests_from)))
}

fn qualified(verdict: String, proven: bool) -> String {
    if proven { verdict } else { words::verdict_estimated(&verdict) }
}

fn result(margin: i8) -> &'static str {
    match margin {
        1.. => words::A_WIN,
        0 => words::A_DRAW,
        _ => words::A_LOSS,
    }
}
