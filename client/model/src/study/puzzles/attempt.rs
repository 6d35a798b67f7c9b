//! One puzzle on the board, and how it has gone.

use engine::{Game, Pit, Side};
use protocol::Puzzle;

use crate::coach;
use crate::context::Context;
use crate::effect::Sound;
use crate::frame::Frame;
use crate::markup::id;
use crate::study::screen;
use crate::study::stepper::Stepper;
use crate::study::tags::{self, Tag};
use crate::words::sentences;

const GRADES: [&str; 5] = [say!(grade_1), say!(grade_2), say!(grade_3), say!(grade_4), say!(grade_5)];

pub struct Attempt {
    pub puzzle: Puzzle,
    pub standing: Standing,
    /// What it did to the run, in a sentence.
    pub news: String,
    /// The pit whose line is on the board.
    answer: Option<Pit>,
    wrong: Vec<Pit>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Open,
    Solved,
    Revealed,
}

/// The number of plies up to the end of the opponent's first turn.
fn through_reply(line: &Game) -> usize {
    let own = line.plies().take_while(|ply| ply.side == Side::South).count();
    own + line.plies().skip(own).take_while(|ply| ply.side == Side::North).count()
}

impl Attempt {
    pub fn new(puzzle: Puzzle) -> Attempt {
        Attempt { puzzle, standing: Standing::Open, news: String::new(), answer: None, wrong: Vec::new() }
    }

    pub fn has_erred(&self) -> bool {
        !self.wrong.is_empty()
    }

    pub fn set_out(&mut self, stepper: &mut Stepper, cx: &mut Context) {
        (self.answer, stepper.seating.plays.south) = (None, true);
        stepper.load(Game::new(self.puzzle.position), 0, cx);
        if cx.io.focus.visible && cx.io.focus.within == Some(id::STATUS) {
            cx.board.focus(&mut cx.io);
        }
    }

    /// Plays a pit. A wrong one is played on through the reply that refutes it.
    pub fn answer(&mut self, pit: Pit, stepper: &mut Stepper, cx: &mut Context) {
        let line = self.puzzle.lines[pit.index()]
            .as_ref()
            .and_then(|line| Game::replay(self.puzzle.position, &line.moves).ok());
        let Some(line) = line else { return };
        let is_right = pit == self.puzzle.solution;
        let shown = if is_right { 1 } else { through_reply(&line) };
        stepper.step_along(line, cx);
        stepper.play_to(shown);
        (self.answer, stepper.seating.plays.south) = (Some(pit), false);
        if !is_right {
            self.wrong.push(pit);
        } else if self.standing == Standing::Open {
            self.standing = Standing::Solved;
            cx.io.play(Sound::Win);
        }
    }

    pub fn view(&self, stepper: &Stepper, cx: &Context, frame: &mut Frame) {
        let (puzzle, is_over) = (&self.puzzle, self.standing != Standing::Open);
        let is_right = self.answer == Some(puzzle.solution);
        match self.answer {
            Some(pit) => {
                frame
                    .at(id::STATUS)
                    .text(&self.verdict(pit))
                    .attribute("data-tone", if is_right { "good" } else { "bad" });
                frame.at(id::STORY).text(&self.explanation(is_right, stepper, cx)).at(id::STEPPING).show(true);
                screen::offer(if is_right { &[id::NEXT, id::PLAY_ON] } else { &[id::RETRY, id::REVEAL] }, frame);
            }
            None => {
                let grade = GRADES[usize::from(puzzle.grade.clamp(1, 5)) - 1];
                frame.at(id::STATUS).text(say!(puzzle_task)).at(id::REVEAL).show(self.has_erred());
                frame.at(id::STORY).text(&say!(puzzle_about, number = puzzle.id.to_string(), grade));
            }
        }
        // At the start, each pit that has been tried shows its value, and every pit does once the puzzle is over.
        let tag = |pit: Pit| {
            let line = puzzle.lines[pit.index()].as_ref().filter(|_| is_over || self.wrong.contains(&pit))?;
            Some(Tag::of_value(line.value, true, pit == puzzle.solution))
        };
        if stepper.at() == 0 && cx.board.is_settled() {
            tags::view(Side::South, tag, cx, frame);
        }
        let after =
            puzzle.position.play(puzzle.solution).map(|ply| ply.after).ok().filter(|after| after.turn().is_some());
        frame.at(id::PLAY_ON).attribute("href", &screen::game_address(after.unwrap_or(puzzle.position), Side::South));
        frame
            .at(id::PUZZLE_ANALYSE)
            .show(is_over)
            .attribute("href", &screen::analysis_address(&puzzle.position, Side::South));
    }

    fn verdict(&self, pit: Pit) -> String {
        let value = self.puzzle.lines[pit.index()].as_ref().map_or(0, |line| line.value);
        let (key, count) = (pit.number(), value.unsigned_abs());
        match value {
            1.. if self.standing == Standing::Revealed => say!(puzzle_revealed, key, count),
            1.. => say!(puzzle_right, count),
            0 => say!(puzzle_draws, key),
            _ => say!(puzzle_loses, key, count),
        }
    }

    /// Why the answer is right or wrong. Further along its line, what is happening on the board.
    fn explanation(&self, is_right: bool, stepper: &Stepper, cx: &Context) -> String {
        let (line, at) = (stepper.line(), stepper.at());
        let ending = say!(
            puzzle_line_ends,
            yours = line.position().store(Side::South),
            theirs = line.position().store(Side::North)
        );
        if at > if is_right { 1 } else { through_reply(line) } {
            let told = cx.board.latest_ply().map(|ply| stepper.seating.players.ply(&ply));
            return told.filter(|_| at < line.moves().len()).unwrap_or(ending);
        }
        let reason = |index: usize| {
            coach::reason(&line.truncated(index).position(), line.moves()[index], None).unwrap_or_default()
        };
        match line.plies().position(|ply| ply.side == Side::North) {
            _ if is_right => sentences(&[&reason(0), say!(puzzle_only_win), &self.news]),
            Some(index) => {
                let (is_later, key) = (index > 1, stepper.seating.key(Side::North, line.moves()[index]));
                sentences(&[&say!(puzzle_refuted, is_later, key), &reason(index), &self.news])
            }
            None => sentences(&[&ending, &self.news]),
        }
    }
}
