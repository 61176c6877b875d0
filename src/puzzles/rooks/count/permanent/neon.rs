//! The kernel for processors with NEON.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use bytemuck::cast;

use super::kernel::{Kernel, SIGNS};
use super::tables::{Factors, LowSums};
use super::total::NARROW;
use crate::base::vector::{Neon, by_intrinsics};

type Stack = [int16x8_t; 2];
type Group = [int32x4_t; 2];
type Parts = [int64x2_t; 2];

impl Kernel for Neon {
    type Stack = Stack;
    type Group = Group;
    type Parts = Parts;

    by_intrinsics! {
        factors(high: &Factors, low: &LowSums) -> Stack = {
            let (high, low): (Stack, int8x16_t) = (cast(*high), cast(*low));
            [vaddw_s8(high[0], vget_low_s8(low)), vaddw_high_s8(high[1], low)]
        };
        without_zeros(stack: Stack) -> (Stack, u32) = {
            let bits = cast([3u16, 3 << 2, 3 << 4, 3 << 6, 3 << 8, 3 << 10, 3 << 12, 3 << 14]);
            let (mut ones, mut places) = (stack, 0);
            for half in 0..2 {
                let zeros = vceqzq_s16(stack[half]);
                ones[half] = vsubq_s16(stack[half], vreinterpretq_s16_u16(zeros));
                places |= u32::from(vaddvq_u16(vandq_u16(zeros, bits))) << (16 * half);
            }
            (ones, places)
        };
        stack(a: Stack, b: Stack) -> Stack = [vmulq_s16(a[0], b[0]), vmulq_s16(a[1], b[1])];
        signed(stack: Stack, is_negative: bool) -> Stack = {
            let signs: Stack = cast(SIGNS[usize::from(is_negative)]);
            [vmulq_s16(stack[0], signs[0]), stack[1]]
        };
        pair_stack(stack: Stack) -> Group = {
            let (even, odd) = (vuzp1q_s16(stack[0], stack[1]), vuzp2q_s16(stack[0], stack[1]));
            [vmull_s16(vget_low_s16(even), vget_low_s16(odd)), vmull_high_s16(even, odd)]
        };
        group(a: Group, b: Group) -> Group = [vmulq_s32(a[0], b[0]), vmulq_s32(a[1], b[1])];
        pair_group(group: Group) -> Parts = {
            let (even, odd) = (vuzp1q_s32(group[0], group[1]), vuzp2q_s32(group[0], group[1]));
            [vmull_s32(vget_low_s32(even), vget_low_s32(odd)), vmull_high_s32(even, odd)]
        };
        widen(seen: Parts, parts: Parts) -> Parts = {
            let narrow = vdupq_n_s64(NARROW);
            let shifted = [vaddq_s64(parts[0], narrow), vaddq_s64(parts[1], narrow)];
            [vorrq_s64(seen[0], shifted[0]), vorrq_s64(seen[1], shifted[1])]
        };
    }
}
