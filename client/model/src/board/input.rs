//! Taps, clicks and keys on the board.

use engine::{Hole, Pit, Ply, Side};

use crate::board::scene::Scene;
use crate::effect::Effect;
use crate::event::{Event, KeyPress, Pointer};
use crate::io::Io;
use crate::markup::id;

/// A finger that stays down this long is looking, not playing.
const LONG_PRESS_MS: u32 = 500;

#[derive(Default)]
pub struct Input {
    pointed: Option<usize>,
    /// Until when the press that is under way would be a choice. One that began on a moving board never is.
    press_counts_until: Option<u64>,
    /// The side that could choose when the focus was last looked at.
    mover: Option<Side>,
}

impl Input {
    pub fn update(&mut self, event: &Event, scene: &Scene, io: &mut Io) -> Option<Pit> {
        match *event {
            Event::Pointer(Pointer::Over, place) => self.pointed = place,
            Event::Pointer(Pointer::MouseDown | Pointer::FingerDown, _) if !scene.is_settled() => {
                self.press_counts_until = Some(0);
            }
            Event::Pointer(Pointer::FingerDown, _) => self.press_counts_until = Some(io.after(LONG_PRESS_MS)),
            Event::Pointer(Pointer::MouseDown, _) => self.press_counts_until = None,
            Event::Pointer(Pointer::Click, _)
                if self.press_counts_until.take().is_some_and(|until| io.now.ms > until) => {}
            Event::Pointer(_, place) => return ply_at(place, scene).map(|ply| ply.pit),
            Event::Key(ref key) if !io.effects.contains(&Effect::PreventDefault) => return press_key(key, scene, io),
            _ => {}
        }
        None
    }

    /// The move that is being pointed at.
    pub fn preview(&self, scene: &Scene, io: &Io) -> Option<Ply> {
        ply_at(self.pointed, scene).or_else(|| ply_at(io.focus.place.filter(|_| io.focus.visible), scene))
    }

    /// The keyboard's focus follows the turn to the other row.
    pub fn follow_turn(&mut self, scene: &Scene, io: &mut Io) {
        let focused = pit_at(io.focus.place.filter(|_| io.focus.visible), scene);
        if std::mem::replace(&mut self.mover, scene.mover()) != self.mover
            && focused.is_some_and(|(side, _)| self.mover == Some(!side))
        {
            io.effects.extend(scene.first_playable().map(Effect::Focus));
        }
    }
}

fn pit_at(place: Option<usize>, scene: &Scene) -> Option<(Side, Pit)> {
    if let Hole::Pit(side, pit) = *scene.holes().get(place?)? { Some((side, pit)) } else { None }
}

/// What the pit at a place would do, if it may be played.
fn ply_at(place: Option<usize>, scene: &Scene) -> Option<Ply> {
    let (_, pit) = pit_at(place, scene).filter(|&(side, _)| scene.mover() == Some(side))?;
    scene.shown.position().play(pit).ok()
}

fn press_key(key: &KeyPress, scene: &Scene, io: &mut Io) -> Option<Pit> {
    let step = match key.name.as_str() {
        "ArrowLeft" | "ArrowUp" => 5,
        "ArrowRight" | "ArrowDown" => 1,
        "Enter" if key.repeats => {
            io.emit(Effect::PreventDefault);
            return None;
        }
        name => {
            let pit = scene.seating.as_seen(scene.mover()?, Pit::new(name.parse().ok()?).filter(|_| !key.repeats)?);
            return scene.shown.position().play(pit).ok().map(|ply| ply.pit);
        }
    };
    let next = match pit_at(io.focus.place, scene) {
        Some((side, pit)) => {
            let (seen, side) =
                (Pit::ALL[(scene.seating.as_seen(side, pit).index() + step) % 6], scene.mover().unwrap_or(side));
            scene.node(Hole::Pit(side, scene.seating.as_seen(side, seen)))
        }
        None => scene.first_playable().filter(|_| io.focus.within != Some(id::LEVEL))?,
    };
    io.emit(Effect::PreventDefault);
    io.emit(Effect::Focus(next));
    None
}
