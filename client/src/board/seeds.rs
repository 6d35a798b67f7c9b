//! The seeds: one element each, which stays where it fell until it is lifted again.
//!
//! A place is a hole's index in reading order. The stylesheet turns places and offsets into pixels, so seeds need no
//! attention when the board is resized or stood on end.

use web_sys::HtmlElement;

use crate::browser::dom;

const COLOURS: [&str; 6] = ["seed ruby", "seed sky", "seed amber", "seed jade", "seed pearl", "seed plum"];
const REARRANGE_MS: u32 = 420;

pub struct Heaps {
    layer: HtmlElement,
    heaps: [Vec<HtmlElement>; 14],
    hand: Vec<HtmlElement>,
    /// How many seeds lie under those that are falling.
    falling_on: Option<usize>,
    colours: fastrand::Rng,
}

impl Heaps {
    pub fn new(root: &HtmlElement) -> Heaps {
        let layer = dom::append(root, "div", "seeds");
        Heaps {
            layer,
            heaps: Default::default(),
            hand: Vec::new(),
            falling_on: None,
            colours: fastrand::Rng::with_seed(5),
        }
    }

    pub fn counts(&self) -> [u8; 14] {
        self.heaps.each_ref().map(|heap| heap.len() as u8)
    }

    /// Reaches these counts by moving as few seeds as it can.
    pub fn arrange(&mut self, counts: [u8; 14]) {
        let mut spare = std::mem::take(&mut self.hand);
        for (heap, count) in self.heaps.iter_mut().zip(counts) {
            while heap.len() > count.into() {
                spare.extend(heap.pop());
            }
        }
        for (place, count) in counts.into_iter().enumerate() {
            let first_colour = self.colours.usize(..COLOURS.len());
            while self.heaps[place].len() < count.into() {
                let colour = COLOURS[(first_colour + self.heaps[place].len()) % COLOURS.len()];
                let seed = spare.pop().unwrap_or_else(|| dom::append(&self.layer, "i", colour));
                self.rest(seed, place, REARRANGE_MS);
            }
        }
        spare.iter().for_each(|seed| seed.remove());
        self.falling_on = None;
    }

    /// Moves every heap to the place where it is seen from the other side.
    pub fn turn_round(&mut self) {
        for (place, heap) in std::mem::take(&mut self.heaps).into_iter().enumerate() {
            heap.into_iter().for_each(|seed| self.rest(seed, 13 - place, 0));
        }
    }

    pub fn lift(&mut self, place: usize, ms: u32) {
        self.hand = std::mem::take(&mut self.heaps[place]);
        self.carry(place, ms);
    }

    pub fn drop_one(&mut self, place: usize, ms: u32) {
        if let Some(seed) = self.hand.pop() {
            self.rest(seed, place, ms);
        }
        self.carry(place, ms);
    }

    pub fn pour(&mut self, from: usize, to: usize, ms: u32) {
        for (nth, seed) in (0..).zip(std::mem::take(&mut self.heaps[from])) {
            // Unequal times string the seeds out along the way.
            self.rest(seed, to, ms - ms * (nth % 6) / 14);
        }
    }

    /// Ends the fall that the last step began, if it began one, and says how many seeds lay there.
    pub fn land(&mut self) -> Option<usize> {
        self.falling_on.take()
    }

    fn rest(&mut self, seed: HtmlElement, place: usize, ms: u32) {
        let under = self.heaps[place].len();
        position(&seed, place, spot(place, under), under, ms);
        dom::flag(&seed, "data-held", false);
        self.heaps[place].push(seed);
        self.falling_on = Some(under);
    }

    fn carry(&self, place: usize, ms: u32) {
        for (nth, seed) in self.hand.iter().enumerate() {
            let (along, across) = spot(1, nth);
            position(seed, place, (along * 2 / 3, across / if is_store(place) { 5 } else { 2 }), 200 + nth, ms);
            dom::flag(seed, "data-held", true);
        }
    }
}

fn is_store(place: usize) -> bool {
    place == 0 || place == 13
}

fn position(seed: &HtmlElement, place: usize, (along, across): (i32, i32), height: usize, ms: u32) {
    let (column, row) = match place as i32 {
        0 => (0, 0),
        far @ 1..=6 => (far, -1),
        13 => (7, 0),
        near => (near - 6, 1),
    };
    let end = i32::from(place == 13) - i32::from(place == 0);
    let height = height as i32;
    dom::set_numbers(
        seed,
        &[
            ("column", column),
            ("row", row),
            ("end", end),
            ("x", along),
            ("y", across),
            ("z", height),
            ("ms", ms as i32),
        ],
    );
}

/// Where a hole's `nth` seed lies, in hundredths of the way from the hole's middle to its rim.
///
/// Seeds follow a sunflower's spiral, which fills a bowl evenly from the middle. When it is full they start a new layer.
fn spot(place: usize, nth: usize) -> (i32, i32) {
    const GOLDEN_TURN: (f32, f32) = (-0.737_368_9, 0.675_490_3);
    // A store is a narrow strip of a larger spiral.
    let (turns, width) = if is_store(place) { (64, 0.36) } else { (6, 1.0) };
    let (mut direction, mut found) = ((1.0_f32, 0.0_f32), 0);
    for step in 0.. {
        direction = (
            direction.0 * GOLDEN_TURN.0 - direction.1 * GOLDEN_TURN.1,
            direction.0 * GOLDEN_TURN.1 + direction.1 * GOLDEN_TURN.0,
        );
        // Skipping a few turns gives each hole a pattern of its own.
        let Some(step) = usize::checked_sub(step, place * 3) else { continue };
        let radius = (((step % turns) as f32 + 0.95) / turns as f32).sqrt() * if step < turns { 1.0 } else { 0.86 };
        let (along, across) = (radius * direction.0 / width, radius * direction.1);
        if along * along + across.powi(4) <= 1.0 {
            if found == nth {
                return ((along * 100.0) as i32, (across * 100.0) as i32);
            }
            found += 1;
        }
    }
    (0, 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_seed_lies_inside_its_hole_and_on_a_spot_of_its_own() {
        for place in 0..14 {
            let spots: Vec<_> = (0..usize::from(engine::MAX_SEEDS)).map(|nth| spot(place, nth)).collect();
            assert!(spots.iter().all(|(along, across)| along.abs() <= 100 && across.abs() <= 100));
            assert!((1..30).all(|nth| !spots[..nth].contains(&spots[nth])));
        }
    }
}
