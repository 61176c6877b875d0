//! Residues in doubles, which fused multiply-adds make as quick to multiply as any integers.

use crate::Stop;
use crate::base::budget::Meter;
use crate::base::number::modular::primes_below;
use crate::base::vector::Doubles;

/// No modulus and no factor is above `2^FACTOR_BITS`.
pub(super) const FACTOR_BITS: u32 = 50;

/// Adding this and taking it away rounds a number below `2^51` to a whole one.
const ROUNDER: f64 = (3u64 << 51) as f64;

/// Euclid finds the first few moduli far sooner than a test for primes, which small matrices feel.
pub(super) const MOST_BY_EUCLID: usize = 16;

/// `count` odd numbers just below `2^bits` that are coprime in pairs, after the first `skipped`.
pub(super) fn moduli(
    bits: u32,
    skipped: usize,
    count: usize,
    meter: &Meter,
) -> Result<Vec<u64>, Stop> {
    let (mut moduli, wanted) = (Vec::new(), skipped + count);
    let mut candidate = (1 << bits) - 1;
    while moduli.len() < wanted.min(MOST_BY_EUCLID) {
        if moduli.iter().all(|&modulus| are_coprime(modulus, candidate)) {
            moduli.push(candidate);
        }
        candidate -= 2;
    }
    for prime in primes_below(candidate + 1).take(wanted - moduli.len()) {
        meter.poll()?;
        moduli.push(prime);
    }
    moduli.drain(..skipped);
    Ok(moduli)
}

fn are_coprime(mut a: u64, mut b: u64) -> bool {
    while b > 1 {
        (a, b) = (b, a % b);
    }
    b == 1
}

/// A modulus in every lane. Residues have either sign.
#[derive(Clone, Copy)]
pub(super) struct Modulus<V: Doubles> {
    v: V,
    value: V::Lanes,
    inverse: V::Lanes,
}

impl<V: Doubles> Modulus<V> {
    #[inline(always)]
    pub(super) fn new(v: V, value: u64) -> Self {
        Modulus { v, value: v.splat(value as f64), inverse: v.splat(1.0 / value as f64) }
    }

    #[inline(always)]
    fn quotient(self, a: V::Lanes) -> V::Lanes {
        let rounder = self.v.splat(ROUNDER);
        self.v.subtract(self.v.add_product(rounder, a, self.inverse), rounder)
    }

    /// Takes `a` up to about the modulus and `b` up to `2^50`, and gives less than 0.88 of the
    /// modulus: the quotient is off by a half, and by three roundings of a number up to `2^50`.
    #[inline(always)]
    fn multiply(self, a: V::Lanes, b: V::Lanes) -> V::Lanes {
        let quotient = self.quotient(self.v.multiply(a, b));
        self.v.difference_of_products([a, b], [quotient, self.value])
    }

    #[inline(always)]
    pub(super) fn multiply_all<const N: usize>(
        self,
        mut a: [V::Lanes; N],
        b: &[V::Lanes; N],
    ) -> [V::Lanes; N] {
        for vector in 0..N {
            a[vector] = self.multiply(a[vector], b[vector]);
        }
        a
    }

    /// Takes up to 7.9 times the modulus, and gives at most 0.51 of it.
    #[inline(always)]
    pub(super) fn reduce(self, a: V::Lanes) -> V::Lanes {
        self.v.subtract_product(a, self.quotient(a), self.value)
    }
}
