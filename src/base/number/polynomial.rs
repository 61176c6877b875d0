//! Products of polynomials with big coefficients, lowest degree first.
//!
//! Long factors are multiplied by Kronecker substitution: each is packed into one integer, with
//! slots wide enough that no coefficient of the product carries into the next, so one fast
//! integer product does all the work.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use crate::Stop;
use crate::base::budget::Meter;

/// Below this many coefficients in the shorter factor, packing costs more than it saves.
const SCHOOLBOOK_LENGTH: usize = 8;
/// An integer product cannot be interrupted, so larger ones are done in pieces.
const LARGEST_PACKED_BYTES: usize = 1 << 18;

/// The first `length` coefficients of `a * b`, or all of them if there are fewer.
pub(crate) fn multiply(
    a: &[UBig],
    b: &[UBig],
    length: usize,
    meter: &Meter,
) -> Result<Vec<UBig>, Stop> {
    let (a, b) = (&a[..a.len().min(length)], &b[..b.len().min(length)]);
    if a.is_empty() || b.is_empty() {
        return Ok(Vec::new());
    }
    let length = length.min(a.len() + b.len() - 1);
    let widest = |factor: &[UBig]| factor.iter().map(UBig::bit_len).max().unwrap_or(0);
    let terms_in_a_sum = a.len().min(b.len());
    let slot = (widest(a) + widest(b) + terms_in_a_sum.ilog2() as usize + 1).div_ceil(8);
    let _charge = meter.charge(length.saturating_mul(slot + size_of::<UBig>()))?;

    let mut product = vec![UBig::ZERO; length];
    let piece = LARGEST_PACKED_BYTES / slot;
    if terms_in_a_sum.min(piece) < SCHOOLBOOK_LENGTH {
        let mut ticker = meter.ticker();
        for (i, x) in a.iter().enumerate() {
            for (sum, y) in product[i..].iter_mut().zip(b) {
                ticker.tick(slot as u64)?;
                *sum += x * y;
            }
        }
        return Ok(product);
    }
    for (i, x) in a.chunks(piece).enumerate() {
        let x = pack(x, slot);
        for (y, start) in b.chunks(piece).zip((i * piece..length).step_by(piece)) {
            meter.poll()?;
            let packed = (&x * pack(y, slot)).to_le_bytes();
            for (sum, bytes) in product[start..].iter_mut().zip(packed.chunks(slot)) {
                *sum += UBig::from_le_bytes(bytes);
            }
        }
    }
    Ok(product)
}

/// The first `length` coefficients of the product of all factors, multiplied as a balanced tree.
pub(crate) fn product(
    factors: Vec<Vec<UBig>>,
    length: usize,
    meter: &Meter,
) -> Result<Vec<UBig>, Stop> {
    let mut queue = std::collections::VecDeque::from(factors);
    while let Some(mut first) = queue.pop_front() {
        let Some(second) = queue.pop_front() else {
            first.truncate(length);
            return Ok(first);
        };
        queue.push_back(multiply(&first, &second, length, meter)?);
    }
    Ok(vec![UBig::ONE; length.min(1)])
}

fn pack(coefficients: &[UBig], slot: usize) -> UBig {
    let mut bytes = vec![0; coefficients.len() * slot];
    for (place, coefficient) in bytes.chunks_mut(slot).zip(coefficients) {
        let digits = coefficient.to_le_bytes();
        place[..digits.len()].copy_from_slice(&digits);
    }
    UBig::from_le_bytes(&bytes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Rng;

    #[test]
    fn products_match_the_definition() {
        let mut rng = Rng::new(1);
        // The widest coefficients force the factors to be packed in several pieces.
        for (trials, terms, bits) in [(300, 30, 200), (2, 40, 60_000)] {
            for _ in 0..trials {
                let mut factor = || -> Vec<UBig> {
                    let bound = UBig::ONE << rng.between(bits / 2, bits);
                    (0..rng.between(terms / 30, terms)).map(|_| rng.below_big(&bound)).collect()
                };
                let (a, b) = (factor(), factor());
                let mut expected = vec![UBig::ZERO; a.len() + b.len() - 1];
                for (i, x) in a.iter().enumerate() {
                    b.iter().enumerate().for_each(|(j, y)| expected[i + j] += x * y);
                }
                let length = rng.below(2 * terms);
                expected.truncate(length);
                assert_eq!(product(vec![a, b], length, &Meter::unlimited()), Ok(expected));
            }
        }
    }
}
