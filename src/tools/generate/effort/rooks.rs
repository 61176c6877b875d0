//! Counting placements one by one.

use crate::tools::pruning::Pruning;
use crate::{Cell, Rooks};

pub(super) fn steps(rooks: &Rooks, uses: impl Fn(Pruning) -> bool, cap: u64) -> u64 {
    // The search cannot look at more cells than it has steps.
    let in_row = |row| rooks.usable.ones_in_row(row).map(move |column| Cell::new(row, column));
    let most_cells = usize::try_from(cap).unwrap_or(usize::MAX);
    let cells: Vec<Cell> = (0..rooks.rows()).flat_map(in_row).take(most_cells).collect();
    let after_row: Vec<usize> =
        (0..rooks.rows()).map(|row| cells.partition_point(|cell| cell.row <= row)).collect();
    let in_order = uses(Pruning::RowOrder);
    let minds_rows_left = in_order && uses(Pruning::RowsLeft);

    let (mut row_taken, mut column_taken) =
        (vec![false; rooks.rows()], vec![false; rooks.columns()]);
    let mut placed: Vec<usize> = Vec::new();
    let (mut next, mut steps) = (0, 0);
    while steps < cap {
        let left = rooks.k - placed.len();
        let has_room = |cell: &&Cell| !minds_rows_left || left <= rooks.rows() - cell.row;
        if let Some(&Cell { row, column }) = cells.get(next).filter(|_| left > 0).filter(has_room) {
            steps += 1;
            if row_taken[row] || column_taken[column] {
                next += 1;
            } else {
                (row_taken[row], column_taken[column]) = (true, true);
                placed.push(next);
                next = if in_order { after_row[row] } else { 0 };
            }
        } else {
            let Some(last) = placed.pop() else { break };
            (row_taken[cells[last].row], column_taken[cells[last].column]) = (false, false);
            next = last + 1;
        }
    }
    steps
}
