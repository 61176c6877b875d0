//! Removes what lies around a table in a file: titles, notes, empty rows and empty margins.

use rustc_hash::{FxHashMap, FxHashSet};

use super::sheet::{Kind, Row, Sheet};
use crate::formats::boards::input::Input;
use crate::formats::boards::model::SymbolId;
use crate::formats::boards::names;
use crate::formats::boards::records::Separator;
use crate::formats::text::MOST_TITLE_LINES;
use crate::{NamedLines, ReadError};

/// The number of cells in a row that accounts for the most filled cells.
pub(super) fn usual_width(sheet: &Sheet) -> usize {
    let mut filled = FxHashMap::<usize, usize>::default();
    for row in &sheet.rows {
        let values = row.cells.iter().filter(|&&id| sheet.kind(id) != Kind::Empty);
        // Words weigh less than values, or a long title would outweigh a small table.
        let weight = values.map(|&id| if sheet.kind(id) == Kind::Text { 1 } else { 16 });
        *filled.entry(row.cells.len()).or_default() += weight.sum::<usize>();
    }
    filled.into_iter().max_by_key(|&(width, weight)| (weight, width)).map_or(0, |(width, _)| width)
}

/// Removes the empty rows above and below, and the empty lines between.
pub(super) fn remove_empty_lines(sheet: &mut Sheet) {
    let rows = std::mem::take(&mut sheet.rows);
    let end = rows.iter().rposition(|row| !sheet.is_blank(&row.cells)).map_or(0, |last| last + 1);
    let mut follows_blank = false;
    for mut row in rows.into_iter().take(end) {
        let is_blank = sheet.is_blank(&row.cells);
        row.follows_gap |= std::mem::replace(&mut follows_blank, is_blank);
        if !is_blank || row.cells.len() > 1 && !sheet.rows.is_empty() {
            sheet.rows.push(row);
        }
    }
}

/// Removes the titles above a table whose rows have `width` cells, and the notes below it.
pub(super) fn remove_text(
    sheet: &mut Sheet,
    width: usize,
    separator: Separator,
    input: &Input<'_>,
) -> Result<(), ReadError> {
    // Spaces make cells of a title's words, so there an empty line tells it from a heading.
    let stands_apart = |row: usize| sheet.rows.get(row + 1).is_some_and(|next| next.follows_gap);
    let top = match heading(sheet, width) {
        Some(title) if separator == Separator::Spaces && stands_apart(title) => title + 1,
        Some(heading) => heading,
        None => end_of_titles(sheet, width, input)?,
    };
    if let Some(last) = sheet.rows[..top].iter().rfind(|row| !sheet.is_blank(&row.cells)) {
        input.warn_of_run(sheet.rows[0].offset, last.offset, "skipped text above the table");
    }
    sheet.rows.drain(..top);

    remove_notes(sheet, width, input);
    remove_empty_lines(sheet);
    Ok(())
}

/// Removes the notes below a table. A spreadsheet fills their rows up with empty cells, which makes
/// them look like rows with a name and no usable cell.
fn remove_notes(sheet: &mut Sheet, width: usize, input: &Input<'_>) {
    let filled = |row: &Row| row.cells.iter().filter(|&&id| id != sheet.empty).count();
    let is_lone_text =
        |row: &Row| width > 1 && filled(row) == 1 && sheet.has(&row.cells, Kind::Text);
    let is_no_row = |row: &Row| row.cells.len() != width && sheet.has(&row.cells, Kind::Text);
    let may_be_note = |row: &Row| is_no_row(row) || is_lone_text(row) || filled(row) == 0;
    let Some(last_row) = sheet.rows.iter().rposition(|row| !may_be_note(row)) else { return };
    let (above, below) = sheet.rows.split_at(last_row + 1);
    let is_full = |row: &Row| [0, filled(&above[last_row])].contains(&filled(row));
    let is_prose = |row: &Row| row.cells.iter().any(|&id| names::is_note(sheet.symbols.text(id)));
    let has_no_empty_value =
        || last_row > 0 && filled(&above[last_row]) == width && above[1..].iter().all(is_full);
    // Without an empty line above it, a short text could be a row that has lost its cells.
    let starts_notes = |row: &Row| {
        filled(row) > 0
            && (is_prose(row) || row.follows_gap && (is_no_row(row) || has_no_empty_value()))
    };
    let first = below.iter().position(starts_notes).unwrap_or(below.len());
    let is_doubtful = |row: &&Row| row.follows_gap && is_lone_text(row) && !is_no_row(row);
    if let Some(row) = below[..first].iter().find(is_doubtful) {
        input.warn(row.offset, "read this line as a row of empty cells; remove it if it is a note");
    }
    if let (Some(first), Some(last)) = (below.get(first), below.last()) {
        input.warn_of_run(first.offset, last.offset, "skipped text below the table");
    }
    sheet.rows.truncate(last_row + 1 + first);
}

/// Warns of empty lines that cut a table into squares, which may be meant as several matrices.
pub(super) fn warn_of_several_tables(sheet: &Sheet, width: usize, input: &Input<'_>) {
    let starts_square = |(index, row): (usize, &Row)| row.follows_gap == (index % width == 0);
    if width > 1
        && sheet.rows.len() > width
        && sheet.rows.len().is_multiple_of(width)
        && sheet.rows.iter().enumerate().skip(1).all(starts_square)
    {
        let message = "read this as further rows of the table above; a file holds one table";
        input.warn(sheet.rows[width].offset, message);
    }
}

/// The row that names the columns in words, if no row of data stands above it.
fn heading(sheet: &Sheet, width: usize) -> Option<usize> {
    let leading = &sheet.rows[..sheet.rows.len().min(MOST_TITLE_LINES + 1)];
    let filled = |row: &Row| row.cells.iter().filter(|&&id| sheet.kind(id) != Kind::Empty).count();
    let widest = sheet.rows.iter().filter(|row| row.cells.len() == width).map(filled).max()?;
    let is_heading = |row: &Row| {
        let names: Vec<_> = row.cells.iter().copied().filter(|&id| id != sheet.empty).collect();
        row.cells.len() == width
            && names.len() + 1 >= widest
            && names.len() > usize::from(width > 2 || row.cells[0] != sheet.empty)
            && sheet.is_mostly_text(&names[usize::from(row.cells[0] != sheet.empty)..])
    };
    let is_data = |row: &Row| {
        let values = row.cells.get(1..).unwrap_or_default();
        let is_complete = !sheet.has(values, Kind::Empty) || sheet.has(values, Kind::Mark);
        row.cells.len() == width && !sheet.has(values, Kind::Text) && is_complete
    };
    let above_data = leading.iter().position(is_data).unwrap_or(leading.len());
    let mut headings = (0..above_data).filter(|&index| is_heading(&leading[index]));
    let first = headings.next()?;
    // A title may happen to have a word for each column, and a row of groups repeats its words.
    Some(headings.fold(first, |earlier, later| {
        let cells = &leading[earlier].cells;
        let repeats = cells.iter().collect::<FxHashSet<_>>().len() < cells.len();
        if repeats || leading[later].follows_gap { later } else { earlier }
    }))
}

/// The first row that is no title, in a table whose columns have no names in words.
fn end_of_titles(sheet: &mut Sheet, width: usize, input: &Input<'_>) -> Result<usize, ReadError> {
    let is_title = |row: &Row| {
        let is_padded =
            row.cells.last() == Some(&sheet.empty) && !sheet.has(&row.cells, Kind::Mark);
        let is_comment = row.cells.len() > width && sheet.kind(row.cells[1]) == Kind::Text;
        let is_no_row = row.cells.len() < width || is_padded || is_comment;
        // One character, such as a maze's `S`, is no title.
        let texts = row.cells.iter().filter(|&&id| sheet.kind(id) == Kind::Text);
        let has_words = texts.flat_map(|&id| sheet.symbols.text(id).chars()).nth(1).is_some();
        sheet.is_blank(&row.cells) || has_words && is_no_row
    };
    let top = sheet.rows.iter().take(MOST_TITLE_LINES).take_while(|row| is_title(row)).count();
    let Some(first) = sheet.rows.get(top) else { return Ok(0) };
    let Some(above) = sheet.rows[..top].last() else { return Ok(0) };
    let column = sheet.first_column(top);
    let has_row_names = sheet.is_mostly_text(&column);
    let is_indexed = sheet.counting(&column).is_some_and(|(_, last)| last >= 2);
    if first.follows_gap || first.cells[0] == sheet.empty {
        return Ok(top);
    }
    // R and pandas print no corner above the rows' names.
    if above.cells.len() + 1 == width
        && sheet.is_mostly_text(&above.cells)
        && (has_row_names || is_indexed)
    {
        sheet.rows[top - 1].cells.insert(0, sheet.empty);
        return Ok(top - 1);
    }
    if !has_row_names || above.cells.len() < 2 || sheet.has(&above.cells[1..], Kind::Text) {
        return Ok(top);
    }
    if above.cells.len() < width || input.options.names == Some(NamedLines::Rows) {
        let is_row = |row: &&Row| row.cells.len() > 1 && !sheet.has(&row.cells[1..], Kind::Text);
        let rows = sheet.rows[..top]
            .iter()
            .rev()
            .take_while(|row| is_row(row) && !sheet.is_blank(&row.cells));
        return Ok(top - rows.count());
    }
    if sheet.rows[top..]
        .iter()
        .all(|row| !sheet.has(&row.cells, Kind::Empty) || sheet.is_blank(&row.cells))
    {
        return Ok(top);
    }
    let message = "this could be a title, or a named row of empty cells; put an empty line under a title, or pass --names rows";
    Err(input.error(above.offset, message))
}

/// Removes the rows and outer columns of empty cells, unless the table has empty cells as values.
/// Every row has the same number of cells.
pub(super) fn remove_margins(sheet: &mut Sheet, input: &Input<'_>) {
    let width = sheet.rows[0].cells.len();
    let is_filled = |column: usize| sheet.rows.iter().any(|row| row.cells[column] != sheet.empty);
    let filled: Vec<usize> = (0..width).filter(|&column| is_filled(column)).collect();
    let inner = filled[0]..filled[filled.len() - 1] + 1;
    let first_row: Vec<_> = filled.iter().map(|&column| sheet.rows[0].cells[column]).collect();
    let first_column = sheet.rows.iter().map(|row| row.cells[inner.start]);
    let first_column: Vec<_> = first_column.filter(|&id| id != sheet.empty).collect();
    let has_column_names = sheet.is_mostly_text(&first_row[1..]);
    let has_row_names = sheet.is_mostly_text(&first_column);
    let has_gaps = |row: &Row| {
        !sheet.is_blank(&row.cells) && sheet.has(&row.cells[inner.clone()], Kind::Empty)
    };
    let uses_empty_cells = sheet.rows.iter().skip(usize::from(has_column_names)).any(has_gaps)
        && !is_only_corner_empty(sheet, &inner);

    let mut rows = std::mem::take(&mut sheet.rows);
    rows.retain(|row| uses_empty_cells && !has_row_names || !sheet.is_blank(&row.cells));
    let kept: Vec<usize> = match (has_column_names, uses_empty_cells) {
        (true, _) => filled,
        (false, false) => inner.collect(),
        (false, true) => (if has_row_names { inner.start } else { 0 }..width).collect(),
    };
    if kept.len() < width {
        let is_off =
            |&id: &SymbolId| sheet.symbols.number(id).is_some_and(|number| number.is_zero());
        if !has_column_names && !rows.iter().any(|row| row.cells.iter().any(is_off)) {
            input.warn(rows[0].offset, "skipped the empty columns beside the table");
        }
        for row in &mut rows {
            row.cells = kept.iter().map(|&column| row.cells[column]).collect();
        }
    }
    sheet.rows = rows;
}

/// Whether the one empty cell stands where a row and a column of numbers as names would meet.
fn is_only_corner_empty(sheet: &Sheet, inner: &std::ops::Range<usize>) -> bool {
    let names = &sheet.rows[0].cells[inner.start + 1..inner.end];
    let is_full = |row: &Row| {
        sheet.is_blank(&row.cells) || !sheet.has(&row.cells[inner.clone()], Kind::Empty)
    };
    sheet.counting(names).is_some_and(|range| range != (1, 1))
        && sheet.rows[1..].iter().all(is_full)
}
