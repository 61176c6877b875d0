//! The lanes as AVX-512 registers.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable};

use super::avx2::Avx2;
use super::choice::InstructionSet;
use super::doubles::Doubles;
use super::lanes::{Vector, by_intrinsics};

/// Proof that the processor has the parts of AVX-512 that came with Skylake, and all of [`Avx2`].
#[derive(Clone, Copy)]
pub(crate) struct Avx512(Avx2);

impl Avx512 {
    #[inline]
    pub(crate) fn detect() -> Option<Avx512> {
        let is_there = InstructionSet::Avx512.is_allowed()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512cd")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl");
        Avx2::detect().filter(|_| is_there).map(Avx512)
    }

    /// Compiles `kernel`, as far as it is inlined, with these instructions.
    #[inline]
    pub(crate) fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512dq,avx512vl,bmi1,bmi2,popcnt")]
        fn enabled<T>(kernel: impl FnOnce() -> T) -> T {
            kernel()
        }
        // SAFETY: only `detect` makes an `Avx512`, and it has found these features.
        unsafe { enabled(kernel) }
    }
}

/// A register as plain data.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Register<T>(pub(crate) T);

// SAFETY: it is 64 bytes with no padding, and any bits are valid.
unsafe impl Zeroable for Register<__m512d> {}
// SAFETY: as above.
unsafe impl Pod for Register<__m512d> {}
// SAFETY: as above.
unsafe impl Zeroable for Register<__m512i> {}
// SAFETY: as above.
unsafe impl Pod for Register<__m512i> {}

type Words = Register<__m512i>;
type Reals = Register<__m512d>;

/// The compiler keeps the results of `is_zero` in mask registers, and joins bitwise operations
/// into ternary logic.
impl Vector for Avx512 {
    type Lanes = Words;
    type Selection = __mmask16;
    type Narrow = Avx2;

    by_intrinsics! {
        splat(value: u32) -> Words = Register(_mm512_set1_epi32(value.cast_signed()));
        or(a: Words, b: Words) -> Words = Register(_mm512_or_si512(a.0, b.0));
        and(a: Words, b: Words) -> Words = Register(_mm512_and_si512(a.0, b.0));
        without(a: Words, b: Words) -> Words = Register(_mm512_andnot_si512(b.0, a.0));
        add(a: Words, b: Words) -> Words = Register(_mm512_add_epi32(a.0, b.0));
        subtract(a: Words, b: Words) -> Words = Register(_mm512_sub_epi32(a.0, b.0));
        multiply(a: Words, b: Words) -> Words = Register(_mm512_mullo_epi32(a.0, b.0));
        multiply_high(a: Words, b: Words) -> Words = {
            const EVEN_LANES: u16 = 0x5555;
            let even = _mm512_mul_epu32(a.0, b.0);
            let odd = _mm512_mul_epu32(_mm512_srli_epi64::<32>(a.0), _mm512_srli_epi64::<32>(b.0));
            Register(_mm512_mask_shuffle_epi32::<_MM_PERM_CDAB>(odd, EVEN_LANES, even))
        };
        min(a: Words, b: Words) -> Words = Register(_mm512_min_epu32(a.0, b.0));
        shift_left(a: Words, places: Words) -> Words = Register(_mm512_sllv_epi32(a.0, places.0));
        shift_right(a: Words, places: Words) -> Words = Register(_mm512_srlv_epi32(a.0, places.0));
        is_zero(a: Words) -> Words = Register(_mm512_movm_epi32(_mm512_testn_epi32_mask(a.0, a.0)));
        top_bits(a: Words) -> u32 = _mm512_movepi32_mask(a.0).into();
        place_of_bit(bit: Words) -> Words =
            Register(_mm512_sub_epi32(_mm512_set1_epi32(31), _mm512_lzcnt_epi32(bit.0)));
        count_ones(a: Words) -> Words = {
            // Looks up each half of a byte, and then adds the bytes of a lane.
            let table = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
            let (table, half) = (_mm512_broadcast_i32x4(table), _mm512_set1_epi8(15));
            let low = _mm512_shuffle_epi8(table, _mm512_and_si512(a.0, half));
            let high = _mm512_and_si512(_mm512_srli_epi32::<4>(a.0), half);
            let bytes = _mm512_add_epi8(low, _mm512_shuffle_epi8(table, high));
            let pairs = _mm512_maddubs_epi16(bytes, _mm512_set1_epi8(1));
            Register(_mm512_madd_epi16(pairs, _mm512_set1_epi16(1)))
        };
        permute(a: Words, from: Words) -> Words = Register(_mm512_permutexvar_epi32(from.0, a.0));
        select_without(dropped: Words) -> (__mmask16, usize) = {
            let kept = !_mm512_movepi32_mask(dropped.0);
            (kept, kept.count_ones() as usize)
        };
        // The form that clears the other lanes waits for its target register on some processors.
        compress(a: Words, kept: __mmask16) -> Words =
            Register(_mm512_mask_compress_epi32(a.0, kept, a.0));
    }

    #[inline(always)]
    fn narrow(self) -> Avx2 {
        self.0
    }

    #[inline(always)]
    fn prefetch<T>(self, data: &T) {
        self.0.prefetch(data);
    }
}

impl Doubles for Avx512 {
    type Lanes = Reals;

    by_intrinsics! {
        splat(value: f64) -> Reals = Register(_mm512_set1_pd(value));
        add(a: Reals, b: Reals) -> Reals = Register(_mm512_add_pd(a.0, b.0));
        subtract(a: Reals, b: Reals) -> Reals = Register(_mm512_sub_pd(a.0, b.0));
        multiply(a: Reals, b: Reals) -> Reals = Register(_mm512_mul_pd(a.0, b.0));
        abs(a: Reals) -> Reals = Register(_mm512_abs_pd(a.0));
        add_product(c: Reals, a: Reals, b: Reals) -> Reals =
            Register(_mm512_fmadd_pd(a.0, b.0, c.0));
        subtract_product(c: Reals, a: Reals, b: Reals) -> Reals =
            Register(_mm512_fnmadd_pd(a.0, b.0, c.0));
    }
}
