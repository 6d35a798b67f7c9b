//! The solver at the table: hints against the computer, the spectators' evaluation bar, and the way to a review.

use engine::{Pit, Position, Side};
use mancala_client::browser::{dom, timer};
use mancala_client::inquiry::{self, Inquiry, Progress};
use mancala_client::{coach, shell, words};
use protocol::{Analysis, ClientMessage};

use crate::app::{App, Event, Mode, dispatch};
use crate::links;
use crate::room::Room;
use crate::view::View;

/// After this long, a hint is the best guess so far.
const HINT_PATIENCE_MS: u32 = 3_000;

/// What is known of the position on the board.
#[derive(Default)]
pub struct Advice {
    subject: Option<Position>,
    /// The asking goes on for as long as this is kept.
    _inquiry: Option<Inquiry>,
    analysis: Option<Analysis>,
    hint: Hint,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Hint {
    #[default]
    Unasked,
    Awaited,
    Given(Analysis),
}

impl App {
    pub fn ask_for_hint(&mut self) {
        let view = self.view();
        let (position, game) = (view.game.position(), view.state.map(|state| state.game));
        match game.filter(|_| self.room().is_some()) {
            Some(game) if !self.socket.send(&ClientMessage::Hint { game }) => {
                return shell::notify(words::NOT_CONNECTED);
            }
            Some(_) => {}
            None => self.computer.note_hint(),
        }
        let advice = &mut self.screen.advice;
        if advice.hint == Hint::Unasked {
            advice.consider(position);
            advice.hint = Hint::Awaited;
            timer::after(HINT_PATIENCE_MS, move || dispatch(Event::HintIsDue(position)));
        }
    }
}

impl Advice {
    fn consider(&mut self, position: Position) {
        let listener = |progress, analysis| dispatch(Event::Analysed(progress, analysis));
        let inquiry = Some(Inquiry::analyse(position, false, listener));
        *self = Advice { subject: Some(position), _inquiry: inquiry, ..Advice::default() };
    }

    pub fn take(&mut self, progress: Progress, analysis: Analysis) {
        self.analysis = Some(analysis);
        if analysis.proven && self.hint != Hint::Unasked {
            self.hint = Hint::Given(analysis);
        } else if progress != Progress::Working {
            self.give_hint(analysis.position);
        }
    }

    /// Settles on the best guess so far, which only a proof will replace.
    pub fn give_hint(&mut self, position: Position) {
        if self.hint == Hint::Awaited
            && self.subject == Some(position)
            && let Some(analysis) = self.analysis.or_else(|| inquiry::estimate(position))
        {
            self.hint = Hint::Given(analysis);
        }
    }

    /// The pit that the hint points to.
    pub fn suggested(&self, view: &View) -> Option<Pit> {
        match self.hint {
            Hint::Given(analysis) if analysis.position == view.game.position() => Some(analysis.best),
            _ => None,
        }
    }

    pub fn draw(&mut self, app: &App, view: &View) {
        let position = view.game.position();
        // Neither a hint nor the bar is ever offered where two people play.
        let computer_plays = matches!(app.mode, Mode::Computer)
            || view.state.is_some_and(|state| state.south.computer.or(state.north.computer).is_some());
        let evaluates = computer_plays && app.room().is_some_and(Room::is_spectating);
        let hints = computer_plays && view.seating.cast.you.is_some();
        let may_hint = hints && view.turn == view.seating.cast.you && app.board.is_settled();
        if self.subject != Some(position) || !(evaluates || may_hint) {
            *self = Advice::default();
        }
        dom::show("hint", hints);
        dom::enable("hint", may_hint);
        dom::show("evaluation", evaluates);
        if evaluates && app.board.is_settled() {
            if self.subject.is_none() && position.turn().is_some() && !dom::document().hidden() {
                self.consider(position);
            }
            coach::draw_evaluation(&view.seating, self.analysis.or(coach::ended(position)).as_ref());
        }
        let told = match self.hint {
            Hint::Unasked => String::new(),
            Hint::Awaited => words::HINT_AWAITED.to_owned(),
            Hint::Given(analysis) => words::hint_given(
                &app.board.key(view.seating.near, analysis.best).to_string(),
                &coach::outlook(&view.seating.cast, view.seating.near, analysis.value, analysis.proven),
                &coach::reason(&position, analysis.best, None).unwrap_or_default(),
            ),
        };
        dom::text("advice", &told);
        draw_links(app, view);
    }
}

/// A game that the server has not kept is reviewed by way of its moves, which the review page sends in.
fn draw_links(app: &App, view: &View) {
    let reviewable = view.result.is_some() && !view.game.moves().is_empty();
    let kept = view.state.filter(|state| state.result.is_some());
    let mut address = match kept {
        Some(state) => links::game_path(state.room, state.game, view.seating.cast.you),
        None => ["review?game=", &view.game.start().to_string(), ":", &view.game.moves().to_string()].concat(),
    };
    if kept.is_none() {
        if matches!(app.mode, Mode::Computer) {
            address += &["&computer=", &(app.computer.level() as u8).to_string()].concat();
        }
        if let Some(winner) =
            view.result.and_then(|result| result.winner).filter(|_| view.game.position().turn().is_some())
        {
            address += if winner == Side::South { "&resigned=north" } else { "&resigned=south" };
        }
        address += if view.assisted { "&assisted" } else { "" };
    }
    for id in ["result-review", "game-review"] {
        dom::show(id, reviewable);
        dom::attribute(&dom::by_id(id), "href", Some(&address));
    }
    // Without a connection these links would lead away from a page that works to one that cannot load.
    let offline = !app.socket.is_ready() && !app.sockets_blocked;
    for id in ["result-review", "game-review", "menu-puzzles", "menu-analysis"] {
        dom::attribute(&dom::by_id(id), "data-action", offline.then_some("needs-server"));
    }
}
