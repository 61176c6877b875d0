//! Named rows and columns that are no part of the board: totals and remarks.
//!
//! `top` and `left` are 1 where the first row or column holds names, and else 0.

use rustc_hash::FxHashSet;

use super::sheet::{Kind, Sheet};
use crate::ReadError;
use crate::base::reason::quoted;
use crate::formats::boards::input::Input;
use crate::formats::boards::model::SymbolId;
use crate::formats::boards::names;
use crate::formats::boards::number::truth;
use crate::formats::text::key;

/// Removes the columns with a heading such as `Notes`, unless they hold values as the others do.
pub(super) fn remove_remarks(sheet: &mut Sheet, left: usize, input: &Input<'_>) {
    for column in (left..sheet.rows[0].cells.len()).rev() {
        let heading = sheet.symbols.text(sheet.rows[0].cells[column]);
        if names::is_of_remarks(heading)
            && sheet.rows[0].cells.len() > left + 1
            && own_texts(sheet, column, left, input).is_some()
        {
            input.warn(sheet.rows[0].offset, &format!("ignored the column {}", quoted(heading)));
            sheet.rows.iter_mut().for_each(|row| _ = row.cells.remove(column));
        }
    }
}

/// Refuses a column of remarks under another heading, where an option would give them all a meaning.
pub(super) fn check_columns(
    sheet: &Sheet,
    left: usize,
    input: &Input<'_>,
) -> Result<(), ReadError> {
    /// Fewer different texts could all be ways to say "busy".
    const FEWEST_TEXTS: usize = 3;
    let (heading, options) = (&sheet.rows[0], input.options);
    if options.open.is_empty() == options.blocked.is_empty() {
        return Ok(());
    }
    for (column, &name) in heading.cells.iter().enumerate().skip(left) {
        if own_texts(sheet, column, left, input).is_some_and(|texts| texts >= FEWEST_TEXTS) {
            let name = quoted(sheet.symbols.text(name));
            let mend = "name it `notes` to ignore it, or give both --open and --blocked";
            let message = format!("the column {name} holds no value that the others have; {mend}");
            return Err(input.error(heading.offset, message));
        }
    }
    Ok(())
}

/// The number of different texts in `column`, if none of them is a value: one that an option
/// names, that needs none, or that a column beside it has too.
fn own_texts(sheet: &Sheet, column: usize, left: usize, input: &Input<'_>) -> Option<usize> {
    let data = &sheet.rows[1..];
    let mut own = FxHashSet::default();
    for id in data.iter().map(|row| row.cells[column]).filter(|&id| id != sheet.empty) {
        let text = sheet.symbols.text(id);
        let is_plain_number = sheet.kind(id) == Kind::Mark && sheet.symbols.number(id).is_some();
        if own.insert(text)
            && (is_plain_number || truth(text).is_some() || input.options.mentions(text))
        {
            return None;
        }
    }
    let beside = (column.saturating_sub(1).max(left)..=column + 1).filter(|&other| other != column);
    let mut others =
        beside.flat_map(|other| data.iter().filter_map(move |row| row.cells.get(other)));
    (!others.any(|&id| own.contains(sheet.symbols.text(id)))).then_some(own.len())
}

/// Removes a last row or column that is named as the total, and is that.
pub(super) fn remove_totals(sheet: &mut Sheet, (top, left): (usize, usize), input: &Input<'_>) {
    let (bottom, right) = (sheet.rows.len() - 1, sheet.rows[0].cells.len() - 1);
    let at = |row: usize, column: usize| sheet.rows[row].cells[column];
    let row_sums = |column| {
        adds_up(sheet, (top..bottom).map(move |row| at(row, column)), at(bottom, column), input)
    };
    let column_sums = |row| {
        adds_up(sheet, (left..right).map(move |column| at(row, column)), at(row, right), input)
    };
    let is_total = |line: &str, row: usize, name: SymbolId, adds_up: &dyn Fn() -> bool| {
        let (name, offset) = (sheet.symbols.text(name), sheet.rows[row].offset);
        let is_named_so = names::is_total(name);
        // pandas calls its totals `All`.
        let is_total = (is_named_so || matches!(&*key(name), "all" | "count")) && adds_up();
        if is_total {
            input.warn(offset, &format!("skipped a {line} of totals"));
        } else if is_named_so {
            let cause = "as it is not the sum of the others";
            input.warn(offset, &format!("read the {line} {} as data, {cause}", quoted(name)));
        }
        is_total
    };
    let has_column = top == 1
        && right > left
        && is_total("column", 0, at(0, right), &|| (top..=bottom).all(column_sums));
    let has_row = left == 1
        && bottom > top
        && is_total("row", bottom, at(bottom, 0), &|| (left..=right).all(row_sums));
    if has_column {
        sheet.rows.iter_mut().for_each(|row| row.cells.truncate(right));
    }
    if has_row {
        sheet.rows.pop();
    }
}

/// Whether `total` is empty, or the sum of the cells. A text counts 1 if it is a tick: any text but
/// a no, or those that an option names, or all others.
fn adds_up(
    sheet: &Sheet,
    cells: impl Iterator<Item = SymbolId> + Clone,
    total: SymbolId,
    input: &Input<'_>,
) -> bool {
    /// A spreadsheet shows its sums rounded.
    const TOLERANCE: f64 = 1e-3;
    let number = |id| sheet.symbols.number(id).map(|number| number.parts().0);
    let Some(total) = number(total) else { return total == sheet.empty };
    let adds_up_with = |is_tick: &dyn Fn(&str) -> bool| {
        let value = |id| number(id).unwrap_or(f64::from(u8::from(is_tick(sheet.symbols.text(id)))));
        let sum: f64 = cells.clone().map(value).sum();
        (sum - total).abs() <= TOLERANCE * sum.abs()
    };
    adds_up_with(&|text| !text.is_empty() && truth(text) != Some(false))
        || adds_up_with(&|text| input.options.mentions(text))
        || adds_up_with(&|text| !input.options.mentions(text))
}
