//! Ryser's formula for any number of pieces: slow, but it needs no table and fits every board.
//!
//! Idea: the ways to pick k rows and in each a cell within the columns S are the k-th elementary
//! symmetric function e_k of the rows' numbers of cells in S. By inclusion and exclusion, the ways
//! whose columns all differ are Σ (-1)^(k - |S|) C(columns - |S|, k - |S|) e_k over the sets S of up
//! to k columns.
//!
//! Exact: the sum is taken modulo 2^64 or 2^128 only where a [bound](super::bound) puts the result below
//! that, and in big integers otherwise. Cost: up to rows × k multiplications for each set.

use std::num::Wrapping;

use dashu_int::{IBig, UBig};

use super::bound::log_binomial;
use super::counter::{Counter, Counters, ModularShare, Subject};
use crate::Stop;
use crate::base::bitset::BitSet;
use crate::base::budget::{Meter, NANOSECONDS_WORTH_THREADS};
use crate::base::grid::BitGrid;
use crate::base::number::terms::{Sizes, Terms};
use crate::engine::{Cost, Planning, ShareIndex};
use crate::puzzles::rooks::reduce::formulas::natural;

pub(super) const NAME: &str = "ryser";
/// A job is a set of the other columns together with every set of this many last ones.
const JOB_COLUMNS: usize = 6;
/// For updating one symmetric function in big integers, which takes one more for each 128 bits.
const NANOSECONDS_PER_BIG_UPDATE: usize = 20;
/// For each word of a row, and once more for the row itself.
const NANOSECONDS_PER_WORD: usize = 2;

pub(super) fn plan<'a>(subject: &Subject<'a>, _: Planning<'_>) -> Result<Counters<'a>, Stop> {
    if subject.board.shorter_side() == 0 {
        return Ok(Vec::new());
    }
    let [_, tall] = subject.board.wide_and_tall();
    Ok(vec![Box::new(Ryser { grid: tall, sizes: subject.sizes, bits: subject.bits() })])
}

struct Ryser<'a> {
    /// Has no more columns than rows.
    grid: &'a BitGrid,
    sizes: Sizes,
    /// Every count is below 2 to this power.
    bits: usize,
}

trait Number: Clone + Send {
    fn small(value: u8) -> Self;
    fn add_multiple(&mut self, other: &Self, factor: usize);
    fn into_big(self) -> UBig;
}

macro_rules! wrapping_number {
    ($word:ty) => {
        impl Number for Wrapping<$word> {
            fn small(value: u8) -> Self {
                Wrapping(value.into())
            }

            #[inline]
            fn add_multiple(&mut self, other: &Self, factor: usize) {
                *self += other * Wrapping(factor as $word);
            }

            fn into_big(self) -> UBig {
                self.0.into()
            }
        }
    };
}
wrapping_number!(u64);
wrapping_number!(u128);

impl Number for UBig {
    fn small(value: u8) -> Self {
        value.into()
    }

    fn add_multiple(&mut self, other: &Self, factor: usize) {
        *self += other * factor;
    }

    fn into_big(self) -> UBig {
        self
    }
}

impl Ryser<'_> {
    /// The number of sets of up to `sizes.high` among `columns` columns.
    fn sets(&self, columns: usize) -> f64 {
        (0..=self.sizes.high.min(columns)).map(|size| libm::exp(log_binomial(columns, size))).sum()
    }

    fn run(&self, bits: usize, part: ShareIndex, meter: &Meter) -> Result<ModularShare, Stop> {
        let is_long = self.cost().nanoseconds > NANOSECONDS_WORTH_THREADS;
        let workers = if is_long { meter.threads() as u64 } else { 1 };
        let _charge = meter.charge(self.cost().bytes as usize * workers as usize)?;
        let modulus = UBig::ONE << bits.next_multiple_of(64);
        let by_worker = meter.map((0..workers).collect(), |index| {
            let worker = ShareIndex { index, of: workers };
            match bits {
                0..=64 => self.sum::<Wrapping<u64>>(part, worker, meter),
                65..=128 => self.sum::<Wrapping<u128>>(part, worker, meter),
                _ => self.sum::<UBig>(part, worker, meter),
            }
        })?;
        let terms = Terms::try_from_fn(self.sizes, |size| {
            let sum = by_worker.iter().map(|sums| &sums[size - self.sizes.low]).sum();
            natural(sum, Some(&modulus))
        })?;
        let plan = format!("{NAME} in jobs of {JOB_COLUMNS} columns, dealt in turn");
        Ok(ModularShare { plan, modulus, divisor: UBig::ONE, terms })
    }

    /// For each size, the terms of the jobs that are dealt to this part, and within it to this worker.
    fn sum<N: Number>(
        &self,
        part: ShareIndex,
        worker: ShareIndex,
        meter: &Meter,
    ) -> Result<Vec<IBig>, Stop> {
        let (columns, Sizes { low, high, .. }) = (self.grid.columns(), self.sizes);
        let first_in_job = columns.saturating_sub(JOB_COLUMNS);
        let jobs = self.sets(first_in_job);
        let mut ticker = meter.ticker();
        let mut by_set_size: Vec<Vec<N>> = vec![Vec::new(); high + 1];
        let mut symmetric = vec![N::small(0); high + 1];
        let mut set = Subsets { members: Vec::new(), lines: BitSet::empty(columns), most: high };
        for job in 0u64.. {
            ticker.tick(5)?;
            if job % part.of == part.index && job / part.of % worker.of == worker.index {
                loop {
                    for row in 0..self.grid.rows() {
                        ticker.tick(self.nanoseconds_per_row() as u64)?;
                        self.add_row(row, &set.lines, &mut symmetric);
                    }
                    let sums = &mut by_set_size[set.members.len()];
                    sums.resize(self.sizes.len(), N::small(0));
                    sums.iter_mut()
                        .zip(&symmetric[low..])
                        .for_each(|(sum, e)| sum.add_multiple(e, 1));
                    if !set.advance(first_in_job..columns) {
                        break;
                    }
                }
                if worker.index == 0 {
                    meter.progress(NAME, Some(job as f64 / jobs));
                }
            }
            if !set.advance(0..first_in_job) {
                break;
            }
        }

        let mut totals = vec![IBig::ZERO; self.sizes.len()];
        for (set_size, sums) in by_set_size.into_iter().enumerate() {
            let (mut weight, mut weighed_size) = (IBig::ONE, set_size);
            for (size, sum) in self.sizes.iter().zip(sums).filter(|(size, _)| *size >= set_size) {
                while weighed_size < size {
                    weight = -weight * (columns - weighed_size) / (weighed_size + 1 - set_size);
                    weighed_size += 1;
                }
                ticker.tick(self.nanoseconds_per_row() as u64)?;
                totals[size - low] += &weight * sum.into_big();
            }
        }
        Ok(totals)
    }

    /// Brings a row into the elementary symmetric functions, of which only those that can still
    /// reach a wanted size are kept right.
    #[inline]
    fn add_row<N: Number>(&self, row: usize, set: &BitSet, symmetric: &mut [N]) {
        if row == 0 {
            symmetric.fill(N::small(0));
            symmetric[0] = N::small(1);
        }
        let cells = set.count_among(self.grid.row(row));
        let needed = self.sizes.helped_by(self.grid.rows() - 1 - row).at_most(row + 1);
        for size in (needed.low.max(1)..needed.high + 1).rev() {
            let (fewer, rest) = symmetric.split_at_mut(size);
            rest[0].add_multiple(&fewer[size - 1], cells);
        }
    }

    #[inline]
    fn nanoseconds_per_row(&self) -> usize {
        let updates = self.sizes.high.min(self.grid.rows() - self.sizes.low + 1);
        let per_update =
            if self.bits <= 128 { 1 } else { NANOSECONDS_PER_BIG_UPDATE + self.bits / 128 };
        NANOSECONDS_PER_WORD * (1 + self.grid.words_per_row()) + updates * per_update
    }
}

impl Counter for Ryser<'_> {
    fn cost(&self) -> Cost {
        let per_set = self.grid.rows() as f64 * self.nanoseconds_per_row() as f64;
        let sums = self.sizes.len() as f64 * (self.sizes.high + 1) as f64;
        let bytes = sums * (size_of::<UBig>() + self.bits / 8) as f64;
        Cost { nanoseconds: self.sets(self.grid.columns()) * per_set, bytes }
    }

    fn count(&self, meter: &Meter) -> Result<Terms, Stop> {
        Ok(self.run(self.bits, ShareIndex::WHOLE, meter)?.terms)
    }

    fn most_shares(&self) -> Option<u64> {
        Some(u64::MAX)
    }

    fn share(
        &self,
        bits: usize,
        part: ShareIndex,
        meter: &Meter,
    ) -> Result<Option<ModularShare>, Stop> {
        self.run(bits, part, meter).map(Some)
    }
}

/// A set of up to `most` columns that steps through its values in lexicographic order.
struct Subsets {
    members: Vec<usize>,
    lines: BitSet,
    most: usize,
}

impl Subsets {
    /// Takes the next choice among the columns `range`, or returns to the empty one and says false.
    /// No member lies beyond the range.
    fn advance(&mut self, range: std::ops::Range<usize>) -> bool {
        let mut next = self.members.last().map_or(0, |last| last + 1).max(range.start);
        while next == range.end || self.members.len() == self.most {
            let Some(last) = self.members.pop_if(|last| range.contains(last)) else { return false };
            self.lines.remove(last);
            next = last + 1;
        }
        self.members.push(next);
        self.lines.insert(next);
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Rng;

    /// No board whose counts need big integers is small enough for a test, so the bound is raised.
    #[test]
    fn big_integers_agree_with_wrapping_ones() {
        let (mut rng, meter) = (Rng::new(1), Meter::unlimited());
        let grid = BitGrid::from_fn(12, 9, |_, _| rng.percent(60));
        for sizes in [Sizes::ALL.at_most(9), Sizes::only(5), Sizes::only(9)] {
            let count = |bits| Ryser { grid: &grid, sizes, bits }.count(&meter);
            assert_eq!([count(200), count(100)], [count(50), count(50)]);
        }
    }
}
