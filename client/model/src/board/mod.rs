//! The animated board. Give it a game, and it sows its way there. `styles/parts/board.css` draws it.

mod holes;
mod input;
mod scene;
mod seeds;
mod timeline;

use engine::{Game, Hole, Pit, Ply, Side};

use self::input::Input;
use self::scene::Scene;
pub use self::scene::Seating;
use crate::effect::Effect;
use crate::event::Event;
use crate::frame::{Frame, Node};
use crate::io::Io;
use crate::settings::Motion;
use crate::shell::Shell;

#[derive(Default)]
pub struct Board {
    scene: Scene,
    input: Input,
}

impl Board {
    /// Changes how the board is set out.
    pub fn seat(&mut self, seating: Seating) {
        self.scene.seat(seating);
    }

    /// Shows a game as it stands, without playing its moves.
    pub fn show(&mut self, game: &Game) {
        self.scene.show(game.clone());
    }

    /// Plays the moves that lead from what is shown to this game. If none do, it jumps there.
    pub fn follow(&mut self, game: &Game, io: &Io) {
        self.scene.follow(game, io.device.hidden);
    }

    /// Plays the latest turn again, extra turns included.
    pub fn replay_turn(&mut self) {
        self.scene.replay_turn();
    }

    /// Whether nothing is left to show.
    pub fn is_settled(&self) -> bool {
        self.scene.is_settled()
    }

    /// The latest ply whose last seed has been seen to fall.
    pub fn latest_ply(&self) -> Option<Ply> {
        self.scene.told
    }

    /// The side whose seeds are in motion.
    pub fn sower(&self) -> Option<Side> {
        self.scene.shown.plies().last().filter(|_| !self.is_settled()).map(|ply| ply.side)
    }

    /// Whether the arrow keys are moving along a row.
    pub fn is_choosing(&self, io: &Io) -> bool {
        io.focus.place.is_some() && self.scene.mover().is_some()
    }

    /// Gives the focus to a pit that can be played.
    pub fn focus(&self, io: &mut Io) {
        io.effects.extend(self.scene.first_playable().map(Effect::Focus));
    }

    /// A place for the focus while no pit can be played.
    pub fn near_pit(&self) -> Node {
        self.scene.node(Hole::Pit(self.scene.seating.near, Pit::ALL[0]))
    }

    /// Points the frame at a pit.
    pub fn at_pit<'a>(&self, side: Side, pit: Pit, frame: &'a mut Frame) -> &'a mut Frame {
        frame.at_node(self.scene.node(Hole::Pit(side, pit)))
    }

    /// The pit that an event chooses. The board then waits to be given the game with that move in it.
    pub fn update(&mut self, event: &Event, io: &mut Io) -> Option<Pit> {
        let pit = self.input.update(event, &self.scene, io)?;
        self.scene.chosen_here = true;
        Some(pit)
    }

    pub fn advance(&mut self, motion: Motion, shell: &mut Shell, io: &mut Io) {
        self.scene.advance(motion, shell, io);
        self.input.follow_turn(&self.scene, io);
    }

    pub fn view(&self, io: &Io, frame: &mut Frame) {
        holes::view(&self.scene, self.input.preview(&self.scene, io), frame);
        frame.spare_focus = self.scene.first_playable();
    }
}
