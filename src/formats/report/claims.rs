//! Claimed solutions, read from our JSON lines or from the text that `list` and `sample` print.
//!
//! A line that is not in either notation is an error of reading. A well-written line that names
//! something impossible, such as row 0, is an invalid solution.

use std::borrow::Cow;
use std::io::Read;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::pairs::{cells_named, has_arrow, read_names};
use crate::base::reason::{counted, quoted};
use crate::formats::text::{Lines, json_error};
use crate::puzzles::any::{Solution, puzzle_of};
use crate::{Assembly, Case, Cell, PuzzleKind, ReadError, Reason};

/// Enough for a path through every cell of a 4096 x 4096 maze.
const LONGEST_CLAIM: usize = 256 << 20;
/// Numbers take many times the memory of their text, so they are only read beside their case, and
/// only if the line is within this much for each cell, and this much more.
const BYTES_A_CELL: usize = 64;
const SPARE_BYTES: usize = 1 << 20;

/// Reads claims one at a time. Lines that claim no solution, such as a NO or a count, are passed.
pub struct Claims<R> {
    lines: Lines<R>,
    lines_of_text: u64,
    /// Read ahead to see whether the line before it was the last.
    upcoming: Option<Claim>,
}

/// A claimed solution, before it is set against its case.
#[derive(Debug)]
pub struct Claim {
    /// The case that a JSON line names. Text names none.
    pub case: Option<u64>,
    /// The file that a JSON line names.
    pub file: Option<String>,
    line: u64,
    text: Vec<u8>,
    notation: Notation,
}

#[derive(Debug)]
enum Notation {
    Json,
    Text,
    /// `Ada -> Cy, Ben -> Di`.
    Pairs,
    /// A lone number on the last line, after so many others: a count, or a jigsaw of one piece.
    Closing {
        number: i64,
        earlier: u64,
    },
}

#[derive(Deserialize)]
struct JsonClaim<Table> {
    case: u64,
    file: Option<String>,
    puzzle: Option<String>,
    solution: Option<Table>,
    turns: Option<Table>,
    /// Together they mark a longest or shortest path, which is not meant to have T steps.
    steps: Option<usize>,
    proved: Option<bool>,
}

impl<R: Read> Claims<R> {
    /// A reader of `input`.
    pub fn new(input: R) -> Claims<R> {
        let allowance = |start: &[u8]| {
            let is_text = || numbers_in(&start[..64]).take(2).flatten().count() == 2;
            (start.starts_with(b"{\"") || is_text() || has_arrow(start)).then_some(LONGEST_CLAIM)
        };
        Claims { lines: Lines::new(input).allowing(allowance), lines_of_text: 0, upcoming: None }
    }

    /// The next claim, or `None` at the end.
    pub fn read(&mut self) -> Result<Option<Claim>, ReadError> {
        let next = self.upcoming.take().map_or_else(|| self.read_line(), |claim| Ok(Some(claim)));
        let Some(mut claim) = next? else { return Ok(None) };
        if let Notation::Text = claim.notation
            && let [Ok((number, None))] = numbers_in(&claim.text).take(2).collect::<Vec<_>>()[..]
        {
            self.upcoming = self.read_line()?;
            if self.upcoming.is_none() {
                claim.notation = Notation::Closing { number, earlier: self.lines_of_text - 1 };
            }
        }
        Ok(Some(claim))
    }

    fn read_line(&mut self) -> Result<Option<Claim>, ReadError> {
        let mut text = Vec::new();
        while self.lines.read(&mut text)? {
            let line = self.lines.number();
            let (case, file, notation) = match text.trim_ascii() {
                b"" | b"NO" | b"UNKNOWN" => continue,
                words if words == b"YES" || words.starts_with(b"case,answer,") => {
                    let mend = "pictures and CSV are not read; get the solution with --format json";
                    return Err(ReadError::new(line, 0, &text, mend.to_owned()));
                }
                [b'{', ..] => match parse_json::<IgnoredAny>(line, &text)? {
                    JsonClaim { solution: None, .. } => continue,
                    JsonClaim { case, file, .. } => (Some(case), file, Notation::Json),
                },
                words if has_arrow(words) => (None, None, Notation::Pairs),
                words if words.starts_with(b"at least ") => continue,
                _ => {
                    if let Some(index) = numbers_in(&text).find_map(Result::err) {
                        let expected =
                            "expected a solution as `list` prints it, or a line of gridwit's JSON";
                        return Err(ReadError::new(line, index, &text, expected.to_owned()));
                    }
                    self.lines_of_text += 1;
                    (None, None, Notation::Text)
                }
            };
            return Ok(Some(Claim { case, file, line, text, notation }));
        }
        if self.lines.number() == 0 {
            return Err(ReadError::new(
                1,
                0,
                b"",
                "the input is empty; expected solutions".to_owned(),
            ));
        }
        Ok(None)
    }
}

fn parse_json<T: DeserializeOwned>(line: u64, text: &[u8]) -> Result<JsonClaim<T>, ReadError> {
    serde_json::from_slice(text)
        .map_err(|fault| json_error(line, text, &fault, "a line of gridwit's JSON"))
}

/// Each `number` or `number/turns`, or the offset of a word that is neither.
fn numbers_in(text: &[u8]) -> impl Iterator<Item = Result<(i64, Option<i64>), usize>> {
    let parse = |word: &[u8]| {
        let word = std::str::from_utf8(word).ok()?;
        match word.split_once('/') {
            Some((piece, turns)) => Some((piece.parse().ok()?, Some(turns.parse().ok()?))),
            None => Some((word.parse().ok()?, None)),
        }
    };
    let text = if text.trim_ascii() == b"-" { &[] } else { text };
    let words = text
        .split(u8::is_ascii_whitespace)
        .scan(0, |offset, word| Some((std::mem::replace(offset, *offset + word.len() + 1), word)));
    words.filter(|(_, word)| !word.is_empty()).map(move |(offset, word)| parse(word).ok_or(offset))
}

impl Claim {
    /// An error about this claim as a whole.
    pub fn error(&self, message: String) -> ReadError {
        ReadError::new(self.line, 0, &self.text, message)
    }

    /// The verdict on this claim as a solution of `case`; `None` if it is the count that ends a list.
    pub fn check(&self, case: &Case) -> Result<Option<Result<(), Reason>>, ReadError> {
        let (kind, size) = (case.kind(), puzzle_of(case).size());
        let bytes = self.text.len().saturating_sub(SPARE_BYTES + bytes_of_names(case));
        if bytes / BYTES_A_CELL > size.0 * size.1 {
            let (rows, columns) = size;
            return Err(self.error(format!(
                "the line is far too long; expected a solution for {rows} x {columns}"
            )));
        }
        let mut case = Cow::Borrowed(case);
        let solution = match &self.notation {
            Notation::Json => {
                let claim = parse_json::<Vec<Vec<i64>>>(self.line, &self.text)?;
                if let Some(other) = claim.puzzle.as_deref().filter(|&name| name != kind.name()) {
                    return Err(self.error(format!(
                        "this solution is for {}; expected {:?}",
                        quoted(other),
                        kind.name()
                    )));
                }
                if let (Case::Maze(maze), Some(steps), Some(_)) =
                    (&*case, claim.steps, claim.proved)
                    && maze.lengths_of_interest().contains(&steps)
                {
                    case = Cow::Owned(Case::Maze(maze.clone().with_steps(steps)));
                }
                let rows = claim.solution.as_deref().unwrap_or_default();
                match kind {
                    PuzzleKind::Jigsaw => assembly_of_rows(rows, claim.turns.as_deref(), size),
                    _ if rows.iter().all(|pair| pair.len() == 2) => cells(&rows.concat(), 0),
                    _ => return Err(self.error("expected each cell as [row, column]".to_owned())),
                }
            }
            &Notation::Closing { number, earlier } => {
                if (kind, size) != (PuzzleKind::Jigsaw, (1, 1)) || number as u64 == earlier {
                    return Ok(None);
                }
                assembly(&[number], None, 1, 1)
            }
            Notation::Pairs => {
                let Case::Rooks(rooks) = &*case else {
                    return Err(self.error(format!("a {kind} has no names; expected numbers")));
                };
                let names = read_names(&self.text).map_err(|offset| {
                    let expected = "expected pairs such as `Ada -> Cy, Ben -> Di`".to_owned();
                    ReadError::new(self.line, offset, &self.text, expected)
                })?;
                cells_named(&names, rooks).map(|cells| Solution::Cells(cells.into()))
            }
            Notation::Text => {
                let words: Vec<_> = numbers_in(&self.text).flatten().collect();
                let numbers: Vec<i64> = words.iter().map(|word| word.0).collect();
                let has_turns = words.iter().any(|word| word.1.is_some());
                match kind {
                    PuzzleKind::Jigsaw => {
                        let turns: Vec<i64> =
                            words.iter().map(|word| word.1.unwrap_or(0)).collect();
                        assembly(&numbers, has_turns.then_some(&turns), 1, size.1)
                    }
                    _ if numbers.len().is_multiple_of(2) && !has_turns => cells(&numbers, 1),
                    _ => return Err(self.error("expected pairs of row and column".to_owned())),
                }
            }
        };
        Ok(Some(solution.and_then(|solution| puzzle_of(&case).any_check(solution))))
    }
}

/// The most that the names of `case` can add to a line, where each may be there twice, escaped.
fn bytes_of_names(case: &Case) -> usize {
    const MOST_BYTES_A_BYTE: usize = 2 * "\\u0000".len();
    let names = case.names().into_iter().flatten().flatten();
    names.map(|name| MOST_BYTES_A_BYTE * name.len()).sum()
}

/// `numbers`, counted from `first`, as indices from 0.
fn indices(numbers: &[i64], first: i64, kind: &'static str) -> Result<Vec<usize>, Reason> {
    let index = |&number: &i64| match usize::try_from(number.saturating_sub(first)) {
        Ok(index) => Ok(index),
        Err(_) => {
            Err(Reason::new(kind, format!("{number} is out of range: numbering starts at {first}")))
        }
    };
    numbers.iter().map(index).collect()
}

fn cells(numbers: &[i64], first: i64) -> Result<Solution<'static>, Reason> {
    let indices = indices(numbers, first, "off-board")?;
    Ok(Solution::Cells(indices.chunks_exact(2).map(|pair| Cell::new(pair[0], pair[1])).collect()))
}

fn assembly_of_rows(
    pieces: &[Vec<i64>],
    turns: Option<&[Vec<i64>]>,
    (rows, columns): (usize, usize),
) -> Result<Solution<'static>, Reason> {
    let fits =
        |table: &[Vec<i64>]| table.len() == rows && table.iter().all(|row| row.len() == columns);
    if !fits(pieces) || !turns.is_none_or(fits) {
        let message = format!(
            "the assembly does not have {} of {}",
            counted(rows, "row"),
            counted(columns, "place")
        );
        let table = turns.filter(|_| fits(pieces)).unwrap_or(pieces);
        let lengths: Vec<usize> = table.iter().map(Vec::len).collect();
        return Err(Reason::new("shape", message)
            .with("found", lengths.iter().sum::<usize>())
            .with("needed", rows * columns)
            .with("row_lengths", lengths));
    }
    assembly(&pieces.concat(), turns.map(<[_]>::concat).as_ref(), 0, columns)
}

fn assembly(
    pieces: &[i64],
    turns: Option<&Vec<i64>>,
    first: i64,
    columns: usize,
) -> Result<Solution<'static>, Reason> {
    let mut assembly = Assembly::new(indices(pieces, first, "no-such-piece")?);
    if let Some(turns) = turns {
        let narrowed = |&quarters: &i64| {
            u8::try_from(quarters).map_err(|_| {
                Reason::new("turn", format!("{quarters} is out of range: turns go from 0 to 3"))
            })
        };
        assembly = assembly.with_turns(turns.iter().map(narrowed).collect::<Result<_, _>>()?);
    }
    Ok(Solution::Assembly(Cow::Owned(assembly), columns))
}
