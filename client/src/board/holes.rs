//! The twelve pits and two stores as elements: their numerals, names and marks.

use engine::{Hole, Pit, Ply, Side};
use web_sys::HtmlElement;

use super::Seating;
use crate::browser::dom;
use crate::{diagram, story, words};

pub struct Holes {
    root: HtmlElement,
    /// In reading order, whichever side is near.
    elements: [HtmlElement; 14],
    near: Side,
}

impl Holes {
    pub fn new(root: &HtmlElement) -> Holes {
        let elements = diagram::reading_order(Side::South)
            .map(|hole| dom::append_copy(root, if matches!(hole, Hole::Store(_)) { "store" } else { "pit" }));
        let mut holes = Holes { root: root.clone(), elements, near: Side::South };
        holes.face(Side::South);
        holes
    }

    pub fn face(&mut self, near: Side) {
        self.near = near;
        for (hole, element) in self.each() {
            match hole {
                Hole::Store(side) => dom::attribute(element, "data-store", Some(side_name(side))),
                Hole::Pit(side, pit) => {
                    dom::attribute(element, "data-side", Some(side_name(side)));
                    dom::attribute(element, "data-pit", Some(&pit.number().to_string()));
                    dom::attribute(element, "data-key", Some(&self.key(side, pit).to_string()));
                    dom::attribute(element, "data-row", Some(if side == near { "near" } else { "far" }));
                }
            }
        }
    }

    pub fn order(&self) -> [Hole; 14] {
        diagram::reading_order(self.near)
    }

    pub fn place(&self, hole: Hole) -> usize {
        self.order().iter().position(|&known| known == hole).unwrap_or(0)
    }

    pub fn element(&self, hole: Hole) -> &HtmlElement {
        &self.elements[self.place(hole)]
    }

    /// The pit that an element is.
    pub fn pit(&self, element: &HtmlElement) -> Option<(Side, Pit)> {
        match self.each().find(|(_, known)| *known == element)? {
            (Hole::Pit(side, pit), _) => Some((side, pit)),
            _ => None,
        }
    }

    /// The far row is sown from right to left, so its keys run against its pits' numbers.
    pub fn key(&self, side: Side, pit: Pit) -> u8 {
        if side == self.near { pit } else { pit.across() }.number()
    }

    pub fn pit_with_key(&self, side: Side, key: u8) -> Option<Pit> {
        Pit::ALL.into_iter().find(|&pit| self.key(side, pit) == key)
    }

    /// Names every hole with its count, and says which can be played.
    pub fn label(&self, counts: &[u8; 14], seating: &Seating, mover: Option<Side>) {
        for ((hole, element), &count) in self.each().zip(counts) {
            let numeral = count.to_string();
            dom::attribute(element, "data-seeds", Some(&numeral));
            dom::write(&dom::inside(element, ".count"), &numeral);
            let (Hole::Pit(side, _) | Hole::Store(side)) = hole;
            let (name, yours) = (&seating.cast.names[side], seating.cast.you == Some(side));
            let seeds = story::seeds(count);
            let label = match hole {
                Hole::Store(_) => {
                    dom::write(&dom::inside(element, ".owner"), name);
                    if yours { words::your_store(&seeds) } else { words::other_store(name, &seeds) }
                }
                Hole::Pit(_, pit) => {
                    let playable = mover == Some(side) && count > 0;
                    dom::attribute(element, "aria-disabled", (!playable).then_some("true"));
                    dom::attribute(element, "tabindex", (mover.unwrap_or(self.near) != side).then_some("-1"));
                    let suggested = playable && seating.suggested == Some(pit);
                    dom::flag(element, "data-suggested", suggested);
                    let key = self.key(side, pit).to_string();
                    let label =
                        if yours { words::your_pit(&key, &seeds) } else { words::other_pit(&key, name, &seeds) };
                    if suggested { words::glowing_pit(&label) } else { label }
                }
            };
            dom::attribute(element, "aria-label", Some(&label));
        }
    }

    /// Marks where a turn's seeds came from and went.
    pub fn mark_turn(&self, turn: &[Ply]) {
        for (hole, element) in self.each() {
            let lifted = turn.iter().any(|ply| Hole::Pit(ply.side, ply.pit) == hole);
            let sown = turn.iter().any(|ply| ply.path().any(|passed| passed == hole));
            dom::attribute(element, "data-last", if lifted { Some("lifted") } else { sown.then_some("sown") });
        }
        self.spotlight(&[]);
    }

    pub fn spotlight(&self, lit: &[Hole]) {
        self.each().for_each(|(hole, element)| dom::flag(element, "data-lit", lit.contains(&hole)));
    }

    /// Shows where a ply's last seed would land, and what it would capture.
    pub fn preview(&self, ply: Option<Ply>) {
        for (hole, element) in self.each() {
            let landing = ply.and_then(|ply| match ply.capture {
                _ if ply.last_hole() == hole => Some("last"),
                Some(capture) if Hole::Pit(!ply.side, capture.pit.across()) == hole => Some("captured"),
                _ => None,
            });
            dom::attribute(element, "data-landing", landing);
        }
    }

    /// Flashes a few words over the board, clear of the hole that they are about.
    pub fn cheer(&self, text: &str, about: Option<Hole>) {
        if let Ok(Some(earlier)) = self.root.query_selector(".cheer") {
            earlier.remove();
        }
        let cheer = dom::append(&self.root, "div", "cheer");
        dom::attribute(&cheer, "aria-hidden", Some("true"));
        let shift = about.map_or(0, |hole| match self.place(hole) {
            13 | 1..=3 | 7..=9 => 1,
            _ => -1,
        });
        dom::set_numbers(&cheer, &[("shift", shift)]);
        dom::write(&cheer, text);
    }

    fn each(&self) -> impl Iterator<Item = (Hole, &HtmlElement)> {
        self.order().into_iter().zip(&self.elements)
    }
}

fn side_name(side: Side) -> &'static str {
    match side {
        Side::South => "south",
        Side::North => "north",
    }
}
