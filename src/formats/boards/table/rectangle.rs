//! From rows of equal width to a board: takes off the names, and the lines that are no part of it.

use super::sheet::{Row, Sheet};
use super::{extra_lines, named_lines};
use crate::base::reason::counted;
use crate::formats::boards::input::Input;
use crate::formats::boards::model::{Board, Cells, Style};
use crate::formats::boards::names;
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
    named_lines::move_names_to_front(&mut sheet);
    let named = input.options.names.map_or_else(|| named_lines::recognise(&sheet, input), Ok)?;
    let left = usize::from(matches!(named, NamedLines::Both | NamedLines::Rows));
    let top = usize::from(matches!(named, NamedLines::Both | NamedLines::Columns));
    if sheet.rows.len() == top || sheet.rows[0].cells.len() == left {
        return Err(input.nothing_here());
    }
    if top == 1 {
        extra_lines::remove_remarks(&mut sheet, left, input);
    }
    extra_lines::remove_totals(&mut sheet, (top, left), input);
    if top == 1 {
        extra_lines::check_columns(&sheet, left, input)?;
    }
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
