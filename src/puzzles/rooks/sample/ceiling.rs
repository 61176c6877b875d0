//! Floating-point numbers that are always rounded up, and exact draws in proportion to them.

use bytemuck::{Pod, Zeroable};

use crate::base::number::magnitude::Magnitude;
use crate::base::random::Rng;

/// A draw is finer than the last place of its total by this many bits.
const GUARD_BITS: u32 = 8;
/// The most terms of a sum among which a [`Draw`] can choose. Each is given up to one unit too many,
/// and a sum exceeds its terms by a quarter of its last place at least.
pub(super) const MOST_TERMS: usize = 1 << (GUARD_BITS - 2);
const BIAS: i64 = 1 << 31;

/// Exactly `integer` times 2 to the `exponent`.
#[derive(Clone, Copy)]
pub(super) struct Factor {
    integer: u64,
    exponent: i64,
}

impl Factor {
    #[inline]
    pub(super) fn whole(integer: usize) -> Factor {
        Factor { integer: integer as u64, exponent: 0 }
    }

    /// For a positive and finite weight.
    pub(super) fn weight(weight: f64) -> Factor {
        let (integer, exponent) = Magnitude::from(weight).to_dyadic();
        Factor { integer, exponent }
    }
}

/// Zero, or an exponent above `BITS` bits of a mantissa whose leading 1 is left out.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Ceiling<const BITS: u32>(u64);

impl<const BITS: u32> Ceiling<BITS> {
    pub(super) const ZERO: Self = Ceiling(0);
    pub(super) const ONE: Self = Ceiling((BIAS as u64 - BITS as u64) << BITS);
    const LEADING: u64 = 1 << BITS;

    #[inline(always)]
    fn mantissa(self) -> u64 {
        self.0 & (Self::LEADING - 1) | Self::LEADING
    }

    /// The product, exactly: an integer and its biased exponent.
    #[inline(always)]
    fn exactly_times(self, factor: Factor) -> (u128, i64) {
        (
            u128::from(self.mantissa()) * u128::from(factor.integer),
            (self.0 >> BITS) as i64 + factor.exponent,
        )
    }

    /// Exact if either is zero. Otherwise too large by at least the last place of the greater one.
    #[inline(always)]
    pub(super) fn plus(self, other: Self) -> Self {
        let (high, low) = (Self(self.0.max(other.0)), Self(self.0.min(other.0)));
        let gap = ((high.0 >> BITS) - (low.0 >> BITS)).min(63);
        let sum = high.mantissa() + (low.mantissa() >> gap) + 2;
        let rest = if sum < 2 * Self::LEADING { sum - Self::LEADING } else { (sum + 1) >> 1 };
        if low.0 == 0 { high } else { Ceiling((high.0 & !(Self::LEADING - 1)) + rest) }
    }

    #[inline(always)]
    pub(super) fn times(self, factor: Factor) -> Self {
        let (product, exponent) = self.exactly_times(factor);
        let excess = product.ilog2() - BITS;
        let mantissa = ((product - 1) >> excess) as u64 + 1;
        let rounded =
            (((exponent + i64::from(excess)) as u64) << BITS) + (mantissa - Self::LEADING);
        if self.0 == 0 { self } else { Ceiling(rounded) }
    }
}

/// Chooses each term of a sum with probability exactly term / sum. What the rounding added to the
/// sum is the probability of choosing none.
pub(super) struct Draw {
    /// A uniform number of units below the sum, less the units of the terms so far. `None` once it
    /// has fallen to a term.
    units: Option<u64>,
    /// The biased exponent of a unit.
    exponent: i64,
}

impl Draw {
    /// The `sum` is not zero.
    #[inline]
    pub(super) fn new<const BITS: u32>(sum: Ceiling<BITS>, rng: &mut Rng) -> Draw {
        let mut uniform = std::iter::repeat_with(|| rng.bits() >> (63 - BITS - GUARD_BITS));
        let units = uniform.find(|&units| units < sum.mantissa() << GUARD_BITS);
        Draw { units, exponent: (sum.0 >> BITS) as i64 - i64::from(GUARD_BITS) }
    }

    /// Whether the next term, which is `value` times `factor`, is chosen.
    #[inline]
    pub(super) fn chooses<const BITS: u32>(
        &mut self,
        value: Ceiling<BITS>,
        factor: Factor,
        rng: &mut Rng,
    ) -> bool {
        let Some(units) = self.units.filter(|_| value != Ceiling::ZERO) else { return false };
        let (term, exponent) = value.exactly_times(factor);
        let term = term << (exponent - self.exponent).max(0);
        let fraction_bits = (self.exponent - exponent).max(0) as u64;
        let (whole, fraction) = match fraction_bits {
            0..128 => ((term >> fraction_bits) as u64, term & !(u128::MAX << fraction_bits)),
            _ => (0, term),
        };
        self.units = units.checked_sub(whole + u64::from(fraction > 0));
        self.units.is_none() && (units < whole || is_below(fraction, fraction_bits, rng))
    }
}

/// Whether a uniform number of so many `bits` is below `bound`.
#[cold]
fn is_below(bound: u128, bits: u64, rng: &mut Rng) -> bool {
    let mut number = 0u128;
    for _ in 0..bits {
        if number >= bound {
            return false;
        }
        number = number << 1 | u128::from(rng.bits() & 1);
    }
    number < bound
}

#[cfg(test)]
mod tests {
    use super::*;

    fn to_f64<const BITS: u32>(value: Ceiling<BITS>) -> f64 {
        libm::scalbn(value.mantissa() as f64, ((value.0 >> BITS) as i64 - BIAS) as i32)
    }

    #[test]
    fn results_are_rounded_up_and_by_little() {
        let mut rng = Rng::new(1);
        for _ in 0..5000 {
            let [a, b] =
                [0; 2].map(|_| libm::scalbn(rng.between(1, 999) as f64, rng.below(30) as i32 - 15));
            let [x, y] = [a, b].map(|weight| Ceiling::<5>::ONE.times(Factor::weight(weight)));
            assert!((a..=a * 33.0 / 32.0).contains(&to_f64(x)));
            let (exact, sum) = (to_f64(x) + to_f64(y), to_f64(x.plus(y)));
            assert!((exact + sum / 256.0..=exact * 35.0 / 32.0).contains(&sum));
            assert_eq!(x.plus(Ceiling::ZERO), x);
        }
    }

    #[test]
    fn terms_below_a_unit_are_chosen_in_proportion() {
        // A unit is 1 here, so the last two terms are chosen only through their fractions.
        let (weights, one, mut rng) = ([300.5, 0.25, 0.75], Ceiling::<1>::ONE, Rng::new(2));
        let (sum, mut chosen) = (one.times(Factor::whole(512)), [0.0; 3]);
        for _ in 0..512_000 {
            let mut draw = Draw::new(sum, &mut rng);
            for (weight, chosen) in weights.into_iter().zip(&mut chosen) {
                *chosen += f64::from(u8::from(draw.chooses(one, Factor::weight(weight), &mut rng)));
            }
        }
        for (weight, chosen) in weights.into_iter().zip(chosen) {
            assert!(
                (chosen - 1000.0 * weight).abs() < 5.0 * f64::sqrt(1000.0 * weight),
                "{chosen} for {weight}"
            );
        }
    }
}
