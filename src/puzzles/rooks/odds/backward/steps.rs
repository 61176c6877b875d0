//! What a backward pass needs of a method's tables.

use crate::Stop;
use crate::base::budget::Meter;
use crate::base::vector::by_lane;
use crate::puzzles::rooks::count::residues::Modulus;
use crate::puzzles::rooks::layers::Layers;

pub(super) const WORK_PER_RESIDUE: usize = 2;

/// The steps in both directions, on values of `LANES` residues. A *slot* holds one layer.
pub(super) trait Steps<const LANES: usize>: Layers {
    /// The values in a slot.
    fn slot_length(&self) -> f64;

    /// The time of one step forward.
    fn nanoseconds(&self, step: usize) -> f64;

    /// Writes the first or the last layer.
    fn write_only_state(slot: &mut [u32], values: &[[u32; LANES]]);

    fn forward(
        &self,
        step: usize,
        moduli: [Modulus; LANES],
        old: &[u32],
        new: &mut [u32],
        meter: &Meter,
    ) -> Result<(), Stop>;

    /// Fills in the backward values `before` a step, from the forward values there and the backward
    /// values after it. Gives the sum of products for each label.
    fn back(
        &self,
        step: usize,
        moduli: [Modulus; LANES],
        forward_and_after: [&[u32]; 2],
        before: &mut [u32],
        meter: &Meter,
    ) -> Result<Vec<[u64; LANES]>, Stop>;
}

/// In each lane a sum of up to 2^32 words: modulo 2^64, and that of their upper halves.
#[derive(Clone, Copy)]
pub(super) struct WideSums<const LANES: usize> {
    wrapped: [u64; LANES],
    upper: [u64; LANES],
}

impl<const LANES: usize> WideSums<LANES> {
    pub(super) const ZERO: Self = WideSums { wrapped: [0; LANES], upper: [0; LANES] };

    #[inline(always)]
    pub(super) fn plus(self, terms: [u64; LANES]) -> Self {
        WideSums {
            wrapped: by_lane(|lane| self.wrapped[lane].wrapping_add(terms[lane])),
            upper: by_lane(|lane| self.upper[lane].wrapping_add(terms[lane] >> 32)),
        }
    }

    pub(super) fn residue(&self, lane: usize, modulus: Modulus) -> u64 {
        let lower = self.wrapped[lane].wrapping_sub(self.upper[lane] << 32);
        (((self.upper[lane] % modulus.value) << 32) + lower % modulus.value) % modulus.value
    }
}
