//! The lanes as a plain array, for any processor.

use super::doubles::{Doubles, fused_difference_of_products};
use super::lanes::{Array, Vector, WIDTH, by_lane, select_by_table};

#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Vector for Portable {
    type Lanes = Array;
    type Selection = Array;
    type Narrow = Portable;

    #[inline(always)]
    fn narrow(self) -> Portable {
        self
    }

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
    fn top_bits(self, a: Array) -> u32 {
        let [a, b, c, d, e, f, g, h] = by_lane(|lane| (a[lane] >> 31) << lane);
        a | b | c | d | e | f | g | h
    }

    #[inline(always)]
    fn place_of_bit(self, bit: Array) -> Array {
        by_lane(|lane| bit[lane].trailing_zeros())
    }

    #[inline(always)]
    fn permute(self, a: Array, from: Array) -> Array {
        by_lane(|lane| a[from[lane] as usize % WIDTH])
    }

    #[inline(always)]
    fn select_without(self, dropped: Array) -> (Array, usize) {
        select_by_table(self, dropped)
    }

    #[inline(always)]
    fn compress(self, a: Array, selection: Array) -> Array {
        self.permute(a, selection)
    }
}

/// The doubles of a 128-bit register, which every current processor has.
type Pair = [f64; 2];

/// Elsewhere `mul_add` may be a slow library call.
const HAS_FUSED_MULTIPLY_ADD: bool = cfg!(any(target_arch = "aarch64", target_feature = "fma"));

impl Doubles for Portable {
    type Lanes = Pair;

    #[inline(always)]
    fn splat(self, value: f64) -> Pair {
        [value; 2]
    }

    #[inline(always)]
    fn add(self, a: Pair, b: Pair) -> Pair {
        by_lane(|lane| a[lane] + b[lane])
    }

    #[inline(always)]
    fn subtract(self, a: Pair, b: Pair) -> Pair {
        by_lane(|lane| a[lane] - b[lane])
    }

    #[inline(always)]
    fn multiply(self, a: Pair, b: Pair) -> Pair {
        by_lane(|lane| a[lane] * b[lane])
    }

    #[inline(always)]
    fn abs(self, a: Pair) -> Pair {
        by_lane(|lane| a[lane].abs())
    }

    #[inline(always)]
    fn add_product(self, c: Pair, a: Pair, b: Pair) -> Pair {
        if HAS_FUSED_MULTIPLY_ADD {
            by_lane(|lane| a[lane].mul_add(b[lane], c[lane]))
        } else {
            by_lane(|lane| c[lane] + a[lane] * b[lane])
        }
    }

    #[inline(always)]
    fn subtract_product(self, c: Pair, a: Pair, b: Pair) -> Pair {
        self.add_product(c, by_lane(|lane| -a[lane]), b)
    }

    #[inline(always)]
    fn difference_of_products(self, [a, b]: [Pair; 2], [c, d]: [Pair; 2]) -> Pair {
        if HAS_FUSED_MULTIPLY_ADD {
            return fused_difference_of_products(self, [a, b], [c, d]);
        }
        let product = |x: f64, y: f64| (x as i64).wrapping_mul(y as i64);
        by_lane(|lane| product(a[lane], b[lane]).wrapping_sub(product(c[lane], d[lane])) as f64)
    }
}
