//! The lanes as AVX2 registers.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::choice::InstructionSet;
use super::doubles::Doubles;
use super::lanes::{Vector, by_intrinsics, select_by_table};

/// Proof that the processor has AVX2, and the FMA and bit instructions that came with it.
#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

impl Avx2 {
    #[inline]
    pub(crate) fn detect() -> Option<Avx2> {
        let is_there = InstructionSet::Avx2.is_allowed()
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

impl Vector for Avx2 {
    type Lanes = __m256i;
    type Selection = __m256i;
    type Narrow = Avx2;

    by_intrinsics! {
        splat(value: u32) -> __m256i = _mm256_set1_epi32(value.cast_signed());
        or(a: __m256i, b: __m256i) -> __m256i = _mm256_or_si256(a, b);
        and(a: __m256i, b: __m256i) -> __m256i = _mm256_and_si256(a, b);
        without(a: __m256i, b: __m256i) -> __m256i = _mm256_andnot_si256(b, a);
        add(a: __m256i, b: __m256i) -> __m256i = _mm256_add_epi32(a, b);
        subtract(a: __m256i, b: __m256i) -> __m256i = _mm256_sub_epi32(a, b);
        multiply(a: __m256i, b: __m256i) -> __m256i = _mm256_mullo_epi32(a, b);
        multiply_high(a: __m256i, b: __m256i) -> __m256i = {
            const ODD_LANES: i32 = 0b1010_1010;
            let even = _mm256_srli_epi64::<32>(_mm256_mul_epu32(a, b));
            let odd = _mm256_mul_epu32(_mm256_srli_epi64::<32>(a), _mm256_srli_epi64::<32>(b));
            _mm256_blend_epi32::<ODD_LANES>(even, odd)
        };
        min(a: __m256i, b: __m256i) -> __m256i = _mm256_min_epu32(a, b);
        shift_left(a: __m256i, places: __m256i) -> __m256i = _mm256_sllv_epi32(a, places);
        shift_right(a: __m256i, places: __m256i) -> __m256i = _mm256_srlv_epi32(a, places);
        is_zero(a: __m256i) -> __m256i = _mm256_cmpeq_epi32(a, _mm256_setzero_si256());
        top_bits(a: __m256i) -> u32 = _mm256_movemask_ps(_mm256_castsi256_ps(a)).cast_unsigned();
        place_of_bit(bit: __m256i) -> __m256i = {
            // It is the exponent of the bit as a float, the sign shifted out.
            const EXPONENT_BIAS: i32 = 127;
            let float = _mm256_castps_si256(_mm256_cvtepi32_ps(bit));
            let biased = _mm256_srli_epi32::<24>(_mm256_slli_epi32::<1>(float));
            _mm256_sub_epi32(biased, _mm256_set1_epi32(EXPONENT_BIAS))
        };
        permute(a: __m256i, from: __m256i) -> __m256i = _mm256_permutevar8x32_epi32(a, from);
        compress(a: __m256i, from: __m256i) -> __m256i = _mm256_permutevar8x32_epi32(a, from);
    }

    #[inline(always)]
    fn narrow(self) -> Avx2 {
        self
    }

    #[inline(always)]
    fn select_without(self, dropped: __m256i) -> (__m256i, usize) {
        select_by_table(self, dropped)
    }

    #[inline(always)]
    fn prefetch<T>(self, data: &T) {
        const CACHE_LINE: usize = 64;
        for line in 0..size_of::<T>().div_ceil(CACHE_LINE) {
            let address = std::ptr::from_ref(data).cast::<i8>().wrapping_add(line * CACHE_LINE);
            // SAFETY: every x86-64 has this instruction, which is only a hint and cannot fault.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(address) };
        }
    }
}

impl Doubles for Avx2 {
    type Lanes = __m256d;

    by_intrinsics! {
        splat(value: f64) -> __m256d = _mm256_set1_pd(value);
        add(a: __m256d, b: __m256d) -> __m256d = _mm256_add_pd(a, b);
        subtract(a: __m256d, b: __m256d) -> __m256d = _mm256_sub_pd(a, b);
        multiply(a: __m256d, b: __m256d) -> __m256d = _mm256_mul_pd(a, b);
        abs(a: __m256d) -> __m256d = _mm256_andnot_pd(_mm256_set1_pd(-0.0), a);
        add_product(c: __m256d, a: __m256d, b: __m256d) -> __m256d = _mm256_fmadd_pd(a, b, c);
        subtract_product(c: __m256d, a: __m256d, b: __m256d) -> __m256d = _mm256_fnmadd_pd(a, b, c);
    }
}
