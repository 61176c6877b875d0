//! The derivatives of a term that has no zero factor and is *short*, a vector of them at a time.
//!
//! Idea: multiply the factors in doubles, and divide the product by each of them.
//!
//! Exact because the factors are whole and not 0. So no partial product or quotient exceeds a short
//! product, and a double holds each of them. Rounding cannot make a long product look short.

use crate::base::vector::by_lane;

/// A short term is below this, so a word holds the sum of so many.
pub(super) const SHORT: f64 = (1u64 << 50) as f64;
pub(super) const MOST_SHORT_TERMS: usize = 1 << 13;

/// Sets the `factors`, whose number is a multiple of 8, and gives their product.
#[inline(always)]
pub(super) fn multiply_out(high: &[i16], low: &[i8], factors: &mut [f64]) -> f64 {
    let (high, low) = (&high[..factors.len()], &low[..factors.len()]);
    for at in 0..factors.len() {
        factors[at] = f64::from(i32::from(high[at]) + i32::from(low[at]));
    }
    let mut lanes = [1.0; 8];
    for some in factors.as_chunks::<8>().0 {
        lanes = by_lane(|lane| lanes[lane] * some[lane]);
    }
    let [a, b, c, d] = by_lane(|lane| lanes[lane] * lanes[lane + 4]);
    (a * c) * (b * d)
}

/// Adds the short `product` over each factor to three lists. They are separate arguments, so that
/// the compiler knows that they do not overlap.
#[inline(always)]
pub(super) fn add_quotients(
    product: f64,
    factors: &[f64],
    first: &mut [i64],
    second: &mut [i64],
    third: &mut [i64],
) {
    let length = factors.len();
    let (first, second, third) =
        (&mut first[..length], &mut second[..length], &mut third[..length]);
    for at in 0..length {
        let quotient = as_integer(product / factors[at]);
        first[at] += quotient;
        second[at] += quotient;
        third[at] += quotient;
    }
}

/// For a short whole number. Unlike a cast, this has a vector form on every processor.
#[inline(always)]
fn as_integer(whole: f64) -> i64 {
    /// The doubles around this one are the whole numbers.
    const MIDDLE: f64 = (3u64 << 51) as f64;
    (whole + MIDDLE).to_bits().wrapping_sub(MIDDLE.to_bits()) as i64
}
