//! The reader of judge files. It forgives whatever has one meaning and refuses the rest.
//!
//! This file handles what surrounds the cases; `header` and `body` read one case.

mod body;
mod header;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::io::Read;

use crate::formats::text::{MOST_TITLE_LINES, Words};
use crate::{Case, PuzzleKind, ReadError, Warning};
use body::Body;
use header::{Header, is_number};

/// How many boards of dots alone may wait for something that shows them to be rooks boards.
const MOST_UNDECIDED: usize = 1000;

/// Reads the cases of a judge file one at a time, without waiting for input beyond each case.
///
/// It recognises the puzzle from the first case. After an error it ends.
///
/// ```
/// use gridwit::{Budget, Case, Puzzle, Reader};
///
/// let pasted = "Sample Input\r\n2 4 7\r\nS..D\r\n.. ..\r\n0 0 0";
/// let mut reader = Reader::new(pasted.as_bytes());
/// let Some(Case::Maze(maze)) = reader.next().transpose()? else { panic!("not a maze") };
/// assert!(maze.is_solvable(&Budget::new())?);
/// assert_eq!(reader.take_warnings()[0].line(), 1);
///
/// let error = Reader::new("2 2 1\nSD\n.\n".as_bytes()).next().unwrap().unwrap_err();
/// assert_eq!((error.line(), error.column()), (3, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Reader<R> {
    words: Words<R>,
    puzzle: Option<PuzzleKind>,
    stage: Stage,
    reads_past_terminator: bool,
    /// Cases that were read ahead to recognise the puzzle.
    ready: VecDeque<Case>,
    /// Of the last header.
    line: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Start,
    Cases,
    Terminated,
    Ended,
}

impl<R: Read> Reader<R> {
    /// A reader of `input`, which it buffers itself.
    pub fn new(input: R) -> Reader<R> {
        Reader {
            words: Words::new(input),
            puzzle: None,
            stage: Stage::Start,
            reads_past_terminator: true,
            ready: VecDeque::new(),
            line: 1,
        }
    }

    /// Reads the input as the given puzzle instead of recognising it.
    #[must_use]
    pub fn expecting(self, puzzle: PuzzleKind) -> Reader<R> {
        Reader { puzzle: Some(puzzle), ..self }
    }

    /// Ends at the terminator, as someone who types expects. By default the reader goes on to the
    /// end of the input, so that it can refuse two files that were joined.
    #[must_use]
    pub fn stopping_at_terminator(self) -> Reader<R> {
        Reader { reads_past_terminator: false, ..self }
    }

    /// The puzzle that is being read, once a case or the terminator has shown it.
    pub fn puzzle(&self) -> Option<PuzzleKind> {
        self.puzzle
    }

    /// The text skipped since the last call. Only the first few places in a file are reported.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        self.words.take_warnings()
    }

    /// The line on which the last case that was read starts.
    pub(crate) fn line(&self) -> u64 {
        self.line
    }

    fn advance(&mut self) -> Result<Option<Case>, ReadError> {
        loop {
            if let Some(case) = self.ready.pop_front() {
                return Ok(Some(case));
            }
            match self.stage {
                Stage::Start => {
                    self.stage = Stage::Cases;
                    self.skip_titles()?;
                }
                Stage::Cases => match self.next_body()? {
                    Some(Body::Case(case)) => return Ok(Some(case)),
                    Some(Body::DotsOnly(case, as_maze)) => self.read_ahead(case, as_maze)?,
                    None => {}
                },
                Stage::Terminated => {
                    self.stage = Stage::Ended;
                    self.skip_trailer()?;
                }
                Stage::Ended => return Ok(None),
            }
        }
    }

    /// `None` at the terminator or the end of the input, which both move the stage on.
    fn next_body(&mut self) -> Result<Option<Body>, ReadError> {
        if !self.words.seek()? {
            self.stage = Stage::Ended;
            return Ok(None);
        }
        match header::read(&mut self.words, self.puzzle)? {
            Header::Terminator(puzzle) => {
                self.puzzle = Some(puzzle);
                self.stage =
                    if self.reads_past_terminator { Stage::Terminated } else { Stage::Ended };
                Ok(None)
            }
            Header::Case(size) => {
                self.line = size.line;
                let body = body::read(&mut self.words, size)?;
                if let (None, Body::Case(case)) = (self.puzzle, &body) {
                    self.puzzle = Some(case.kind());
                }
                Ok(Some(body))
            }
        }
    }

    /// Three numbers and dots alone are an empty rooks board or a maze without its `S`. Only what
    /// follows can tell.
    fn read_ahead(&mut self, first: Case, as_maze: ReadError) -> Result<(), ReadError> {
        self.ready.push_back(first);
        while self.puzzle.is_none() && self.ready.len() < MOST_UNDECIDED {
            let Ok(Some(Body::Case(case) | Body::DotsOnly(case, _))) = self.next_body() else {
                break;
            };
            self.ready.push_back(case);
        }
        if self.puzzle == Some(PuzzleKind::Rooks) { Ok(()) } else { Err(as_maze) }
    }

    fn skip_titles(&mut self) -> Result<(), ReadError> {
        let mut skipped = 0;
        while self.words.seek()? {
            if skipped > MOST_TITLE_LINES || !is_title(self.words.rest()) {
                return Ok(());
            }
            self.words.warn_at(self.words.line(), "skipped text before the first case");
            self.words.skip_line();
            skipped += 1;
        }
        Err(self.words.error(0, "the input holds no case; expected a header or a terminator"))
    }

    fn skip_trailer(&mut self) -> Result<(), ReadError> {
        let mut warned = false;
        while self.words.seek()? {
            let line = self.words.line();
            if let word @ (b"0" | b"-1") = self.words.word() {
                // No case starts with a terminator's number, but one may follow on the same line.
                self.words.skip(word.len());
            } else if header::starts_with_two_numbers(self.words.rest()) {
                let joined = self.words.error(0, "a further case follows the terminator; if two files were joined, remove the terminator between them");
                match header::read(&mut self.words, None) {
                    Ok(Header::Case(size)) if body::read(&mut self.words, size).is_ok() => {
                        return Err(joined);
                    }
                    // The line on which this attempt failed may itself start a case.
                    _ if self.words.line() > line => self.words.restart_line(),
                    _ => self.words.skip_line(),
                }
            } else {
                self.words.skip_line();
            }
            if !std::mem::replace(&mut warned, true) {
                self.words.warn_at(line, "skipped text after the terminator");
            }
        }
        Ok(())
    }
}

/// Skipping a damaged case would shift every later answer, so a title must not look like any part
/// of one: it has no two numbers in front but for a date, no row after a number, and is no row itself.
fn is_title(line: &[u8]) -> bool {
    let words = || line.split(|&byte| byte == b' ').filter(|word| !word.is_empty());
    let is_row = |word: &[u8]| word.iter().all(|&byte| body::is_mark(byte));
    let has_digit = |word: &[u8]| word.iter().any(u8::is_ascii_digit);
    let mut triples = words().zip(words().skip(1)).zip(words().skip(2));
    let is_text = |word: &[u8]| !is_row(word) && !is_number(word);
    let is_date = |word: &[u8]| {
        let parts = word.split(|byte| !byte.is_ascii_digit()).filter(|part| !part.is_empty());
        let lengths: Vec<usize> = parts.map(<[u8]>::len).take(3).collect();
        matches!(lengths[..], [4, 1..=2, 1..=2] | [1..=2, 1..=2, 4] | [2, 2, 2])
            && !word.iter().any(|byte| matches!(byte, b',' | b';'))
    };
    words().any(is_text)
        && (!words().take(2).all(|word| word[0].is_ascii_digit()) || words().take(1).any(is_date))
        && !triples.any(|((a, b), c)| has_digit(a) && has_digit(b) && is_row(c))
        && !line.iter().any(u8::is_ascii_control)
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Case, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let result = self.advance();
        if result.is_err() {
            self.stage = Stage::Ended;
            self.ready.clear();
        }
        result.transpose()
    }
}

impl<R> std::fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader").field("puzzle", &self.puzzle).finish_non_exhaustive()
    }
}
