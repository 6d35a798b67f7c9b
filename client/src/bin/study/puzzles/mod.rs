//! Positions in which exactly one move wins: one a day, and an endless run.

mod draw;
mod streaks;

use engine::{BySide, Game, Pit, Side};
use mancala_client::browser::{address, dom, json};
use mancala_client::inquiry::{Inquiry, Progress};
use mancala_client::sound::{self, Sound};
use mancala_client::story::Cast;
use mancala_client::words;
use protocol::Puzzle;

use self::streaks::Streaks;
use crate::screen::{Event, Screen, dispatch};
use crate::sharing;
use crate::stepper::Stepper;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Daily,
    Run,
    /// One that was reached by its link, and counts for nothing.
    Linked,
}

/// How the puzzle on the board has gone.
#[derive(Default)]
struct Attempt {
    /// The pit whose line is on the board.
    answer: Option<Pit>,
    wrong: Vec<Pit>,
    revealed: bool,
    /// Whether it has been solved or revealed, so that nothing more counts.
    over: bool,
    /// The length of the run that it ended.
    ended_run: Option<u32>,
    set_record: bool,
}

pub struct Puzzles {
    stepper: Stepper,
    kind: Kind,
    puzzle: Option<Puzzle>,
    attempt: Attempt,
    streaks: Streaks,
    progress: Progress,
    inquiry: Option<Inquiry>,
}

fn random_seed() -> u32 {
    (js_sys::Math::random() * f64::from(u32::MAX)) as u32
}

/// The number of plies up to the end of the opponent's first turn.
fn through_reply(line: &Game) -> usize {
    let own = line.plies().take_while(|ply| ply.side == Side::South).count();
    own + line.plies().skip(own).take_while(|ply| ply.side == Side::North).count()
}

impl Puzzles {
    pub fn open(mut stepper: Stepper) -> Puzzles {
        let names = BySide { south: words::YOU.to_owned(), north: words::OPPONENT.to_owned() };
        stepper.seating.cast = Cast { names, you: Some(Side::South) };
        let mut streaks = Streaks::default();
        streaks.start_run(random_seed());
        let (attempt, progress) = Default::default();
        let mut puzzles =
            Puzzles { stepper, kind: Kind::Daily, puzzle: None, attempt, streaks, progress, inquiry: None };
        puzzles.fetch();
        puzzles
    }

    /// Asks for the puzzle that the address stands for.
    fn fetch(&mut self) {
        self.change_streaks(|_| ());
        let at = address::current();
        let path;
        (self.kind, path) = match address::parameter(&at, "id") {
            Some(id) => (Kind::Linked, id.parse::<u32>().unwrap_or(0).to_string()),
            None if address::parameter(&at, "run").is_some() => {
                (Kind::Run, format!("run?seed={}&streak={}", self.streaks.seed, self.streaks.run))
            }
            None => (Kind::Daily, "daily".to_owned()),
        };
        let listener = |progress, body: &str| dispatch(Event::Puzzle(progress, json::parse(body)));
        self.inquiry = Some(Inquiry::start(format!("api/puzzles/{path}"), listener));
        (self.puzzle, self.attempt, self.progress) = (None, Attempt::default(), Progress::Working);
    }

    /// Starts from what is stored, which another tab may have changed.
    fn change_streaks<T>(&mut self, change: impl FnOnce(&mut Streaks) -> T) -> T {
        self.streaks = Streaks::load().unwrap_or(self.streaks);
        let result = change(&mut self.streaks);
        self.streaks.save();
        result
    }

    fn set_out(&mut self) {
        let Some(puzzle) = &self.puzzle else { return };
        self.stepper.load(Game::new(puzzle.position), 0);
        self.attempt.answer = None;
        self.stepper.seating.plays.south = true;
        self.stepper.draw();
        if dom::find("#status:focus-visible, .coach :focus-visible").is_some() {
            self.stepper.board.focus();
        }
    }

    /// Plays a pit. A wrong one is played on through the reply that refutes it.
    fn answer(&mut self, pit: Pit) {
        let Some(puzzle) = &self.puzzle else { return };
        let line = puzzle.lines[pit.index()].as_ref().and_then(|line| Game::replay(puzzle.position, &line.moves).ok());
        let Some(line) = line else { return };
        let (right, day) = (pit == puzzle.solution, puzzle.day);
        let shown = if right { 1 } else { through_reply(&line) };
        self.stepper.step_along(line);
        self.stepper.play_to(shown);
        self.attempt.answer = Some(pit);
        if !self.attempt.over {
            self.score(right, day);
        }
        if !right {
            self.attempt.wrong.push(pit);
        } else if !std::mem::replace(&mut self.attempt.over, true) {
            sound::play(Sound::Win);
        }
    }

    /// Only a run's first answer counts. The day's puzzle may take any number.
    fn score(&mut self, right: bool, day: Option<u32>) {
        match (self.kind, day) {
            (Kind::Daily, Some(day)) if right => self.change_streaks(|streaks| streaks.solve_daily(day)),
            (Kind::Run, _) if self.attempt.ended_run.is_some() => {}
            (Kind::Run, _) if right => self.attempt.set_record = self.change_streaks(Streaks::extend_run),
            (Kind::Run, _) => {
                self.attempt.ended_run = Some(self.streaks.run);
                self.change_streaks(|streaks| streaks.start_run(random_seed()));
            }
            _ => {}
        }
    }

    fn reveal(&mut self) {
        let Some(&Puzzle { solution, day, .. }) = self.puzzle.as_ref() else { return };
        day.into_iter().for_each(|day| self.change_streaks(|streaks| streaks.reveal_daily(day)));
        (self.attempt.revealed, self.attempt.over) = (true, true);
        self.set_out();
        self.answer(solution);
    }

    fn act(&mut self, action: &str, value: &str) {
        match (action, &self.puzzle) {
            ("go", _) => {
                address::push(value);
                self.fetch();
            }
            ("navigated", _) => self.fetch(),
            ("retry", _) => self.set_out(),
            ("reveal", _) => self.reveal(),
            ("open-sharing", Some(puzzle)) => {
                sharing::open(words::SHARE_PUZZLE, &format!("puzzles?id={}", puzzle.id), &puzzle.position.to_string());
            }
            _ => {}
        }
    }
}

impl Screen for Puzzles {
    fn stepper(&mut self) -> &mut Stepper {
        &mut self.stepper
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Chosen(pit) => self.answer(pit),
            Event::Action(action, value) => self.act(&action, &value),
            Event::Puzzle(progress, puzzle) => {
                (self.progress, self.puzzle) = (progress, puzzle.map(|puzzle| *puzzle));
                self.set_out();
            }
            _ => {}
        }
    }

    fn draw(&mut self) {
        self.stepper.seating.plays.south = self.puzzle.is_some() && self.attempt.answer.is_none();
        self.draw_streaks();
        self.draw_puzzle();
    }
}
