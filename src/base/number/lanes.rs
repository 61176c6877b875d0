//! Eight or sixteen residues at a time, each modulo its own prime below `2^31`.
//!
//! A kernel is generic over [`Arithmetic`] and always inlined. [`Moduli`] by themselves compute in
//! plain Rust, and [`Moduli::held_in`] a vector with its instructions.

use bytemuck::{Pod, Zeroable, cast};

use crate::base::number::modular;
use crate::base::vector::{Portable, Vector, WIDTH, by_lane};

/// Plans and shares count in these, so they are the same on every processor.
pub(crate) const LANES: usize = 8;
const _: () = assert!(LANES == WIDTH);

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(32))]
pub(crate) struct Lanes(pub(crate) [u32; LANES]);

impl Lanes {
    pub(crate) const ZERO: Lanes = Lanes([0; LANES]);
    pub(crate) const ONE: Lanes = Lanes([1; LANES]);
}

/// Two [`Lanes`] in one cache line.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct LanePair([u32; 2 * LANES]);

/// Some [`Lanes`] side by side.
pub(crate) trait Residues: Pod + Send + Sync {
    const PARTS: usize = size_of::<Self>() / size_of::<Lanes>();

    fn from_fn(value: impl Fn(usize) -> u32) -> Self;
    fn words(&self) -> &[u32];
    fn words_mut(&mut self) -> &mut [u32];

    fn from_parts(part: impl Fn(usize) -> Lanes) -> Self {
        Self::from_fn(|lane| part(lane / LANES).0[lane % LANES])
    }

    fn part(&self, index: usize) -> Lanes {
        Lanes::from_fn(|lane| self.words()[index * LANES + lane])
    }
}

macro_rules! residues {
    ($($name:ident),*) => {$(
        impl Residues for $name {
            #[inline(always)]
            fn from_fn(value: impl Fn(usize) -> u32) -> $name {
                $name(by_lane(value))
            }

            #[inline(always)]
            fn words(&self) -> &[u32] {
                &self.0
            }

            #[inline(always)]
            fn words_mut(&mut self) -> &mut [u32] {
                &mut self.0
            }
        }
    )*};
}
residues!(Lanes, LanePair);

/// A constant to multiply by, with the scaled quotient of Shoup's method.
#[derive(Clone, Copy)]
pub(crate) struct Factor<R = Lanes> {
    value: R,
    quotient: R,
}

#[derive(Clone, Copy)]
pub(crate) struct Moduli<R = Lanes>(pub(crate) R);

pub(crate) trait Arithmetic<R = Lanes>: Copy {
    fn add(self, a: R, b: R) -> R;
    fn scale(self, a: R, factor: &Factor<R>) -> R;
}

/// Moduli that fill one or more vectors.
#[derive(Clone, Copy)]
struct Held<V, R> {
    v: V,
    moduli: R,
}

impl<V: Vector, R: Residues> Held<V, R> {
    /// Reduces the `value` of the vector at each place, which is below twice the modulus.
    #[inline(always)]
    fn reduce(self, value: impl Fn(usize) -> V::Lanes) -> R {
        let (v, mut reduced, mut at) = (self.v, self.moduli, 0);
        while at < R::PARTS * LANES {
            let value = value(at);
            let least = v.min(value, v.subtract(value, v.read(self.moduli.words(), at)));
            v.write(least, reduced.words_mut(), at);
            at += V::WIDTH;
        }
        reduced
    }
}

impl<V: Vector, R: Residues> Arithmetic<R> for Held<V, R> {
    #[inline(always)]
    fn add(self, a: R, b: R) -> R {
        let v = self.v;
        self.reduce(
            #[inline(always)]
            |at| v.add(v.read(a.words(), at), v.read(b.words(), at)),
        )
    }

    #[inline(always)]
    fn scale(self, a: R, factor: &Factor<R>) -> R {
        let Held { v, moduli } = self;
        self.reduce(
            #[inline(always)]
            |at| {
                let a = v.read(a.words(), at);
                let quotient = v.multiply_high(a, v.read(factor.quotient.words(), at));
                let product = v.multiply(a, v.read(factor.value.words(), at));
                v.subtract(product, v.multiply(quotient, v.read(moduli.words(), at)))
            },
        )
    }
}

impl<R: Residues> Arithmetic<R> for Moduli<R> {
    #[inline]
    fn add(self, a: R, b: R) -> R {
        self.held_in(Portable).add(a, b)
    }

    #[inline]
    fn scale(self, a: R, factor: &Factor<R>) -> R {
        self.held_in(Portable).scale(a, factor)
    }
}

impl<R: Residues> Moduli<R> {
    /// For a vector that is no longer than `R`.
    #[inline(always)]
    pub(crate) fn held_in<V: Vector>(self, v: V) -> impl Arithmetic<R> + use<V, R> {
        Held { v, moduli: self.0 }
    }

    pub(crate) fn factor(self, value: R) -> Factor<R> {
        let quotient =
            |lane: usize| (u64::from(value.words()[lane]) << u32::BITS) / self.modulus(lane);
        Factor { value, quotient: R::from_fn(|lane| quotient(lane) as u32) }
    }

    pub(crate) fn multiply(self, a: R, b: R) -> R {
        self.scale(a, &self.factor(b))
    }

    pub(crate) fn power(self, base: R, exponent: u32) -> R {
        R::from_fn(|lane| {
            modular::power(base.words()[lane].into(), exponent.into(), self.modulus(lane)) as u32
        })
    }

    pub(crate) fn inverse(self, a: R) -> R {
        R::from_fn(|lane| modular::inverse(a.words()[lane].into(), self.modulus(lane)) as u32)
    }

    fn modulus(self, lane: usize) -> u64 {
        self.0.words()[lane].into()
    }
}

/// A sum of fewer than `2^32` products of residues, which is reduced only at the end.
///
/// Two lanes make a word, so that the compiler can use the vector product of 32-bit halves. The
/// first index of each sum is that half.
#[derive(Clone, Copy, Default)]
pub(crate) struct DotProduct {
    wrapped: [[u64; LANES / 2]; 2],
    /// The sum of the products' upper halves.
    upper: [[u64; LANES / 2]; 2],
}

impl DotProduct {
    #[inline(always)]
    pub(crate) fn add(&mut self, a: &[Lanes], b: &[Lanes]) {
        for (&a, &b) in a.iter().zip(b) {
            let [a, b] = [halves(a), halves(b)];
            for half in 0..2 {
                let products: [u64; LANES / 2] = by_lane(|word| a[half][word] * b[half][word]);
                let (wrapped, upper) = (self.wrapped[half], self.upper[half]);
                self.wrapped[half] = by_lane(|word| wrapped[word].wrapping_add(products[word]));
                self.upper[half] = by_lane(|word| upper[word] + (products[word] >> u32::BITS));
            }
        }
    }

    pub(crate) fn reduce(self, moduli: Moduli) -> Lanes {
        let moduli = halves(moduli.0);
        let residue = |half: usize, word: usize| {
            let (upper, modulus) = (self.upper[half][word], moduli[half][word]);
            let lower = self.wrapped[half][word].wrapping_sub(upper << u32::BITS);
            (((upper % modulus) << u32::BITS) + lower % modulus) % modulus
        };
        cast::<[u64; LANES / 2], _>(by_lane(|word| {
            residue(0, word) | residue(1, word) << u32::BITS
        }))
    }
}

/// The lower and the upper halves of the words that the lanes make.
#[inline(always)]
fn halves(lanes: Lanes) -> [[u64; LANES / 2]; 2] {
    let words: [u64; LANES / 2] = cast(lanes);
    [by_lane(|word| words[word] & u64::from(u32::MAX)), by_lane(|word| words[word] >> u32::BITS)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Rng;
    use crate::base::vector::{on_every_instruction_set, widest};

    #[test]
    fn arithmetic_matches_the_definition_on_every_instruction_set() {
        let mut rng = Rng::new(6);
        let primes = [(1 << 31) - 1, 2_147_483_629, 2_113_929_217, 1_000_000_007, 65_537, 3, 2];
        let moduli = Moduli(LanePair::from_fn(|lane| primes[lane % primes.len()]));
        for _ in 0..500 {
            let mut residue =
                |prime| if rng.percent(20) { prime - 1 } else { rng.bits() as u32 % prime };
            let [a, b] = [(); 2].map(|()| LanePair(moduli.0.0.map(&mut residue)));
            let expected = [u64::wrapping_add, u64::wrapping_mul].map(|operation| {
                let exact = |lane: usize| operation(a.0[lane].into(), b.0[lane].into());
                LanePair::from_fn(|lane| (exact(lane) % moduli.modulus(lane)) as u32).0
            });
            let factor = moduli.factor(b);
            on_every_instruction_set(|| {
                let found = widest!(v => [moduli.held_in(v).add(a, b), moduli.held_in(v).scale(a, &factor)]);
                assert_eq!(found.map(|residues| residues.0), expected);
            });
        }
    }
}
