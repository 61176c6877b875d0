//! A place on a board.

use std::fmt;

/// A place on a board, numbered from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Counted from the top.
    pub row: usize,
    /// Counted from the left.
    pub column: usize,
}

impl Cell {
    /// The cell in the given row and column.
    pub const fn new(row: usize, column: usize) -> Cell {
        Cell { row, column }
    }

    /// The number of steps to `other` on an open board.
    pub(crate) fn distance(self, other: Cell) -> usize {
        self.row.abs_diff(other.row) + self.column.abs_diff(other.column)
    }
}

/// "row 1, column 1": numbered from 1, as in every message.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row as u128 + 1, self.column as u128 + 1)
    }
}
