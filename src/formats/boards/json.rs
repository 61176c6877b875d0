//! JSON: an array of arrays is a table, and an array of strings a grid or a heap of pieces.

use serde_json::value::RawValue;

use super::input::Input;
use super::model::{Contents, SymbolId, Symbols};
use super::number::Number;
use super::table::{self, Row, Sheet};
use super::{grid, heap};
use crate::ReadError;
use crate::formats::text::{json_error, trimmed};

const EXPECTED: &str = "a JSON array of arrays or of strings";

pub(super) fn read(input: &Input<'_>) -> Result<Contents, ReadError> {
    // A title may stand above the array.
    let opening = input.filled_lines().find(|line| trimmed(line).starts_with(['[', '{']));
    let start = opening.map_or(0, |line| input.offset_of(line));
    if let Some(title) = input.filled_lines().next().filter(|line| input.offset_of(line) < start) {
        input.warn(input.offset_of(title), "skipped text above the array");
    }
    let rows: Vec<&RawValue> = parse(input, &input.text[start..])?;
    let first = rows.first().ok_or_else(|| input.nothing_here())?;
    if first.get().starts_with('"') {
        return read_strings(input, &rows);
    }
    let (mut symbols, mut table, mut width) = (Symbols::default(), Vec::new(), None);
    for row in rows {
        let offset = input.offset_of(row.get());
        let values: Vec<&RawValue> = parse(input, row.get())?;
        let cells = values.iter().map(|value| symbol(input, value.get(), &mut symbols));
        let cells = cells.collect::<Result<Vec<_>, _>>()?;
        // The names may be a row and a column more.
        input.check_size(
            offset,
            table.len(),
            width.get_or_insert(cells.len()).saturating_sub(1),
        )?;
        table.push(Row { offset, follows_gap: false, cells });
    }
    let width = width.unwrap_or(0);
    if let Some(row) = table.iter().find(|row| row.cells.len() != width) {
        return Err(table::wrong_width(input, row, width));
    }
    let mut sheet = Sheet::new(table, symbols, input.options);
    table::check_widths(&mut sheet, width, input)?;
    Ok(table::into_board(sheet, input)?.into())
}

/// An array as NumPy prints it, without commas, as a table of the same lines and columns.
pub(super) fn numpy_as_table(text: &str) -> Option<String> {
    let has_row = |line: &str| line.trim_matches(['[', ']', ' ']).contains(' ');
    (text.trim_start().starts_with("[[") && !text.contains([',', '"']) && text.lines().any(has_row))
        .then(|| text.replace(['[', ']'], " "))
}

fn read_strings(input: &Input<'_>, rows: &[&RawValue]) -> Result<Contents, ReadError> {
    let string = |row: &&RawValue| Ok((input.offset_of(row.get()) + 1, parse(input, row.get())?));
    let strings = rows.iter().map(string).collect::<Result<Vec<(usize, String)>, ReadError>>()?;
    let rows: Vec<_> = strings.iter().map(|(offset, text)| (*offset, text.as_str())).collect();
    if heap::piece(rows[0].1).is_some() && !input.options.changes_symbols() {
        return heap::from_words(input, None, rows.into_iter()).map(Contents::Heap);
    }
    Ok(grid::from_placed_rows(input, &rows)?.into())
}

fn symbol(input: &Input<'_>, value: &str, symbols: &mut Symbols) -> Result<SymbolId, ReadError> {
    let offset = input.offset_of(value);
    match value.as_bytes()[0] {
        b'"' => Ok(symbols.intern(trimmed(&parse::<String>(input, value)?), offset, Number::parse)),
        b'n' => Ok(symbols.intern("", offset, |_| None)),
        b'[' | b'{' => Err(input.error(
            offset,
            "a cell holds an array or an object; expected a number, a string, true, false or null",
        )),
        _ => Ok(symbols.intern(value, offset, Number::parse)),
    }
}

/// `part` is a slice of the input.
fn parse<'a, T: serde::Deserialize<'a>>(input: &Input<'_>, part: &'a str) -> Result<T, ReadError> {
    serde_json::from_str(part).map_err(|fault| {
        let line = part.split_inclusive('\n').take(fault.line().saturating_sub(1));
        let within = line.map(str::len).sum::<usize>() + fault.column().saturating_sub(1);
        let problem = json_error(1, &[], &fault, EXPECTED);
        input.error(input.offset_of(part) + within, problem.message())
    })
}
