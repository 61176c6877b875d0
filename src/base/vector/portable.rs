//! The lanes as a plain array, for any processor.

use super::lanes::{Array, Vector, WIDTH, by_lane};

#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Vector for Portable {
    type Lanes = Array;

    #[inline(always)]
    fn splat(self, value: u32) -> Array {
        [value; WIDTH]
    }

    #[inline(always)]
    fn or(self, a: Array, b: Array) -> Array {
        by_lane(|lane| a[lane] | b[lane])
    }

    #[inline(always)]
    fn and(self, a: Array, b: Array) -> Array {
        by_lane(|lane| a[lane] & b[lane])
    }

    #[inline(always)]
    fn without(self, a: Array, b: Array) -> Array {
        by_lane(|lane| a[lane] & !b[lane])
    }

    #[inline(always)]
    fn add(self, a: Array, b: Array) -> Array {
        by_lane(|lane| a[lane].wrapping_add(b[lane]))
    }

    #[inline(always)]
    fn subtract(self, a: Array, b: Array) -> Array {
        by_lane(|lane| a[lane].wrapping_sub(b[lane]))
    }

    #[inline(always)]
    fn multiply(self, a: Array, b: Array) -> Array {
        by_lane(|lane| a[lane].wrapping_mul(b[lane]))
    }

    #[inline(always)]
    fn multiply_high(self, a: Array, b: Array) -> Array {
        by_lane(|lane| ((u64::from(a[lane]) * u64::from(b[lane])) >> u32::BITS) as u32)
    }

    #[inline(always)]
    fn min(self, a: Array, b: Array) -> Array {
        by_lane(|lane| a[lane].min(b[lane]))
    }

    #[inline(always)]
    fn shift_left(self, a: Array, places: Array) -> Array {
        by_lane(|lane| a[lane].unbounded_shl(places[lane]))
    }

    #[inline(always)]
    fn shift_right(self, a: Array, places: Array) -> Array {
        by_lane(|lane| a[lane].unbounded_shr(places[lane]))
    }

    #[inline(always)]
    fn is_zero(self, a: Array) -> Array {
        by_lane(|lane| u32::from(a[lane] == 0).wrapping_neg())
    }

    #[inline(always)]
    fn top_bits(self, a: Array) -> u8 {
        let [a, b, c, d, e, f, g, h] = by_lane(|lane| (a[lane] >> 31) << lane);
        (a | b | c | d | e | f | g | h) as u8
    }

    #[inline(always)]
    fn pack(self, a: Array, packing: Array) -> Array {
        by_lane(|lane| a[packing[lane] as usize % WIDTH])
    }
}
