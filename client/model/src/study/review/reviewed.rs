//! The game that is under review, and what has been found in it so far.

use engine::{Game, Side};
use protocol::{FinishedGame, PlayerLabel, PlyReview, Review};

use crate::address;
use crate::context::Context;
use crate::effect::Effect;
use crate::event::Event;
use crate::markup::{action, id};
use crate::narration::Players;
use crate::poll::Poll;
use crate::storage::Key;
use crate::study::review::findings::Findings;
use crate::study::review::{list, source};
use crate::study::stepper::Stepper;

pub struct Reviewed {
    pub game: FinishedGame,
    pub findings: Findings,
    pub poll: Poll,
    /// The ply to which the list was last scrolled.
    scrolled_to: Option<usize>,
}

impl Reviewed {
    pub fn begin(game: FinishedGame, line: Game, stepper: &mut Stepper, cx: &mut Context) -> Reviewed {
        let you = seat(&address::finished_game(game.room, game.game, None), cx);
        let [south, north] = Side::BOTH.map(|side| match player(&game, side) {
            _ if you == Some(side) => say!(you),
            // Two computers need telling apart.
            own if own.computer.is_some() && player(&game, !side).computer.is_none() => say!(computer),
            own => &own.name,
        });
        (stepper.seating.players, stepper.seating.near) = (Players::new(south, north, you), you.unwrap_or(Side::South));
        let asked_for = cx.address.parameter("move").and_then(|number| number.parse::<usize>().ok());
        stepper.load(line, asked_for.map_or(usize::MAX, |number| number.saturating_sub(1)), cx);
        Reviewed { findings: Findings::new(game.moves.len()), poll: ask(&game), game, scrolled_to: None }
    }

    /// The one move to look at first: the one that decided the game, or else the costliest.
    pub fn key_move(&self, stepper: &Stepper) -> Option<&PlyReview> {
        let costliest = self.findings.costliest(stepper.seating.players.you);
        self.findings.deciding(self.game.result).or(costliest).filter(|_| self.findings.is_complete())
    }

    /// The visitor's own mistakes come first, if there are any.
    pub fn next_mistake(&self, stepper: &Stepper, cx: &Context) -> Option<&PlyReview> {
        let next = |side| self.findings.next_mistake(stepper.focus(cx), side);
        next(stepper.seating.players.you).or_else(|| next(None))
    }

    pub fn update(&mut self, event: &Event, stepper: &mut Stepper, cx: &mut Context) {
        if let Some(review) = self.poll.answer::<Review>(event, &cx.io) {
            self.findings.merge(&review.plies);
        }
        let Event::Pressed(pressed, _) = *event else { return };
        match pressed {
            action::KEY_MOVE if let Some(ply) = self.key_move(stepper) => stepper.jump(ply.ply as usize, cx),
            action::NEXT_MISTAKE if let Some(ply) = self.next_mistake(stepper, cx) => {
                stepper.jump(ply.ply as usize, cx)
            }
            action::SHOW_BEST if stepper.detour().is_some() => stepper.jump(stepper.at(), cx),
            action::SHOW_BEST if let Some(ply) = self.findings.ply(stepper.focus(cx)) => {
                stepper.make_detour(ply.best, cx)
            }
            action::PROVE_AGAIN => self.poll = ask(&self.game),
            _ => {}
        }
    }

    pub fn advance(&mut self, stepper: &Stepper, cx: &mut Context) {
        cx.poll(&mut self.poll);
        let query =
            if stepper.at() < self.game.moves.len() { format!("?move={}", stepper.at() + 1) } else { String::new() };
        cx.replace_address(&(address::finished_game(self.game.room, self.game.game, None) + &query));
        let current = stepper.focus(cx);
        if self.scrolled_to.replace(current) != Some(current)
            && let Some(button) = list::button(stepper.line(), current)
        {
            cx.io.effects.extend((cx.io.focus.within == Some(id::MOVES)).then_some(Effect::Focus(button)));
            cx.io.emit(Effect::Reveal(button));
        }
    }
}

fn ask(game: &FinishedGame) -> Poll {
    Poll::get(format!("api/rooms/{}/games/{}/review", game.room, game.game))
}

pub fn player(game: &FinishedGame, side: Side) -> &PlayerLabel {
    if side == Side::South { &game.south } else { &game.north }
}

/// The side that the visitor played. It leaves the address, so that a link passed on calls nobody else "you".
fn seat(path: &str, cx: &mut Context) -> Option<Side> {
    if let Some(seat) = source::side(cx.address.parameter("you").as_deref()) {
        cx.storage.set(Key::REVIEWED, Some(&format!("{path} {seat}")));
    }
    source::side(cx.storage.get(Key::REVIEWED)?.strip_prefix(path)?.strip_prefix(' '))
}
