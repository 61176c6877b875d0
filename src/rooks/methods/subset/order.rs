//! The order of rows and columns for the subset method.
//!
//! The early rows are cheap in any order, since they fill only small sets. The late rows are cheap
//! if they avoid many columns between them, so the order is chosen from the end, greedily.

use crate::grid::{BitGrid, ones};

/// Each of this many of the emptiest rows is tried as the last one.
const LAST_ROWS_TRIED: usize = 32;

/// The rows of a board with at most 64 columns, in the order to take them. The columns are
/// renumbered so that the sooner one is used for the last time, the higher its bit.
pub(super) fn arrange(grid: &BitGrid) -> Vec<u64> {
    let mut rows = grid.words().to_vec();
    rows.sort_by_key(|row| row.count_ones());
    let endings =
        (0..rows.len().min(LAST_ROWS_TRIED)).map(|last| ending(&rows, last, grid.columns()));
    let best = endings.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(Vec::new(), |best| best.1);

    let mut backwards: Vec<u64> = best.iter().map(|&index| rows[index]).collect();
    let others = rows.iter().enumerate().filter(|(index, _)| !best.contains(index));
    backwards.extend(others.map(|(_, &row)| row));

    let (mut new_bit, mut used) = ([0; 64], 0u64);
    for row in &backwards {
        for column in ones(row & !used) {
            new_bit[column] = used.count_ones();
            used |= 1 << column;
        }
    }
    backwards.iter().rev().map(|&row| ones(row).map(|column| 1 << new_bit[column]).sum()).collect()
}

/// Rows from `last` backwards, each with the fewest new columns, while some column stays unused.
/// Also the passes over the whole table that they save.
fn ending(rows: &[u64], last: usize, columns: usize) -> (f64, Vec<usize>) {
    const LONGEST: usize = 64;
    let (mut chosen, mut used, mut saved) = (vec![last], rows[last], 0.0);
    while (used.count_ones() as usize) < columns && chosen.len() < LONGEST {
        let unused = columns - used.count_ones() as usize;
        saved += 1.0 - (unused + 1) as f64 / (1u64 << unused) as f64;
        // Near ties are common, so the emptiest rows are enough to look at.
        let others = (0..rows.len().min(4 * LONGEST)).filter(|index| !chosen.contains(index));
        let Some(next) = others.min_by_key(|&index| (rows[index] | used).count_ones()) else {
            break;
        };
        used |= rows[next];
        chosen.push(next);
    }
    (saved, chosen)
}
