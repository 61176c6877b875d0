//! Whether a table's first row and first column hold names or data.

use rustc_hash::FxHashSet;

use super::sheet::{Kind, Sheet};
use crate::formats::boards::input::Input;
use crate::formats::boards::model::SymbolId;
use crate::formats::text::key;
use crate::{NamedLines, ReadError};

/// Moves a column of words that is headed `Name` to the front, if values stand there.
pub(super) fn move_names_to_front(sheet: &mut Sheet) {
    let [heading, data @ ..] = &sheet.rows[..] else { return };
    let holds_names = |&column: &usize| {
        key(sheet.symbols.text(heading.cells[column])) == "name"
            && data.iter().all(|row| sheet.kind(row.cells[column]) == Kind::Text)
    };
    if sheet.is_mostly_text(&heading.cells)
        && !sheet.is_mostly_text(&sheet.first_column(1))
        && let Some(column) = (1..heading.cells.len()).find(holds_names)
    {
        sheet.rows.iter_mut().for_each(|row| row.cells[..=column].rotate_right(1));
    }
}

/// Every row has the same number of cells.
pub(super) fn recognise(sheet: &Sheet, input: &Input<'_>) -> Result<NamedLines, ReadError> {
    let (whole_row, whole_column) = (&sheet.rows[0].cells[..], &sheet.first_column(0)[..]);
    let (corner, row, column) = (sheet.kind(whole_row[0]), &whole_row[1..], &whole_column[1..]);
    let ambiguous = |line: &str, names: &str, data: &str| {
        let question = format!("the numbers in the first {line} could be names or data");
        let message = format!("{question}; say which with --names {names} or --names {data}");
        Err(input.error(sheet.rows[0].offset, message))
    };
    // A lone 1 is a usable cell, and 0 and 1 alone are two cells.
    let counts = |line: &[SymbolId]| sheet.counting(line).is_some_and(|range| range != (1, 1));
    let counts_past_1 = |line: &[SymbolId]| {
        line.len() > 1 && sheet.counting(line).is_some_and(|(_, last)| last >= 2)
    };
    let are_labels = |line: &[SymbolId]| {
        let is_distinct = line.iter().collect::<FxHashSet<_>>().len() == line.len();
        is_distinct && sheet.has(line, Kind::Number) && !sheet.has(line, Kind::Empty)
    };
    let has_weights = || sheet.rows[1..].iter().any(|row| sheet.has(&row.cells[1..], Kind::Number));
    // Such as the numbers of rooms or of employees.
    let stand_out = |line: &[SymbolId]| {
        let size = |&id: &SymbolId| sheet.symbols.number(id).map_or(0.0, |n| n.parts().0.abs());
        let body = || sheet.rows[1..].iter().flat_map(|row| &row.cells[1..]);
        let least = line.iter().map(size).fold(f64::INFINITY, f64::min);
        are_labels(line) && (!has_weights() || body().all(|id| 10.0 * size(id) < least))
    };
    let is_index = |line: &[SymbolId]| match sheet.counting(line) {
        Some((0, 2..)) => true,
        Some((1, 3..)) => !has_weights(),
        _ => false,
    };
    if row.is_empty() || column.is_empty() {
        let is_named = corner == Kind::Text && !row.is_empty() && !sheet.has(row, Kind::Text);
        let is_heading = corner == Kind::Text && row.is_empty() && !sheet.has(column, Kind::Text);
        return Ok(named(is_named, is_heading && !column.is_empty()));
    }

    match (sheet.is_mostly_text(row), sheet.is_mostly_text(column), corner) {
        (true, true, _) | (true, _, Kind::Empty) | (_, true, Kind::Empty) => Ok(NamedLines::Both),
        (true, false, _) if !sheet.is_mostly_text(whole_row) => Ok(NamedLines::None),
        (false, true, _) if !sheet.is_mostly_text(whole_column) => Ok(NamedLines::None),
        (true, false, _) if counts_past_1(column) || stand_out(column) => {
            ambiguous("column", "both", "columns")
        }
        (false, true, _) if counts_past_1(row) || stand_out(row) => {
            ambiguous("row", "both", "rows")
        }
        (true, false, _) => Ok(NamedLines::Columns),
        (false, true, _) => Ok(NamedLines::Rows),
        (.., Kind::Text) if row.len() == 1 && column.len() == 1 => Ok(NamedLines::None),
        (.., Kind::Empty | Kind::Text) if counts(row) && counts(column) => Ok(NamedLines::Both),
        (.., Kind::Empty) if counts(row) && row.len() > 1 && column.len() == 1 => {
            Ok(NamedLines::Both)
        }
        (.., Kind::Empty) if are_labels(row) && are_labels(column) => {
            ambiguous("row and column", "both", "none")
        }
        _ if is_index(whole_row) => ambiguous("row", "columns", "none"),
        _ if is_index(whole_column) => ambiguous("column", "rows", "none"),
        _ => Ok(NamedLines::None),
    }
}

fn named(rows: bool, columns: bool) -> NamedLines {
    match (rows, columns) {
        (true, true) => NamedLines::Both,
        (true, false) => NamedLines::Rows,
        (false, true) => NamedLines::Columns,
        (false, false) => NamedLines::None,
    }
}
