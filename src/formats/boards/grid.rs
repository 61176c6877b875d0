//! Rows of characters: one board without a header, or any number of boards under headers.

use super::header::{Header, terminated_puzzle};
use super::input::Input;
use super::model::{Board, Cells, Style, Symbols};
use super::number::Number;
use super::titles::{remove_notes, skip_titles};
use crate::base::reason::counted;
use crate::formats::text::{plain, trimmed};
use crate::{PuzzleKind, ReadError};

pub(super) fn read(input: &Input<'_>) -> Result<Vec<Board>, ReadError> {
    let mut lines = skip_titles(input, true).peekable();
    let first = *lines.peek().ok_or_else(|| input.nothing_here())?;
    if header_of(first, lines.clone().skip(1)).is_none() {
        return Ok(vec![from_rows(input, &rows_without_header(input, lines))?]);
    }
    let mut boards = Vec::new();
    while let Some(line) = lines.next() {
        if let Some(puzzle) = terminated_puzzle(line) {
            return after_terminator(input, boards, puzzle, lines);
        }
        let expected =
            "expected a header of two or three numbers, since the last board has all its rows";
        let header = Header::parse(line).ok_or_else(|| input.error_at(line, expected))?;
        input.check_size(input.offset_of(line), header.rows(), header.columns())?;
        let rows: Vec<&str> = lines.by_ref().take(header.rows()).collect();
        let width = rows.first().map_or(0, |row| characters(input, row).count());
        let is_cut_off = |row: &&str| {
            terminated_puzzle(row).is_some() && characters(input, row).count() != width
        };
        let found = rows.iter().position(is_cut_off).unwrap_or(rows.len());
        if found < header.rows() {
            let (wanted, found) = (counted(header.rows(), "row"), counted(found, "row"));
            return Err(input.error_at(
                line,
                format!("the header announces {wanted}, but it has {found} under it"),
            ));
        }
        let board = from_rows(input, &rows)?;
        if !header.allows_columns(board.columns) {
            let (found, wanted) = (counted(board.columns, "character"), header.columns());
            return Err(input.error_at(
                rows[0],
                format!("row 1 has {found}; expected {wanted}, as the header says"),
            ));
        }
        boards.push(Board { header: Some(header), ..board });
    }
    Ok(boards)
}

/// The header that `first` is, unless it is a row of digits like those `below` it.
pub(super) fn header_of<'a>(
    first: &str,
    below: impl Iterator<Item = &'a str> + Clone,
) -> Option<Header> {
    let header = Header::parse(first)?;
    let width = |line: &str| line.chars().filter(|&character| plain(character) != ' ').count();
    let next = below.clone().next()?;
    let rows =
        below.take_while(|&line| width(line) == width(next)).take(header.rows().saturating_add(1));
    let fits = header.allows_columns(width(next)) && rows.count() >= header.rows();
    let is_digits = next.chars().map(plain).all(|c| c == ' ' || c.is_ascii_digit());
    let is_binary = first.chars().all(|character| matches!(plain(character), '0' | '1' | ' '));
    match header {
        Header::Side(_) => fits && !(is_binary && width(first) == width(next)),
        _ => !is_digits || width(first) != width(next) || fits && !is_binary,
    }
    .then_some(header)
}

fn after_terminator<'a>(
    input: &Input<'_>,
    mut boards: Vec<Board>,
    puzzle: PuzzleKind,
    rest: impl Iterator<Item = &'a str> + Clone,
) -> Result<Vec<Board>, ReadError> {
    let mut headers = rest
        .clone()
        .filter(|line| matches!(Header::parse(line), Some(Header::Pair(..) | Header::Triple(..))));
    if let Some(line) = headers.next() {
        return Err(input.error_at(line, "a further case follows the terminator; if two files were joined, remove the terminator between them"));
    }
    if let (Some(first), Some(last)) = (rest.clone().next(), rest.last()) {
        input.warn_of_run(
            input.offset_of(first),
            input.offset_of(last),
            "skipped text after the terminator",
        );
    }
    boards.iter_mut().for_each(|board| board.is_maze = puzzle == PuzzleKind::Maze);
    Ok(boards)
}

/// Where a space is a cell, so is an empty line between two rows.
fn rows_without_header<'a>(
    input: &Input<'a>,
    lines: impl Iterator<Item = &'a str>,
) -> Vec<&'a str> {
    let mut rows: Vec<&str> = lines.collect();
    remove_notes(input, &mut rows);
    let is_spaced = |row: &str| trimmed(row).contains(' ');
    if rows.len() > 1 && !is_spaced(rows[0]) {
        rows.pop_if(|last| terminated_puzzle(last).is_some());
    }
    match rows[..] {
        [first, .., last] if input.has_space_cells => {
            input.text[input.offset_of(first)..input.offset_of(last) + last.len()].lines().collect()
        }
        _ => rows,
    }
}

/// The cells of a row, each with its byte in the row.
fn characters<'a>(
    input: &Input<'_>,
    row: &'a str,
) -> impl Iterator<Item = (usize, char)> + use<'a> {
    let (has_spaces, has_ellipses) = (input.has_space_cells, input.options.declares('…'));
    row.char_indices().flat_map(move |(index, character)| {
        let (cell, times) = match plain(character) {
            ' ' => (' ', usize::from(has_spaces)),
            '…' if !has_ellipses => ('.', 3),
            // This only asks for the emoji form of the character before it.
            '\u{fe0f}' => (' ', 0),
            other => (other, 1),
        };
        std::iter::repeat_n((index, cell), times)
    })
}

/// `rows` are slices of the input.
pub(super) fn from_rows(input: &Input<'_>, rows: &[&str]) -> Result<Board, ReadError> {
    from_placed_rows(
        input,
        &rows.iter().map(|&row| (input.offset_of(row), row)).collect::<Vec<_>>(),
    )
}

/// Each row comes with the byte of the input at which it starts.
pub(super) fn from_placed_rows(
    input: &Input<'_>,
    rows: &[(usize, &str)],
) -> Result<Board, ReadError> {
    let has_spaces = input.has_space_cells;
    let width_of = |row: &str| characters(input, row).count();
    let &(start, first) = rows.first().ok_or_else(|| input.nothing_here())?;
    let width = if has_spaces {
        // Editors both add and drop spaces at the ends of lines.
        let shortest = rows.iter().map(|(_, row)| width_of(row)).min();
        rows.iter().map(|(_, row)| width_of(row.trim_end())).chain(shortest).max().unwrap_or(0)
    } else {
        check_spaces(input, rows)?;
        width_of(first)
    };
    if width == 0 {
        return Err(input.nothing_here());
    }
    input.check_size(start, rows.len(), width)?;

    let (mut symbols, mut cells) = (Symbols::default(), Vec::new());
    for (index, &(offset, row)) in rows.iter().enumerate() {
        for (place, character) in characters(input, row) {
            cells.push(symbols.intern(
                character.encode_utf8(&mut [0; 4]),
                offset + place,
                Number::parse,
            ));
        }
        if has_spaces {
            cells.resize((index + 1) * width, symbols.intern(" ", offset, |_| None));
        } else if cells.len() != (index + 1) * width {
            let (number, found) = (index + 1, counted(width_of(row), "character"));
            let has_inner_space = |(_, row): &(usize, &str)| trimmed(row).contains(' ');
            let hint = if rows.iter().any(has_inner_space) { SPACES_AS_CELLS } else { "" };
            return Err(input.error(
                offset,
                format!("row {number} has {found}; expected {width}, as in row 1{hint}"),
            ));
        }
    }
    Ok(Board::new(Style::Grid, (rows.len(), width), Cells::Dense(cells), symbols, start))
}

const SPACES_AS_CELLS: &str = "; if spaces are cells, say so with --open \" \" or --blocked \" \"";

/// Whether the spaces in a row cannot all stand between its cells.
fn has_irregular_spaces(row: &str) -> bool {
    let row = trimmed(row);
    row.contains(' ')
        && (row.contains("  ") || row.split(' ').any(|word| word.chars().nth(1).is_some()))
}

/// Whether only walls are declared, and nothing but spaces is left to be the floor.
pub(super) fn has_spaces_for_floor(input: &Input<'_>) -> bool {
    let options = input.options;
    let is_no_floor = |c: char| options.declares(c) || " SDEG".contains(c.to_ascii_uppercase());
    options.open.is_empty()
        && !options.blocked.is_empty()
        && skip_titles(input, false).any(has_irregular_spaces)
        && skip_titles(input, false).all(|row| row.chars().map(plain).all(is_no_floor))
}

/// Spaces between the cells mean nothing, but in a grid drawn without dots they are its floor.
fn check_spaces(input: &Input<'_>, rows: &[(usize, &str)]) -> Result<(), ReadError> {
    let has_floor =
        rows.iter().any(|(_, row)| row.chars().any(|c| matches!(plain(c), '.' | '…' | '0' | '1')));
    match rows.iter().find(|(_, row)| !has_floor && has_irregular_spaces(row)) {
        Some(&(offset, _)) => {
            Err(input
                .error(offset, format!("this row has spaces among its cells{SPACES_AS_CELLS}")))
        }
        None => Ok(()),
    }
}
