//! Cells, bit-packed grids and the limits on a board's size.

mod bits;
mod cell;

pub(crate) use bits::{BitGrid, ones};
pub use cell::Cell;

use std::fmt;

use crate::InvalidPuzzle;

/// The most rows or columns that a board may have.
pub(crate) const MAX_SIDE: usize = 1 << 20;
/// The most cells that a board may have, so a cell's number always fits in a `u32`.
pub(crate) const MAX_CELLS: usize = 1 << 26;

pub(crate) fn check_size(rows: usize, columns: usize) -> Result<(), InvalidPuzzle> {
    if rows.max(columns) > MAX_SIDE || rows.saturating_mul(columns) > MAX_CELLS {
        return Err(InvalidPuzzle(format!(
            "the board is too large: the limits are {MAX_SIDE} rows or columns and {MAX_CELLS} cells"
        )));
    }
    Ok(())
}

/// Builds a grid from rows of text. `is_set` judges each character, or rejects it with `None`.
pub(crate) fn from_text(
    rows: impl IntoIterator<Item: AsRef<str>>,
    expected: &str,
    mut is_set: impl FnMut(Cell, char) -> Option<bool>,
) -> Result<BitGrid, InvalidPuzzle> {
    let mut rows = rows.into_iter().peekable();
    let columns = rows.peek().map_or(0, |row| row.as_ref().chars().count());
    let mut grid = BitGrid::new(0, columns);
    for (row, text) in rows.enumerate() {
        check_size(row + 1, columns)?;
        let width = text.as_ref().chars().count();
        if width != columns {
            let row = row + 1;
            return Err(InvalidPuzzle(format!(
                "row {row} has width {width}, but row 1 has width {columns}"
            )));
        }
        grid.push_row();
        for (column, mark) in text.as_ref().chars().enumerate() {
            let cell = Cell::new(row, column);
            let foreign = || InvalidPuzzle(format!("{cell} holds {mark:?}; expected {expected}"));
            grid.set(row, column, is_set(cell, mark).ok_or_else(foreign)?);
        }
    }
    Ok(grid)
}

/// Writes a line of marks for each row of `grid`.
pub(crate) fn write_text(
    f: &mut fmt::Formatter<'_>,
    grid: &BitGrid,
    mark: impl Fn(Cell) -> char,
) -> fmt::Result {
    (0..grid.rows()).try_for_each(|row| {
        let line: String = (0..grid.columns()).map(|column| mark(Cell::new(row, column))).collect();
        writeln!(f, "{line}")
    })
}
