//! A table in a text file: cells separated by commas, semicolons, tabs or spaces.

use super::rectangle::{check_widths, into_board};
use super::sheet::{Kind, Row, Sheet};
use super::surroundings;
use crate::base::grid::{MAX_CELLS, MAX_SIDE};
use crate::base::reason::quoted;
use crate::formats::boards::header::{Header, terminated_puzzle};
use crate::formats::boards::input::Input;
use crate::formats::boards::model::{Board, Symbols};
use crate::formats::boards::number::{Number, could_group_thousands, truth};
use crate::formats::boards::records::{Records, Separator};
use crate::{LoadOptions, ReadError};

/// How much the first records look like a table's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::formats::boards) struct Likeness {
    /// The records that hold only values, but for a name in front.
    pub(in crate::formats::boards) rows_of_values: usize,
    /// The records that have several cells, unless spaces separate them.
    pub(in crate::formats::boards) separated: usize,
}

pub(in crate::formats::boards) fn separator(input: &Input<'_>) -> (Separator, Likeness) {
    Separator::best(input, |separator, records| {
        let is_spaces = separator == Separator::Spaces;
        let is_value = |text: &String| is_value(text, input.options);
        // `. X .` is a row of a grid.
        let is_row_of_values = |cells: &&Vec<String>| {
            cells[1..].iter().all(|text| is_character(text) || is_value(text))
                && (!is_spaces
                    || cells.iter().any(is_value)
                    || cells[0].chars().filter(|c| c.is_alphabetic()).count() > 1)
        };
        let several = || records.iter().filter(|cells| cells.len() > 1);
        Likeness {
            rows_of_values: several().filter(is_row_of_values).count(),
            separated: if is_spaces { 0 } else { several().count() },
        }
    })
}

/// Whether a cell is empty or holds one character, such as a tick.
pub(in crate::formats::boards) fn is_character(text: &str) -> bool {
    text.chars().nth(1).is_none()
}

/// Whether a cell holds a number, a truth value or a declared word.
pub(in crate::formats::boards) fn is_value(text: &str, options: &LoadOptions) -> bool {
    let is_declared = || !is_character(text) && options.mentions(text);
    Number::parse_with_comma(text).is_some() || truth(text).is_some() || is_declared()
}

pub(in crate::formats::boards) fn read(input: &Input<'_>) -> Result<Board, ReadError> {
    let (separator, _) = separator(input);
    let mut sheet = read_sheet(input, separator)?;
    surroundings::remove_empty_lines(&mut sheet);
    let width = surroundings::usual_width(&sheet);
    surroundings::remove_text(&mut sheet, width, separator, input)?;
    let header = take_header(&mut sheet, width, separator, input)?;
    check_widths(&mut sheet, width, input)?;
    surroundings::remove_margins(&mut sheet, input);
    surroundings::warn_of_several_tables(&sheet, width, input);
    let board = into_board(sheet, input)?;
    check_decimal_marks(&board, input)?;
    Ok(Board { header, ..board })
}

fn read_sheet(input: &Input<'_>, separator: Separator) -> Result<Sheet, ReadError> {
    let parse =
        if separator == Separator::COMMA { Number::parse } else { Number::parse_with_comma };
    let (mut records, mut symbols) = (Records::new(input, separator), Symbols::default());
    let (mut rows, mut all_cells) = (Vec::<Row>::new(), 0);
    while let Some(record) = records.next()? {
        let mut cells = Vec::with_capacity(rows.last().map_or(0, |row| row.cells.len()));
        record.for_each_cell(|offset, text| cells.push(symbols.intern(text, offset, parse)));
        all_cells += cells.len();
        rows.push(Row { offset: record.offset, follows_gap: record.follows_gap, cells });
        // Titles and names are still among them, so the exact limits apply later.
        if rows.len() > 2 * MAX_SIDE || all_cells > MAX_CELLS + 4 * MAX_SIDE {
            input.check_size(record.offset, usize::MAX, 1)?;
        }
    }
    Ok(Sheet::new(rows, symbols, input.options))
}

/// Removes a first line that gives the size, and the terminator that may go with it. Gives a corner
/// to a first line that only lacks one.
fn take_header(
    sheet: &mut Sheet,
    width: usize,
    separator: Separator,
    input: &Input<'_>,
) -> Result<Option<Header>, ReadError> {
    let [first, rest @ ..] = &sheet.rows[..] else { return Ok(None) };
    if first.cells.len() + 1 == width
        && sheet
            .counting(&first.cells)
            .is_some_and(|(start, last)| start == 0 && last > 0 || last > 3)
        && sheet.counting(&sheet.first_column(1)).is_some_and(|(start, last)| last > start)
    {
        sheet.rows[0].cells.insert(0, sheet.empty);
        return Ok(None);
    }
    let line = |row: &Row| input.text[row.offset..].lines().next().unwrap_or_default();
    let Some(header) = Header::parse(line(first)) else { return Ok(None) };
    let is_terminated = rest.len().checked_sub(1) == Some(header.rows())
        && rest.last().is_some_and(|last| terminated_puzzle(line(last)).is_some());
    let rows = &rest[..rest.len() - usize::from(is_terminated)];
    if rows.len() != header.rows() || !header.allows_columns(width) {
        return Ok(None);
    }
    if first.cells.len() == width {
        let has_weights = rows.iter().any(|row| sheet.has(&row.cells, Kind::Number));
        let is_judges = separator == Separator::Spaces && header.columns() == width;
        if has_weights || !is_judges || input.options.form.is_some() {
            return Ok(None);
        }
        let message =
            "this could be a header or the first row; say which with --read grid or --read table";
        return Err(input.error(first.offset, message));
    }
    sheet.rows.truncate(1 + header.rows());
    sheet.rows.remove(0);
    Ok(Some(header))
}

/// Refuses numbers such as `1,250` unless another number shows that commas mark decimals, and then
/// refuses numbers such as `1.250`.
pub(in crate::formats::boards) fn check_decimal_marks(
    board: &Board,
    input: &Input<'_>,
) -> Result<(), ReadError> {
    if input.options.pattern {
        return Ok(());
    }
    let (symbols, occurs) = (&board.symbols, board.occurring());
    let numbers =
        || symbols.ids().filter(|&id| occurs[id as usize] && symbols.number(id).is_some());
    let with_commas = || numbers().filter(|&id| symbols.text(id).contains(','));
    let groups = |id, mark| could_group_thousands(symbols.text(id), mark);
    let unclear = match with_commas().all(|id| groups(id, ',')) {
        true => with_commas().next(),
        false => numbers().find(|&id| groups(id, '.')),
    };
    unclear.map_or(Ok(()), |id| {
        let number = quoted(symbols.text(id));
        let message = format!("{number} could have decimals or thousands; write numbers without marks between thousands, and decimals after a point");
        Err(input.error(symbols.offset(id), message))
    })
}
