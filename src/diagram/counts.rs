//! Exact counts of paths, in numbers of several words, and the path that has a given rank.
//!
//! Idea: each word holds 52 bits of a number and has 12 to spare, so the words add independently,
//! as vectors, and carries are only passed on every dozen layers. Numbers grow by a word when they
//! need to, so no bound on the count is involved.
//!
//! Sound because `load` bounds how many 52-bit digits have been added into any one word, and carries
//! are passed on before it could overflow. The cost is an addition for each arc, length and word.

use dashu_int::UBig;

use super::completions::Completions;
use super::crossing::{Direction, Run};
use super::evaluate::Evaluator;
use super::layers::Diagram;
use super::values::{BYTES_PER_JOB, Layout, ValueKind, Values, reuse, run_jobs};
use crate::base::budget::{Meter, Table};
use crate::base::vector::Vector;
use crate::{Stop, StopKind};

pub(crate) const DIGIT_BITS: usize = 52;
const DIGIT_MASK: u64 = (1 << DIGIT_BITS) - 1;
/// One short of what fits, which leaves room for a carry.
const MOST_LOAD: usize = (1 << (u64::BITS as usize - DIGIT_BITS)) - 1;
const WORDS_PER_JOB: usize = BYTES_PER_JOB / size_of::<u64>();
/// A table that is to be reused has one spare digit, and another for every so many in use.
const DIGITS_PER_SPARE_DIGIT: usize = 8;

/// The number of paths of each length.
#[derive(Clone, Copy)]
pub(crate) struct ExactCounts;

#[derive(Clone, Copy)]
pub(crate) struct CountFormat {
    /// The words of each number.
    digits: usize,
    /// No word is the sum of more digits than this.
    load: usize,
}

impl ValueKind for ExactCounts {
    type Word = u64;
    type Format = CountFormat;
    const LAYOUT: Layout = Layout::WordsByLength;
    const FIRST_FORMAT: CountFormat = CountFormat { digits: 1, load: 1 };
    const TASK: Option<&str> = Some("adding counts");

    fn words(format: CountFormat, values: usize) -> usize {
        values.saturating_mul(format.digits)
    }

    fn words_with_room(CountFormat { digits, .. }: CountFormat, values: usize) -> usize {
        values.saturating_mul(digits + 1 + digits / DIGITS_PER_SPARE_DIGIT)
    }

    fn set_one(words: &mut [u64], place: usize) {
        words[place] = 1;
    }

    fn make_room(
        values: &mut Values<Self>,
        addends: usize,
        spare: &mut Option<Table<u64>>,
        meter: &Meter,
    ) -> Result<(), Stop> {
        if addends > MOST_LOAD {
            let message = "one state of the sweep has more arcs than its counts can add up";
            return Err(Stop::new(StopKind::MemoryLimit, message));
        }
        if values.format.load * addends > MOST_LOAD && values.pass_carries(meter)? > DIGIT_MASK {
            let words = values.count.saturating_mul(values.format.digits + 1);
            *spare = Some(values.widen(reuse(spare.take(), words, meter)?, meter)?);
        }
        Ok(())
    }

    fn format_of_sums(terms: CountFormat, addends: usize) -> CountFormat {
        CountFormat { load: terms.load * addends, ..terms }
    }

    #[inline(always)]
    fn add(&self, _: impl Vector, format: CountFormat, sums: &mut [u64], terms: &[u64], run: Run) {
        let (digits, words) = (format.digits, run.count * format.digits);
        let sums = &mut sums[run.sum * digits..][..words];
        for (sum, term) in sums.iter_mut().zip(&terms[run.term * digits..][..words]) {
            *sum += term;
        }
    }
}

impl Values<ExactCounts> {
    pub(crate) fn get(&self, place: usize) -> UBig {
        let digits = self.words[place * self.format.digits..][..self.format.digits].iter().rev();
        digits.fold(UBig::ZERO, |number, &digit| (number << DIGIT_BITS) + digit)
    }

    /// Brings all but the top word of each number below `2^52`, and gives the union of the top words.
    fn pass_carries(&mut self, meter: &Meter) -> Result<u64, Stop> {
        let digits = self.format.digits;
        let numbers_per_job = WORDS_PER_JOB.div_ceil(digits);
        let words = &mut self.words[..self.count * digits];
        let tops = run_jobs(words.chunks_mut(numbers_per_job * digits).collect(), meter, |job| {
            let carry_through = |tops, number: &mut [u64]| {
                for digit in 1..digits {
                    number[digit] += number[digit - 1] >> DIGIT_BITS;
                    number[digit - 1] &= DIGIT_MASK;
                }
                tops | number[digits - 1]
            };
            job.chunks_exact_mut(digits).fold(0, carry_through)
        })?;
        self.format.load = 1;
        Ok(tops.into_iter().fold(0, |union, top| union | top))
    }

    /// Moves the numbers to `wider`, with one more digit each, and gives up the old table.
    fn widen(&mut self, mut wider: Table<u64>, meter: &Meter) -> Result<Table<u64>, Stop> {
        let digits = self.format.digits;
        let numbers_per_job = WORDS_PER_JOB.div_ceil(digits);
        let words = &self.words[..self.count * digits];
        let jobs = wider.chunks_mut(numbers_per_job * (digits + 1));
        run_jobs(
            jobs.zip(words.chunks(numbers_per_job * digits)).collect(),
            meter,
            |(new, old)| {
                for (new, old) in new.chunks_exact_mut(digits + 1).zip(old.chunks_exact(digits)) {
                    new.iter_mut().zip(old).for_each(|(new, old)| *new = old & DIGIT_MASK);
                    new[digits] = old[digits - 1] >> DIGIT_BITS;
                }
            },
        )?;
        self.format.digits += 1;
        Ok(std::mem::replace(&mut self.words, wider))
    }
}

impl Diagram {
    /// Ascending lengths, each with its number of paths, which may be zero.
    pub(crate) fn counts(&self, meter: &Meter) -> Result<Vec<(u32, UBig)>, Stop> {
        let root = Evaluator::new(self, ExactCounts, meter).run(Direction::Backward)?;
        let _counts =
            meter.charge(ExactCounts::words(root.format, root.count) * size_of::<u64>())?;
        Ok(self.root_lengths().zip((0..).map(|place| root.get(place))).collect())
    }
}

/// Names one path: the paths of each length are ranked from zero, in the order of their arcs.
pub(crate) struct PathRank {
    pub(crate) length: u32,
    pub(crate) rank: UBig,
}

impl Completions<ExactCounts> {
    /// As [`Diagram::counts`].
    pub(crate) fn counts(&self) -> impl Iterator<Item = (u32, UBig)> {
        self.diagram().root_lengths().zip((0..).map(|place| self.root().get(place)))
    }

    /// The choices of each of the paths. At each state, a path passes over the arcs whose paths all
    /// have lower ranks.
    pub(crate) fn unrank(&self, paths: Vec<PathRank>) -> Result<Vec<Vec<u8>>, Stop> {
        self.descend(
            paths.into_iter().map(|path| (path.length, path.rank)),
            |rank, counts, place| {
                let count = counts.get(place);
                let is_within = *rank < count;
                if !is_within {
                    *rank -= count;
                }
                is_within
            },
        )
    }
}
