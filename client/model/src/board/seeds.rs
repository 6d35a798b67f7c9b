//! The seeds: one element each, which stays where it fell until it is lifted again.
//!
//! A place is a hole's index in reading order. The stylesheet turns places and offsets into pixels, so seeds need no
//! attention when the board is resized or stood on end.

use crate::frame::{self, Frame, Property};
use crate::markup::id;

const COLOURS: [&str; 6] = ["seed ruby", "seed sky", "seed amber", "seed jade", "seed pearl", "seed plum"];
const REARRANGE_MS: u32 = 420;

pub struct Seed {
    key: usize,
    colour: &'static str,
    style: String,
    is_held: bool,
}

impl Seed {
    /// Adds it to the element that the frame points at.
    pub fn view(&self, frame: &mut Frame) {
        frame.item(self.key, id::SEED).attribute("class", self.colour).flag("data-held", self.is_held);
        frame.set(Property::Style, Some(&self.style));
    }
}

pub struct Heaps {
    heaps: [Vec<Seed>; 14],
    hand: Vec<Seed>,
    /// How many seeds lie under those that are falling.
    falling_on: Option<usize>,
    colours: fastrand::Rng,
    made: usize,
}

impl Default for Heaps {
    fn default() -> Heaps {
        let colours = fastrand::Rng::with_seed(5);
        Heaps { heaps: Default::default(), hand: Vec::new(), falling_on: None, colours, made: 0 }
    }
}

impl Heaps {
    pub fn all(&self) -> impl Iterator<Item = &Seed> {
        self.heaps.iter().flatten().chain(&self.hand)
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
                let seed = spare.pop().unwrap_or_else(|| {
                    self.made += 1;
                    Seed { key: self.made, colour, style: String::new(), is_held: false }
                });
                self.rest(seed, place, REARRANGE_MS);
            }
        }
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

    fn rest(&mut self, mut seed: Seed, place: usize, ms: u32) {
        let under = self.heaps[place].len();
        (seed.style, seed.is_held) = (style(place, spot(place, under), under, ms), false);
        self.heaps[place].push(seed);
        self.falling_on = Some(under);
    }

    fn carry(&mut self, place: usize, ms: u32) {
        for (nth, seed) in self.hand.iter_mut().enumerate() {
            let (along, across) = spot(1, nth);
            seed.style = style(place, (along * 2 / 3, across / if is_store(place) { 5 } else { 2 }), 200 + nth, ms);
            seed.is_held = true;
        }
    }
}

fn is_store(place: usize) -> bool {
    place == 0 || place == 13
}

fn style(place: usize, (along, across): (i32, i32), height: usize, ms: u32) -> String {
    let (column, row) = match place as i32 {
        0 => (0, 0),
        far @ 1..=6 => (far, -1),
        13 => (7, 0),
        near => (near - 6, 1),
    };
    let end = i32::from(place == 13) - i32::from(place == 0);
    let height = height as i32;
    frame::style(&[
        ("column", column),
        ("row", row),
        ("end", end),
        ("x", along),
        ("y", across),
        ("z", height),
        ("ms", ms as i32),
    ])
}

/// Where a hole's `nth` seed lies, in hundredths of the way from the hole's middle to its rim.
fn spot(place: usize, nth: usize) -> (i32, i32) {
    let (along, across) = if is_store(place) { store_spot(nth) } else { pit_spot(place, nth) };
    ((along * 100.0) as i32, (across * 100.0) as i32)
}

/// Loose rings of four, which are easy to count. Two fill the bowl, and later ones lie on top.
fn pit_spot(place: usize, nth: usize) -> (f32, f32) {
    const RINGS: [f32; 5] = [0.62, 1.0, 0.35, 0.8, 0.55];
    let mut chance = fastrand::Rng::with_seed((place * 256 + nth) as u64);
    let ring = nth / 4;
    // In 64ths of a turn: the pit's own twist, the ring's, the seed's quarter, and a little untidiness.
    let angle = place * 11 + ring * 8 + ring / 2 * 4 + [0, 32, 16, 48][nth % 4] + chance.usize(0..4);
    polar(angle, RINGS[ring % RINGS.len()] - 0.12 * chance.f32())
}

/// A narrow strip of a sunflower's spiral, which fills the store evenly from the middle, layer upon layer.
fn store_spot(nth: usize) -> (f32, f32) {
    const SEEDS_A_SPIRAL: usize = 64;
    const STRIP: f32 = 0.36;
    let spiral = (0..).map(|step: usize| {
        let radius = (((step % SEEDS_A_SPIRAL) as f32 + 0.7) / SEEDS_A_SPIRAL as f32).sqrt();
        // The golden angle is 24.446 64ths of a turn.
        let (along, across) = polar(step * 24_446 / 1_000, radius);
        (along / STRIP, across)
    });
    let mut inside = spiral.filter(|(along, across)| along * along + across.powi(4) <= 1.0);
    inside.nth(nth).unwrap_or_default()
}

/// Turns by 64ths, because sine and cosine would add to the download.
fn polar(sixty_fourths: usize, radius: f32) -> (f32, f32) {
    const COSINE: f32 = 0.995_184_7;
    const SINE: f32 = 0.098_017_14;
    (0..sixty_fourths % 64).fold((radius, 0.0), |(x, y), _| (x * COSINE - y * SINE, x * SINE + y * COSINE))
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
