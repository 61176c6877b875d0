//! The arithmetic of [`Moduli`] in AVX2 registers.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{Arithmetic, Factor, Lanes, Moduli};

/// Moduli, with proof that the processor has AVX2 and the bit instructions that came with it.
#[derive(Clone, Copy)]
pub(crate) struct Avx2(__m256i);

impl Avx2 {
    pub(crate) fn detect(moduli: Moduli) -> Option<Avx2> {
        let is_there = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        is_there.then(|| Avx2(cast(moduli.0)))
    }

    /// Compiles `kernel`, as far as it is inlined, with these instructions.
    #[inline]
    pub(crate) fn run<T>(self, kernel: impl FnOnce(Avx2) -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn enabled<T>(moduli: Avx2, kernel: impl FnOnce(Avx2) -> T) -> T {
            kernel(moduli)
        }
        // SAFETY: only `detect` makes an `Avx2`, and it has found these features.
        unsafe { enabled(self, kernel) }
    }
}

impl Arithmetic for Avx2 {
    #[inline(always)]
    fn add(self, a: Lanes, b: Lanes) -> Lanes {
        // SAFETY: these intrinsics touch no memory and need only AVX2, which `self` proves.
        unsafe {
            let sum = _mm256_add_epi32(cast(a), cast(b));
            cast(_mm256_min_epu32(sum, _mm256_sub_epi32(sum, self.0)))
        }
    }

    #[inline(always)]
    fn scale(self, a: Lanes, factor: &Factor) -> Lanes {
        const ODD_LANES: i32 = 0b1010_1010;
        let (a, value, scaled) = (cast(a), cast(factor.value), cast(factor.quotient));
        // SAFETY: these intrinsics touch no memory and need only AVX2, which `self` proves.
        unsafe {
            let even = _mm256_srli_epi64::<32>(_mm256_mul_epu32(a, scaled));
            let odd = _mm256_mul_epu32(_mm256_srli_epi64::<32>(a), _mm256_srli_epi64::<32>(scaled));
            let quotient = _mm256_blend_epi32::<ODD_LANES>(even, odd);
            let product = _mm256_mullo_epi32(a, value);
            let rest = _mm256_sub_epi32(product, _mm256_mullo_epi32(quotient, self.0));
            cast(_mm256_min_epu32(rest, _mm256_sub_epi32(rest, self.0)))
        }
    }
}
