//! Proved upper bounds on counts, which say how many moduli make a result exact.
//!
//! Two bounds are taken for each size and each direction, and the least is kept:
//!
//! - Choose k rows and a cell in each. By Maclaurin's inequality that is at most C(rows, k) times
//!   the k-th power of the mean number of cells in a row. This is close for few pieces.
//! - Padded with `rows - k` full columns and `columns - k` full rows that do not cross, the board has
//!   `(rows - k)! (columns - k)!` full placements for each placement of k pieces. Brègman's theorem
//!   bounds those by the product of `d!^(1/d)` over the rows' numbers of cells d.

use std::sync::LazyLock;

use libm::{lgamma, log};

use crate::base::grid::BitGrid;
use crate::base::number::terms::Sizes;
use crate::puzzles::rooks::subboard::{Subboard, degrees};

/// The logarithms are below 10^8 and carry 15 digits, so this is far more than rounding can lose.
const SPARE_BITS: f64 = 0.25;

/// Rows with similar numbers of cells are bounded together, to keep long boards quick.
const MOST_GROUPS: usize = 48;

/// Every count of the given sizes is below 2 to this power, and so is their sum if that is wanted.
pub(in crate::puzzles::rooks) fn bits(board: &Subboard, sizes: Sizes) -> usize {
    let profiles = board.wide_and_tall().map(Profile::new);
    let least = |size| profiles.iter().map(|p| p.log_bound(size)).fold(f64::INFINITY, f64::min);
    let terms = if sizes.is_summed { sizes.len().max(1) } else { 1 };
    let largest = sizes.iter().map(least).fold(0.0, f64::max) + log(terms as f64);
    (largest / std::f64::consts::LN_2 + SPARE_BITS) as usize + 1
}

pub(in crate::puzzles::rooks) fn log_binomial(n: usize, k: usize) -> f64 {
    log_factorial(n) - log_factorial(k) - log_factorial(n - k)
}

pub(super) fn log_factorial(n: usize) -> f64 {
    /// Planning a small board asks for these thousands of times.
    static SMALL: LazyLock<[f64; 128]> = LazyLock::new(|| std::array::from_fn(computed));
    fn computed(n: usize) -> f64 {
        lgamma(n as f64 + 1.0)
    }
    SMALL.get(n).copied().unwrap_or_else(|| computed(n))
}

struct Profile {
    rows: usize,
    columns: usize,
    mean_cells: f64,
    /// Groups of rows: the most cells that one of them has, and how many they are.
    groups: Vec<(usize, usize)>,
}

impl Profile {
    fn new(grid: &BitGrid) -> Profile {
        let mut cells = degrees(grid);
        cells.sort_unstable();
        let groups = cells.chunks(cells.len().div_ceil(MOST_GROUPS).max(1));
        Profile {
            rows: grid.rows(),
            columns: grid.columns(),
            mean_cells: (grid.count_ones() as f64 / grid.rows() as f64).max(f64::MIN_POSITIVE),
            groups: groups.map(|group| (group[group.len() - 1], group.len())).collect(),
        }
    }

    fn log_bound(&self, size: usize) -> f64 {
        let any_cells = log_binomial(self.rows, size) + size as f64 * log(self.mean_cells);
        let (empty_rows, empty_columns) = (self.rows - size, self.columns - size);
        let of_rows =
            |cells: usize, rows: usize| rows as f64 * log_factorial(cells) / cells.max(1) as f64;
        let padded = self.groups.iter().map(|&(cells, rows)| of_rows(cells + empty_rows, rows));
        let bregman = padded.sum::<f64>() + of_rows(self.columns, empty_columns);
        any_cells.min(bregman - log_factorial(empty_rows) - log_factorial(empty_columns))
    }
}
