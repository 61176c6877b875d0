//! The few steps that have a vector form, and their portable twins.

use bytemuck::{Pod, cast};

use super::block::BLOCK;
use super::lanes::{LANES, PARTS};
use super::tables::{Factors, LowSums, Positions};
use super::total::{CHUNK, NARROW};
use crate::base::vector::{MOST_WIDTH, Portable, Vector, by_lane};

/// Up to this many words leave room for one more block, and for a vector written past the end.
pub(super) const FULL_WORDS: usize = 512;
pub(super) const MOST_WORDS: usize = FULL_WORDS + BLOCK / 32 + MOST_WIDTH;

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
    type Parts: Pod;

    /// Appends the nonzero words of a block whose terms are numbered from `first`.
    #[inline(always)]
    fn gather(self, survivors: &Positions, first: u32, words: &mut Words) {
        let mut firsts = self.add(self.splat(first), self.multiply(self.indices(), self.splat(32)));
        let mut length = words.length;
        for vector in 0..BLOCK / 32 / Self::WIDTH {
            let bits = survivors.vector(self, vector);
            length += keep_nonzero(self, bits, firsts, words, length);
            firsts = self.add(firsts, self.splat(32 * Self::WIDTH as u32));
        }
        words.length = length;
    }

    /// Empties `words` into the numbers of their terms, in any order. Returns how many.
    #[inline(always)]
    fn unpack(self, words: &mut Words, terms: &mut [u32]) -> usize {
        /// So few words are quicker one by one.
        const FEW: usize = 8;
        let mut found = 0;
        while words.length > FEW {
            let (length, mut kept) = (words.length, 0);
            self.write(self.splat(0), &mut words.bits, length);
            for vector in 0..length.div_ceil(Self::WIDTH) {
                let at = vector * Self::WIDTH;
                let (bits, firsts) = (self.read(&words.bits, at), self.read(&words.firsts, at));
                let lowest = self.lowest_bit(bits);
                self.write(self.add(firsts, self.place_of_bit(lowest)), terms, found + at);
                kept += keep_nonzero(self, self.subtract(bits, lowest), firsts, words, kept);
            }
            found += length;
            words.length = kept;
        }
        found + Portable.unpack(words, &mut terms[found..])
    }

    /// The sum of terms that are one stack of two or three vectors, if all their parts are narrow
    /// and this kernel has a quicker way than term by term.
    #[inline(always)]
    fn sum_if_narrow<const VECTORS: usize>(
        self,
        _terms: &[u32; CHUNK],
        _high: &[Factors],
        _low: &[LowSums],
    ) -> Option<i128> {
        None
    }

    fn factors(self, high: &Factors, low: &LowSums) -> Self::Stack;
    /// The stack with 1 for each zero, and two bits for each lane, set where it had one.
    fn without_zeros(self, stack: Self::Stack) -> (Self::Stack, u32);
    fn stack(self, a: Self::Stack, b: Self::Stack) -> Self::Stack;
    /// Negates one lane if `is_negative`.
    fn signed(self, stack: Self::Stack, is_negative: bool) -> Self::Stack;
    fn pair_stack(self, stack: Self::Stack) -> Self::Group;
    fn group(self, a: Self::Group, b: Self::Group) -> Self::Group;
    fn pair_group(self, group: Self::Group) -> Self::Parts;

    #[inline(always)]
    fn load(self, parts: [i64; PARTS]) -> Self::Parts {
        cast(parts)
    }

    #[inline(always)]
    fn store(self, parts: Self::Parts) -> [i64; PARTS] {
        cast(parts)
    }

    /// `seen | (parts + NARROW)`, which stays in `0..2 * NARROW` as long as all parts are narrow.
    fn widen(self, seen: Self::Parts, parts: Self::Parts) -> Self::Parts;
}

/// Without an instruction that compresses lanes, words are quicker one by one.
impl Kernel for Portable {
    type Stack = Factors;
    type Group = [i32; LANES / 2];
    type Parts = [i64; PARTS];

    #[inline(always)]
    fn gather(self, survivors: &Positions, first: u32, words: &mut Words) {
        let (mut length, mut first) = (words.length, first);
        for &bits in &survivors.0 {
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
    fn widen(self, seen: Self::Parts, parts: Self::Parts) -> Self::Parts {
        by_lane(|lane| seen[lane] | (parts[lane] + NARROW))
    }
}

/// Writes the nonzero words at `at`, and returns their number.
#[inline(always)]
fn keep_nonzero<V: Vector>(
    v: V,
    bits: V::Lanes,
    firsts: V::Lanes,
    words: &mut Words,
    at: usize,
) -> usize {
    let (selection, kept) = v.select_without(v.is_zero(bits));
    v.write(v.compress(bits, selection), &mut words.bits, at);
    v.write(v.compress(firsts, selection), &mut words.firsts, at);
    kept
}

/// Factors that multiply a term by 1 and by -1.
pub(super) static SIGNS: [Factors; 2] = {
    let mut signs = [[1; LANES]; 2];
    signs[1][0] = -1;
    signs
};
