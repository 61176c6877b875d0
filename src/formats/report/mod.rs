//! Results as text and as JSON lines, and claimed solutions read back from either.

mod claims;
mod json;
mod line;

pub use claims::{Claim, Claims};
pub use json::Record;
pub use line::write_line;

use crate::{Cell, ReadError};

/// Appends a number in decimal. Listing spends most of its time here, on numbers below 100.
#[inline]
fn write_number(out: &mut Vec<u8>, number: usize) {
    match number {
        0..10 => out.push(b'0' + number as u8),
        10..100 => out.extend_from_slice(&[b'0' + (number / 10) as u8, b'0' + (number % 10) as u8]),
        _ => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
    }
}

/// Appends `row`, `separator` and `column`, each counted from `first`.
#[inline]
fn write_cell(out: &mut Vec<u8>, cell: Cell, first: usize, separator: u8) {
    write_number(out, cell.row + first);
    out.push(separator);
    write_number(out, cell.column + first);
}

/// The error for a line that is not the JSON that was `expected`.
pub(crate) fn json_error(
    line: u64,
    text: &[u8],
    fault: &serde_json::Error,
    expected: &str,
) -> ReadError {
    let message = fault.to_string();
    // The parser's own position counts lines from the one that it was given.
    let problem = message.rsplit_once(" at line ").map_or(message.as_str(), |(problem, _)| problem);
    // The parser escapes the strings that it quotes, but not the names of fields or variants.
    let harmless = |c: char| if c == ' ' || c.is_ascii_graphic() { c } else { '?' };
    let problem: String = problem.chars().take(120).map(harmless).collect();
    let before = &text[..fault.column().saturating_sub(1).min(text.len())];
    let index = String::from_utf8_lossy(before).chars().count();
    ReadError::new(line, index, text, format!("this is not {expected}: {problem}"))
}
