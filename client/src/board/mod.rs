//! The animated board. Give it a game, and it sows its way there.
//!
//! It fills the element of `pages/parts/board.html`, and is styled by `styles/parts/board.css`.

mod holes;
mod input;
mod seeds;
mod timeline;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use engine::{BySide, Game, Hole, Pit, Ply, Position, Seeds, Side};
use web_sys::HtmlElement;

use self::holes::Holes;
use self::seeds::Heaps;
use self::timeline::Step;
use crate::browser::{dom, timer};
use crate::sound::{self, Sound};
use crate::story::Cast;
use crate::{settings, words};

/// With more plies than this still to show, the board jumps to the end.
const LONGEST_BACKLOG: usize = 10;

/// What the board tells its owner, never during one of the owner's own calls.
#[derive(Clone, Copy)]
pub enum BoardEvent {
    /// The player chose a pit that may be played. The board waits to be given the game with that move in it.
    Chosen(Pit),
    /// A ply's last seed has been seen to fall.
    Played(Ply),
    /// Everything has been shown.
    Settled,
}

/// How the board is set out, and what may be done on it.
#[derive(Clone, PartialEq, Eq)]
pub struct Seating {
    /// The side whose row is nearest.
    pub near: Side,
    /// The names on the stores.
    pub cast: Cast,
    /// The sides that may be played from this device.
    pub plays: BySide<bool>,
    /// A pit of the side to move that is pointed out.
    pub suggested: Option<Pit>,
    /// Whether a clock runs, so that a sowing must be shown within the server's allowance.
    pub hurried: bool,
}

impl Default for Seating {
    fn default() -> Seating {
        Seating { near: Side::South, cast: Cast::default(), plays: BySide::default(), suggested: None, hurried: false }
    }
}

/// A handle to the board.
#[derive(Clone)]
pub struct Board {
    scene: Rc<RefCell<Scene>>,
    listener: Rc<dyn Fn(BoardEvent)>,
}

struct Scene {
    holes: Holes,
    heaps: Heaps,
    seating: Seating,
    /// The game up to and including the ply in motion.
    shown: Game,
    target: Game,
    told: Option<Ply>,
    steps: VecDeque<(Step, u32)>,
    moving: bool,
    /// Rises with each jump, which makes the timers already set do nothing.
    run: u32,
    /// Whether the next ply was chosen here, and so needs no pause to draw the eye.
    chosen_here: bool,
}

impl Board {
    /// Carves the pits into `root`. The board is empty until it is given a game.
    pub fn new(root: &HtmlElement, listener: impl Fn(BoardEvent) + 'static) -> Board {
        let game = Game::new(Position::start(Seeds::STANDARD, Side::South));
        let scene = Scene {
            holes: Holes::new(root),
            heaps: Heaps::new(root),
            seating: Seating::default(),
            shown: game.clone(),
            target: game,
            told: None,
            steps: VecDeque::new(),
            moving: false,
            run: 0,
            chosen_here: false,
        };
        let board = Board { scene: Rc::new(RefCell::new(scene)), listener: Rc::new(listener) };
        input::listen(&board, root);
        let this = board.clone();
        dom::on(&dom::document(), "visibilitychange", move |_| this.skip_to_end());
        board
    }

    /// Changes how the board is set out.
    pub fn seat(&self, seating: Seating) {
        let mut scene = self.scene.borrow_mut();
        if scene.seating == seating {
            return;
        }
        if scene.seating.near != seating.near {
            scene.heaps.turn_round();
            scene.holes.face(seating.near);
            scene.seating = seating;
            drop(scene);
            return self.skip_to_end();
        }
        scene.seating = seating;
        scene.label();
    }

    /// Shows a game as it stands, without playing its moves.
    pub fn show(&self, game: &Game) {
        self.scene.borrow_mut().target = game.clone();
        self.skip_to_end();
    }

    /// Plays the moves that lead from what is shown to this game. If none do, it jumps there.
    pub fn follow(&self, game: &Game) {
        let mut scene = self.scene.borrow_mut();
        if scene.target == *game {
            return;
        }
        scene.target = game.clone();
        let continues = game.start() == scene.shown.start() && game.moves().starts_with(scene.shown.moves());
        let moving = scene.moving;
        drop(scene);
        if !continues {
            self.skip_to_end();
        } else if !moving {
            self.advance();
        }
    }

    /// Plays the latest turn again, extra turns included.
    pub fn replay_turn(&self) {
        let game = self.scene.borrow().target.clone();
        self.show(&game.truncated(game.moves().len() - last_turn(&game).len()));
        self.follow(&game);
    }

    /// Whether nothing is left to show.
    pub fn is_settled(&self) -> bool {
        !self.scene.borrow().moving
    }

    /// The latest ply whose last seed has been seen to fall.
    pub fn latest_ply(&self) -> Option<Ply> {
        self.scene.borrow().told
    }

    /// The side whose seeds are in motion.
    pub fn sower(&self) -> Option<Side> {
        let scene = self.scene.borrow();
        scene.shown.plies().last().filter(|_| scene.moving).map(|ply| ply.side)
    }

    /// The key that plays a pit: its place in its row as seen, from 1.
    pub fn key(&self, side: Side, pit: Pit) -> u8 {
        self.scene.borrow().holes.key(side, pit)
    }

    /// Gives the keyboard's focus to a pit that can be played.
    pub fn focus(&self) {
        input::focus_playable(self);
    }

    fn skip_to_end(&self) {
        let mut scene = self.scene.borrow_mut();
        scene.run += 1;
        scene.steps.clear();
        scene.shown = scene.target.clone();
        scene.told = scene.shown.plies().last();
        scene.chosen_here = false;
        let position = scene.shown.position();
        scene.arrange(&position);
        drop(scene);
        self.settle();
    }

    fn settle(&self) {
        let mut scene = self.scene.borrow_mut();
        scene.moving = false;
        scene.holes.mark_turn(&last_turn(&scene.shown));
        scene.label();
        drop(scene);
        input::refocus(self);
        self.emit(BoardEvent::Settled);
    }

    /// Takes the next step, and sets a timer for the one after.
    fn advance(&self) {
        let mut scene = self.scene.borrow_mut();
        if scene.steps.is_empty() {
            let backlog = scene.target.moves().len() - scene.shown.moves().len();
            if backlog == 0 || backlog > LONGEST_BACKLOG || dom::document().hidden() {
                drop(scene);
                return if backlog == 0 { self.settle() } else { self.skip_to_end() };
            }
            scene.plan_next_ply(backlog);
        }
        let Some((step, ms)) = scene.steps.pop_front() else { return };
        scene.take(step, ms);
        if let Step::Tell(ply) = step {
            self.emit(BoardEvent::Played(ply));
        }
        let (this, run) = (self.clone(), scene.run);
        timer::after(ms, move || {
            if this.scene.borrow().run == run {
                this.advance();
            }
        });
    }

    fn emit(&self, event: BoardEvent) {
        let listener = self.listener.clone();
        timer::after(0, move || listener(event));
    }
}

impl Scene {
    /// The side that may choose a pit now.
    fn mover(&self) -> Option<Side> {
        self.shown.position().turn().filter(|&side| self.seating.plays[side] && !self.moving)
    }

    fn label(&self) {
        self.holes.label(&self.heaps.counts(), &self.seating, self.mover());
    }

    fn arrange(&mut self, position: &Position) {
        self.heaps.arrange(self.holes.order().map(|hole| position.seeds(hole)));
    }

    fn plan_next_ply(&mut self, backlog: usize) {
        let Ok(ply) = self.shown.play(self.target.moves()[self.shown.moves().len()]) else { return };
        let pace = timeline::Pace {
            motion: settings::motion(),
            backlog,
            hurried: self.seating.hurried,
            chosen_here: std::mem::take(&mut self.chosen_here),
        };
        self.steps = timeline::plan(&ply, pace).into();
        self.moving = true;
        self.holes.mark_turn(&[]);
        self.holes.preview(None);
        self.label();
    }

    fn take(&mut self, step: Step, ms: u32) {
        if let Some(others) = self.heaps.land() {
            sound::play(Sound::Seed(others));
        }
        self.label();
        match step {
            Step::Point(hole) => self.holes.spotlight(&[hole]),
            Step::Lift(hole) => {
                self.heaps.lift(self.holes.place(hole), ms);
                self.label();
            }
            Step::Drop(hole) => {
                self.holes.spotlight(&[]);
                self.heaps.drop_one(self.holes.place(hole), ms);
            }
            Step::Arrange(position) => {
                self.arrange(&position);
                sound::play(Sound::Seed(0));
            }
            Step::Tell(ply) => self.tell(ply),
            Step::Capture(side, pit) => self.bank(&[Hole::Pit(side, pit), Hole::Pit(!side, pit.across())], side, ms),
            Step::AnnounceSweep => {
                self.holes.spotlight(&[]);
                self.holes.cheer(words::CHEER_SWEEP, None);
                sound::play(Sound::Capture);
            }
            Step::Sweep => {
                for side in Side::BOTH {
                    self.bank(&Pit::ALL.map(|pit| Hole::Pit(side, pit)), side, ms);
                }
            }
            Step::Rest => self.holes.spotlight(&[]),
        }
    }

    fn tell(&mut self, ply: Ply) {
        self.told = Some(ply);
        if let Some(capture) = ply.capture {
            self.holes.spotlight(&[ply.last_hole(), Hole::Pit(!ply.side, capture.pit.across())]);
            self.holes.cheer(&words::cheer_capture(&(capture.seeds + 1).to_string()), Some(ply.last_hole()));
            sound::play(Sound::Capture);
        } else if ply.extra_turn {
            self.holes.spotlight(&[ply.last_hole()]);
            self.holes.cheer(words::CHEER_EXTRA_TURN, Some(ply.last_hole()));
            sound::play(Sound::ExtraTurn);
        }
    }

    fn bank(&mut self, pits: &[Hole], side: Side, ms: u32) {
        for &pit in pits {
            self.heaps.pour(self.holes.place(pit), self.holes.place(Hole::Store(side)), ms);
        }
    }
}

/// The plies that the latest mover made in a row.
fn last_turn(game: &Game) -> Vec<Ply> {
    let mut turn: Vec<Ply> = Vec::new();
    for ply in game.plies() {
        turn.retain(|earlier| earlier.side == ply.side);
        turn.push(ply);
    }
    turn
}

/// Whether the board stands on end, with the near row on the left. `board.css` asks the same question.
pub fn is_upright() -> bool {
    dom::media("(orientation: portrait)")
}
