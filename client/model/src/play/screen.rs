//! What every screen is, and what it says of its game, wherever that game is kept.

use engine::{BySide, Game, Outcome, Score, Side};
use protocol::{RoomCode, State};

use crate::board::Seating;
use crate::context::Context;
use crate::event::Event;
use crate::frame::Frame;
use crate::markup::Id;
use crate::narration::Players;

pub trait Screen {
    fn update(&mut self, event: &Event, cx: &mut Context);
    fn advance(&mut self, _: &mut Context) {}
    fn table(&self, cx: &Context) -> Table<'_>;
    /// Draws over what all screens have in common.
    fn view(&self, table: &Table, cx: &Context, frame: &mut Frame);
}

/// What the solver may say at a table. It says nothing where two people play.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Help {
    None,
    Hints,
    Evaluation,
}

pub struct Table<'a> {
    /// A room's game. When this changes the board is laid out afresh, and not sown onwards.
    pub identity: Option<(RoomCode, u32)>,
    pub game: Game,
    pub turn: Option<Side>,
    pub result: Option<Outcome>,
    pub score: Score,
    pub assisted: bool,
    /// A sentence on the moves that a stand-in played, or nothing.
    pub stand_in: String,
    pub seating: Seating,
    /// A few words under each name, such as the computer's level.
    pub notes: BySide<String>,
    /// What the server says of the game, if it knows of it.
    pub state: Option<&'a State>,
    pub is_on_device: bool,
    /// The card that lies on the board.
    pub card: Option<Id>,
    pub help: Help,
    /// The address of the review, once a finished game has one.
    pub review: Option<String>,
}

impl Table<'_> {
    pub fn new(game: &Game, players: Players) -> Self {
        Table {
            identity: None,
            game: game.clone(),
            turn: None,
            result: None,
            score: Score::default(),
            assisted: false,
            stand_in: String::new(),
            seating: Seating::new(players),
            notes: BySide::default(),
            state: None,
            is_on_device: false,
            card: None,
            help: Help::None,
            review: None,
        }
    }

    pub fn you(&self) -> Option<Side> {
        self.seating.players.you
    }

    pub fn name(&self, side: Side) -> &str {
        &self.seating.players.names[side]
    }

    /// Whether the board is at rest, and the move is not this device's.
    pub fn awaits_opponent(&self, cx: &Context) -> bool {
        cx.board.is_settled() && self.turn.is_some_and(|side| !self.seating.plays[side])
    }
}
