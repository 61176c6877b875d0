//! The kernel for processors with AVX-512. It multiplies two terms in one vector, and a term by
//! itself as AVX2 does.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::{Pod, cast, cast_slice, pod_read_unaligned};

use super::block::{BLOCK, LOW_ROWS};
use super::kernel::Kernel;
use super::lanes::LANES;
use super::tables::{Factors, LowSums};
use super::total::{CHUNK, NARROW, widening};
use crate::base::vector::{Avx512, Register, Vector, by_intrinsics};

type Wide = Register<__m512i>;
/// The high factors and the low sums of a term.
type Summands<'a> = (&'a [i16], &'a [i8]);

macro_rules! as_avx2 {
    ($($name:ident($($argument:ident: $kind:ty),*) -> $result:ty;)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $kind),*) -> $result {
            self.narrow().$name($($argument),*)
        }
    )*};
}

impl Kernel for Avx512 {
    type Stack = __m256i;
    type Group = __m256i;
    type Parts = __m256i;

    as_avx2! {
        factors(high: &Factors, low: &LowSums) -> __m256i;
        without_zeros(stack: __m256i) -> (__m256i, u32);
        stack(a: __m256i, b: __m256i) -> __m256i;
        signed(stack: __m256i, is_negative: bool) -> __m256i;
        pair_stack(stack: __m256i) -> __m256i;
        group(a: __m256i, b: __m256i) -> __m256i;
        pair_group(group: __m256i) -> __m256i;
        widen(seen: __m256i, parts: __m256i) -> __m256i;
    }

    #[inline(always)]
    fn sum_if_narrow<const VECTORS: usize>(
        self,
        terms: &[u32; CHUNK],
        high: &[Factors],
        low: &[LowSums],
    ) -> Option<i128> {
        let (high, low, length) = (high.as_flattened(), low.as_flattened(), VECTORS * LANES);
        let (mut high_starts, mut low_starts, mut negative) = ([0; CHUNK], [0; CHUNK], 0);
        for vector in 0..CHUNK / Self::WIDTH {
            let at = vector * Self::WIDTH;
            let numbers = self.read(terms, at);
            let slots = self.shift_right(numbers, self.splat(LOW_ROWS as u32));
            let positions = self.and(numbers, self.splat(BLOCK as u32 - 1));
            self.write(self.multiply(slots, self.splat(length as u32)), &mut high_starts, at);
            self.write(self.multiply(positions, self.splat(length as u32)), &mut low_starts, at);
            let parities = self.shift_left(self.add(slots, positions), self.splat(31));
            negative |= u64::from(self.top_bits(parities)) << at;
        }
        let term = |index: usize| {
            let (high_start, low_start) = (high_starts[index] as usize, low_starts[index] as usize);
            (&high[high_start..high_start + length], &low[low_start..low_start + length])
        };
        let (mut seen, mut halves) = (self.splat(0), [[0i64; 8]; CHUNK / 4]);
        for (four, halves) in halves.iter_mut().enumerate() {
            let even = self.parts_of_two(term(4 * four), term(4 * four + 2), VECTORS);
            let odd = self.parts_of_two(term(4 * four + 1), term(4 * four + 3), VECTORS);
            seen = self.or(seen, self.or(self.plus_narrow(even), self.plus_narrow(odd)));
            *halves = cast(self.halves_of_four(even, odd, negative >> (4 * four)));
        }
        if !self.are_narrow(seen) {
            return None;
        }
        let mut sum = 0;
        for &[a, b, c, d] in halves.as_flattened().as_chunks().0 {
            sum += widening(a, c) + widening(b, d);
        }
        Some(sum)
    }
}

impl Avx512 {
    by_intrinsics! {
        /// The parts of two terms that are one stack of two or three `vectors`, without their signs.
        parts_of_two(a: Summands, b: Summands, vectors: usize) -> Wide = {
            let first = _mm512_add_epi16(load::<_, Wide>(a.0).0, _mm512_cvtepi8_epi16(load(a.1)));
            let second = _mm512_add_epi16(load::<_, Wide>(b.0).0, _mm512_cvtepi8_epi16(load(b.1)));
            let lower = _mm512_shuffle_i64x2::<0b0100_0100>(first, second);
            let upper = _mm512_shuffle_i64x2::<0b1110_1110>(first, second);
            let mut stack = _mm512_mullo_epi16(lower, upper);
            if vectors == 3 {
                let at = 2 * LANES;
                let high = _mm512_castsi256_si512(load(&a.0[at..]));
                let high = _mm512_inserti64x4::<1>(high, load(&b.0[at..]));
                let low = _mm256_set_m128i(load(&b.1[at..]), load(&a.1[at..]));
                let third = _mm512_add_epi16(high, _mm512_cvtepi8_epi16(low));
                stack = _mm512_mullo_epi16(stack, third);
            }
            let group = _mm512_madd_epi16(stack, _mm512_srli_epi32::<16>(stack));
            Register(_mm512_mul_epi32(group, _mm512_srli_epi64::<32>(group)))
        };
        /// Multiplies the narrow parts of four terms in pairs. The terms' first halves come to lanes
        /// 0, 1, 4 and 5, negated by the lowest bits of `negative`, and their second two lanes on.
        halves_of_four(even: Wide, odd: Wide, negative: u64) -> Wide = {
            let first = _mm512_unpacklo_epi64(even.0, odd.0);
            let halves = _mm512_mul_epi32(first, _mm512_unpackhi_epi64(even.0, odd.0));
            let negated = _pdep_u64(negative, 0b0011_0011) as u8;
            Register(_mm512_mask_sub_epi64(halves, negated, _mm512_setzero_si512(), halves))
        };
        plus_narrow(parts: Wide) -> Wide =
            Register(_mm512_add_epi64(parts.0, _mm512_set1_epi64(NARROW)));
        /// Given the bitwise or of some parts, each plus [`NARROW`].
        are_narrow(seen: Wide) -> bool =
            _mm512_test_epi64_mask(seen.0, _mm512_set1_epi64(-2 * NARROW)) == 0;
    }
}

#[inline(always)]
fn load<T: Pod, R: Pod>(from: &[T]) -> R {
    pod_read_unaligned(&cast_slice(from)[..size_of::<R>()])
}
