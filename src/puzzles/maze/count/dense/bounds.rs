//! Floating-point numbers that are only ever rounded up, and exact draws between their terms.
//!
//! A [`Bound`] is at least the sum of two [`Term`]s. A draw takes each term with exactly its share
//! of the bound, and neither with what is left. All of it is integer arithmetic, and the exponent
//! has room for any count that fits in memory.

use bytemuck::{Pod, Zeroable};

use crate::base::random::Rng;

/// The bits of a [`Weight`]'s mantissa.
const WEIGHT_BITS: i32 = 16;
/// A term has this many bits more than fit beside another in a bound's mantissa.
const SURPLUS_BITS: i32 = WEIGHT_BITS + 2;

/// `mantissa * 2^exponent`. Unless the number is zero, the mantissa has its top bit set.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Bound {
    mantissa: u32,
    exponent: i32,
}

/// A positive factor of few bits, so that products with it are exact.
#[derive(Clone, Copy)]
pub(super) struct Weight {
    mantissa: u32,
    exponent: i32,
}

/// The exact product of a bound and a weight.
#[derive(Clone, Copy)]
pub(super) struct Term {
    mantissa: u64,
    exponent: i32,
}

impl Weight {
    pub(super) const ONE: Weight =
        Weight { mantissa: 1 << (WEIGHT_BITS - 1), exponent: 1 - WEIGHT_BITS };

    /// Close to two to this power.
    pub(super) fn near_power_of_two(power: f64) -> Weight {
        let (fraction, exponent) = libm::frexp(libm::exp2(power));
        let mantissa = libm::scalbn(fraction, WEIGHT_BITS) as u32;
        Weight { mantissa, exponent: exponent - WEIGHT_BITS }
    }
}

impl Bound {
    pub(super) const ZERO: Bound = Bound { mantissa: 0, exponent: i32::MIN / 2 };
    pub(super) const ONE: Bound = Bound { mantissa: 1 << 31, exponent: -31 };

    #[inline]
    pub(super) fn times(self, weight: Weight) -> Term {
        let mantissa = u64::from(self.mantissa) * u64::from(weight.mantissa);
        Term { mantissa, exponent: self.exponent + weight.exponent }
    }

    /// Exceeds the sum by less than one part in `2^27`.
    #[inline]
    pub(super) fn of_sum([a, b]: [Term; 2]) -> Bound {
        let exponent = a.exponent.max(b.exponent) + SURPLUS_BITS;
        match (a.units_above(exponent) + b.units_above(exponent)) as u32 {
            0 => Bound::ZERO,
            sum => Bound {
                mantissa: sum << sum.leading_zeros(),
                exponent: exponent - sum.leading_zeros() as i32,
            },
        }
    }

    /// The index of one of the `terms`, or `None`. This is their [bound](Bound::of_sum), or is equal
    /// to one of them while the other is zero.
    #[inline]
    pub(super) fn draw(self, terms: [Term; 2], rng: &mut Rng) -> Option<usize> {
        if self.mantissa == 0 {
            return None;
        }
        let unit = rng.below(self.mantissa as usize) as u64;
        let (index, unit) = match unit.checked_sub(terms[0].units_above(self.exponent)) {
            None => (0, unit),
            Some(beyond) => (1, beyond),
        };
        terms[index].exceeds_point_in(unit, self.exponent, rng).then_some(index)
    }
}

impl Term {
    /// The term in units of `2^exponent`, rounded up. The units are no finer than its own.
    #[inline]
    fn units_above(self, exponent: i32) -> u64 {
        let shift = exponent.abs_diff(self.exponent).min(u64::BITS - 1);
        (self.mantissa + (1 << shift) - 1) >> shift
    }

    /// Whether it exceeds a real number that is drawn from `unit..unit + 1`, in the same units.
    #[inline]
    fn exceeds_point_in(self, unit: u64, exponent: i32, rng: &mut Rng) -> bool {
        let mut shift = exponent.abs_diff(self.exponent);
        let whole = self.mantissa.checked_shr(shift).unwrap_or(0);
        if unit != whole {
            return unit < whole;
        }
        // The number's next `shift` bits decide, and are drawn only as far as need be.
        let fraction = self.mantissa - whole.checked_shl(shift).unwrap_or(0);
        while shift > u64::BITS {
            let bits = (shift - u64::BITS).min(u64::BITS);
            if rng.bits() >> (u64::BITS - bits) != 0 {
                return false;
            }
            shift -= bits;
        }
        shift > 0 && rng.bits() >> (u64::BITS - shift) < fraction
    }
}

#[cfg(test)]
mod tests {
    use dashu_int::UBig;

    use super::*;
    use crate::testing::assert_uniform;

    #[test]
    fn a_bound_is_just_above_the_sum() {
        let mut rng = Rng::new(1);
        let exact =
            |mantissa: u64, exponent: i32| UBig::from(mantissa) << (exponent + 300) as usize;
        for _ in 0..5000 {
            let terms = [(); 2].map(|()| {
                let bound =
                    Bound { mantissa: rng.bits() as u32 | 1 << 31, exponent: rng.below(90) as i32 };
                bound.times(Weight::near_power_of_two(rng.below(2000) as f64 / 100.0 - 10.0))
            });
            let sum: UBig = terms.iter().map(|term| exact(term.mantissa, term.exponent)).sum();
            let Bound { mantissa, exponent } = Bound::of_sum(terms);
            assert!(exact(mantissa.into(), exponent) - &sum < sum >> 27);
            assert!(
                terms[0].units_above(exponent) + terms[1].units_above(exponent) <= mantissa.into()
            );
        }
    }

    /// With a bound of few bits the fractions matter: each term is a third of it.
    #[test]
    fn a_draw_gives_each_term_its_exact_share() {
        let (mut rng, third) = (Rng::new(2), Term { mantissa: (4 << 40) / 3, exponent: -40 });
        let bound = Bound { mantissa: 4, exponent: 0 };
        assert_uniform((0..3000).map(|_| bound.draw([third; 2], &mut rng)), 3);
        let tiny = Term { mantissa: 1 << 63, exponent: -66 };
        let hits = (0..8000).filter(|_| tiny.exceeds_point_in(0, 0, &mut rng)).count();
        assert!((850..1150).contains(&hits), "{hits}");
    }
}
