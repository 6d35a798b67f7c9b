//! A board on which both sides can be played, with the value of each pit.

mod editor;

use std::collections::HashMap;

use engine::{BySide, Game, Pit, Position, Side};
use mancala_client::browser::{address, dom};
use mancala_client::inquiry::{self, Inquiry, Progress};
use mancala_client::{coach, shell, words};
use protocol::Analysis;

use crate::screen::{self, Event, Screen, dispatch, hindrance};
use crate::stepper::Stepper;
use crate::tags::{self, Tag};
use crate::{paste, sharing};

pub struct AnalysisBoard {
    stepper: Stepper,
    /// The best that is known of each position that has been looked at.
    known: HashMap<Position, Analysis>,
    /// The position that the server is being asked about.
    asking: Option<(Position, Inquiry)>,
    progress: Progress,
}

/// The address that opens a position.
pub fn path(position: &Position, near: Side) -> String {
    format!("analysis?position={position}{}", if near == Side::North { "&flip" } else { "" })
}

fn is_proven(analysis: &Analysis) -> bool {
    analysis.proven && analysis.pits.iter().flatten().all(|pit| pit.proven)
}

impl AnalysisBoard {
    pub fn open(mut stepper: Stepper) -> AnalysisBoard {
        let at = address::current();
        stepper.seating.plays = BySide::from_fn(|_| true);
        stepper.seating.near = if address::parameter(&at, "flip").is_some() { Side::North } else { Side::South };
        let read = |text: String| paste::read(&text).inspect_err(|cause| shell::notify(cause)).ok();
        let game = address::parameter(&at, "position").and_then(read);
        stepper.load(game.unwrap_or_else(|| stepper.line().clone()), usize::MAX);
        for _ in Pit::ALL {
            dom::append_copy(&dom::by_id("values"), "value");
        }
        editor::start();
        AnalysisBoard { stepper, known: HashMap::new(), asking: None, progress: Progress::Working }
    }

    /// A move that the line already has keeps what follows it.
    fn play(&mut self, pit: Pit) {
        let mut line = self.stepper.so_far();
        if self.stepper.line().moves().get(self.stepper.at()) == Some(&pit) {
            line = self.stepper.line().clone();
        } else if line.play(pit).is_err() {
            return;
        }
        self.stepper.step_along(line);
    }

    fn act(&mut self, action: &str, value: &str) {
        let position = self.stepper.position();
        match action {
            "sow" => value.parse().ok().and_then(Pit::new).into_iter().for_each(|pit| self.play(pit)),
            "open-editor" => editor::open(&position, self.stepper.seating.near),
            "fill" => editor::fill_rows(value.parse().unwrap_or(0)),
            "set-up" => editor::take().into_iter().for_each(|start| self.stepper.load(Game::new(start), 0)),
            "paste" => paste::take().into_iter().for_each(|game| self.stepper.load(game, usize::MAX)),
            "open-sharing" => {
                sharing::open(
                    words::SHARE_POSITION,
                    &path(&position, self.stepper.seating.near),
                    &position.to_string(),
                );
            }
            _ => {}
        }
    }

    /// What is known of a position so far. The server is asked for the rest.
    fn look_at(&mut self, position: Position) -> Option<Analysis> {
        let analysis = self.known.get(&position).copied().or_else(|| inquiry::estimate(position));
        self.known.extend(analysis.map(|analysis| (position, analysis)));
        if analysis.as_ref().is_none_or(is_proven) {
            self.asking = None;
        } else if self.asking.as_ref().is_none_or(|(asked, _)| *asked != position) {
            let listener = |progress, analysis| dispatch(Event::Analysis(progress, analysis));
            (self.asking, self.progress) =
                (Some((position, Inquiry::analyse(position, true, listener))), Progress::Working);
        }
        analysis
    }

    fn draw_words(&self, position: &Position, analysis: Option<&Analysis>) {
        let cast = &self.stepper.seating.cast;
        let (headline, told) = match (position.turn().zip(analysis), position.outcome()) {
            (Some((side, analysis)), _) => {
                let key = self.stepper.key(side, analysis.best);
                let reason = coach::reason(position, analysis.best, None).unwrap_or_default();
                let tell = if analysis.proven { words::best_pit } else { words::best_pit_estimated };
                (words::to_move(&cast.names[side]), tell(&key, &reason))
            }
            (_, Some(outcome)) => {
                (words::game_over(&cast.cause(outcome, position), &cast.verdict(outcome)), String::new())
            }
            _ => Default::default(),
        };
        dom::text("status", &headline);
        dom::text("story", &told);
        let progress = match hindrance(self.progress) {
            _ if analysis.is_none_or(is_proven) => words::ALL_PROVEN,
            Some(hindrance) => hindrance,
            None if self.progress == Progress::Working => words::PROVING,
            None => words::SOME_ESTIMATED,
        };
        dom::text("progress-text", progress);
        dom::flag(&dom::by_id("progress"), "data-working", progress == words::PROVING);
    }

    /// Lists the pits in the order in which they stand on the board.
    fn draw_values(&self, position: &Position, analysis: Option<&Analysis>) {
        let side = position.turn().unwrap_or(Side::South);
        let tag = |pit: Pit| {
            let (analysis, known) = (analysis?, analysis?.pits[pit.index()]?);
            Some(Tag::of_value(known.value, known.proven, known.value == analysis.value))
        };
        tags::draw(Some(side), tag);
        for pit in Pit::ALL {
            let key = self.stepper.key(side, pit);
            let row = dom::inside(&dom::by_id("values"), &format!("li:nth-child({key}) button"));
            let (tag, value) = (tag(pit), analysis.and_then(|analysis| analysis.pits[pit.index()]));
            let outcome = value.map_or(words::PIT_EMPTY.to_owned(), |value| tags::outcome(value.value).0);
            let reason = value.and_then(|_| coach::reason(position, pit, None)).unwrap_or_default();
            dom::write(&dom::inside(&row, ".pit-name"), &words::pit_named(&key));
            dom::write(&dom::inside(&row, ".outcome"), &outcome);
            dom::write(&dom::inside(&row, ".why"), &reason);
            dom::write(&dom::inside(&row, "b"), tag.as_ref().map_or("", |tag| &tag.text));
            dom::attribute(&row, "data-value", Some(&pit.to_string()));
            dom::attribute(&row, "data-tone", tag.as_ref().map(|tag| tag.tone));
            dom::attribute(&row, "aria-disabled", tag.is_none().then_some("true"));
            dom::flag(&row, "data-best", tag.is_some_and(|tag| tag.best));
        }
    }
}

impl Screen for AnalysisBoard {
    fn stepper(&mut self) -> &mut Stepper {
        &mut self.stepper
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Chosen(pit) => self.play(pit),
            Event::Action(action, value) => self.act(&action, &value),
            Event::Analysis(progress, analysis) => {
                self.progress = progress;
                if hindrance(progress).is_none() {
                    self.known.insert(analysis.position, analysis);
                }
            }
            _ => {}
        }
    }

    fn draw(&mut self) {
        let position = self.stepper.position();
        // The asking starts while the seeds are still falling, and the answer waits for them.
        let analysis = self.look_at(position);
        let here = path(&position, self.stepper.seating.near);
        if address::current() != here {
            address::replace(&here);
        }
        dom::enable("play-on", position.turn().is_some());
        screen::offer_game("play-on", position, position.turn().unwrap_or(Side::South));
        dom::flag(&dom::by_id("values"), "data-stale", !self.stepper.board.is_settled());
        if !self.stepper.board.is_settled() {
            return tags::draw(None, |_| None);
        }
        coach::draw_evaluation(&self.stepper.seating, analysis.or(coach::ended(position)).as_ref());
        self.draw_words(&position, analysis.as_ref());
        self.draw_values(&position, analysis.as_ref());
    }
}
