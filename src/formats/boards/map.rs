//! A map of the Moving AI benchmarks: the lines `type`, `height`, `width` and `map`, then its rows.

use super::grid;
use super::input::Input;
use super::model::{Board, Style};
use crate::ReadError;
use crate::base::reason::counted;
use crate::formats::text::{MOST_TITLE_LINES, trimmed};

/// The height and the width, and the number of filled lines down to `map`.
pub(super) fn header(input: &Input<'_>) -> Option<(usize, usize, usize)> {
    let (mut height, mut width) = (None, None);
    for (index, line) in input.filled_lines().take(MOST_TITLE_LINES).enumerate() {
        let (word, value) =
            trimmed(line).split_once(char::is_whitespace).unwrap_or((trimmed(line), ""));
        let size = || value.trim().parse().ok();
        match word.to_ascii_lowercase().as_str() {
            "height" => height = size(),
            "width" => width = size(),
            "map" if value.is_empty() && height.is_some() => {
                return Some((height?, width?, index + 1));
            }
            _ => {}
        }
    }
    None
}

pub(super) fn read(input: &Input<'_>) -> Result<Board, ReadError> {
    let expected =
        "expected a Moving AI map, which starts with the lines `type`, `height`, `width` and `map`";
    let (height, width, lines) = header(input).ok_or_else(|| input.error(0, expected))?;
    input.check_size(0, height, width)?;
    let rows: Vec<&str> = input.filled_lines().skip(lines).collect();
    let board = grid::from_rows(input, &rows)?;
    if (board.rows, board.columns) != (height, width) {
        let found = format!("{} of {}", counted(board.rows, "row"), counted(board.columns, "cell"));
        let message =
            format!("the map has {found}; expected {height} of {width}, as its header says");
        return Err(input.error(board.offset, message));
    }
    Ok(Board { style: Style::Map, is_maze: true, ..board })
}
