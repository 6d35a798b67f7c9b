//! What is on the board at this moment, on its way to the game that it was given.

use engine::{BySide, Game, Hole, Pit, Ply, Position, Side};

use crate::board::seeds::Heaps;
use crate::board::timeline::{self, Pace, Step};
use crate::diagram;
use crate::effect::Sound;
use crate::frame::Node;
use crate::io::Io;
use crate::markup::id;
use crate::narration::Players;
use crate::settings::Motion;
use crate::shell::Shell;

/// With more plies than this still to show, the board jumps to the end.
const LONGEST_BACKLOG: usize = 10;

/// How the board is set out, and what may be done on it.
#[derive(Clone)]
pub struct Seating {
    /// The side whose row is nearest.
    pub near: Side,
    pub players: Players,
    /// The sides that may be played from this device.
    pub plays: BySide<bool>,
    /// A pit of the side to move that is pointed out.
    pub suggested: Option<Pit>,
    /// Whether a clock runs, so that a sowing must be shown within the server's allowance.
    pub hurried: bool,
}

impl Default for Seating {
    fn default() -> Seating {
        Seating::new(Players::default())
    }
}

impl Seating {
    pub fn new(players: Players) -> Seating {
        let near = players.you.unwrap_or(Side::South);
        Seating { near, players, plays: BySide::default(), suggested: None, hurried: false }
    }

    /// The key that plays a pit: its place in its row as seen. The far row's run against its pits' numbers.
    pub fn key(&self, side: Side, pit: Pit) -> u8 {
        self.as_seen(side, pit).number()
    }

    /// From a pit to its place in its row, or back.
    pub fn as_seen(&self, side: Side, pit: Pit) -> Pit {
        if side == self.near { pit } else { pit.across() }
    }
}

/// A few words that flash over the board.
pub struct Cheer {
    pub number: u32,
    pub text: String,
    pub about: Option<Hole>,
}

#[derive(Default)]
pub struct Scene {
    pub seating: Seating,
    pub heaps: Heaps,
    /// The game up to and including the ply in motion.
    pub shown: Game,
    pub told: Option<Ply>,
    pub lit: Vec<Hole>,
    pub cheer: Option<Cheer>,
    /// Whether the next ply was chosen here, and so needs no pause to draw the eye.
    pub chosen_here: bool,
    target: Game,
    /// What is left of the ply in motion, last step first.
    steps: Vec<(Step, u32)>,
    next_step_at: u64,
}

impl Scene {
    pub fn is_settled(&self) -> bool {
        self.steps.is_empty() && self.backlog() == 0
    }

    /// The side that may choose a pit now.
    pub fn mover(&self) -> Option<Side> {
        self.shown.position().turn().filter(|&side| self.seating.plays[side] && self.is_settled())
    }

    pub fn holes(&self) -> [Hole; 14] {
        diagram::reading_order(self.seating.near)
    }

    pub fn place(&self, hole: Hole) -> usize {
        self.holes().iter().position(|&known| known == hole).unwrap_or(0)
    }

    pub fn node(&self, hole: Hole) -> Node {
        Node::from(id::BOARD).item(self.place(hole))
    }

    pub fn first_playable(&self) -> Option<Node> {
        let side = self.mover()?;
        let mut pits = Pit::ALL.into_iter().map(|pit| Hole::Pit(side, self.seating.as_seen(side, pit)));
        pits.find(|&pit| self.shown.position().seeds(pit) > 0).map(|pit| self.node(pit))
    }

    /// The plies that the latest mover made in a row.
    pub fn last_turn(&self) -> Vec<Ply> {
        let mut turn: Vec<Ply> = Vec::new();
        for ply in self.shown.plies() {
            turn.retain(|earlier| earlier.side == ply.side);
            turn.push(ply);
        }
        turn
    }

    pub fn seat(&mut self, seating: Seating) {
        if std::mem::replace(&mut self.seating, seating).near != self.seating.near {
            self.heaps.turn_round();
            self.show(self.target.clone());
        }
    }

    pub fn show(&mut self, game: Game) {
        (self.steps, self.lit, self.next_step_at, self.chosen_here) = (Vec::new(), Vec::new(), 0, false);
        (self.told, self.shown) = (game.plies().last(), game.clone());
        self.arrange(&game.position());
        self.target = game;
    }

    pub fn follow(&mut self, game: &Game, is_hidden: bool) {
        self.target = game.clone();
        let continues = game.start() == self.shown.start() && game.moves().starts_with(self.shown.moves());
        if !continues || self.backlog() > LONGEST_BACKLOG || is_hidden && !self.is_settled() {
            self.show(game.clone());
        }
    }

    pub fn replay_turn(&mut self) {
        let game = self.target.clone();
        self.shown = game.clone();
        self.show(game.truncated(game.moves().len() - self.last_turn().len()));
        self.target = game;
    }

    /// Takes the steps that are due.
    pub fn advance(&mut self, motion: Motion, shell: &mut Shell, io: &mut Io) {
        while !self.is_settled() && io.is_due(self.next_step_at) {
            match self.steps.pop() {
                Some((step, ms)) => {
                    self.take(step, ms, shell, io);
                    self.next_step_at = io.after(ms);
                }
                None => self.plan_next_ply(motion),
            }
        }
    }

    fn backlog(&self) -> usize {
        self.target.moves().len() - self.shown.moves().len()
    }

    fn arrange(&mut self, position: &Position) {
        self.heaps.arrange(self.holes().map(|hole| position.seeds(hole)));
    }

    fn plan_next_ply(&mut self, motion: Motion) {
        let chosen_here = std::mem::take(&mut self.chosen_here);
        let pace = Pace { motion, backlog: self.backlog(), hurried: self.seating.hurried, chosen_here };
        match self.shown.play(self.target.moves()[self.shown.moves().len()]) {
            Ok(ply) => self.steps = timeline::plan(&ply, pace),
            Err(_) => self.show(self.target.clone()),
        }
        self.steps.reverse();
    }

    fn take(&mut self, step: Step, ms: u32, shell: &mut Shell, io: &mut Io) {
        if let Some(others) = self.heaps.land() {
            io.play(Sound::Seed(others));
        }
        match step {
            Step::Point(hole) => self.lit = vec![hole],
            Step::Lift(hole) => self.heaps.lift(self.place(hole), ms),
            Step::Drop(hole) => {
                self.lit.clear();
                self.heaps.drop_one(self.place(hole), ms);
            }
            Step::Arrange(position) => {
                self.arrange(&position);
                io.play(Sound::Seed(0));
            }
            Step::Tell(ply) => {
                self.tell(ply, io);
                shell.announce(&self.seating.players.spoken_ply(&ply, self.seating.key(ply.side, ply.pit)));
            }
            Step::Capture(side, pit) => self.bank(&[Hole::Pit(side, pit), Hole::Pit(!side, pit.across())], side, ms),
            Step::AnnounceSweep => self.cheer(say!(cheer_sweep).to_owned(), Vec::new(), Sound::Capture, io),
            Step::Sweep => {
                for side in Side::BOTH {
                    self.bank(&Pit::ALL.map(|pit| Hole::Pit(side, pit)), side, ms);
                }
            }
            Step::Rest => self.lit.clear(),
        }
    }

    fn tell(&mut self, ply: Ply, io: &mut Io) {
        self.told = Some(ply);
        if let Some(capture) = ply.capture {
            let lit = vec![ply.last_hole(), Hole::Pit(!ply.side, capture.pit.across())];
            self.cheer(say!(cheer_capture, count = capture.seeds + 1), lit, Sound::Capture, io);
        } else if ply.extra_turn {
            self.cheer(say!(cheer_extra_turn).to_owned(), vec![ply.last_hole()], Sound::ExtraTurn, io);
        }
    }

    fn cheer(&mut self, text: String, lit: Vec<Hole>, sound: Sound, io: &mut Io) {
        (self.cheer, self.lit) = (Some(Cheer { number: io.next_number(), text, about: lit.first().copied() }), lit);
        io.play(sound);
    }

    fn bank(&mut self, pits: &[Hole], side: Side, ms: u32) {
        for &pit in pits {
            self.heaps.pour(self.place(pit), self.place(Hole::Store(side)), ms);
        }
    }
}
