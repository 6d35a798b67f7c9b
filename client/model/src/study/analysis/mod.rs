//! A board on which both sides can be played, with the value of each pit.

mod editor;

use engine::{BySide, Game, Hole, Pit, Position, Side};
use protocol::Analysis;

use crate::coach;
use crate::context::Context;
use crate::event::Event;
use crate::frame::Frame;
use crate::markup::{action, id, part};
use crate::poll::{Poll, Progress};
use crate::study::paste;
use crate::study::screen::{self, Screen, Shared};
use crate::study::stepper::Stepper;
use crate::study::tags::{self, Tag};
use crate::words::sentences;

#[derive(Default)]
pub struct AnalysisBoard {
    /// The best that is known of each position that has been looked at.
    known: Vec<Analysis>,
    /// The position that the server is being asked about.
    asking: Option<(Position, Poll)>,
    /// The position that the words are about. It waits for the seeds to fall.
    described: Position,
}

fn is_proven(analysis: &Analysis) -> bool {
    analysis.proven && analysis.pits.iter().flatten().all(|pit| pit.proven)
}

impl AnalysisBoard {
    pub fn open(stepper: &mut Stepper, cx: &mut Context) -> AnalysisBoard {
        stepper.seating.plays = BySide::from_fn(|_| true);
        stepper.seating.near = if cx.address.parameter("flip").is_some() { Side::North } else { Side::South };
        let game = cx
            .address
            .parameter("position")
            .and_then(|text| paste::read(&text).inspect_err(|cause| cx.notify(cause)).ok());
        stepper.load(game.unwrap_or_default(), usize::MAX, cx);
        AnalysisBoard::default()
    }

    fn analysis(&self, position: Position) -> Option<&Analysis> {
        self.known.iter().find(|analysis| analysis.position == position)
    }

    fn view_words(&self, stepper: &Stepper, frame: &mut Frame) {
        let (position, seating, analysis) = (self.described, &stepper.seating, self.analysis(self.described));
        if let Some((side, &Analysis { best, proven, .. })) = position.turn().zip(analysis) {
            let reason = coach::reason(&position, best, None).unwrap_or_default();
            frame.at(id::STATUS).text(&say!(to_move, name = seating.players.names[side]));
            frame.at(id::STORY).text(&sentences(&[&say!(best_pit, proven, key = seating.key(side, best)), &reason]));
        } else if let Some(outcome) = position.outcome() {
            frame.at(id::STATUS).text(&seating.players.ending(outcome, &position));
        }
        let progress = self.asking.as_ref().map_or(Progress::Working, |(_, poll)| poll.progress);
        let text = match progress.hindrance() {
            _ if analysis.is_none_or(is_proven) => say!(all_proven),
            Some(hindrance) => hindrance,
            None if progress == Progress::Working => say!(proving),
            None => say!(some_estimated),
        };
        frame.at(id::PROGRESS).flag("data-working", text == say!(proving)).at(id::PROGRESS_TEXT).text(text);
        coach::view_evaluation(seating, analysis.copied().or(coach::ended(position)).as_ref(), true, frame);
    }

    /// Lists the pits in the order in which they stand on the board.
    fn view_values(&self, stepper: &Stepper, cx: &Context, frame: &mut Frame) {
        let (position, analysis) = (self.described, self.analysis(self.described));
        let side = position.turn().unwrap_or(Side::South);
        let value = |pit: Pit| analysis?.pits[pit.index()];
        let tag = |pit| {
            value(pit)
                .zip(analysis)
                .map(|(known, best)| Tag::of_value(known.value, known.proven, known.value == best.value))
        };
        if cx.board.is_settled() {
            tags::view(side, tag, cx, frame);
        }
        frame.at(id::VALUES).flag("data-stale", !cx.board.is_settled());
        for pit in Pit::ALL {
            let key = stepper.seating.key(side, pit);
            frame.at(id::VALUES).item(key.into(), id::VALUE).part(part::NAME).text(&say!(pit_named, key));
            frame.part(part::BUTTON).attribute("data-value", &pit.to_string()).enable(value(pit).is_some());
            let Some((tag, known)) = tag(pit).zip(value(pit)) else { continue };
            frame.attribute("data-tone", tag.tone).flag("data-best", tag.best).part(part::FIGURE).text(&tag.text);
            frame.part(part::OUTCOME).text(&say!(
                outcome,
                result = tags::result(known.value),
                count = known.value.unsigned_abs()
            ));
            frame.part(part::NOTE).text(&coach::reason(&position, pit, None).unwrap_or_default());
        }
    }
}

/// A move that the line already has keeps what follows it.
fn play(pit: Pit, stepper: &mut Stepper, cx: &mut Context) {
    let mut line = stepper.so_far();
    if stepper.line().moves().get(stepper.at()) == Some(&pit) {
        line = stepper.line().clone();
    } else if line.play(pit).is_err() {
        return;
    }
    stepper.step_along(line, cx);
}

impl Screen for AnalysisBoard {
    fn update(&mut self, event: &Event, stepper: &mut Stepper, cx: &mut Context) {
        if let Some(analysis) = self.asking.as_mut().and_then(|(_, poll)| poll.answer::<Analysis>(event, &cx.io)) {
            self.known.retain(|known| known.position != analysis.position);
            self.known.push(analysis);
        }
        let near = stepper.seating.near;
        match event {
            Event::Chosen(pit) => play(*pit, stepper, cx),
            Event::Pressed(action::SOW, pit) if let Some(pit) = pit.parse().ok().and_then(Pit::new) => {
                play(pit, stepper, cx)
            }
            Event::Pressed(action::OPEN_EDITOR, _) => editor::open(&stepper.position(), near, &mut cx.shell),
            Event::Pressed(action::FILL, seeds) if let Ok(seeds) = seeds.parse() => {
                editor::fill(near, |hole| if matches!(hole, Hole::Pit(..)) { seeds } else { 0 }, &mut cx.shell);
            }
            Event::Pressed(action::SET_UP, _) if let Some(start) = editor::take(near, &mut cx.shell) => {
                stepper.load(Game::new(start), 0, cx)
            }
            Event::Pressed(action::PASTE, _) if let Some(game) = paste::take(cx) => stepper.load(game, usize::MAX, cx),
            _ => {}
        }
    }

    fn advance(&mut self, stepper: &Stepper, cx: &mut Context) {
        // The asking starts while the seeds are still falling.
        let position = stepper.position();
        if self.analysis(position).is_none() {
            self.known.extend(coach::estimate(position));
        }
        if self.analysis(position).is_none_or(is_proven) {
            self.asking = None;
        } else {
            self.asking.take_if(|(asked, _)| *asked != position);
            let (_, poll) = self.asking.get_or_insert_with(|| (position, coach::analyse(position, true, &cx.io)));
            cx.poll(poll);
        }
        if cx.board.is_settled() {
            self.described = position;
        }
        cx.replace_address(&screen::analysis_address(&position, stepper.seating.near));
    }

    fn view(&self, stepper: &Stepper, cx: &Context, frame: &mut Frame) {
        let (position, turn) = (stepper.position(), stepper.position().turn());
        frame
            .at(id::PLAY_ON)
            .enable(turn.is_some())
            .attribute("href", &screen::game_address(position, turn.unwrap_or(Side::South)));
        self.view_words(stepper, frame);
        self.view_values(stepper, cx, frame);
        editor::view(&stepper.seating, &cx.shell, frame);
    }

    fn shared(&self, stepper: &Stepper) -> Option<Shared> {
        let position = stepper.position();
        Some(Shared {
            title: say!(share_position),
            path: screen::analysis_address(&position, stepper.seating.near),
            text: position.to_string(),
        })
    }
}
