//! Training the move ordering: measure what each move costs to prove, and fit the network to prefer the cheapest.

use fastrand::Rng;

use super::cache::Cache;
use super::hardware::with_best_instructions;
use super::ordering::{ACTIVE, HIDDEN, INPUTS, group, inputs, quantity};
use super::search::{Effect, Goal, Search, Step};
use super::{Network, Solver};
use crate::Pit;

/// A move that costs this many times the cheapest is given up on, and counts as failing.
const COST_CAP: u64 = 2;
const LARGEST_LESSON: u64 = 1 << 14;
/// The wanted odds of a move fall with this power of its cost.
const THRIFT: i32 = 5;
const RATE: f32 = 0.004;
/// Every lesson moves the output and the slopes, so they learn more slowly than the rest.
const OUTPUT_RATE: f32 = 0.05;
const SLOPE_SCALE: f32 = 0.15;
/// A weight of 1 in fixed point.
const UNIT: f32 = 512.0;

/// A reachable goal, and the boards that it took to prove each pit that reaches it.
#[derive(Clone, Copy)]
pub struct Lesson {
    goal: Goal,
    costs: [Option<u32>; 6],
    /// Moves that leave no more seeds than this were looked up, and needed no ordering.
    table_seeds: u8,
}

impl Solver {
    /// The same solver, with another move ordering.
    pub fn with_network(self, network: Network) -> Solver {
        Solver { network: Box::new(network), ..self }
    }

    /// Lessons on a sample of the goals in the cache, so they are on what real searches meet.
    ///
    /// A goal that took one board is picked with this chance, and larger ones, which are fewer, with a greater one.
    pub fn lessons(&self, chance: f32, random: &mut Rng) -> Vec<Lesson> {
        let caches = [0, 1 << 19, 1 << 22].map(Cache::new);
        let mut lessons = Vec::new();
        for (board, bounds, size) in self.cache.entries() {
            if bounds.least > 0 && size < LARGEST_LESSON && random.f32() < chance * (size as f32).powf(0.3) {
                let cache = &caches[usize::from(size >= 64) + usize::from(size >= 4096)];
                lessons.extend(self.lesson(Goal::new(board, bounds.least), cache));
            }
        }
        lessons
    }

    /// `None` if the order of this goal's moves makes no difference.
    fn lesson(&self, goal: Goal, cache: &Cache) -> Option<Lesson> {
        let mut steps = Vec::new();
        for pit in goal.board.own.filled_pits() {
            match goal.after(pit) {
                Effect::Leaves(step) if step.goal.seeds > self.table.seeds => steps.push((pit, step)),
                Effect::Leaves(step) if self.known(step.goal) == Some(step.keeps_turn) => return None,
                Effect::Settles(true) => return None,
                _ => {}
            }
        }
        steps.get(1)?;
        steps.sort_by_cached_key(|(_, step)| !self.network.promise(step));
        let mut costs = [None; 6];
        let mut cap = LARGEST_LESSON * 10;
        for (pit, step) in steps {
            cache.clear();
            let mut search = Search::new(self, None, &|_| true);
            (search.cache, search.check_every) = (cache, cap);
            if search.reaches(&step.goal, step.keeps_turn) == Ok(step.keeps_turn) {
                costs[pit.index()] = Some(search.boards as u32);
                cap = cap.min(search.boards * COST_CAP + 8);
            }
        }
        costs.iter().any(Option::is_some).then_some(Lesson { goal, costs, table_seeds: self.table.seeds })
    }
}

/// The network in floating point, while it learns.
struct Pupil {
    hidden: Vec<[f32; HIDDEN]>,
    /// A straight line under each group's weights, so that rare counts learn from common ones.
    slopes: Vec<[f32; HIDDEN]>,
    output: Vec<[f32; HIDDEN]>,
}

/// One move of a lesson, as the pupil sees it.
struct Choice {
    step: Step,
    units: [f32; HIDDEN],
    odds: f32,
    wanted_odds: f32,
}

#[inline(always)]
fn add_scaled(sums: &mut [f32; HIDDEN], terms: &[f32; HIDDEN], scale: f32) {
    for unit in 0..HIDDEN {
        sums[unit] += terms[unit] * scale;
    }
}

impl Pupil {
    #[inline(always)]
    fn add_weights(&self, units: &mut [f32; HIDDEN], input: usize) {
        add_scaled(units, &self.hidden[input], 1.0);
        add_scaled(units, &self.slopes[group(input)], quantity(input) * SLOPE_SCALE);
    }

    #[inline(always)]
    fn consider(&self, step: Step, cost: Option<u32>) -> Choice {
        let mut units = [0.0; HIDDEN];
        for input in inputs(&step) {
            self.add_weights(&mut units, input);
        }
        let mut promise = 0.0;
        for (unit, weight) in units.iter_mut().zip(&self.output[usize::from(step.keeps_turn)]) {
            *unit = unit.max(0.0);
            promise += *unit * weight;
        }
        let wanted_odds = cost.map_or(0.0, |cost| (cost as f32 + 2.0).powi(-THRIFT));
        Choice { step, units, odds: promise.clamp(-60.0, 60.0).exp(), wanted_odds }
    }

    /// One step of gradient descent on the cross-entropy between the pupil's odds and the wanted ones.
    #[inline(always)]
    fn learn(&mut self, lesson: &Lesson, rate: f32) {
        let mut choices = Vec::with_capacity(Pit::ALL.len());
        for pit in lesson.goal.board.own.filled_pits() {
            if let Effect::Leaves(step) = lesson.goal.after(pit)
                && step.goal.seeds > lesson.table_seeds
            {
                choices.push(self.consider(step, lesson.costs[pit.index()]));
            }
        }
        let all_odds: f32 = choices.iter().map(|choice| choice.odds).sum();
        let all_wanted: f32 = choices.iter().map(|choice| choice.wanted_odds).sum();
        // More hangs on a larger proof.
        let size = lesson.costs.into_iter().flatten().min().unwrap_or(1).min(3000);
        let rate = rate * (size as f32).powf(0.2);
        for choice in &choices {
            let push = rate * (choice.wanted_odds / all_wanted - choice.odds / all_odds);
            let output = &mut self.output[usize::from(choice.step.keeps_turn)];
            let mut gradient = *output;
            for (weight, unit) in gradient.iter_mut().zip(choice.units) {
                *weight = if unit > 0.0 { *weight } else { 0.0 };
            }
            add_scaled(output, &choice.units, push * OUTPUT_RATE);
            for input in inputs(&choice.step) {
                add_scaled(&mut self.hidden[input], &gradient, push);
                add_scaled(&mut self.slopes[group(input)], &gradient, push * quantity(input) * SLOPE_SCALE);
            }
        }
    }
}

impl Network {
    /// Fits a new network to lessons, in this many steps.
    pub fn fit(lessons: &[Lesson], steps: usize, random: &mut Rng) -> Network {
        let mut noise = |rows: usize, scale: f32| -> Vec<[f32; HIDDEN]> {
            (0..rows).map(|_| std::array::from_fn(|_| (random.f32() - 0.5) * scale)).collect()
        };
        let mut pupil = Pupil { hidden: noise(INPUTS, 0.05), slopes: noise(2 * ACTIVE, 0.3), output: noise(2, 1.0) };
        with_best_instructions(
            #[inline(always)]
            || {
                for step in 0..steps {
                    pupil.learn(&lessons[random.usize(..lessons.len())], RATE * (1.0 - step as f32 / steps as f32));
                }
            },
        );
        let fixed = |weights: [f32; HIDDEN]| weights.map(|weight| (weight * UNIT).round() as i16);
        let hidden = std::array::from_fn(|input| {
            let mut weights = [0.0; HIDDEN];
            pupil.add_weights(&mut weights, input);
            fixed(weights)
        });
        Network { hidden, output: [0, 1].map(|kind| fixed(pupil.output[kind])) }
    }
}
