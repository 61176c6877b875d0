//! Eight residues at a time, each modulo its own prime below `2^31`.
//!
//! A kernel is generic over [`Arithmetic`] and always inlined, and [`vectorised`] picks the
//! instructions at run time. [`Moduli`] is the portable twin.

#[cfg(target_arch = "x86_64")]
pub(super) mod avx2;

use bytemuck::{Pod, Zeroable};

use crate::number::modular;

pub(super) const LANES: usize = 8;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(32))]
pub(crate) struct Lanes(pub(super) [u32; LANES]);

impl Lanes {
    pub(super) const ZERO: Lanes = Lanes([0; LANES]);
    pub(super) const ONE: Lanes = Lanes([1; LANES]);

    #[inline(always)]
    pub(super) fn from_fn(value: impl Fn(usize) -> u32) -> Lanes {
        let mut lanes = [0; LANES];
        for (lane, slot) in lanes.iter_mut().enumerate() {
            *slot = value(lane);
        }
        Lanes(lanes)
    }
}

/// A constant to multiply by, with the scaled quotient of Shoup's method.
#[derive(Clone, Copy)]
pub(crate) struct Factor {
    value: Lanes,
    quotient: Lanes,
}

#[derive(Clone, Copy)]
pub(crate) struct Moduli(pub(super) Lanes);

pub(crate) trait Arithmetic: Copy {
    fn add(self, a: Lanes, b: Lanes) -> Lanes;
    fn scale(self, a: Lanes, factor: &Factor) -> Lanes;
}

/// Evaluates `$kernel` with the variable `$moduli` turned into the fastest [`Arithmetic`] at hand.
macro_rules! vectorised {
    ($moduli:ident => $kernel:expr) => {
        'chosen: {
            #[cfg(target_arch = "x86_64")]
            if let Some(avx2) = $crate::maze::count::lanes::avx2::Avx2::detect($moduli) {
                break 'chosen avx2.run(
                    #[inline(always)]
                    |$moduli| $kernel,
                );
            }
            break 'chosen $kernel;
        }
    };
}
pub(super) use vectorised;

impl Arithmetic for Moduli {
    #[inline(always)]
    fn add(self, a: Lanes, b: Lanes) -> Lanes {
        self.reduce(Lanes::from_fn(|lane| a.0[lane].wrapping_add(b.0[lane])))
    }

    #[inline(always)]
    fn scale(self, a: Lanes, factor: &Factor) -> Lanes {
        let quotient = Lanes::from_fn(|lane| {
            ((u64::from(a.0[lane]) * u64::from(factor.quotient.0[lane])) >> u32::BITS) as u32
        });
        self.reduce(Lanes::from_fn(|lane| {
            let product = a.0[lane].wrapping_mul(factor.value.0[lane]);
            product.wrapping_sub(quotient.0[lane].wrapping_mul(self.0.0[lane]))
        }))
    }
}

impl Moduli {
    /// For values below twice the modulus.
    #[inline(always)]
    fn reduce(self, a: Lanes) -> Lanes {
        Lanes::from_fn(|lane| a.0[lane].min(a.0[lane].wrapping_sub(self.0.0[lane])))
    }

    pub(super) fn factor(self, value: Lanes) -> Factor {
        let quotient = |lane: usize| (u64::from(value.0[lane]) << u32::BITS) / self.modulus(lane);
        Factor { value, quotient: Lanes::from_fn(|lane| quotient(lane) as u32) }
    }

    pub(super) fn multiply(self, a: Lanes, b: Lanes) -> Lanes {
        self.scale(a, &self.factor(b))
    }

    pub(super) fn power(self, base: Lanes, exponent: u32) -> Lanes {
        let power = |lane| modular::power(base.0[lane] as u64, exponent.into(), self.modulus(lane));
        Lanes::from_fn(|lane: usize| power(lane) as u32)
    }

    pub(super) fn inverse(self, a: Lanes) -> Lanes {
        Lanes::from_fn(|lane| modular::inverse(a.0[lane].into(), self.modulus(lane)) as u32)
    }

    fn modulus(self, lane: usize) -> u64 {
        self.0.0[lane].into()
    }
}
