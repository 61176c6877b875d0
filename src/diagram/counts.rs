//! Exact counts of paths, in numbers of several words, and the path that has a given rank.
//!
//! Idea: each word holds 52 bits of a number and has 12 to spare, so the words add independently,
//! as vectors, and carries are only passed on every dozen layers. Numbers grow by a word when they
//! need to, so no bound on the count is involved.
//!
//! Sound because `load` bounds how many 52-bit digits have been added into any one word, and carries
//! are passed on before it could overflow. The cost is an addition for each arc, length and word.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::completions::Completions;
use super::crossing::{Direction, Run};
use super::evaluate::Evaluator;
use super::layers::Diagram;
use super::values::{BYTES_PER_JOB, Layout, ValueKind, Values, reuse, run_jobs};
use crate::Stop;
use crate::base::budget::{Meter, Table};
use crate::base::vector::Vector;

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
    /// Whether the sums have so many terms that each addition must pass its carries on.
    carries_at_once: bool,
}

impl ValueKind for ExactCounts {
    type Word = u64;
    type Format = CountFormat;
    const LAYOUT: Layout = Layout::WordsByLength;
    const FIRST_FORMAT: CountFormat = CountFormat { digits: 1, load: 1, carries_at_once: false };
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
        let largest_top = DIGIT_MASK / if addends > MOST_LOAD { addends as u64 } else { 1 };
        let is_full = values.format.load.saturating_mul(addends) > MOST_LOAD;
        if is_full && values.pass_carries(meter)? > largest_top {
            let words = values.count.saturating_mul(values.format.digits + 1);
            *spare = Some(values.widen(reuse(spare.take(), words, meter)?, meter)?);
        }
        Ok(())
    }

    fn format_of_sums(terms: CountFormat, addends: usize) -> CountFormat {
        let carries_at_once = addends > MOST_LOAD;
        let load = if carries_at_once { 1 } else { terms.load * addends };
        CountFormat { load, carries_at_once, ..terms }
    }

    #[inline(always)]
    fn add(&self, _: impl Vector, format: CountFormat, sums: &mut [u64], terms: &[u64], run: Run) {
        let (digits, words) = (format.digits, run.count * format.digits);
        let sums = &mut sums[run.sum * digits..][..words];
        for (sum, term) in sums.iter_mut().zip(&terms[run.term * digits..][..words]) {
            *sum += term;
        }
        if format.carries_at_once {
            sums.chunks_exact_mut(digits).for_each(carry_through);
        }
    }
}

/// Brings all but the top word of a number below `2^52`.
#[inline]
fn carry_through(number: &mut [u64]) {
    for digit in 1..number.len() {
        number[digit] += number[digit - 1] >> DIGIT_BITS;
        number[digit - 1] &= DIGIT_MASK;
    }
}

impl Values<ExactCounts> {
    pub(super) fn from_numbers(numbers: &[UBig], meter: &Meter) -> Result<Self, Stop> {
        let digits = numbers.iter().map(UBig::bit_len).fold(1, usize::max).div_ceil(DIGIT_BITS);
        let mut words = meter.table(numbers.len().saturating_mul(digits))?;
        for (words, number) in words.chunks_exact_mut(digits).zip(numbers) {
            meter.poll()?;
            for (digit, word) in words.iter_mut().enumerate() {
                *word = (number >> (digit * DIGIT_BITS)) & DIGIT_MASK;
            }
        }
        let format = CountFormat { digits, ..ExactCounts::FIRST_FORMAT };
        Ok(Values { words, count: numbers.len(), format })
    }

    /// The words of each number.
    pub(super) fn digits(&self) -> usize {
        self.format.digits
    }

    pub(crate) fn get(&self, place: usize) -> UBig {
        let digits = self.words[place * self.format.digits..][..self.format.digits].iter().rev();
        digits.fold(UBig::ZERO, |number, &digit| (number << DIGIT_BITS) + digit)
    }

    /// Passes on the carries of each number, and gives the union of the top words.
    fn pass_carries(&mut self, meter: &Meter) -> Result<u64, Stop> {
        let digits = self.format.digits;
        let numbers_per_job = WORDS_PER_JOB.div_ceil(digits);
        let words = &mut self.words[..self.count * digits];
        let tops = run_jobs(words.chunks_mut(numbers_per_job * digits).collect(), meter, |job| {
            job.chunks_exact_mut(digits).fold(0, |tops, number| {
                carry_through(number);
                tops | number[digits - 1]
            })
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
