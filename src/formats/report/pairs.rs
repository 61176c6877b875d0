//! A placement on one line in the board's own names, `Ada -> Cy, Ben -> Di`: written and read.
//!
//! A name that could be misread is a JSON string. A side without names has numbers from 1.

use rustc_hash::FxHashMap;

use crate::base::name::ARROW;
use crate::base::reason::quoted;
use crate::{Case, Cell, Reason, Rooks};

/// Writes the solutions of one named board.
pub(super) struct PairWriter {
    /// Each row's name with the arrow after it.
    rows: Vec<String>,
    columns: Vec<String>,
}

impl PairWriter {
    /// `None` if the case has no names.
    pub(super) fn of(case: &Case) -> Option<PairWriter> {
        let Case::Rooks(rooks) = case else { return None };
        let names = rooks.names.as_deref()?;
        Some(PairWriter {
            rows: (0..rooks.rows()).map(|row| format!("{} {ARROW} ", names.row(row))).collect(),
            columns: (0..rooks.columns()).map(|column| names.column(column).into()).collect(),
        })
    }

    /// Appends a placement and a line end.
    pub(super) fn write(&self, out: &mut Vec<u8>, cells: &[Cell]) {
        for (index, cell) in cells.iter().enumerate() {
            out.extend_from_slice(if index == 0 { b"" } else { b", " });
            out.extend_from_slice(self.rows[cell.row].as_bytes());
            out.extend_from_slice(self.columns[cell.column].as_bytes());
        }
        out.push(b'\n');
    }
}

/// Whether a line is meant as pairs.
pub(super) fn has_arrow(line: &[u8]) -> bool {
    memchr::memmem::find(line, ARROW.as_bytes()).is_some()
}

/// The names on a line, a row's and a column's in turn, or the offset at which it goes wrong.
pub(super) fn read_names(line: &[u8]) -> Result<Vec<String>, usize> {
    let line = str::from_utf8(line).map_err(|error| error.valid_up_to())?;
    let (mut rest, mut names) = (line.trim_start(), Vec::new());
    loop {
        let is_row = names.len().is_multiple_of(2);
        let (name, after) = split_name(rest).ok_or(line.len() - rest.len())?;
        names.push(name);
        rest = after.trim_start();
        if rest.is_empty() && !is_row {
            return Ok(names);
        }
        let next = rest.strip_prefix(if is_row { ARROW } else { "," });
        rest = next.ok_or(line.len() - rest.len())?.trim_start();
    }
}

/// The name that `text` starts with, and what follows it.
fn split_name(text: &str) -> Option<(String, &str)> {
    if text.starts_with('"') {
        let mut strings = serde_json::Deserializer::from_str(text).into_iter();
        return Some((strings.next()?.ok()?, &text[strings.byte_offset()..]));
    }
    let is_end = |&at: &usize| {
        text.as_bytes()[at] == b',' || text.as_bytes()[at..].starts_with(ARROW.as_bytes())
    };
    let (name, rest) = text.split_at((0..text.len()).find(is_end).unwrap_or(text.len()));
    (!name.is_empty()).then(|| (name.trim_end().to_owned(), rest))
}

/// The cells that `names` stand for.
pub(super) fn cells_named(names: &[String], rooks: &Rooks) -> Result<Vec<Cell>, Reason> {
    let rows = lines_named(names.iter().step_by(2), rooks.row_names(), "row")?;
    let columns = lines_named(names.iter().skip(1).step_by(2), rooks.column_names(), "column")?;
    Ok(rows.into_iter().zip(columns).map(|(row, column)| Cell::new(row, column)).collect())
}

fn lines_named<'a>(
    claimed: impl Iterator<Item = &'a String>,
    names: Option<&[String]>,
    noun: &str,
) -> Result<Vec<usize>, Reason> {
    let lines: FxHashMap<&String, usize> = names.unwrap_or_default().iter().zip(0..).collect();
    let line_named = |name: &String| {
        let line = match names {
            Some(names) => lines.get(name).copied().or_else(|| in_another_case(name, names)),
            None => name.parse().ok().and_then(|number: usize| number.checked_sub(1)),
        };
        line.ok_or_else(|| {
            let message = format!("no {noun} is named {}", quoted(name));
            Reason::new("no-such-name", message).with("name", name.as_str()).with("line", noun)
        })
    };
    claimed.map(line_named).collect()
}

/// The only one of `names` that differs from `name` in nothing but letter case.
fn in_another_case(name: &str, names: &[String]) -> Option<usize> {
    let name = name.to_lowercase();
    let mut alike = (0..names.len()).filter(|&line| names[line].to_lowercase() == name);
    alike.next().filter(|_| alike.next().is_none())
}
