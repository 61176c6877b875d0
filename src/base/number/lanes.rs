//! Eight residues at a time, each modulo its own prime below `2^31`.
//!
//! A kernel is generic over [`Arithmetic`] and always inlined, and [`vectorised`] picks the
//! instructions at run time. [`Moduli`] by themselves compute in plain Rust.

use bytemuck::{Pod, Zeroable, cast};

use crate::base::number::modular;
use crate::base::vector::{Portable, Vector, WIDTH, by_lane};

pub(crate) const LANES: usize = WIDTH;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(32))]
pub(crate) struct Lanes(pub(crate) [u32; LANES]);

impl Lanes {
    pub(crate) const ZERO: Lanes = Lanes([0; LANES]);
    pub(crate) const ONE: Lanes = Lanes([1; LANES]);

    #[inline(always)]
    pub(crate) fn from_fn(value: impl Fn(usize) -> u32) -> Lanes {
        Lanes(by_lane(value))
    }
}

/// A constant to multiply by, with the scaled quotient of Shoup's method.
#[derive(Clone, Copy)]
pub(crate) struct Factor {
    value: Lanes,
    quotient: Lanes,
}

#[derive(Clone, Copy)]
pub(crate) struct Moduli(pub(crate) Lanes);

pub(crate) trait Arithmetic: Copy {
    fn add(self, a: Lanes, b: Lanes) -> Lanes;
    fn scale(self, a: Lanes, factor: &Factor) -> Lanes;
}

/// Evaluates `$kernel` with the variable `$moduli` turned into the fastest [`Arithmetic`] at hand.
macro_rules! vectorised {
    ($moduli:ident => $kernel:expr) => {
        $crate::base::vector::vectorised!(vector => {
            let $moduli = $moduli.held_in(vector);
            $kernel
        })
    };
}
pub(crate) use vectorised;

/// Moduli in the lanes of a vector.
#[derive(Clone, Copy)]
struct Held<V: Vector> {
    v: V,
    moduli: V::Lanes,
}

impl<V: Vector> Held<V> {
    /// For values below twice the modulus.
    #[inline(always)]
    fn reduce(self, a: V::Lanes) -> Lanes {
        cast(self.v.min(a, self.v.subtract(a, self.moduli)))
    }
}

impl<V: Vector> Arithmetic for Held<V> {
    #[inline(always)]
    fn add(self, a: Lanes, b: Lanes) -> Lanes {
        self.reduce(self.v.add(cast(a), cast(b)))
    }

    #[inline(always)]
    fn scale(self, a: Lanes, factor: &Factor) -> Lanes {
        let Held { v, moduli } = self;
        let quotient = v.multiply_high(cast(a), cast(factor.quotient));
        let product = v.multiply(cast(a), cast(factor.value));
        self.reduce(v.subtract(product, v.multiply(quotient, moduli)))
    }
}

impl Arithmetic for Moduli {
    #[inline]
    fn add(self, a: Lanes, b: Lanes) -> Lanes {
        self.held_in(Portable).add(a, b)
    }

    #[inline]
    fn scale(self, a: Lanes, factor: &Factor) -> Lanes {
        self.held_in(Portable).scale(a, factor)
    }
}

impl Moduli {
    #[inline(always)]
    pub(crate) fn held_in<V: Vector>(self, v: V) -> impl Arithmetic + use<V> {
        Held { v, moduli: cast(self.0) }
    }

    pub(crate) fn factor(self, value: Lanes) -> Factor {
        let quotient = |lane: usize| (u64::from(value.0[lane]) << u32::BITS) / self.modulus(lane);
        Factor { value, quotient: Lanes::from_fn(|lane| quotient(lane) as u32) }
    }

    pub(crate) fn multiply(self, a: Lanes, b: Lanes) -> Lanes {
        self.scale(a, &self.factor(b))
    }

    pub(crate) fn power(self, base: Lanes, exponent: u32) -> Lanes {
        let power = |lane| modular::power(base.0[lane] as u64, exponent.into(), self.modulus(lane));
        Lanes::from_fn(|lane: usize| power(lane) as u32)
    }

    pub(crate) fn inverse(self, a: Lanes) -> Lanes {
        Lanes::from_fn(|lane| modular::inverse(a.0[lane].into(), self.modulus(lane)) as u32)
    }

    fn modulus(self, lane: usize) -> u64 {
        self.0.0[lane].into()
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
