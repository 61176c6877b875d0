//! The order in which the rows are decided, and the time that it is expected to take.
//!
//! A column is sieved once its last high row is decided: the earlier, the fewer times. If it has no
//! cell in a low row, its zero cuts off a whole subtree. The model treats the columns as
//! independent, and uses only arithmetic that gives the same bits on every platform.

use super::block::{BLOCK, LOW_ROWS};
use crate::base::grid::{BitGrid, ones};
use crate::base::random::Rng;

/// For each node of the walk, each column sieved there, each block that reaches a leaf, and each
/// factor of a term that survives.
const NODE_NANOSECONDS: f64 = 8.0;
const COLUMN_NANOSECONDS: f64 = 1.7;
const BLOCK_NANOSECONDS: f64 = 15.0;
const SURVIVOR_NANOSECONDS_PER_COLUMN: f64 = 0.12;
/// For building the tables, for each column and each subset of the low rows.
const TABLE_NANOSECONDS: f64 = 1.5;
/// For one try of the search, for each row.
const TRY_NANOSECONDS: f64 = 8.0;
const MOST_TRIES: f64 = 30_000.0;
/// For each of the `2^n` terms, on a board too large to plan.
const DENSE_TERM_NANOSECONDS: f64 = 0.05;

pub(super) fn unplanned_nanoseconds(n: usize) -> f64 {
    libm::scalbn(DENSE_TERM_NANOSECONDS, n as i32)
}

pub(super) struct RowOrder {
    /// From the top of the tree down, with the low rows last.
    pub(super) rows: Vec<usize>,
    pub(super) nanoseconds: f64,
    /// For each column, the chance that its factor is not zero.
    nonzero: Vec<f64>,
    /// The part of the time that no order changes.
    fixed_nanoseconds: f64,
}

impl RowOrder {
    /// From the bottom up, takes the row that meets the fewest columns not met yet.
    pub(super) fn greedy(board: &BitGrid, transpose: &BitGrid) -> RowOrder {
        let n = board.rows();
        let mut rows: Vec<usize> = (0..n).collect();
        let mut met = vec![0; board.words_per_row()];
        for last in (0..n).rev() {
            let unmet = |&place: &usize| -> u32 {
                let words = board.row(rows[place]).iter().zip(&met);
                words.map(|(row, met): (&u64, &u64)| (row & !met).count_ones()).sum()
            };
            let place = (0..=last).min_by_key(unmet).unwrap_or(last);
            rows.swap(place, last);
            met.iter_mut().zip(board.row(rows[last])).for_each(|(met, row)| *met |= row);
        }
        let degrees: Vec<usize> = (0..n).map(|j| transpose.ones_in_row(j).count()).collect();
        let nonzero: Vec<f64> = degrees.iter().map(|&degree| 1.0 - mode_chance(degree)).collect();
        let survivors = libm::scalbn(survival(&degrees, &nonzero), n as i32);
        let table_entries = f64::from(1 << n.min(LOW_ROWS));
        let fixed_nanoseconds = n as f64
            * (survivors * SURVIVOR_NANOSECONDS_PER_COLUMN + table_entries * TABLE_NANOSECONDS);
        let mut order = RowOrder { rows, nanoseconds: 0.0, nonzero, fixed_nanoseconds };
        order.nanoseconds = order.model(board, &mut Vec::new());
        order
    }

    /// Tries moving one row at a time, for about `effort` nanoseconds.
    pub(super) fn improved(mut self, board: &BitGrid, effort: f64, rng: &mut Rng) -> RowOrder {
        let n = self.rows.len();
        if n <= LOW_ROWS {
            return self;
        }
        let (mut best, mut levels) = (self.rows.clone(), Vec::new());
        for _ in 0..(effort / (TRY_NANOSECONDS * n as f64)).min(MOST_TRIES) as usize {
            let (from, to) = (rng.below(n), rng.between(n / 4, n - 1));
            if rng.percent(50) {
                self.rows.swap(from, to);
            } else {
                let row = self.rows.remove(from);
                self.rows.insert(to, row);
            }
            let nanoseconds = self.model(board, &mut levels);
            if nanoseconds <= self.nanoseconds {
                self.nanoseconds = nanoseconds;
                best.copy_from_slice(&self.rows);
            } else {
                self.rows.copy_from_slice(&best);
            }
        }
        self
    }

    pub(super) fn low_rows(&self) -> &[usize] {
        &self.rows[self.rows.len().saturating_sub(LOW_ROWS)..]
    }

    fn model(&self, board: &BitGrid, levels: &mut Vec<LevelEstimate>) -> f64 {
        let high_rows = &self.rows[..self.rows.len() - self.low_rows().len()];
        levels.clear();
        levels.resize(
            high_rows.len(),
            LevelEstimate { columns: 0, subtrees_kept: 1.0, terms_kept: 1.0 },
        );
        for word in 0..board.words_per_row() {
            let low = self.low_rows().iter().fold(0, |low, &row| low | board.row(row)[word]);
            let mut later = 0;
            for (level, &row) in levels.iter_mut().zip(high_rows).rev() {
                let closing = board.row(row)[word] & !later;
                later |= closing;
                let kept =
                    |set| ones(set).map(|bit| self.nonzero[word * 64 + bit]).product::<f64>();
                level.columns += closing.count_ones();
                level.subtrees_kept *= kept(closing & !low);
                level.terms_kept *= kept(closing & low);
            }
        }
        let (mut subtrees, mut terms, mut nanoseconds) = (1.0, BLOCK as f64, 0.0);
        for level in levels.iter() {
            let nodes = 2.0 * subtrees * terms.min(1.0);
            nanoseconds +=
                nodes * (NODE_NANOSECONDS + COLUMN_NANOSECONDS * f64::from(level.columns));
            subtrees *= 2.0 * level.subtrees_kept;
            terms *= level.terms_kept;
        }
        nanoseconds + subtrees * terms.min(1.0) * BLOCK_NANOSECONDS + self.fixed_nanoseconds
    }
}

/// What the columns that end at one high row do.
#[derive(Clone, Copy)]
struct LevelEstimate {
    columns: u32,
    subtrees_kept: f64,
    terms_kept: f64,
}

/// The chance of the likeliest number of heads in `tosses` tosses.
fn mode_chance(tosses: usize) -> f64 {
    (1..=tosses.div_ceil(2)).map(|pair| 1.0 - 0.5 / pair as f64).product()
}

/// The share of terms without a zero factor. Columns that share rows vanish together, so it is
/// larger than if they were independent; the exponent is fitted to random boards.
fn survival(degrees: &[usize], nonzero: &[f64]) -> f64 {
    const OVERLAP_LOSS: f64 = 0.65;
    let density = degrees.iter().sum::<usize>() as f64 / degrees.len().pow(2).max(1) as f64;
    libm::pow(nonzero.iter().product(), 1.0 / (1.0 + OVERLAP_LOSS * libm::sqrt(density)))
}
