//! A line of moves on the board, and the buttons and keys that step through it.

use engine::{Game, Pit, Position};

use crate::board::Seating;
use crate::context::Context;
use crate::effect::Effect;
use crate::event::Event;
use crate::frame::Frame;
use crate::markup::{Action, action, id};
use crate::narration::Players;

pub struct Stepper {
    pub seating: Seating,
    line: Game,
    /// How many of the line's plies are on the board, or on their way to it.
    at: usize,
    /// The ply at which playing by itself stops.
    playing_to: Option<usize>,
    /// A move that is shown in place of the line's next.
    detour: Option<Pit>,
}

impl Default for Stepper {
    fn default() -> Stepper {
        let seating = Seating::new(Players::new(say!(south), say!(north), None));
        Stepper { seating, line: Game::default(), at: 0, playing_to: None, detour: None }
    }
}

impl Stepper {
    pub fn line(&self) -> &Game {
        &self.line
    }

    pub fn at(&self) -> usize {
        self.at
    }

    /// The ply that the eye is on: the one being sown, or else the one to come.
    pub fn focus(&self, cx: &Context) -> usize {
        self.at.saturating_sub(usize::from(!cx.board.is_settled() && self.detour.is_none()))
    }

    pub fn detour(&self) -> Option<Pit> {
        self.detour
    }

    /// The line as far as it has been stepped through.
    pub fn so_far(&self) -> Game {
        self.line.truncated(self.at)
    }

    pub fn position(&self) -> Position {
        self.so_far().position()
    }

    pub fn load(&mut self, line: Game, at: usize, cx: &mut Context) {
        self.line = line;
        self.seat(cx);
        self.jump(at, cx);
    }

    pub fn jump(&mut self, at: usize, cx: &mut Context) {
        (self.at, self.playing_to, self.detour) = (at.min(self.line.moves().len()), None, None);
        cx.board.show(&self.so_far());
    }

    /// Plays one move of a line that has come to the same point.
    pub fn step_along(&mut self, line: Game, cx: &mut Context) {
        if self.detour.is_some() || !cx.board.is_settled() {
            self.jump(self.at, cx);
        }
        (self.line, self.playing_to) = (line, None);
        self.sow_next(cx);
    }

    pub fn play_to(&mut self, to: usize) {
        self.playing_to = Some(to.min(self.line.moves().len()));
    }

    /// Sows a move that is not in the line. The next step puts the board back.
    pub fn make_detour(&mut self, pit: Pit, cx: &mut Context) {
        self.jump(self.focus(cx), cx);
        let mut game = self.so_far();
        if game.play(pit).is_ok() {
            self.detour = Some(pit);
            cx.board.follow(&game, &cx.io);
        }
    }

    fn sow_next(&mut self, cx: &mut Context) {
        self.at = self.line.moves().len().min(self.at + 1);
        cx.board.follow(&self.so_far(), &cx.io);
    }

    fn seat(&self, cx: &mut Context) {
        // A move that was asked for needs no pause to draw the eye.
        cx.board.seat(Seating { hurried: self.playing_to.is_none(), ..self.seating.clone() });
    }

    pub fn update(&mut self, event: &Event, cx: &mut Context) {
        match event {
            Event::Pressed(action::JUMP, ply) | Event::Typed(id::SCRUBBER, ply) => {
                self.jump(ply.parse().unwrap_or(self.at), cx)
            }
            Event::Pressed(pressed, _) => self.press(*pressed, cx),
            Event::Key(key) if !self.line.moves().is_empty() => {
                let pressed = match key.name.as_str() {
                    "ArrowLeft" | "ArrowRight" if cx.board.is_choosing(&cx.io) => return,
                    "ArrowLeft" | "PageUp" => action::BACK,
                    "ArrowRight" | "PageDown" if self.at < self.line.moves().len() => action::FORWARD,
                    "Home" => action::FIRST,
                    "End" => action::LAST,
                    _ => return,
                };
                cx.io.emit(Effect::PreventDefault);
                self.press(pressed, cx);
            }
            _ => {}
        }
    }

    fn press(&mut self, pressed: Action, cx: &mut Context) {
        let end = self.line.moves().len();
        match pressed {
            action::FIRST => self.jump(0, cx),
            action::LAST => self.jump(end, cx),
            action::BACK => self.jump(self.at.saturating_sub(usize::from(self.detour.is_none())), cx),
            action::FORWARD => self.step_along(self.line.clone(), cx),
            action::PLAY if self.playing_to.is_some() => self.playing_to = None,
            action::PLAY => {
                self.jump(if self.at == end { 0 } else { self.at }, cx);
                self.play_to(end);
            }
            action::FLIP => self.seating.near = !self.seating.near,
            _ => {}
        }
    }

    /// Plays the next move, if the board is at rest and more are to be played.
    pub fn advance(&mut self, cx: &mut Context) {
        while let Some(to) = self.playing_to.filter(|_| cx.board.is_settled()) {
            if self.at < to { self.sow_next(cx) } else { self.playing_to = None }
        }
        self.seat(cx);
    }

    pub fn view(&self, frame: &mut Frame) {
        let end = self.line.moves().len();
        let (behind, ahead) = (self.at > 0 || self.detour.is_some(), self.at < end);
        for (id, enabled) in
            [(id::FIRST, behind), (id::BACK, behind), (id::FORWARD, ahead), (id::LAST, ahead), (id::PLAY, end > 0)]
        {
            frame.at(id).enable(enabled);
        }
        if self.playing_to.is_some() {
            frame
                .at(id::PLAY)
                .flag("data-playing", true)
                .attribute("aria-label", say!(pause))
                .attribute("title", say!(pause));
        }
    }
}
