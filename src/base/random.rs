//! Seeded randomness that is the same on every platform.

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use rand_core::{Rng as _, SeedableRng};
use rand_pcg::Pcg64;

#[derive(Clone, Debug)]
pub(crate) struct Rng(Pcg64);

impl Rng {
    pub(crate) fn new(seed: u64) -> Rng {
        Rng(Pcg64::seed_from_u64(seed))
    }

    /// A further generator, seeded from this one.
    pub(crate) fn fork(&mut self) -> Rng {
        Rng(Pcg64::from_rng(&mut self.0))
    }

    #[inline]
    pub(crate) fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Exactly uniform in `0..bound`, by Lemire's multiply-and-reject method. `bound` is positive.
    #[inline]
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        loop {
            let product = u128::from(self.bits()) * u128::from(bound);
            let low = product as u64;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 64) as usize;
            }
        }
    }

    /// Exactly uniform in `0..bound`, by rejection. `bound` is positive.
    pub(crate) fn below_big(&mut self, bound: &UBig) -> UBig {
        let length = bound.bit_len();
        loop {
            let words = (0..length.div_ceil(64)).flat_map(|_| self.bits().to_le_bytes());
            let mut candidate = UBig::from_le_bytes(&words.collect::<Vec<u8>>());
            candidate.clear_high_bits(length);
            if candidate < *bound {
                return candidate;
            }
        }
    }

    /// Uniform in `low..=high`.
    pub(crate) fn between(&mut self, low: usize, high: usize) -> usize {
        low + self.below(high - low + 1)
    }

    /// True `percent` times in a hundred.
    pub(crate) fn percent(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
