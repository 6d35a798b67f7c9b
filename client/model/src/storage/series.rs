//! Games that this device keeps, one after another, with their running score.

use engine::{Game, Outcome, Position, Reason, Score, Seeds, Side};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct Series {
    pub game: Game,
    pub resigned: Option<Side>,
    pub assisted: bool,
    /// The size of the next game, whatever position this one started from.
    pub seeds: Seeds,
    /// The current game is added only when the next begins, so no reload or second tab can count it twice.
    earlier: Score,
}

impl Default for Series {
    fn default() -> Series {
        Series {
            game: Game::default(),
            resigned: None,
            assisted: false,
            seeds: Seeds::STANDARD,
            earlier: Score::default(),
        }
    }
}

impl Series {
    pub fn result(&self) -> Option<Outcome> {
        self.resigned.map(|loser| Outcome::win(!loser, Reason::Resigned)).or(self.game.position().outcome())
    }

    pub fn turn(&self) -> Option<Side> {
        self.game.position().turn().filter(|_| self.resigned.is_none())
    }

    pub fn score(&self) -> Score {
        let mut score = self.earlier;
        self.result().into_iter().for_each(|outcome| score.record(outcome));
        score
    }

    /// Takes over a score from another device, if it counts more games.
    pub fn raise_score(&mut self, other: Score) {
        let games = |score: Score| score.wins.south + score.wins.north + score.draws;
        if games(other) > games(self.score()) {
            self.earlier = other;
            self.result().into_iter().for_each(|outcome| self.earlier.withdraw(outcome));
        }
    }

    /// Whether leaving now would throw away a game worth asking about.
    pub fn is_well_under_way(&self) -> bool {
        self.turn().is_some() && self.game.moves().len() >= 8
    }

    /// The opening of the next game. The first move changes sides, unless south never played in this one.
    pub fn next_opening(&self) -> Position {
        let first = self.game.start().turn().unwrap_or(Side::South);
        let played = self.game.has_moved(Side::South) || self.result().is_some();
        Position::start(self.seeds, if played { !first } else { first })
    }

    pub fn begin(&mut self, start: Position) {
        *self = Series {
            game: Game::new(start),
            resigned: None,
            assisted: false,
            seeds: self.seeds,
            earlier: self.score(),
        };
    }

    pub fn take_back(&mut self, side: Side) {
        if let Some(earlier) = self.game.taken_back(side) {
            (self.game, self.assisted) = (earlier, true);
        }
    }
}

#[cfg(test)]
mod tests {
    use engine::Pit;

    use super::*;

    #[test]
    fn a_game_counts_once_and_the_first_move_alternates() {
        let mut series = Series { resigned: Some(Side::South), ..Series::default() };
        assert_eq!(series.score().wins.north, 1);
        series.begin(series.next_opening());
        assert_eq!((series.score().wins.north, series.turn()), (1, Some(Side::North)));
    }

    #[test]
    fn a_score_from_another_device_includes_the_result_on_the_board() {
        let mut series = Series { resigned: Some(Side::South), ..Series::default() };
        let mut other = series.score();
        other.wins.north = 3;
        series.raise_score(other);
        assert_eq!(series.score(), other);
    }

    #[test]
    fn a_game_that_south_never_played_in_keeps_its_first_mover() {
        let mut series = Series::default();
        assert_eq!(series.next_opening().turn(), Some(Side::South));
        series.game.play(Pit::ALL[0]).unwrap();
        assert_eq!(series.next_opening().turn(), Some(Side::North));
    }
}
