//! The kernel for processors with AVX2.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::kernel::{Kernel, SIGNS, Words};
use super::lanes::PARTS;
use super::tables::{Factors, LowSums, Positions};
use super::total::NARROW;
use crate::base::vector::{Avx2, Portable, Vector, WIDTH, registers};

impl Kernel for Avx2 {
    type Stack = __m256i;
    type Group = __m256i;
    type Parts = __m256i;

    #[inline(always)]
    fn gather(self, survivors: &Positions, first: u32, words: &mut Words) {
        let steps = cast([0, 32, 64, 96, 128, 160, 192, 224]);
        let mut firsts = self.add(self.splat(first), steps);
        let mut length = words.length;
        for &bits in &survivors.0 {
            length += self.keep_nonzero(cast(bits), firsts, words, length);
            firsts = self.add(firsts, self.splat(32 * WIDTH as u32));
        }
        words.length = length;
    }

    #[inline(always)]
    fn unpack(self, words: &mut Words, terms: &mut [u32]) -> usize {
        const EXPONENT_BIAS: u32 = 127;
        let mut found = 0;
        while words.length > WIDTH {
            let (length, mut kept) = (words.length, 0);
            self.write(self.splat(0), &mut words.bits, length);
            for vector in 0..length.div_ceil(WIDTH) {
                let at = vector * WIDTH;
                let (bits, firsts) = (self.read(&words.bits, at), self.read(&words.firsts, at));
                let lowest = self.lowest_bit(bits);
                // The place of a single bit is its exponent as a float, the sign shifted out.
                let float = registers!(self, _mm256_castps_si256(_mm256_cvtepi32_ps(lowest)));
                let biased =
                    registers!(self, _mm256_srli_epi32::<24>(_mm256_slli_epi32::<1>(float)));
                let place = self.subtract(biased, self.splat(EXPONENT_BIAS));
                self.write(self.add(firsts, place), terms, found + at);
                kept += self.keep_nonzero(self.subtract(bits, lowest), firsts, words, kept);
            }
            found += length;
            words.length = kept;
        }
        found + Portable.unpack(words, &mut terms[found..])
    }

    #[inline(always)]
    fn factors(self, high: &Factors, low: &LowSums) -> __m256i {
        registers!(self, _mm256_add_epi16(cast(*high), _mm256_cvtepi8_epi16(cast(*low))))
    }

    #[inline(always)]
    fn without_zeros(self, stack: __m256i) -> (__m256i, u32) {
        let zeros = registers!(self, _mm256_cmpeq_epi16(stack, _mm256_setzero_si256()));
        registers!(self, (_mm256_sub_epi16(stack, zeros), _mm256_movemask_epi8(zeros) as u32))
    }

    #[inline(always)]
    fn stack(self, a: __m256i, b: __m256i) -> __m256i {
        registers!(self, _mm256_mullo_epi16(a, b))
    }

    #[inline(always)]
    fn signed(self, stack: __m256i, is_negative: bool) -> __m256i {
        registers!(self, _mm256_sign_epi16(stack, cast(SIGNS[usize::from(is_negative)])))
    }

    #[inline(always)]
    fn pair_stack(self, stack: __m256i) -> __m256i {
        // The shift brings in zeros, which silence the second product of each sum.
        registers!(self, _mm256_madd_epi16(stack, _mm256_srli_epi32::<16>(stack)))
    }

    #[inline(always)]
    fn group(self, a: __m256i, b: __m256i) -> __m256i {
        registers!(self, _mm256_mullo_epi32(a, b))
    }

    #[inline(always)]
    fn pair_group(self, group: __m256i) -> __m256i {
        registers!(self, _mm256_mul_epi32(group, _mm256_srli_epi64::<32>(group)))
    }

    #[inline(always)]
    fn load(self, parts: [i64; PARTS]) -> __m256i {
        cast(parts)
    }

    #[inline(always)]
    fn store(self, parts: __m256i) -> [i64; PARTS] {
        cast(parts)
    }

    #[inline(always)]
    fn widen(self, seen: __m256i, parts: __m256i) -> __m256i {
        self.or(seen, registers!(self, _mm256_add_epi64(parts, _mm256_set1_epi64x(NARROW))))
    }
}

impl Avx2 {
    #[inline(always)]
    fn keep_nonzero(self, bits: __m256i, firsts: __m256i, words: &mut Words, at: usize) -> usize {
        let (packing, kept) = self.packing_without(self.is_zero(bits));
        self.write(self.pack(bits, packing), &mut words.bits, at);
        self.write(self.pack(firsts, packing), &mut words.firsts, at);
        kept
    }
}
