//! Moduli and Chinese remaindering, so that inner loops can run on machine words.

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};

use crate::Stop;
use crate::base::budget::Meter;

/// A signed sum as a count, or as a residue if it has a modulus. `None` if it is negative.
pub(crate) fn natural(sum: IBig, modulus: Option<&UBig>) -> Option<UBig> {
    match modulus {
        Some(modulus) => ((sum % modulus + modulus) % modulus).try_into().ok(),
        None => sum.try_into().ok(),
    }
}

pub(crate) fn multiply(a: u64, b: u64, modulus: u64) -> u64 {
    (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64
}

pub(crate) fn power(mut base: u64, mut exponent: u64, modulus: u64) -> u64 {
    let mut result = 1 % modulus;
    while exponent > 0 {
        if exponent & 1 == 1 {
            result = multiply(result, base, modulus);
        }
        base = multiply(base, base, modulus);
        exponent >>= 1;
    }
    result
}

/// The inverse of a `value` that is coprime to `modulus`.
pub(crate) fn inverse(value: u64, modulus: u64) -> u64 {
    let (mut a, mut b, mut x, mut y) = (value, modulus, 1, 0);
    while b != 0 {
        (a, b, x, y) = (b, a % b, y, x - i128::from(a / b) * y);
    }
    x.rem_euclid(i128::from(modulus)) as u64
}

/// Miller-Rabin with the first twelve primes as bases, which is a proof below 2^64.
pub(crate) fn is_prime(n: u64) -> bool {
    const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    if let Some(&factor) = BASES.iter().find(|&&base| n.is_multiple_of(base)) {
        return n == factor;
    }
    let twos = (n - 1).trailing_zeros();
    BASES.iter().all(|&base| {
        let first = power(base, (n - 1) >> twos, n);
        let squares = std::iter::successors(Some(first), |&x| Some(multiply(x, x, n)));
        first == 1 || squares.take(twos as usize).any(|x| x == n - 1)
    })
}

/// The primes below `bound`, largest first.
pub(crate) fn primes_below(bound: u64) -> impl Iterator<Item = u64> {
    (2..bound).rev().filter(|&n| is_prime(n))
}

/// Chinese remaindering: the `count` numbers below the product of the pairwise coprime `moduli`
/// that have the given residues. `residue` takes the index of a modulus and that of a number.
///
/// There may be very many moduli, so only one unit of the basis is held at a time.
pub(crate) fn from_residues(
    moduli: &[u64],
    count: usize,
    residue: impl Fn(usize, usize) -> u64,
    meter: &Meter,
) -> Result<Vec<UBig>, Stop> {
    const WORK_PER_TERM: u64 = 30;
    let (product, mut ticker) = (product(moduli), meter.ticker());
    let _charge = meter.charge(count.saturating_mul(product.bit_len() / 8))?;
    let mut sums = vec![UBig::ZERO; count];
    for (index, &modulus) in moduli.iter().enumerate() {
        let others = &product / modulus;
        let scale = inverse(&others % modulus, modulus);
        for (number, sum) in sums.iter_mut().enumerate() {
            ticker.tick(WORK_PER_TERM + moduli.len() as u64)?;
            *sum += &others * multiply(residue(index, number), scale, modulus);
        }
    }
    Ok(sums.into_iter().map(|sum| sum % &product).collect())
}

pub(crate) fn product(moduli: &[u64]) -> UBig {
    moduli.iter().map(|&modulus| UBig::from(modulus)).product()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Rng;

    #[test]
    fn primes_match_trial_division() {
        let by_division = (2..5000u64).rev().filter(|&n| (2..n).all(|d| n % d != 0));
        assert!(primes_below(5000).eq(by_division));
        assert!(!is_prime(3_215_031_751), "a strong pseudoprime to the first four bases");
    }

    #[test]
    fn residues_give_the_number_back() {
        let moduli: Vec<u64> = primes_below(u64::MAX).take(4).chain([1 << 32]).collect();
        let mut rng = Rng::new(2);
        let numbers: Vec<UBig> = (0..100).map(|_| rng.below_big(&product(&moduli))).collect();
        let residue = |index: usize, number: usize| &numbers[number] % moduli[index];
        assert_eq!(from_residues(&moduli, 100, residue, &Meter::unlimited()).unwrap(), numbers);
    }
}
