//! The exact sum of terms that arrive as 64-bit parts.

use dashu_int::IBig;

use super::lanes::{PART_BITS, PARTS};

/// Terms at a time. This many products of two parts, even doubled, stay within an `i128`.
pub(super) const CHUNK: usize = 64;
/// Four parts in `-NARROW..NARROW` multiply to no more than two parts of any size.
pub(super) const NARROW: i64 = 1 << (PART_BITS / 2);

const DIGIT_MASK: i128 = (1 << PART_BITS) - 1;

#[derive(Default)]
pub(super) struct Total {
    /// In base `2^PART_BITS`, without carrying. A chunk adds under `2^68` to a digit, so an overflow
    /// would take `2^59` chunks: thousands of years for one thread.
    digits: [i128; PARTS],
    longer_terms: IBig,
}

impl Total {
    /// Adds up to a chunk of terms whose parts are all narrow, as they nearly always are.
    #[inline(always)]
    pub(super) fn add_narrow(&mut self, terms: &[[i64; PARTS]]) {
        let mut sum = 0;
        for &[a, b, c, d] in terms {
            sum += widening(a * b, c * d);
        }
        self.add_sum(sum);
    }

    /// Adds what such a chunk comes to.
    #[inline(always)]
    pub(super) fn add_sum(&mut self, sum: i128) {
        self.add(0, sum);
    }

    /// Adds up to a chunk of terms, by long multiplication of two digits by two.
    #[inline(always)]
    pub(super) fn add_wide(&mut self, terms: &[[i64; PARTS]]) {
        let digits = |product: i128| ((product & DIGIT_MASK) as i64, (product >> PART_BITS) as i64);
        let mut sums = [0; 3];
        for &[a, b, c, d] in terms {
            let (p, q) = (digits(widening(a, b)), digits(widening(c, d)));
            sums[0] += widening(p.0, q.0);
            sums[1] += widening(p.0, q.1) + widening(p.1, q.0);
            sums[2] += widening(p.1, q.1);
        }
        self.add(0, sums[0]);
        self.add(1, sums[1]);
        self.add(2, sums[2]);
    }

    /// Adds one term of several groups, as on dense boards of over 50 rows.
    pub(super) fn add_long(&mut self, groups: &[[i64; PARTS]]) {
        let pairs = groups.iter().flat_map(|&[a, b, c, d]| [widening(a, b), widening(c, d)]);
        self.longer_terms += pairs.map(IBig::from).product::<IBig>();
    }

    #[inline(always)]
    fn add(&mut self, place: usize, value: i128) {
        self.digits[place] += value & DIGIT_MASK;
        self.digits[place + 1] += value >> PART_BITS;
    }

    pub(super) fn finish(self) -> IBig {
        let shift_in = |sum: IBig, &digit: &i128| (sum << PART_BITS as usize) + digit;
        self.digits.iter().rev().fold(IBig::ZERO, shift_in) + self.longer_terms
    }
}

#[inline(always)]
pub(super) fn widening(a: i64, b: i64) -> i128 {
    i128::from(a) * i128::from(b)
}
