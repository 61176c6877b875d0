//! The lanes as NEON registers. Eight lanes of 32 bits take two.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use bytemuck::cast;

use super::choice::InstructionSet;
use super::doubles::Doubles;
use super::lanes::{Vector, by_intrinsics, select_by_table};

/// Proof that the processor has NEON, with lanes in the order of memory.
#[derive(Clone, Copy)]
pub(crate) struct Neon(());

impl Neon {
    #[inline]
    pub(crate) fn detect() -> Option<Neon> {
        let is_there = cfg!(all(target_feature = "neon", target_endian = "little"));
        (is_there && InstructionSet::Neon.is_allowed()).then_some(Neon(()))
    }

    /// The whole program is compiled with these instructions.
    #[inline]
    pub(crate) fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        kernel()
    }
}

type Words = [uint32x4_t; 2];

/// Evaluates `$value` for both halves of some vectors.
macro_rules! halves {
    ($($vector:ident),* => $value:expr) => {
        [{ $(let $vector = $vector[0];)* $value }, { $(let $vector = $vector[1];)* $value }]
    };
}

impl Vector for Neon {
    type Lanes = Words;
    type Selection = Words;
    type Narrow = Neon;

    by_intrinsics! {
        splat(value: u32) -> Words = [vdupq_n_u32(value); 2];
        or(a: Words, b: Words) -> Words = halves!(a, b => vorrq_u32(a, b));
        and(a: Words, b: Words) -> Words = halves!(a, b => vandq_u32(a, b));
        without(a: Words, b: Words) -> Words = halves!(a, b => vbicq_u32(a, b));
        add(a: Words, b: Words) -> Words = halves!(a, b => vaddq_u32(a, b));
        subtract(a: Words, b: Words) -> Words = halves!(a, b => vsubq_u32(a, b));
        multiply(a: Words, b: Words) -> Words = halves!(a, b => vmulq_u32(a, b));
        multiply_high(a: Words, b: Words) -> Words = halves!(a, b => {
            let (low, high) = (vmull_u32(vget_low_u32(a), vget_low_u32(b)), vmull_high_u32(a, b));
            vuzp2q_u32(vreinterpretq_u32_u64(low), vreinterpretq_u32_u64(high))
        });
        min(a: Words, b: Words) -> Words = halves!(a, b => vminq_u32(a, b));
        // A shift reads only the lowest byte of its places, and goes right if that is negative.
        shift_left(a: Words, places: Words) -> Words = halves!(a, places => {
            vshlq_u32(a, vreinterpretq_s32_u32(vminq_u32(places, vdupq_n_u32(32))))
        });
        shift_right(a: Words, places: Words) -> Words = halves!(a, places => {
            vshlq_u32(a, vnegq_s32(vreinterpretq_s32_u32(vminq_u32(places, vdupq_n_u32(32)))))
        });
        is_zero(a: Words) -> Words = halves!(a => vceqzq_u32(a));
        top_bits(a: Words) -> u32 = {
            let upper = vuzp2q_u16(vreinterpretq_u16_u32(a[0]), vreinterpretq_u16_u32(a[1]));
            let places = cast([0i16, 1, 2, 3, 4, 5, 6, 7]);
            vaddvq_u16(vshlq_u16(vshrq_n_u16::<15>(upper), places)).into()
        };
        place_of_bit(bit: Words) -> Words =
            halves!(bit => vsubq_u32(vdupq_n_u32(31), vclzq_u32(bit)));
        count_ones(a: Words) -> Words =
            halves!(a => vpaddlq_u16(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u32(a)))));
        permute(a: Words, from: Words) -> Words = {
            let table = uint8x16x2_t(vreinterpretq_u8_u32(a[0]), vreinterpretq_u8_u32(a[1]));
            halves!(from => {
                // Lane `i` is the bytes from `4 i` to `4 i + 3`.
                let bytes = vmlaq_n_u32(vdupq_n_u32(0x0302_0100), from, 0x0404_0404);
                vreinterpretq_u32_u8(vqtbl2q_u8(table, vreinterpretq_u8_u32(bytes)))
            })
        };
    }

    #[inline(always)]
    fn narrow(self) -> Neon {
        self
    }

    #[inline(always)]
    fn select_without(self, dropped: Words) -> (Words, usize) {
        select_by_table(self, dropped)
    }

    #[inline(always)]
    fn compress(self, a: Words, selection: Words) -> Words {
        self.permute(a, selection)
    }
}

type Reals = float64x2_t;

impl Doubles for Neon {
    type Lanes = Reals;

    by_intrinsics! {
        splat(value: f64) -> Reals = vdupq_n_f64(value);
        add(a: Reals, b: Reals) -> Reals = vaddq_f64(a, b);
        subtract(a: Reals, b: Reals) -> Reals = vsubq_f64(a, b);
        multiply(a: Reals, b: Reals) -> Reals = vmulq_f64(a, b);
        abs(a: Reals) -> Reals = vabsq_f64(a);
        add_product(c: Reals, a: Reals, b: Reals) -> Reals = vfmaq_f64(c, a, b);
        subtract_product(c: Reals, a: Reals, b: Reals) -> Reals = vfmsq_f64(c, a, b);
    }
}
