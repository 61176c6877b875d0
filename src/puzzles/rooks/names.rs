//! The names of a board's rows and columns.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use crate::base::name::{ARROW, delimited};
use crate::base::reason::{counted, quoted};
use crate::{Cell, InvalidPuzzle};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Names {
    pub(crate) rows: Option<Vec<String>>,
    pub(crate) columns: Option<Vec<String>>,
    /// Whether the board came from a list of people: rows give and columns receive.
    pub(crate) is_gift_draw: bool,
}

/// Accepts one name for each of so many `lines`, no two of them equal.
pub(super) fn validate(names: &[String], lines: usize, noun: &str) -> Result<(), InvalidPuzzle> {
    if names.len() != lines {
        let (lines, names) = (counted(lines, noun), counted(names.len(), &format!("{noun} name")));
        return Err(InvalidPuzzle(format!("the board has {lines}, but {names}")));
    }
    let mut seen = FxHashSet::default();
    match names.iter().find(|&name| !seen.insert(name)) {
        Some(name) => Err(InvalidPuzzle(format!("two {noun}s are named {}", quoted(name)))),
        None => Ok(()),
    }
}

/// A cell for a sentence: "Ada -> Cy", or without names "row 1, column 3".
pub(crate) fn cell_name(names: Option<&Names>, cell: Cell) -> String {
    names.map_or_else(|| cell.to_string(), |names| names.pair(cell))
}

impl Names {
    /// The name of a row for a sentence, or its number from 1.
    pub(crate) fn row(&self, row: usize) -> Cow<'_, str> {
        name_or_number(self.rows.as_deref(), row)
    }

    /// The same for a column.
    pub(crate) fn column(&self, column: usize) -> Cow<'_, str> {
        name_or_number(self.columns.as_deref(), column)
    }

    /// "Ada -> Cy".
    pub(crate) fn pair(&self, cell: Cell) -> String {
        format!("{} {ARROW} {}", self.row(cell.row), self.column(cell.column))
    }
}

fn name_or_number(names: Option<&[String]>, line: usize) -> Cow<'_, str> {
    let name = names.and_then(|names| names.get(line));
    name.map_or_else(|| (line + 1).to_string().into(), |name| delimited(name))
}
