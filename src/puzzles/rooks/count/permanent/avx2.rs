//! The kernel for processors with AVX2.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::kernel::{Kernel, SIGNS};
use super::tables::{Factors, LowSums};
use super::total::NARROW;
use crate::base::vector::{Avx2, by_intrinsics};

impl Kernel for Avx2 {
    type Stack = __m256i;
    type Group = __m256i;
    type Parts = __m256i;

    by_intrinsics! {
        factors(high: &Factors, low: &LowSums) -> __m256i =
            _mm256_add_epi16(cast(*high), _mm256_cvtepi8_epi16(cast(*low)));
        without_zeros(stack: __m256i) -> (__m256i, u32) = {
            let zeros = _mm256_cmpeq_epi16(stack, _mm256_setzero_si256());
            (_mm256_sub_epi16(stack, zeros), _mm256_movemask_epi8(zeros).cast_unsigned())
        };
        stack(a: __m256i, b: __m256i) -> __m256i = _mm256_mullo_epi16(a, b);
        signed(stack: __m256i, is_negative: bool) -> __m256i =
            _mm256_sign_epi16(stack, cast(SIGNS[usize::from(is_negative)]));
        // The shift brings in zeros, which silence the second product of each sum.
        pair_stack(stack: __m256i) -> __m256i =
            _mm256_madd_epi16(stack, _mm256_srli_epi32::<16>(stack));
        group(a: __m256i, b: __m256i) -> __m256i = _mm256_mullo_epi32(a, b);
        pair_group(group: __m256i) -> __m256i =
            _mm256_mul_epi32(group, _mm256_srli_epi64::<32>(group));
        widen(seen: __m256i, parts: __m256i) -> __m256i =
            _mm256_or_si256(seen, _mm256_add_epi64(parts, _mm256_set1_epi64x(NARROW)));
    }
}
