//! Positions in which exactly one move wins: one a day, and an endless run.

mod attempt;

use engine::Side;

use self::attempt::{Attempt, Standing};
use crate::context::Context;
use crate::event::Event;
use crate::frame::Frame;
use crate::markup::{action, id, part};
use crate::narration::Players;
use crate::poll::{Poll, Progress};
use crate::study::screen::{self, Screen, Shared};
use crate::study::stepper::Stepper;

const HOUR_MS: u64 = 3_600_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Daily,
    /// With the seed that picks its puzzles, which is stored only with the first that is solved.
    Run(u32),
    /// One that was reached by its link, and counts for nothing.
    Linked,
}

pub struct Puzzles {
    kind: Kind,
    poll: Poll,
    attempt: Option<Attempt>,
}

impl Puzzles {
    /// Asks for the puzzle that the address stands for.
    pub fn open(stepper: &mut Stepper, cx: &mut Context) -> Puzzles {
        stepper.seating.players = Players::new(say!(you), say!(opponent), Some(Side::South));
        stepper.seating.plays.south = false;
        let streaks = &cx.storage.puzzles;
        let seed = if streaks.run > 0 { streaks.seed } else { cx.io.random.u32(..) };
        let (kind, path) = match cx.address.parameter("id") {
            Some(id) => (Kind::Linked, id.parse::<u32>().unwrap_or(0).to_string()),
            None if cx.address.parameter("run").is_some() => {
                (Kind::Run(seed), format!("run?seed={seed}&streak={}", streaks.run))
            }
            None => (Kind::Daily, "daily".to_owned()),
        };
        Puzzles { kind, poll: Poll::get(format!("api/puzzles/{path}")), attempt: None }
    }

    fn view_streaks(&self, cx: &Context, frame: &mut Frame) {
        let (streaks, hours) = (&cx.storage.puzzles, (cx.io.now.date_ms / HOUR_MS) as u32);
        let today = self.attempt.as_ref().and_then(|attempt| attempt.puzzle.day).unwrap_or(hours / 24);
        frame.at(id::DAILY).attribute_if(self.kind == Kind::Daily, "aria-current", "true");
        frame
            .flag("data-solved", streaks.has_solved(today))
            .part(part::FIGURE)
            .number(streaks.days_in_a_row(today) as usize);
        if streaks.has_solved(today) {
            frame.part(part::NOTE).text(&say!(come_back, hours = 24 - hours % 24));
        }
        frame.at(id::RUN).attribute_if(matches!(self.kind, Kind::Run(_)), "aria-current", "true");
        frame
            .part(part::FIGURE)
            .number(streaks.run as usize)
            .part(part::NOTE)
            .text(&say!(run_best, count = streaks.best_run));
    }
}

/// Only a run's first answer counts. The day's puzzle may take any number.
fn score(kind: Kind, is_right: bool, attempt: &mut Attempt, cx: &mut Context) {
    let streaks = &mut cx.storage.puzzles;
    match (kind, attempt.puzzle.day) {
        (Kind::Daily, Some(day)) if is_right => streaks.solve_daily(day),
        (Kind::Run(_), _) if attempt.has_erred() => attempt.news.clear(),
        (Kind::Run(seed), _) if is_right => {
            let is_record = streaks.extend_run(seed) && streaks.run > 1;
            attempt.news = if is_record { say!(new_record) } else { "" }.to_owned();
        }
        (Kind::Run(_), _) if streaks.run > 0 => attempt.news = say!(run_over, count = std::mem::take(&mut streaks.run)),
        _ => {}
    }
}

impl Screen for Puzzles {
    fn update(&mut self, event: &Event, stepper: &mut Stepper, cx: &mut Context) {
        if let Some(puzzle) = self.poll.answer(event, &cx.io) {
            self.attempt.insert(Attempt::new(puzzle)).set_out(stepper, cx);
        }
        match (event, &mut self.attempt) {
            (Event::Navigated, _) => *self = Puzzles::open(stepper, cx),
            (&Event::Chosen(pit), Some(attempt)) => {
                if attempt.standing == Standing::Open {
                    score(self.kind, pit == attempt.puzzle.solution, attempt, cx);
                }
                attempt.answer(pit, stepper, cx);
            }
            (Event::Pressed(action::RETRY, _), Some(attempt)) => attempt.set_out(stepper, cx),
            (Event::Pressed(action::REVEAL, _), Some(attempt)) => {
                attempt.puzzle.day.into_iter().for_each(|day| cx.storage.puzzles.reveal_daily(day));
                (attempt.standing, attempt.news) = (Standing::Revealed, String::new());
                attempt.set_out(stepper, cx);
                attempt.answer(attempt.puzzle.solution, stepper, cx);
            }
            _ => {}
        }
    }

    fn advance(&mut self, _: &Stepper, cx: &mut Context) {
        cx.poll(&mut self.poll);
    }

    fn view(&self, stepper: &Stepper, cx: &Context, frame: &mut Frame) {
        self.view_streaks(cx, frame);
        frame.at(id::APP).flag("data-empty", self.attempt.is_none()).at(id::STEPPING).show(false);
        frame.at(id::NEXT).text(match self.kind {
            Kind::Run(_) if self.attempt.as_ref().is_some_and(Attempt::has_erred) => say!(new_run),
            Kind::Run(_) => say!(next_puzzle),
            _ => say!(more_puzzles),
        });
        match &self.attempt {
            Some(attempt) => attempt.view(stepper, cx, frame),
            None if self.poll.progress == Progress::Refused => {
                screen::offer(&[id::NEXT], frame.at(id::STATUS).text(say!(puzzle_missing)))
            }
            None => {
                screen::offer(&[], frame.at(id::STATUS).text(self.poll.progress.hindrance().unwrap_or(say!(loading))))
            }
        }
    }

    fn shared(&self, _: &Stepper) -> Option<Shared> {
        let puzzle = &self.attempt.as_ref()?.puzzle;
        Some(Shared {
            title: say!(share_puzzle),
            path: format!("puzzles?id={}", puzzle.id),
            text: puzzle.position.to_string(),
        })
    }
}
