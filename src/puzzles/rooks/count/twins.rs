//! Boards with few kinds of column: identical columns are counted, not told apart.
//!
//! Idea: go down the rows, and keep the number of ways to give rows to kinds of column, for each
//! choice of how many rows every kind gets. A kind with m columns then places its u rows in
//! m (m - 1) ... (m - u + 1) ways.
//!
//! Cost: the table has the product of m + 1 over all kinds as its length, and each row adds to every
//! entry once for each of its kinds. Identical rows are the same method on the transpose.

use super::counter::{Counters, Subject};
use super::residues::{ByResidues, Modular, Modulus, Pass};
use crate::Stop;
use crate::base::budget::Ticker;
use crate::base::grid::{BitGrid, ones};
use crate::base::number::terms::Sizes;
use crate::base::vector::widest;
use crate::engine::Planning;

pub(super) const NAME: &str = "twins";
/// More kinds than this make a table that no memory holds.
const MOST_KINDS: usize = 40;
/// For adding one kind of a row: to start on each run of the table, and for each entry.
const NANOSECONDS_PER_RUN: f64 = 1.5;
const NANOSECONDS_PER_ADDITION: f64 = 0.08;
/// Copying and reducing a run costs as much as adding this many kinds.
const ADDITIONS_PER_ROW: u32 = 2;
/// For multiplying an entry by its arrangements at the end.
const NANOSECONDS_PER_ENTRY: f64 = 5.0;

pub(super) fn plan<'a>(
    subject: &Subject<'a>,
    planning: Planning<'_>,
) -> Result<Counters<'a>, Stop> {
    if subject.board.shorter_side() == 0 {
        return Ok(Vec::new());
    }
    let mut counters: Counters = Vec::new();
    for grid in subject.board.wide_and_tall() {
        planning.meter.poll()?;
        if let Some(method) = Twins::new(grid, subject.sizes) {
            counters.push(ByResidues::boxed(method, subject.bits(), planning.variant));
        }
    }
    Ok(counters)
}

struct Twins {
    /// The number of columns of each kind, largest first. The first kind runs along the table.
    columns: Vec<usize>,
    /// The kinds that each row can use.
    rows: Vec<u64>,
    sizes: Sizes,
}

impl Twins {
    /// `by_column` has a row for each column. `None` unless some columns are identical.
    fn new(by_column: &BitGrid, sizes: Sizes) -> Option<Twins> {
        let mut kinds: Vec<(usize, usize)> = Vec::new();
        for column in 0..by_column.rows() {
            match kinds.iter().position(|kind| by_column.row(kind.0) == by_column.row(column)) {
                Some(kind) => kinds[kind].1 += 1,
                None if kinds.len() == MOST_KINDS => return None,
                None => kinds.push((column, 1)),
            }
        }
        if kinds.len() == by_column.rows() {
            return None;
        }
        kinds.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let mut rows = vec![0; by_column.columns()];
        for (kind, &(example, _)) in kinds.iter().enumerate() {
            by_column.ones_in_row(example).for_each(|row| rows[row] |= 1 << kind);
        }
        Some(Twins { columns: kinds.into_iter().map(|(_, count)| count).collect(), rows, sizes })
    }

    /// For each kind, how many different numbers of pieces it can hold.
    fn radices(&self) -> impl Iterator<Item = usize> + '_ {
        self.columns.iter().map(|&columns| columns.min(self.sizes.high) + 1)
    }

    /// Multiplies each entry by its arrangements and adds up those of equal size.
    fn arrange(&self, table: &[u32], runs: &mut Runs, pass: &Pass) -> Result<Vec<u64>, Stop> {
        let modulus = pass.moduli[0].value;
        let arrangements = |(&columns, radix): (&usize, usize)| -> Vec<u64> {
            let next = |ways: &mut u64, placed: usize| {
                Some(std::mem::replace(ways, *ways * (columns - placed) as u64 % modulus))
            };
            (0..radix).scan(1, next).collect()
        };
        let arrangements: Vec<_> =
            self.columns.iter().zip(self.radices()).map(arrangements).collect();
        let (mut sums, mut ticker) = (vec![0; self.sizes.high + 1], pass.meter.ticker());
        for run in table.chunks_exact(arrangements[0].len()).rev() {
            ticker.tick(10 * (run.len() + arrangements.len()) as u64)?;
            let others = arrangements.iter().zip(&runs.pieces).skip(1);
            let weight = others.fold(1, |weight, (ways, &pieces)| weight * ways[pieces] % modulus);
            let sums = sums.iter_mut().skip(runs.size);
            for ((sum, &entry), ways) in sums.zip(run).zip(&arrangements[0]) {
                *sum = (*sum + u64::from(entry) * ways % modulus * weight) % modulus;
            }
            runs.step_down();
        }
        Ok(sums.split_off(self.sizes.low))
    }
}

impl Modular for Twins {
    const NAME: &'static str = NAME;
    const IS_THREADED: bool = false;

    fn sizes(&self) -> Sizes {
        self.sizes
    }

    fn terms_in_a_sum(&self) -> usize {
        self.columns.len() + 1
    }

    fn table_length(&self) -> f64 {
        self.radices().map(|radix| radix as f64).product()
    }

    fn nanoseconds_per_pass(&self) -> f64 {
        let runs: f64 = self.radices().skip(1).map(|radix| radix as f64).product();
        let additions: f64 =
            self.rows.iter().map(|row| f64::from(row.count_ones() + ADDITIONS_PER_ROW)).sum();
        additions * (NANOSECONDS_PER_RUN * runs + NANOSECONDS_PER_ADDITION * self.table_length())
            + NANOSECONDS_PER_ENTRY * self.table_length()
    }

    fn describe(&self) -> String {
        format!("kinds of {:?} identical lines", self.columns)
    }

    fn pass(&self, pass: &Pass, table: &mut [u32]) -> Result<Vec<Vec<u64>>, Stop> {
        let mut runs = Runs::new(self.radices().collect());
        let mut sums = vec![0; runs.radices[0]];
        let mut ticker = pass.meter.ticker();
        for run in table.chunks_mut(sums.len()) {
            ticker.tick(run.len() as u64)?;
            run.fill(0);
        }
        table[0] = 1;
        for (index, &kinds) in self.rows.iter().enumerate() {
            let most = self.sizes.high.min(index + 1);
            let (runs, modulus) = (&mut runs, pass.moduli[0]);
            widest!(_ => take_row(table, (kinds, most), runs, &mut sums, modulus, &mut ticker))?;
            pass.advance(1.0 / self.rows.len() as f64);
        }
        Ok(vec![self.arrange(table, &mut runs, pass)?])
    }
}

/// Counts down through the table's runs, round and round. Within a run only the first kind varies.
struct Runs {
    radices: Vec<usize>,
    /// How far apart two entries lie that differ by one piece of a kind.
    strides: Vec<usize>,
    /// The pieces of each kind at the start of the current run, and their sum.
    pieces: Vec<usize>,
    size: usize,
}

impl Runs {
    fn new(radices: Vec<usize>) -> Runs {
        let next = |stride: &mut usize, radix| Some(std::mem::replace(stride, *stride * radix));
        let strides = radices.iter().scan(1, next).collect();
        let mut runs = Runs { strides, pieces: vec![0; radices.len()], size: 0, radices };
        runs.step_down();
        runs
    }

    #[inline]
    fn step_down(&mut self) {
        for (pieces, radix) in self.pieces.iter_mut().zip(&self.radices).skip(1) {
            if *pieces > 0 {
                *pieces -= 1;
                self.size -= 1;
                return;
            }
            *pieces = radix - 1;
            self.size += radix - 1;
        }
    }
}

/// Adds a row that can use the `kinds` to the entries of up to `most` pieces.
#[inline(always)]
fn take_row(
    table: &mut [u32],
    (kinds, most): (u64, usize),
    runs: &mut Runs,
    sums: &mut [u32],
    modulus: Modulus,
    ticker: &mut Ticker,
) -> Result<(), Stop> {
    for start in (0..table.len()).step_by(sums.len()).rev() {
        if let Some(room) = most.checked_sub(runs.size) {
            let length = sums.len().min(room + 1);
            add_to_run(table, start, kinds, runs, &mut sums[..length], modulus);
        }
        ticker.tick(20 + sums.len() as u64)?;
        runs.step_down();
    }
    Ok(())
}

#[inline(always)]
fn add_to_run(
    table: &mut [u32],
    start: usize,
    kinds: u64,
    runs: &Runs,
    sums: &mut [u32],
    modulus: Modulus,
) {
    sums.copy_from_slice(&table[start..][..sums.len()]);
    for kind in ones(kinds) {
        let (sums, source) = match kind {
            0 => (&mut sums[1..], start),
            _ if runs.pieces[kind] > 0 => (&mut sums[..], start - runs.strides[kind]),
            _ => continue,
        };
        for (sum, &entry) in sums.iter_mut().zip(&table[source..]) {
            *sum = sum.wrapping_add(entry);
        }
    }
    for (entry, &sum) in table[start..].iter_mut().zip(&*sums) {
        *entry = modulus.reduce(sum);
    }
}
