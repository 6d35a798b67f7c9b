//! Which move to try first: a small neural network, trained to pick the move with the shortest proof.
//!
//! It only orders moves. Whatever it says, values stay exact.

use std::sync::LazyLock;

use super::search::{Goal, Step};

pub(super) const HIDDEN: usize = 128;
const PIT_COUNTS: usize = 16;
const SEED_COUNTS: usize = 32;
/// Moves that keep the turn and moves that pass it each have this many inputs of their own.
const INPUTS_PER_KIND: usize = 12 * PIT_COUNTS + 2 * SEED_COUNTS;
pub(super) const INPUTS: usize = 2 * INPUTS_PER_KIND;
/// How many inputs are on at once.
pub(super) const ACTIVE: usize = 14;

pub(super) static SHIPPED: LazyLock<Network> = LazyLock::new(|| Network::from_bytes(include_bytes!("ordering.bin")));

/// The inputs that a move turns on: each pit's count, the seeds in play, and how far the goal is from half of them.
#[inline(always)]
pub(super) fn inputs(step: &Step) -> [usize; ACTIVE] {
    let Goal { board, seeds, share } = step.goal;
    let kind = usize::from(step.keeps_turn) * INPUTS_PER_KIND;
    let (own, other) = (board.own.pits(), board.other.pits());
    let mut inputs = [0; ACTIVE];
    for pit in 0..6 {
        inputs[pit] = kind + pit * PIT_COUNTS + usize::from(own[pit]).min(PIT_COUNTS - 1);
        inputs[6 + pit] = kind + (6 + pit) * PIT_COUNTS + usize::from(other[pit]).min(PIT_COUNTS - 1);
    }
    let clamped = |count: i32| count.clamp(0, SEED_COUNTS as i32 - 1) as usize;
    inputs[12] = kind + 12 * PIT_COUNTS + clamped(i32::from(seeds) - 16);
    inputs[13] = kind + 12 * PIT_COUNTS + SEED_COUNTS + clamped(i32::from(share) - i32::from(seeds / 2) + 16);
    inputs
}

/// The count that an input stands for, less a typical one.
pub(super) fn quantity(input: usize) -> f32 {
    match (input % INPUTS_PER_KIND).checked_sub(12 * PIT_COUNTS) {
        None => (input % PIT_COUNTS) as f32 - 3.0,
        Some(other) => (other % SEED_COUNTS) as f32 - 16.0,
    }
}

/// Inputs that count the same thing are in one group.
pub(super) fn group(input: usize) -> usize {
    let within_kind = input % INPUTS_PER_KIND;
    let group = (within_kind / PIT_COUNTS).min(12) + usize::from(within_kind >= INPUTS_PER_KIND - SEED_COUNTS);
    input / INPUTS_PER_KIND * ACTIVE + group
}

/// One hidden layer of rectified units, in 16-bit fixed point.
#[derive(Clone)]
#[repr(align(64))]
pub struct Network {
    pub(super) hidden: [[i16; HIDDEN]; INPUTS],
    /// By whether the move keeps the turn.
    pub(super) output: [[i16; HIDDEN]; 2],
}

impl Network {
    /// Reads what [`to_bytes`](Network::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Network {
        let mut network = Network { hidden: [[0; HIDDEN]; INPUTS], output: [[0; HIDDEN]; 2] };
        let weights = network.hidden.iter_mut().chain(&mut network.output).flatten();
        weights.zip(bytes.as_chunks().0).for_each(|(weight, &pair)| *weight = i16::from_le_bytes(pair));
        network
    }

    /// The contents of `ordering.bin`.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.hidden.iter().chain(&self.output).flatten().flat_map(|weight| weight.to_le_bytes()).collect()
    }

    /// Higher for a move that should be tried sooner.
    #[inline(always)]
    pub(super) fn promise(&self, step: &Step) -> i32 {
        let mut sums = [0i16; HIDDEN];
        for input in inputs(step) {
            let weights = self.hidden[input];
            for unit in 0..HIDDEN {
                sums[unit] = sums[unit].wrapping_add(weights[unit]);
            }
        }
        let output = &self.output[usize::from(step.keeps_turn)];
        let mut promise = 0i32;
        for unit in 0..HIDDEN {
            promise = promise.wrapping_add(i32::from(sums[unit].max(0)) * i32::from(output[unit]));
        }
        promise
    }
}
