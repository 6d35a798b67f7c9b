//! The solver at the table: hints against the computer, and the spectators' evaluation bar.

use engine::{Pit, Position};
use protocol::Analysis;

use crate::coach;
use crate::context::Context;
use crate::event::Event;
use crate::frame::Frame;
use crate::markup::{action, id};
use crate::play::screen::{Help, Table};
use crate::poll::{Poll, Progress};
use crate::words::sentences;

/// After this long, a hint is the best guess so far.
const HINT_PATIENCE_MS: u32 = 3_000;

#[derive(Default)]
pub struct Advice {
    /// The position that the server is being asked about.
    asking: Option<(Position, Poll)>,
    /// The latest that is known, which may be of an earlier position.
    analysis: Option<Analysis>,
    hint: Hint,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Hint {
    #[default]
    Unasked,
    /// Until this time.
    Awaited(u64),
    /// Only a proof replaces it.
    Given(Analysis),
}

impl Advice {
    pub fn update(&mut self, event: &Event, table: &Table, cx: &mut Context) {
        if matches!(event, Event::Pressed(action::HINT, _)) && self.hint == Hint::Unasked && may_hint(table, cx) {
            self.hint = Hint::Awaited(cx.io.after(HINT_PATIENCE_MS));
            self.ask(table.game.position(), cx);
        }
        let Some((position, poll)) = &mut self.asking else { return };
        self.analysis = poll.answer(event, &cx.io).or(self.analysis);
        let known = self.analysis.filter(|analysis| analysis.position == *position);
        let is_final = match self.hint {
            Hint::Unasked => false,
            _ if known.is_some_and(|analysis| analysis.proven) => true,
            Hint::Awaited(until) => poll.progress != Progress::Working || cx.io.is_due(until),
            Hint::Given(_) => false,
        };
        if is_final {
            self.hint = known.or_else(|| coach::estimate(*position)).map_or(Hint::Unasked, Hint::Given);
        }
    }

    fn ask(&mut self, position: Position, cx: &Context) {
        self.asking = Some((position, coach::analyse(position, false, &cx.io)));
    }

    pub fn hint(&self, table: &Table) -> Option<Pit> {
        let Hint::Given(analysis) = self.hint else { return None };
        (analysis.position == table.game.position()).then_some(analysis.best)
    }

    pub fn advance(&mut self, table: &Table, cx: &mut Context) {
        let (position, evaluates) = (table.game.position(), table.help == Help::Evaluation);
        if self.asking.take_if(|(asked, _)| *asked != position || !(evaluates || may_hint(table, cx))).is_some() {
            self.hint = Hint::Unasked;
        }
        if evaluates && self.asking.is_none() && cx.board.is_settled() && !cx.io.device.hidden {
            match coach::ended(position) {
                None => self.ask(position, cx),
                ended => self.analysis = ended,
            }
        }
        if let Some((_, poll)) = &mut self.asking {
            cx.poll(poll);
        }
    }

    pub fn view(&self, table: &Table, cx: &Context, frame: &mut Frame) {
        let (seating, position) = (&table.seating, table.game.position());
        frame.at(id::HINT).enable(may_hint(table, cx));
        if table.help == Help::Evaluation {
            let is_current = self.analysis.is_some_and(|analysis| analysis.position == position);
            coach::view_evaluation(seating, self.analysis.as_ref(), is_current, frame);
        }
        match self.hint {
            Hint::Unasked => {}
            Hint::Awaited(_) => _ = frame.at(id::ADVICE).text(say!(hint_awaited)),
            Hint::Given(Analysis { best, value, proven, .. }) => {
                let reason = coach::reason(&position, best, None).unwrap_or_default();
                let outlook = coach::outlook(&seating.players, seating.near, value, proven);
                frame.at(id::ADVICE).text(&sentences(&[&say!(hint_given, key = best.number()), &reason, &outlook]));
            }
        }
    }
}

fn may_hint(table: &Table, cx: &Context) -> bool {
    // A room must be told of a hint, whereas the device's own game only notes it.
    table.help == Help::Hints
        && table.turn == table.you()
        && cx.board.is_settled()
        && (table.is_on_device || cx.connection.is_open())
}
