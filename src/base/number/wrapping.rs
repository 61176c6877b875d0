//! Integers modulo `2^(64 N)`. A signed sum in them is exact if the result is known to fit, however
//! large its terms are.

use bytemuck::{Pod, Zeroable};
use dashu_int::UBig;

/// The most bits that [`with_words`] provides for.
pub(crate) const MOST_BITS: usize = 256;

/// `N` words, the lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Wrapping<const N: usize>([u64; N]);

/// Evaluates `$body` with the constant `$words` large enough for `$bits`, up to [`MOST_BITS`].
macro_rules! with_words {
    ($words:ident for $bits:expr => $body:expr) => {
        match $crate::base::number::wrapping::words($bits) {
            1 => {
                const $words: usize = 1;
                $body
            }
            2 => {
                const $words: usize = 2;
                $body
            }
            _ => {
                const $words: usize = 4;
                $body
            }
        }
    };
}
pub(crate) use with_words;

/// The number of words that [`with_words`] takes.
pub(crate) fn words(bits: usize) -> usize {
    bits.min(MOST_BITS).div_ceil(64).next_power_of_two()
}

// The loops are indexed, as zipped iterators are not always inlined into a vector kernel.
impl<const N: usize> Wrapping<N> {
    pub(crate) const ZERO: Self = Wrapping([0; N]);

    #[inline(always)]
    pub(crate) fn new(value: i64) -> Self {
        let mut words = [(value >> 63) as u64; N];
        words[0] = value as u64;
        Wrapping(words)
    }

    pub(crate) fn from_big(value: &UBig) -> Self {
        let word = |index: usize| (value >> (64 * index)) & UBig::from(u64::MAX);
        Wrapping(std::array::from_fn(|index| u64::try_from(word(index)).unwrap_or_default()))
    }

    /// The least residue.
    pub(crate) fn into_big(self) -> UBig {
        self.0.iter().rev().fold(UBig::ZERO, |high, &word| (high << 64) + word)
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, other: Self) {
        let mut carry = false;
        for index in 0..N {
            let (sum, first) = self.0[index].overflowing_add(other.0[index]);
            let (sum, second) = sum.overflowing_add(carry.into());
            (self.0[index], carry) = (sum, first | second);
        }
    }

    #[inline(always)]
    pub(crate) fn subtract(&mut self, other: Self) {
        let mut borrow = false;
        for index in 0..N {
            let (rest, first) = self.0[index].overflowing_sub(other.0[index]);
            let (rest, second) = rest.overflowing_sub(borrow.into());
            (self.0[index], borrow) = (rest, first | second);
        }
    }

    #[inline(always)]
    pub(crate) fn times(self, factor: i64) -> Self {
        // Read as unsigned, a negative factor is too large by 2^64.
        let (mut product, mut excess, mut carry) = (Self::ZERO, Self::ZERO, 0);
        for index in 0..N {
            let wide = u128::from(self.0[index]) * u128::from(factor as u64) + carry;
            (product.0[index], carry) = (wide as u64, wide >> 64);
            if index > 0 {
                excess.0[index] = self.0[index - 1] & (factor >> 63) as u64;
            }
        }
        product.subtract(excess);
        product
    }
}

#[cfg(test)]
mod tests {
    use dashu_int::IBig;

    use super::*;
    use crate::base::number::modular::natural;
    use crate::base::random::Rng;

    #[test]
    fn the_arithmetic_matches_big_integers() {
        let mut rng = Rng::new(1);
        for bits in [64, 128, 256] {
            let modulus = UBig::ONE << bits;
            for _ in 0..200 {
                let (a, b) = (rng.below_big(&modulus), rng.below_big(&modulus));
                let [factor, term] = [0; 2].map(|_| rng.bits() as i64 >> rng.below(64));
                let found = with_words!(N for bits => {
                    let mut value = Wrapping::<N>::from_big(&a).times(factor);
                    value.add(Wrapping::new(term));
                    value.subtract(Wrapping::from_big(&b));
                    value.into_big()
                });
                assert_eq!(Some(found), natural(IBig::from(a) * factor + term - b, Some(&modulus)));
            }
        }
    }
}
