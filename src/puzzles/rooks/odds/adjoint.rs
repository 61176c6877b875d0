//! What one placement of each size of a part adds to the count of the whole board.
//!
//! The whole count is linear in a part's counts, and these are its coefficients. Each function that
//! gives a smaller part's adjoint is the transpose of a formula that combines counts.

use dashu_int::IBig;
use dashu_int::ops::BitTest;

use crate::Stop;
use crate::base::budget::Ticker;
use crate::base::number::terms::{Sizes, Terms};

/// For one operation on big numbers, beside the work on their words.
const WORK_PER_TERM: u64 = 30;

/// A coefficient for each size. Inclusion and exclusion makes some negative.
#[derive(Clone, Debug, Default)]
pub(super) struct Adjoint {
    low: usize,
    /// The first and the last are not zero.
    coefficients: Vec<IBig>,
}

impl Adjoint {
    /// Counts the placements of one size, each once.
    pub(super) fn unit(size: usize) -> Adjoint {
        Adjoint { low: size, coefficients: vec![IBig::ONE] }
    }

    fn new(low: usize, mut coefficients: Vec<IBig>) -> Adjoint {
        coefficients.truncate(coefficients.iter().rposition(|c| !c.is_zero()).map_or(0, |i| i + 1));
        let zeros = coefficients.iter().take_while(|c| c.is_zero()).count();
        coefficients.drain(..zeros);
        Adjoint { low: low + zeros, coefficients }
    }

    /// From the lowest to the highest size whose coefficient is not zero.
    pub(super) fn sizes(&self) -> Sizes {
        match self.coefficients.len() {
            0 => Sizes::between(1, 0),
            length => Sizes::between(self.low, self.low + length - 1),
        }
    }

    /// The sizes whose coefficient is not zero, each with it.
    pub(super) fn iter(&self) -> impl Iterator<Item = (usize, &IBig)> {
        (self.low..).zip(&self.coefficients).filter(|(_, coefficient)| !coefficient.is_zero())
    }

    pub(super) fn get(&self, size: usize) -> &IBig {
        static ZERO: IBig = IBig::ZERO;
        self.coefficients.get(size.wrapping_sub(self.low)).unwrap_or(&ZERO)
    }

    /// The absolute values add up to at most 2 to this power.
    pub(super) fn bits(&self) -> usize {
        let longest = self.coefficients.iter().map(BitTest::bit_len).max().unwrap_or(0);
        longest + self.coefficients.len().next_power_of_two().ilog2() as usize
    }

    pub(super) fn bytes(&self) -> usize {
        self.coefficients.iter().map(|c| size_of::<IBig>() + c.bit_len() / 8).sum()
    }

    /// The uses under this adjoint, from a method that gives those of one size at a time.
    pub(super) fn combine<T: Into<IBig>>(
        &self,
        mut uses_of_size: impl FnMut(usize) -> Result<Vec<T>, Stop>,
    ) -> Result<Vec<IBig>, Stop> {
        let mut sums = Vec::new();
        for (size, coefficient) in self.iter() {
            let uses = uses_of_size(size)?;
            sums.resize(uses.len(), IBig::ZERO);
            sums.iter_mut().zip(uses).for_each(|(sum, uses)| *sum += uses.into() * coefficient);
        }
        Ok(sums)
    }

    /// The sum of `counts`, each times the coefficient of its size plus `shift`.
    pub(super) fn dot(
        &self,
        counts: &Terms,
        shift: usize,
        ticker: &mut Ticker,
    ) -> Result<IBig, Stop> {
        let mut sum = IBig::ZERO;
        let low = counts.low.max(self.low.saturating_sub(shift));
        let end = (self.low + self.coefficients.len()).saturating_sub(shift);
        for (size, count) in (low..end).zip(counts.counts.iter().skip(low - counts.low)) {
            let coefficient = self.get(size + shift);
            let products = count.as_words().len() * coefficient.bit_len().div_ceil(64);
            ticker.tick(WORK_PER_TERM + products as u64)?;
            sum += coefficient * count;
        }
        Ok(sum)
    }

    /// Only the given sizes.
    pub(super) fn within(&self, sizes: Sizes) -> Adjoint {
        let low = sizes.low.max(self.low);
        let kept = low..=sizes.high.min(self.sizes().high);
        Adjoint::new(low, kept.map(|size| self.get(size).clone()).collect())
    }

    /// For the board that is left beside one piece.
    pub(super) fn beside_a_piece(&self) -> Adjoint {
        let Adjoint { low, coefficients } = self.within(Sizes::between(1, usize::MAX));
        Adjoint { low: low - 1, coefficients }
    }

    /// For the `sizes` of one of two independent parts, given the counts of the `other`.
    pub(super) fn beside(
        &self,
        other: &Terms,
        sizes: Sizes,
        ticker: &mut Ticker,
    ) -> Result<Adjoint, Stop> {
        let coefficients = sizes.iter().map(|size| self.dot(other, size, ticker));
        Ok(Adjoint::new(sizes.low, coefficients.collect::<Result<_, _>>()?))
    }

    /// For the `sizes` of the board that is left when a full line of `length` cells is peeled off.
    pub(super) fn inside_full_line(&self, length: usize, sizes: Sizes) -> Adjoint {
        let coefficient = |size| self.get(size + 1) * (length - size) + self.get(size);
        Adjoint::new(sizes.low, sizes.iter().map(coefficient).collect())
    }

    /// For the complement of a board of this shape. Raising a cell's weight on the one lowers it on
    /// the other, so the sign is turned, and every cell has the same derivative on both.
    pub(super) fn on_complement(
        &self,
        [rows, columns]: [usize; 2],
        ticker: &mut Ticker,
    ) -> Result<Adjoint, Stop> {
        let mut sums = vec![IBig::ZERO; self.sizes().high + 1];
        for (size, coefficient) in self.iter() {
            let mut term = coefficient.clone();
            for on_holes in (0..=size).rev() {
                ticker.tick(4 * WORK_PER_TERM + term.bit_len() as u64 / 8)?;
                if on_holes % 2 == 1 {
                    sums[on_holes] += &term;
                } else {
                    sums[on_holes] -= &term;
                }
                let cells = (rows - on_holes + 1) as u64 * (columns - on_holes + 1) as u64;
                term = term * cells / (size - on_holes + 1);
            }
        }
        Ok(Adjoint::new(0, sums))
    }
}
