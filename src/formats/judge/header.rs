//! The numbers that start a case or end a file.

use std::io::Read;

use crate::PuzzleKind::{self, Jigsaw, Maze, Rooks};
use crate::ReadError;
use crate::base::grid::{MAX_CELLS, MAX_SIDE};
use crate::formats::text::{ELLIPSIS, Words};

pub(super) enum Header {
    Case(Size),
    Terminator(PuzzleKind),
}

/// Within the limits on size, and with at least one row and column.
#[derive(Clone, Copy)]
pub(super) struct Size {
    /// `None` for three numbers in a file that is not recognised yet: a maze or a rooks board.
    pub(super) puzzle: Option<PuzzleKind>,
    pub(super) rows: usize,
    pub(super) columns: usize,
    /// T or k.
    pub(super) amount: usize,
    pub(super) line: u64,
}

#[inline]
pub(super) fn is_number(word: &[u8]) -> bool {
    let digits = word.strip_prefix(b"-").or(word.strip_prefix(b"+")).unwrap_or(word);
    !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
}

pub(super) fn starts_with_two_numbers(text: &[u8]) -> bool {
    let words = text.split(|&byte| byte == b' ').filter(|word| !word.is_empty());
    words.take(2).filter(|word| is_number(word)).count() == 2
}

/// Reads a header at the next word, which exists. Numbers may be spread over lines, as for `scanf`.
pub(super) fn read<R: Read>(
    words: &mut Words<R>,
    puzzle: Option<PuzzleKind>,
) -> Result<Header, ReadError> {
    let line = words.line();
    let (first, length) = peek(words, puzzle)?;
    if first <= 0 {
        return terminator(words, puzzle, first).map(Header::Terminator);
    }
    let rows = side(words, first, 1)?;
    words.skip(length);

    let (second, length) = peek(words, puzzle)?;
    let third_on_this_line =
        || words.rest()[length..].split(|&byte| byte == b' ').find(|word| !word.is_empty());
    let puzzle = match puzzle {
        Some(Rooks) if third_on_this_line().is_some_and(is_number) => puzzle,
        Some(Maze) => puzzle,
        None if third_on_this_line().is_some_and(is_number) => None,
        _ => return finish_short(words, puzzle, (rows, second), line).map(Header::Case),
    };
    let columns = side(words, second, rows)?;
    words.skip(length);
    let amount = take_amount(words, puzzle)?;
    Ok(Header::Case(Size { puzzle, rows, columns, amount, line }))
}

/// Finishes a header whose line ends with its second number, at which `words` stands.
fn finish_short<R: Read>(
    words: &mut Words<R>,
    puzzle: Option<PuzzleKind>,
    (rows, second): (usize, i128),
    line: u64,
) -> Result<Size, ReadError> {
    // What the second number means, and so whether it is in range, shows only on a later line.
    let as_columns = (puzzle != Some(Rooks)).then(|| side(words, second, rows));
    let as_k = (puzzle != Some(Jigsaw))
        .then(|| side(words, rows as i128, rows).and_then(|_| amount(words, second)));
    if let (Some(Err(error)), Some(Err(_))) = (&as_columns, &as_k) {
        return Err(error.clone());
    }
    words.skip(words.word().len());
    let puzzle = match puzzle {
        Some(known) => known,
        None => recognise(words, line)?,
    };
    let (columns, amount) = match (puzzle, as_columns, as_k) {
        (Rooks, _, Some(k)) => (rows, k?),
        (Maze, Some(columns), _) => (columns?, take_amount(words, Some(Maze))?),
        (_, columns, _) => (columns.unwrap_or(Ok(rows))?, 0),
    };
    Ok(Size { puzzle: Some(puzzle), rows, columns, amount, line })
}

/// The puzzle whose case goes on like this after two numbers.
fn recognise<R: Read>(words: &mut Words<R>, line: u64) -> Result<PuzzleKind, ReadError> {
    if !words.seek()? {
        return Err(words.error(0, format!("the input ends inside the case that starts on line {line}; expected its rows or pieces")));
    }
    let word = words.word();
    let has_any = |marks: &[u8]| word.iter().any(|byte| marks.contains(&byte.to_ascii_uppercase()));
    match word[0].to_ascii_uppercase() {
        _ if is_number(word) || has_any(b"SD") && !has_any(b"#FOI") => Ok(Maze),
        b'F' | b'O' | b'I' => Ok(Jigsaw),
        b'#' | b'.' | ELLIPSIS => Ok(Rooks),
        _ => Err(words.error(
            0,
            format!(
                "found {}; expected a row of `#` and `.`, or a piece of `F`, `O` and `I`",
                words.quote(0)
            ),
        )),
    }
}

fn terminator<R: Read>(
    words: &mut Words<R>,
    puzzle: Option<PuzzleKind>,
    first: i128,
) -> Result<PuzzleKind, ReadError> {
    let misfit =
        words.error(0, format!("a board has at least one row; expected {}", expected(puzzle)));
    let (mark, puzzle_by_mark) = if first == 0 { (0, Jigsaw) } else { (-1, Rooks) };
    if puzzle.is_some_and(|known| (known == Rooks) != (puzzle_by_mark == Rooks)) {
        return Err(misfit);
    }
    for _ in 0..if puzzle == Some(Maze) { 3 } else { 2 } {
        let (number, length) = peek(words, puzzle)?;
        if number != mark {
            return Err(misfit);
        }
        words.skip(length);
    }
    match puzzle {
        None if mark == 0 && is_number(words.word()) => {
            let (number, length) = peek(words, puzzle)?;
            words.skip(length);
            if number == 0 { Ok(Maze) } else { Err(misfit) }
        }
        _ => Ok(puzzle.unwrap_or(puzzle_by_mark)),
    }
}

fn expected(puzzle: Option<PuzzleKind>) -> &'static str {
    match puzzle {
        Some(Jigsaw) => "a jigsaw's header `rows columns`, or the terminator `0 0`",
        Some(Maze) => "a maze's header `rows columns T`, or the terminator `0 0 0`",
        Some(Rooks) => "a board's header `n k` or `rows columns k`, or the terminator `-1 -1`",
        None => "a header of two or three numbers, or a terminator",
    }
}

/// The next word as a number, and its length. The cursor stays on it, for errors about its value.
#[inline]
fn peek<R: Read>(
    words: &mut Words<R>,
    puzzle: Option<PuzzleKind>,
) -> Result<(i128, usize), ReadError> {
    if !words.seek()? {
        return Err(words
            .error(0, format!("the input ends inside a header; expected {}", expected(puzzle))));
    }
    let word = words.word();
    let signed = usize::from(matches!(word[0], b'-' | b'+') && word.len() > 1);
    let mut value = 0u64;
    for (index, &byte) in word.iter().enumerate().skip(signed) {
        if !byte.is_ascii_digit() {
            return Err(words.error(
                index,
                format!("found {}; expected {}", words.quote(index), expected(puzzle)),
            ));
        }
        let next = value.checked_mul(10).and_then(|tens| tens.checked_add(u64::from(byte - b'0')));
        value =
            next.ok_or_else(|| words.error(0, "the number is too large; expected one below 2^64"))?;
    }
    Ok((if word[0] == b'-' { -i128::from(value) } else { i128::from(value) }, word.len()))
}

/// A number of rows or columns, where the other side is `across`.
fn side<R: Read>(words: &Words<R>, length: i128, across: usize) -> Result<usize, ReadError> {
    if length < 1 {
        Err(words.error(0, "a board has at least one column; expected a number from 1"))
    } else if length > MAX_SIDE as i128 || length * across as i128 > MAX_CELLS as i128 {
        Err(words.error(0, format!("the board is too large; expected at most {MAX_SIDE} rows or columns and {MAX_CELLS} cells")))
    } else {
        Ok(length as usize)
    }
}

/// T or k. Past what a 32-bit platform holds, every value has the same answer.
fn amount<R: Read>(words: &Words<R>, value: i128) -> Result<usize, ReadError> {
    if value < 0 {
        return Err(words.error(0, "the number of steps or pieces is negative; expected 0 or more"));
    }
    Ok(usize::try_from(value).unwrap_or(usize::MAX))
}

fn take_amount<R: Read>(
    words: &mut Words<R>,
    puzzle: Option<PuzzleKind>,
) -> Result<usize, ReadError> {
    let (value, length) = peek(words, puzzle)?;
    let value = amount(words, value)?;
    words.skip(length);
    Ok(value)
}
