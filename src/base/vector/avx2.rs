//! The lanes as AVX2 registers.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::Vector;
use super::choice::{InstructionSet, is_allowed};
use super::doubles::doubles_by_intrinsics;

/// Proof that the processor has AVX2, and the FMA and bit instructions that came with it.
#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

impl Avx2 {
    #[inline]
    pub(crate) fn detect() -> Option<Avx2> {
        let is_there = is_allowed(InstructionSet::Avx2)
            && is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        is_there.then_some(Avx2(()))
    }

    /// Compiles `kernel`, as far as it is inlined, with these instructions.
    #[inline]
    pub(crate) fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,fma,bmi1,bmi2,popcnt")]
        fn enabled<T>(kernel: impl FnOnce() -> T) -> T {
            kernel()
        }
        // SAFETY: only `detect` makes an `Avx2`, and it has found these features.
        unsafe { enabled(kernel) }
    }
}

/// Calls intrinsics that touch no memory, given an [`Avx2`].
macro_rules! registers {
    ($proof:expr, $intrinsics:expr) => {{
        let _: Avx2 = $proof;
        // SAFETY: such intrinsics need nothing but AVX2, which the proof shows to be there.
        unsafe { $intrinsics }
    }};
}
pub(crate) use registers;

impl Vector for Avx2 {
    type Lanes = __m256i;

    #[inline(always)]
    fn splat(self, value: u32) -> __m256i {
        registers!(self, _mm256_set1_epi32(value.cast_signed()))
    }

    #[inline(always)]
    fn or(self, a: __m256i, b: __m256i) -> __m256i {
        registers!(self, _mm256_or_si256(a, b))
    }

    #[inline(always)]
    fn and(self, a: __m256i, b: __m256i) -> __m256i {
        registers!(self, _mm256_and_si256(a, b))
    }

    #[inline(always)]
    fn without(self, a: __m256i, b: __m256i) -> __m256i {
        registers!(self, _mm256_andnot_si256(b, a))
    }

    #[inline(always)]
    fn add(self, a: __m256i, b: __m256i) -> __m256i {
        registers!(self, _mm256_add_epi32(a, b))
    }

    #[inline(always)]
    fn subtract(self, a: __m256i, b: __m256i) -> __m256i {
        registers!(self, _mm256_sub_epi32(a, b))
    }

    #[inline(always)]
    fn multiply(self, a: __m256i, b: __m256i) -> __m256i {
        registers!(self, _mm256_mullo_epi32(a, b))
    }

    #[inline(always)]
    fn multiply_high(self, a: __m256i, b: __m256i) -> __m256i {
        const ODD_LANES: i32 = 0b1010_1010;
        registers!(self, {
            let even = _mm256_srli_epi64::<32>(_mm256_mul_epu32(a, b));
            let odd = _mm256_mul_epu32(_mm256_srli_epi64::<32>(a), _mm256_srli_epi64::<32>(b));
            _mm256_blend_epi32::<ODD_LANES>(even, odd)
        })
    }

    #[inline(always)]
    fn min(self, a: __m256i, b: __m256i) -> __m256i {
        registers!(self, _mm256_min_epu32(a, b))
    }

    #[inline(always)]
    fn shift_left(self, a: __m256i, places: __m256i) -> __m256i {
        registers!(self, _mm256_sllv_epi32(a, places))
    }

    #[inline(always)]
    fn shift_right(self, a: __m256i, places: __m256i) -> __m256i {
        registers!(self, _mm256_srlv_epi32(a, places))
    }

    #[inline(always)]
    fn is_zero(self, a: __m256i) -> __m256i {
        registers!(self, _mm256_cmpeq_epi32(a, _mm256_setzero_si256()))
    }

    #[inline(always)]
    fn top_bits(self, a: __m256i) -> u8 {
        registers!(self, _mm256_movemask_ps(_mm256_castsi256_ps(a))) as u8
    }

    #[inline(always)]
    fn pack(self, a: __m256i, packing: __m256i) -> __m256i {
        registers!(self, _mm256_permutevar8x32_epi32(a, packing))
    }
}

doubles_by_intrinsics! {
    Avx2, __m256d,
    splat(value: f64) => _mm256_set1_pd(value);
    add(a: __m256d, b: __m256d) => _mm256_add_pd(a, b);
    subtract(a: __m256d, b: __m256d) => _mm256_sub_pd(a, b);
    multiply(a: __m256d, b: __m256d) => _mm256_mul_pd(a, b);
    abs(a: __m256d) => _mm256_andnot_pd(_mm256_set1_pd(-0.0), a);
    add_product(c: __m256d, a: __m256d, b: __m256d) => _mm256_fmadd_pd(a, b, c);
    subtract_product(c: __m256d, a: __m256d, b: __m256d) => _mm256_fnmadd_pd(a, b, c);
}
