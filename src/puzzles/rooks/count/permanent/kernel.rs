//! The few steps that have a vector form, and their portable twins.

use super::block::BLOCK;
use super::lanes::{LANES, PARTS};
use super::tables::{Factors, LowSums, Positions};
use super::total::NARROW;
use crate::base::vector::{Portable, Vector, WIDTH, by_lane};

/// Up to this many words leave room for one more block, and for a vector written past the end.
pub(super) const FULL_WORDS: usize = 512;
pub(super) const MOST_WORDS: usize = FULL_WORDS + BLOCK / 32 + WIDTH;

/// The nonzero words of some blocks' survivors, each with the number of its lowest term.
pub(super) struct Words {
    pub(super) bits: [u32; MOST_WORDS],
    pub(super) firsts: [u32; MOST_WORDS],
    pub(super) length: usize,
}

pub(super) trait Kernel: Vector {
    /// Sixteen 16-bit lanes, eight 32-bit lanes, and four 64-bit lanes.
    type Stack: Copy;
    type Group: Copy;
    type Parts: Copy;

    /// Appends the nonzero words of a block whose terms are numbered from `first`.
    fn gather(self, survivors: &Positions, first: u32, words: &mut Words);

    /// Empties `words` into the numbers of their terms, in any order. Returns how many.
    fn unpack(self, words: &mut Words, terms: &mut [u32]) -> usize;

    fn factors(self, high: &Factors, low: &LowSums) -> Self::Stack;
    /// The stack with 1 for each zero, and two bits for each lane, set where it had one.
    fn without_zeros(self, stack: Self::Stack) -> (Self::Stack, u32);
    fn stack(self, a: Self::Stack, b: Self::Stack) -> Self::Stack;
    /// Negates one lane if `is_negative`.
    fn signed(self, stack: Self::Stack, is_negative: bool) -> Self::Stack;
    fn pair_stack(self, stack: Self::Stack) -> Self::Group;
    fn group(self, a: Self::Group, b: Self::Group) -> Self::Group;
    fn pair_group(self, group: Self::Group) -> Self::Parts;

    fn load(self, parts: [i64; PARTS]) -> Self::Parts;
    fn store(self, parts: Self::Parts) -> [i64; PARTS];
    /// `seen | (parts + NARROW)`, which stays in `0..2 * NARROW` as long as all parts are narrow.
    fn widen(self, seen: Self::Parts, parts: Self::Parts) -> Self::Parts;
}

impl Kernel for Portable {
    type Stack = Factors;
    type Group = [i32; LANES / 2];
    type Parts = [i64; PARTS];

    #[inline(always)]
    fn gather(self, survivors: &Positions, first: u32, words: &mut Words) {
        let (mut length, mut first) = (words.length, first);
        for &bits in survivors.0.as_flattened() {
            (words.bits[length], words.firsts[length]) = (bits, first);
            length += usize::from(bits != 0);
            first += 32;
        }
        words.length = length;
    }

    #[inline(always)]
    fn unpack(self, words: &mut Words, terms: &mut [u32]) -> usize {
        let mut found = 0;
        // A bit from every word in each round, since a loop for each word would be mispredicted.
        while words.length > 0 {
            let mut kept = 0;
            for index in 0..words.length {
                let (bits, first) = (words.bits[index], words.firsts[index]);
                terms[found] = first + bits.trailing_zeros();
                found += 1;
                let rest = bits & (bits - 1);
                (words.bits[kept], words.firsts[kept]) = (rest, first);
                kept += usize::from(rest != 0);
            }
            words.length = kept;
        }
        found
    }

    #[inline(always)]
    fn factors(self, high: &Factors, low: &LowSums) -> Factors {
        by_lane(|lane| high[lane] + i16::from(low[lane]))
    }

    #[inline(always)]
    fn without_zeros(self, stack: Factors) -> (Factors, u32) {
        let zeros =
            stack.iter().rev().fold(0, |zeros, &lane| zeros << 2 | (3 * u32::from(lane == 0)));
        (by_lane(|lane| stack[lane] | i16::from(stack[lane] == 0)), zeros)
    }

    #[inline(always)]
    fn stack(self, a: Factors, b: Factors) -> Factors {
        by_lane(|lane| a[lane] * b[lane])
    }

    #[inline(always)]
    fn signed(self, stack: Factors, is_negative: bool) -> Factors {
        self.stack(stack, SIGNS[usize::from(is_negative)])
    }

    #[inline(always)]
    fn pair_stack(self, stack: Factors) -> Self::Group {
        by_lane(|pair| i32::from(stack[2 * pair]) * i32::from(stack[2 * pair + 1]))
    }

    #[inline(always)]
    fn group(self, a: Self::Group, b: Self::Group) -> Self::Group {
        by_lane(|lane| a[lane] * b[lane])
    }

    #[inline(always)]
    fn pair_group(self, group: Self::Group) -> Self::Parts {
        by_lane(|pair| i64::from(group[2 * pair]) * i64::from(group[2 * pair + 1]))
    }

    #[inline(always)]
    fn load(self, parts: [i64; PARTS]) -> Self::Parts {
        parts
    }

    #[inline(always)]
    fn store(self, parts: Self::Parts) -> [i64; PARTS] {
        parts
    }

    #[inline(always)]
    fn widen(self, seen: Self::Parts, parts: Self::Parts) -> Self::Parts {
        by_lane(|lane| seen[lane] | (parts[lane] + NARROW))
    }
}

/// Factors that multiply a term by 1 and by -1.
pub(super) static SIGNS: [Factors; 2] = {
    let mut signs = [[1; LANES]; 2];
    signs[1][0] = -1;
    signs
};
