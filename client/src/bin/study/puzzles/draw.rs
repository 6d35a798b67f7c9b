//! Draws the puzzles page.

use engine::{Pit, Side};
use mancala_client::browser::dom;
use mancala_client::inquiry::Progress;
use mancala_client::story::seeds;
use mancala_client::{coach, words};
use protocol::Puzzle;

use super::{Kind, Puzzles, through_reply};
use crate::screen::{self, hindrance};
use crate::tags::{self, Tag};

const BUTTONS: [&str; 4] = ["next", "retry", "reveal", "play-on"];
const GRADES: [&str; 5] = [words::GRADE_1, words::GRADE_2, words::GRADE_3, words::GRADE_4, words::GRADE_5];
const HOUR_MS: f64 = 3_600_000.0;

impl Puzzles {
    pub(super) fn draw_streaks(&self) {
        let hours = (js_sys::Date::now() / HOUR_MS) as u32;
        let today = self.puzzle.as_ref().and_then(|puzzle| puzzle.day).unwrap_or(hours / 24);
        let solved = self.streaks.has_solved(today);
        let wait = words::come_back(&(24 - hours % 24).to_string());
        dom::text("daily-note", if solved { &wait } else { words::DAILY_STREAK });
        dom::text("daily-figure", &self.streaks.days_in_a_row(today).to_string());
        dom::flag(&dom::by_id("daily"), "data-solved", solved);
        dom::text("run-note", &words::run_best(&self.streaks.best_run.to_string()));
        dom::text("run-figure", &self.streaks.run.to_string());
        for (id, kind) in [("daily", Kind::Daily), ("run", Kind::Run)] {
            dom::attribute(&dom::by_id(id), "aria-current", (self.kind == kind).then_some("true"));
        }
    }

    pub(super) fn draw_puzzle(&self) {
        let (attempt, answered) = (&self.attempt, self.attempt.answer.is_some());
        let right = self.puzzle.as_ref().is_some_and(|puzzle| attempt.answer == Some(puzzle.solution));
        let missing = self.progress == Progress::Refused;
        let (headline, told) = match (&self.puzzle, attempt.answer) {
            (Some(puzzle), Some(pit)) => (self.verdict(puzzle, pit), self.explanation(puzzle, right)),
            (Some(puzzle), None) => {
                let grade = GRADES[usize::from(puzzle.grade.clamp(1, 5)) - 1];
                (words::PUZZLE_TASK.to_owned(), words::puzzle_about(grade, &puzzle.id.to_string()))
            }
            _ if missing => (words::PUZZLE_MISSING.to_owned(), String::new()),
            _ => (hindrance(self.progress).unwrap_or(words::LOADING).to_owned(), String::new()),
        };
        dom::text("status", &headline);
        dom::text("story", &told);
        dom::attribute(&dom::by_id("status"), "data-tone", answered.then_some(if right { "good" } else { "bad" }));
        dom::flag(&dom::by_id("app"), "data-empty", self.puzzle.is_none());
        dom::show("stepping", answered);
        dom::show("puzzle-analyse", attempt.over);

        let next = match self.kind {
            Kind::Run if attempt.ended_run.is_some() => words::NEW_RUN,
            Kind::Run => words::NEXT_PUZZLE,
            _ => words::MORE_PUZZLES,
        };
        dom::text("next", next);
        let offered: &[&str] = match answered {
            _ if missing => &["next"],
            true if right => &["next", "play-on"],
            true => &["retry", "reveal"],
            false if attempt.wrong.is_empty() => &[],
            false => &["reveal"],
        };
        screen::offer_only(&BUTTONS, offered);
        self.draw_tags();
        if let Some(puzzle) = &self.puzzle {
            let after = puzzle.position.play(puzzle.solution).map_or(puzzle.position, |ply| ply.after);
            screen::offer_game("play-on", if after.turn().is_some() { after } else { puzzle.position }, Side::South);
            let analysis = crate::analysis::path(&puzzle.position, Side::South);
            dom::attribute(&dom::by_id("puzzle-analyse"), "href", Some(&analysis));
        }
    }

    /// At the start, each pit that has been tried shows its value, and every pit does once the puzzle is over.
    fn draw_tags(&self) {
        let at_start = self.stepper.at() == 0 && self.stepper.board.is_settled();
        tags::draw(at_start.then_some(Side::South), |pit| {
            let puzzle = self.puzzle.as_ref().filter(|_| self.attempt.over || self.attempt.wrong.contains(&pit))?;
            Some(Tag::of_value(puzzle.lines[pit.index()].as_ref()?.value, true, pit == puzzle.solution))
        });
    }

    fn verdict(&self, puzzle: &Puzzle, pit: Pit) -> String {
        let value = puzzle.lines[pit.index()].as_ref().map_or(0, |line| line.value);
        let (key, by) = (pit.to_string(), seeds(value.unsigned_abs()));
        match value {
            1.. if self.attempt.revealed => words::puzzle_revealed(&key, &by),
            1.. => words::puzzle_right(&by),
            0 => words::puzzle_draws(&key),
            _ => words::puzzle_loses(&key, &by),
        }
    }

    /// Why the answer is right or wrong. Further along its line, what is happening on the board.
    fn explanation(&self, puzzle: &Puzzle, right: bool) -> String {
        let (line, at) = (self.stepper.line(), self.stepper.at());
        let stores = Side::BOTH.map(|side| line.position().store(side).to_string());
        let ending = words::puzzle_line_ends(&stores[1], &stores[0]);
        if at > if right { 1 } else { through_reply(line) } {
            let told = self.stepper.board.latest_ply().map(|ply| self.stepper.seating.cast.ply(&ply));
            return told.filter(|_| at < line.moves().len()).unwrap_or(ending);
        }
        let (why, news) = if right {
            let reason = coach::reason(&puzzle.position, puzzle.solution, None).unwrap_or_default();
            let record = self.attempt.set_record && self.streaks.run > 1;
            (words::puzzle_right_explained(&reason), record.then(|| words::NEW_RECORD.to_owned()))
        } else {
            let ended = self.attempt.ended_run.filter(|&run| run > 0);
            (self.refutation().unwrap_or(ending), ended.map(|run| words::run_over(&run.to_string())))
        };
        [why, news.unwrap_or_default()].join(" ")
    }

    fn refutation(&self) -> Option<String> {
        let line = self.stepper.line();
        let (index, reply) = line.plies().enumerate().find(|(_, ply)| ply.side == Side::North)?;
        let reason = coach::reason(&line.truncated(index).position(), reply.pit, None).unwrap_or_default();
        let tell = if index > 1 { words::puzzle_refuted_later } else { words::puzzle_refuted };
        Some(tell(&self.stepper.key(Side::North, reply.pit), &reason))
    }
}
