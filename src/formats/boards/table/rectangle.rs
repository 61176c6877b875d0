//! From rows of equal width to a board: takes off the names, and a row or column of totals.

use super::named_lines;
use super::sheet::{Kind, Row, Sheet};
use crate::base::reason::counted;
use crate::formats::boards::input::Input;
use crate::formats::boards::model::{Board, Cells, Style, SymbolId};
use crate::formats::boards::names;
use crate::formats::boards::number::truth;
use crate::{NamedLines, ReadError};

/// Refuses a row that has not `width` cells. Empty cells beyond those are dropped.
pub(in crate::formats::boards) fn check_widths(
    sheet: &mut Sheet,
    width: usize,
    input: &Input<'_>,
) -> Result<(), ReadError> {
    for index in 0..sheet.rows.len() {
        let cells = &sheet.rows[index].cells;
        if !sheet.is_blank(cells) && !cells.get(width..).is_some_and(|rest| sheet.is_blank(rest)) {
            return Err(wrong_width(input, &sheet.rows[index], width));
        }
        sheet.rows[index].cells.resize(width, sheet.empty);
    }
    if sheet.rows.is_empty() || width == 0 { Err(input.nothing_here()) } else { Ok(()) }
}

pub(in crate::formats::boards) fn wrong_width(
    input: &Input<'_>,
    row: &Row,
    width: usize,
) -> ReadError {
    let found = counted(row.cells.len(), "cell");
    input.error(row.offset, format!("this row has {found}; expected {width}, as in the other rows"))
}

/// The rows have passed `check_widths`.
pub(in crate::formats::boards) fn into_board(
    mut sheet: Sheet,
    input: &Input<'_>,
) -> Result<Board, ReadError> {
    let named = input.options.names.map_or_else(|| named_lines::recognise(&sheet, input), Ok)?;
    let left = usize::from(matches!(named, NamedLines::Both | NamedLines::Rows));
    let top = usize::from(matches!(named, NamedLines::Both | NamedLines::Columns));
    if sheet.rows.len() == top || sheet.rows[0].cells.len() == left {
        return Err(input.nothing_here());
    }
    remove_totals(&mut sheet, (top, left), input);
    let Sheet { rows, symbols, .. } = sheet;
    let (heading, data) = (&rows[0], &rows[top..]);
    let size = (data.len(), heading.cells.len() - left);
    input.check_size(heading.offset, size.0, size.1)?;

    let row_names = data.iter().map(|row| (row.offset, symbols.text(row.cells[0])));
    let row_names = (left == 1).then(|| names::distinct(input, row_names, "row")).transpose()?;
    let column_names = heading.cells[left..].iter().map(|&id| (heading.offset, symbols.text(id)));
    let column_names =
        (top == 1).then(|| names::distinct(input, column_names, "column")).transpose()?;
    let mut cells = Vec::with_capacity(size.0 * size.1);
    data.iter().for_each(|row| cells.extend_from_slice(&row.cells[left..]));
    let board = Board::new(Style::Table, size, Cells::Dense(cells), symbols, data[0].offset);
    Ok(Board { row_names, column_names, ..board })
}

/// Removes a last row or column that is named as the total, and is that.
fn remove_totals(sheet: &mut Sheet, (top, left): (usize, usize), input: &Input<'_>) {
    let (bottom, right) = (sheet.rows.len() - 1, sheet.rows[0].cells.len() - 1);
    let at = |row: usize, column: usize| sheet.rows[row].cells[column];
    let is_total = |id| names::is_total(sheet.symbols.text(id));
    let row_sums =
        |column| adds_up(sheet, (top..bottom).map(|row| at(row, column)), at(bottom, column));
    let column_sums =
        |row| adds_up(sheet, (left..right).map(|column| at(row, column)), at(row, right));
    let has_row =
        left == 1 && bottom > top && is_total(at(bottom, 0)) && (left..=right).all(row_sums);
    let has_column =
        top == 1 && right > left && is_total(at(0, right)) && (top..=bottom).all(column_sums);
    if has_column {
        input.warn(sheet.rows[0].offset, "skipped a column of totals");
        sheet.rows.iter_mut().for_each(|row| row.cells.truncate(right));
    }
    if has_row {
        input.warn(sheet.rows[bottom].offset, "skipped a row of totals");
        sheet.rows.pop();
    }
}

/// Whether `total` is empty, or the sum of the cells with 1 for each tick.
fn adds_up(sheet: &Sheet, cells: impl Iterator<Item = SymbolId>, total: SymbolId) -> bool {
    /// A spreadsheet shows its sums rounded.
    const TOLERANCE: f64 = 1e-3;
    let value = |id| match sheet.symbols.number(id) {
        Some(number) => number.parts().0,
        None if sheet.kind(id) == Kind::Empty => 0.0,
        None => f64::from(u8::from(truth(sheet.symbols.text(id)) != Some(false))),
    };
    let sum: f64 = cells.map(value).sum();
    sheet.kind(total) == Kind::Empty || (sum - value(total)).abs() <= TOLERANCE * sum.abs()
}
