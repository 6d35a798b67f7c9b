//! A line of moves on the board, and the buttons that step through it.

use engine::{Game, Pit, Ply, Position, Seeds, Side};
use mancala_client::board::{Board, Seating};
use mancala_client::browser::dom;
use mancala_client::{shell, words};

pub struct Stepper {
    pub board: Board,
    pub seating: Seating,
    line: Game,
    /// How many of the line's plies are on the board, or on their way to it.
    at: usize,
    /// The ply at which playing by itself stops.
    playing_to: Option<usize>,
    /// A move that is shown in place of the line's next.
    detour: Option<Pit>,
}

impl Stepper {
    pub fn new(board: Board) -> Stepper {
        let line = Game::new(Position::start(Seeds::STANDARD, Side::South));
        let seating = Seating { cast: crate::screen::compass(), ..Seating::default() };
        Stepper { board, seating, line, at: 0, playing_to: None, detour: None }
    }

    pub fn line(&self) -> &Game {
        &self.line
    }

    pub fn at(&self) -> usize {
        self.at
    }

    /// The ply that the eye is on: the one being sown, or else the one to come.
    pub fn focus(&self) -> usize {
        self.at.saturating_sub(usize::from(!self.board.is_settled() && self.detour.is_none()))
    }

    pub fn detour(&self) -> Option<Pit> {
        self.detour
    }

    pub fn is_playing(&self) -> bool {
        self.playing_to.is_some()
    }

    /// The line as far as it has been stepped through.
    pub fn so_far(&self) -> Game {
        self.line.truncated(self.at)
    }

    pub fn position(&self) -> Position {
        self.so_far().position()
    }

    /// The key that plays a pit, as text.
    pub fn key(&self, side: Side, pit: Pit) -> String {
        (if side == self.seating.near { pit } else { pit.across() }).number().to_string()
    }

    pub fn load(&mut self, line: Game, at: usize) {
        self.line = line;
        self.seat();
        self.jump(at);
    }

    pub fn jump(&mut self, at: usize) {
        (self.at, self.playing_to, self.detour) = (at.min(self.line.moves().len()), None, None);
        self.board.show(&self.so_far());
    }

    /// Plays one move of a line that has come to the same point.
    pub fn step_along(&mut self, line: Game) {
        if self.detour.is_some() || !self.board.is_settled() {
            self.jump(self.at);
        }
        (self.line, self.playing_to) = (line, None);
        self.sow_next();
    }

    pub fn play_to(&mut self, to: usize) {
        self.playing_to = Some(to.min(self.line.moves().len()));
        self.proceed();
    }

    /// Sows a move that is not in the line. The next step puts the board back.
    pub fn make_detour(&mut self, pit: Pit) {
        self.jump(self.focus());
        let mut game = self.so_far();
        if game.play(pit).is_ok() {
            self.detour = Some(pit);
            self.board.follow(&game);
        }
    }

    /// Plays the next move, if the board is at rest and more are to be played.
    pub fn proceed(&mut self) {
        if let Some(to) = self.playing_to.filter(|_| self.board.is_settled()) {
            if self.at < to { self.sow_next() } else { self.playing_to = None }
        }
    }

    fn sow_next(&mut self) {
        self.at = self.line.moves().len().min(self.at + 1);
        self.seat();
        self.board.follow(&self.so_far());
    }

    fn seat(&self) {
        // A move that was asked for needs no pause to draw the eye.
        self.board.seat(Seating { hurried: !self.is_playing(), ..self.seating.clone() });
    }

    /// Says whether the action was one of its own.
    pub fn act(&mut self, action: &str, value: &str) -> bool {
        let end = self.line.moves().len();
        match action {
            "first" => self.jump(0),
            "last" => self.jump(end),
            "jump" => self.jump(value.parse().unwrap_or(self.at)),
            "back" => self.jump(self.at.saturating_sub(usize::from(self.detour.is_none()))),
            "forward" => self.step_along(self.line.clone()),
            "play" if self.is_playing() => self.playing_to = None,
            "play" => {
                self.jump(if self.at == end { 0 } else { self.at });
                self.play_to(end);
            }
            "flip" => {
                self.seating.near = !self.seating.near;
                self.seat();
            }
            _ => return false,
        }
        true
    }

    pub fn announce(&self, ply: &Ply) {
        shell::announce(&self.seating.cast.spoken_ply(ply, self.board.key(ply.side, ply.pit)));
    }

    pub fn draw(&self) {
        self.seat();
        let end = self.line.moves().len();
        let (behind, ahead) = (self.at > 0 || self.detour.is_some(), self.at < end);
        for (id, enabled) in
            [("first", behind), ("back", behind), ("play", end > 0), ("forward", ahead), ("last", ahead)]
        {
            dom::enable(id, enabled);
        }
        let label = if self.is_playing() { words::PAUSE } else { words::PLAY_MOVES };
        dom::flag(&dom::by_id("play"), "data-playing", self.is_playing());
        for attribute in ["aria-label", "title"] {
            dom::attribute(&dom::by_id("play"), attribute, Some(label));
        }
    }
}
