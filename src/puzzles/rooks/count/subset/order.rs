//! The order of rows and columns for the subset method.
//!
//! The early rows are cheap in any order, since they fill only small sets. The late rows are cheap
//! if they avoid many columns between them, which can then be folded. So the columns to fold are
//! chosen first, and the rows that use them go early. Where that leaves a choice, rows that use the
//! same pages go together, since a batch of rows reads the table from memory only once.

use super::kernel::{GROUP_BITS, PAGE_BITS};
use crate::base::grid::BitGrid;

/// Only this many of the emptiest rows are ordered with care. They go last.
const LATE_ROWS: usize = 64;
/// Folding more columns than this saves next to nothing.
const MOST_FOLDS: usize = 8;
const PAIRS_FOLLOWED_UP: usize = 12;

/// The rows of a board with at most 64 columns, in the order to take them. The columns are
/// renumbered so that those to fold first have the highest bits.
pub(super) fn arrange(grid: &BitGrid) -> Vec<u64> {
    let mut rows = grid.words().to_vec();
    let Some(page_columns @ 1..) = grid.columns().checked_sub(PAGE_BITS) else { return rows };
    rows.sort_by_key(|row| std::cmp::Reverse(row.count_ones()));
    let first_late = rows.len().saturating_sub(LATE_ROWS);
    let avoiding =
        |column: usize| rows[first_late..].iter().fold(0, |set, row| set << 1 | !row >> column & 1);
    let avoiding: Vec<u64> = (0..grid.columns()).map(avoiding).collect();

    let mut columns = columns_to_fold(&avoiding, page_columns.min(MOST_FOLDS));
    let mut others: Vec<_> = (0..grid.columns()).filter(|other| !columns.contains(other)).collect();
    others.sort_by_key(|&column| avoiding[column].count_zeros());
    columns.extend(others);
    for row in &mut rows {
        *row = columns.iter().fold(0, |renumbered, column| renumbered << 1 | *row >> column & 1);
    }
    order_rows(&mut rows[first_late..], grid.columns());
    rows
}

/// Starts from each promising pair of columns, and goes on greedily with the column that most of the
/// remaining rows avoid. `avoiding` has the set of such rows for each column.
fn columns_to_fold(avoiding: &[u64], most: usize) -> Vec<usize> {
    let pairs =
        (0..avoiding.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
    let plan = |(first, second): (usize, usize)| {
        let (mut columns, mut rows) = (vec![first, second], avoiding[first] & avoiding[second]);
        let mut saved_passes = 0.0;
        loop {
            // With c columns folded, the table has (c + 1) / 2^c of its length.
            let shrinkage = (columns.len() - 1) as f64 / f64::from(1 << columns.len());
            saved_passes += f64::from(rows.count_ones()) * shrinkage;
            let others = (0..avoiding.len()).filter(|other| !columns.contains(other));
            let next = others.max_by_key(|&other| (rows & avoiding[other]).count_ones());
            let Some(next) = next.filter(|_| columns.len() < most) else {
                return (saved_passes, columns);
            };
            columns.push(next);
            rows &= avoiding[next];
        }
    };
    // A pair that few rows avoid is not worth following up.
    let shared =
        |&(first, second): &(usize, usize)| (avoiding[first] & avoiding[second]).count_ones();
    let mut pairs: Vec<_> = pairs.collect();
    pairs.sort_by_cached_key(|pair| std::cmp::Reverse(shared(pair)));
    let plans = pairs.into_iter().take(PAIRS_FOLLOWED_UP).map(plan);
    plans.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(Vec::new(), |best| best.1)
}

/// From the end: the row that allows the most folds, and among those the best fit for the batch.
fn order_rows(rows: &mut [u64], columns: usize) {
    let mut batch = 0;
    for place in (0..rows.len()).rev() {
        // The first fold saves nothing, so it does not restrict the order.
        let width = |row: u64| (64 - row.leading_zeros() as usize).min(columns - 1);
        let rank =
            |&index: &usize| (width(rows[index]), (batch | rows[index] >> PAGE_BITS).count_ones());
        rows.swap(place, (0..=place).min_by_key(rank).unwrap_or(place));
        let pages = rows[place] >> PAGE_BITS;
        batch = if (batch | pages).count_ones() <= GROUP_BITS { batch | pages } else { pages };
    }
}
