//! Who plays the computer's moves: the server whenever it can be reached, and otherwise a stand-in on the device.

use engine::{Level, Pit, Side};

use crate::context::Context;
use crate::effect::Effect;
use crate::event::Event;
use crate::frame::Frame;
use crate::markup::{Id, action, id};
use crate::narration;
use crate::storage::ComputerGame;

/// How long the server may be silent while it has the move.
const PATIENCE_MS: u64 = 3_000;
/// How long it may take over a move while it answers everything else.
const LONGEST_THOUGHT_MS: u64 = 15_000;

#[derive(Default, PartialEq, Eq)]
pub enum Opponent {
    /// The server, from which nothing is due.
    #[default]
    Server,
    /// The server, which has had the move since this time.
    Thinking(u64),
    /// Perfect is overdue, and the player is asked what to do.
    Missing,
    /// The player has chosen to wait for it.
    Awaited,
    /// The device, with the question that it has been asked.
    StandIn(Option<String>),
}

impl Opponent {
    pub fn update(&mut self, event: &Event, cx: &mut Context) {
        match event {
            Event::Connected => self.hear(),
            Event::Pressed(action::WAIT, _) if *self == Opponent::Missing => *self = Opponent::Awaited,
            Event::Pressed(action::STAND_IN, _) if matches!(self, Opponent::Missing | Opponent::Awaited) => {
                *self = Opponent::StandIn(None);
            }
            Event::Thought(asked, pit)
                if matches!(self, Opponent::StandIn(_)) && question(&cx.storage.computer).as_ref() == Some(asked) =>
            {
                cx.storage.computer.play(*pit, &mut cx.io);
            }
            _ => {}
        }
    }

    /// The server is there, so it has the next move.
    pub fn hear(&mut self) {
        *self = Opponent::Server;
    }

    pub fn advance(&mut self, is_preparing: bool, cx: &mut Context) {
        let has_move = cx.storage.computer.series.turn() == Some(Side::North);
        if *self == Opponent::Server && has_move {
            *self = Opponent::Thinking(cx.io.now.ms);
        }
        match *self {
            Opponent::StandIn(_) => {}
            _ if !has_move => *self = Opponent::Server,
            Opponent::Thinking(since) if !is_overdue(since, is_preparing, cx) => {
                cx.connection.try_now(&mut cx.io);
                cx.connection.expect_news();
            }
            Opponent::Thinking(_) if cx.storage.computer.level == Level::Perfect => *self = Opponent::Missing,
            Opponent::Thinking(_) => {
                *self = Opponent::StandIn(None);
                cx.notify(say!(moved_to_device));
            }
            _ => {}
        }
        // A hidden tab may not know that the server is back, so it leaves the move to the one that is played in.
        if let Opponent::StandIn(asked) = self
            && let question = question(&cx.storage.computer).filter(|_| !cx.io.device.hidden)
            && *asked != question
        {
            cx.io.effects.extend(question.clone().map(Effect::Think));
            *asked = question;
        }
    }

    /// What stands under the computer's name, while that is not just its level.
    pub fn note(&self, game: &ComputerGame) -> Option<String> {
        matches!(self, Opponent::StandIn(_))
            .then(|| say!(level_on_device, level = narration::level(game.stand_in_level())))
    }

    pub fn card(&self) -> Option<Id> {
        (*self == Opponent::Missing).then_some(id::PERFECT_MISSING)
    }

    /// Draws the wait for its move.
    pub fn view(&self, cx: &Context, frame: &mut Frame) {
        match self {
            Opponent::Missing | Opponent::Awaited => _ = frame.at(id::STATUS).text(say!(perfect_awaited)),
            Opponent::Thinking(_) if !cx.connection.is_open() => _ = frame.at(id::STATUS).text(say!(connecting)),
            _ => {}
        }
        frame.at(id::STAND_IN).show(*self == Opponent::Awaited);
    }
}

fn is_overdue(since: u64, is_preparing: bool, cx: &mut Context) -> bool {
    let Context { connection, io, storage, .. } = cx;
    // Until the server has the game, only a new connection is a reason to wait longer.
    let alive_at =
        if storage.computer.is_synced() { connection.heard_at.max(connection.opened_at) } else { connection.opened_at };
    connection.has_failed_since(since)
        || io.is_due(since.max(alive_at) + PATIENCE_MS)
        || !is_preparing && io.is_due(since + LONGEST_THOUGHT_MS)
}

/// The same question always has the same answer, so two tabs on one game agree.
fn question(game: &ComputerGame) -> Option<String> {
    let series = &game.series;
    let seed =
        (game.key.unwrap_or(0) as u32).wrapping_add(game.number() << 12).wrapping_add(series.game.moves().len() as u32);
    let words = || {
        [&(game.stand_in_level() as u32).to_string(), " ", &seed.to_string(), " ", &series.game.position().to_string()]
            .concat()
    };
    (series.turn() == Some(Side::North)).then(words)
}

/// Answers an [`Effect::Think`].
pub fn think(question: &str) -> Option<Pit> {
    let mut parts = question.split(' ');
    let level = *Level::ALL.get(parts.next()?.parse::<usize>().ok()?)?;
    let seed = parts.next()?.parse::<u32>().ok()?;
    level.choose(&parts.next()?.parse().ok()?, seed.into())
}
