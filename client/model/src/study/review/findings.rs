//! What a review adds up to: accuracy, mistakes, and the move that decided the game.

use std::iter;

use engine::{Game, Outcome, Side};
use protocol::PlyReview;

/// What is known of each ply of a game. It fills in from the end.
#[derive(Default)]
pub struct Findings {
    plies: Vec<Option<PlyReview>>,
}

/// How well one side played.
#[derive(Debug, PartialEq, Eq)]
pub struct Accuracy {
    /// The moves for which there was more than one pit to pick.
    pub choices: u32,
    /// Those of them that gave nothing away.
    pub best: u32,
    pub seeds_lost: u32,
    pub proven: bool,
}

impl Accuracy {
    /// Rounded down, so that only flawless play gets 100.
    pub fn percent(&self) -> u32 {
        (self.best * 100).checked_div(self.choices).unwrap_or(100)
    }
}

/// The mover's final margin with perfect play after a move.
pub fn value_after(ply: &PlyReview) -> i8 {
    ply.value.saturating_sub_unsigned(ply.loss)
}

/// Whether a move turned a win into a draw or a loss, or a draw into a loss.
pub fn turns_result(ply: &PlyReview) -> bool {
    ply.value.signum() != value_after(ply).signum()
}

/// One of the `data-tone`s in `styles/parts/study-marks.css`.
pub fn tone(ply: &PlyReview) -> &'static str {
    match ply.loss {
        0 => "good",
        _ if turns_result(ply) => "bad",
        _ => "slip",
    }
}

impl Findings {
    pub fn new(total: usize) -> Findings {
        Findings { plies: vec![None; total] }
    }

    /// Takes in an answer, keeping what is proven.
    pub fn merge(&mut self, plies: &[PlyReview]) {
        for ply in plies {
            if let Some(known) = self.plies.get_mut(ply.ply as usize).filter(|known| !known.is_some_and(|it| it.proven))
            {
                *known = Some(*ply);
            }
        }
    }

    pub fn total(&self) -> usize {
        self.plies.len()
    }

    pub fn ply(&self, index: usize) -> Option<&PlyReview> {
        self.plies.get(index)?.as_ref()
    }

    pub fn known(&self) -> impl DoubleEndedIterator<Item = &PlyReview> {
        self.plies.iter().flatten()
    }

    pub fn is_complete(&self) -> bool {
        self.plies.iter().all(Option::is_some)
    }

    pub fn accuracy(&self, game: &Game, side: Side) -> Option<Accuracy> {
        let mut accuracy = Accuracy { choices: 0, best: 0, seeds_lost: 0, proven: true };
        for (before, ply) in iter::once(game.start()).chain(game.plies().map(|ply| ply.after)).zip(&self.plies) {
            let ply = ply.as_ref()?;
            if ply.side == side && before.legal_pits().count() > 1 {
                accuracy.choices += 1;
                accuracy.best += u32::from(ply.loss == 0);
                accuracy.seeds_lost += u32::from(ply.loss);
                accuracy.proven &= ply.proven;
            }
        }
        Some(accuracy)
    }

    /// Whether perfect play from the last position gives the result that the game had. One that stopped early may not.
    pub fn explains(&self, result: Outcome) -> bool {
        self.known().next_back().is_some_and(|last| match value_after(last) {
            0 => result.winner.is_none() && result != Outcome::ABORTED,
            value => result.winner == Some(if value > 0 { last.side } else { !last.side }),
        })
    }

    /// The last move that changed who would win.
    pub fn deciding(&self, result: Outcome) -> Option<&PlyReview> {
        self.known().rfind(|ply| turns_result(ply)).filter(|_| self.explains(result))
    }

    /// The move that gave away most, of one side's or of all.
    pub fn costliest(&self, side: Option<Side>) -> Option<&PlyReview> {
        self.mistakes(side).rev().max_by_key(|ply| ply.loss)
    }

    /// The first mistake after a ply, going round to the start.
    pub fn next_mistake(&self, after: usize, side: Option<Side>) -> Option<&PlyReview> {
        self.mistakes(side).find(|ply| ply.ply as usize > after).or_else(|| self.mistakes(side).next())
    }

    fn mistakes(&self, side: Option<Side>) -> impl DoubleEndedIterator<Item = &PlyReview> {
        self.known().filter(move |ply| ply.loss > 0 && side != Some(!ply.side))
    }
}

#[cfg(test)]
mod tests {
    use engine::Reason;

    use super::*;

    /// A game with a value and a loss for each ply.
    fn reviewed(text: &str, figures: &[(i8, u8)]) -> (Game, Findings) {
        let game: Game = text.parse().unwrap();
        let plies = game.plies().zip(figures).zip(0..).map(|((played, &(value, loss)), ply)| PlyReview {
            ply,
            side: played.side,
            pit: played.pit,
            loss,
            best: played.pit,
            value,
            proven: true,
        });
        let mut findings = Findings::new(figures.len());
        findings.merge(&plies.collect::<Vec<_>>());
        (game, findings)
    }

    #[test]
    fn the_last_turn_of_the_tables_decides_unless_the_game_was_given_up_while_won() {
        let (_, findings) = reviewed("1 1 3 3", &[(8, 22), (14, 16), (2, 4), (2, 0)]);
        assert_eq!(findings.deciding(Outcome::win(Side::North, Reason::Resigned)).map(|ply| ply.ply), Some(2));
        assert_eq!(findings.deciding(Outcome::win(Side::South, Reason::Resigned)), None);
        assert_eq!(findings.costliest(Some(Side::North)).map(|ply| ply.ply), Some(1));
        assert_eq!(findings.next_mistake(2, Some(Side::South)).map(|ply| ply.ply), Some(0));
    }

    #[test]
    fn a_forced_move_counts_for_nothing_in_accuracy() {
        let (game, findings) = reviewed("1,0,0,0,0,0/0/1,1,1,0,0,0/0/s: 1 1", &[(-2, 0), (2, 2)]);
        let accuracy = |side| findings.accuracy(&game, side).unwrap();
        assert_eq!((accuracy(Side::South).choices, accuracy(Side::South).percent()), (0, 100));
        assert_eq!(accuracy(Side::North), Accuracy { choices: 1, best: 0, seeds_lost: 2, proven: true });
    }

    #[test]
    fn an_estimate_never_replaces_a_proof() {
        let (_, mut findings) = reviewed("3", &[(8, 0)]);
        let proof = *findings.ply(0).unwrap();
        findings.merge(&[PlyReview { value: 2, proven: false, ..proof }]);
        assert_eq!(findings.ply(proof.ply as usize), Some(&proof));
    }
}
