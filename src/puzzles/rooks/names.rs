//! The names of a board's rows and columns.

use rustc_hash::FxHashSet;

use crate::InvalidPuzzle;
use crate::base::reason::{counted, quoted};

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
