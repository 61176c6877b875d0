//! Reads a file in any form.
//!
//! The judge's reader goes first, so that a judge file keeps its meaning and is answered case by
//! case. Only if that finds no first case is the whole input read, and its form recognised.

use std::io::{self, Cursor, Read};
use std::sync::{Arc, Mutex, PoisonError};
use std::{fmt, mem, vec};

use super::boards;
use super::text::{Fused, MOST_BYTES, read_whole, without_markdown};
use crate::{Case, Form, LoadOptions, PuzzleKind, ReadError, Reader, Warning};

/// Reads the cases of a judge file, or a board as its owner has it: a grid, a table from a
/// spreadsheet, JSON, Matrix Market, a Moving AI map, pairs, or a list of people.
///
/// Input that could be read in two ways is refused. After an error the loader ends.
///
/// ```
/// use gridwit::{Budget, Case, LoadOptions, Loader, Puzzle};
///
/// let rota = ",Mon,Tue\nAda,yes,no\nBen,yes,yes\n";
/// let case = Loader::new(rota.as_bytes(), LoadOptions::new()).next().transpose()?;
/// let Some(Case::Rooks(board)) = case else { panic!("not a rooks board") };
/// assert_eq!(board.count(&Budget::new())?, 1);
/// assert_eq!(board.row_names().unwrap(), ["Ada", "Ben"]);
///
/// let options = LoadOptions::new().step_range(..=4);
/// let case = Loader::new("S..\n.#.\n..E\n".as_bytes(), options).next().transpose()?;
/// let Some(Case::Maze(maze)) = case else { panic!("not a maze") };
/// assert_eq!(maze.count(&Budget::new())?, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Loader<R> {
    input: Recorded<R>,
    options: LoadOptions,
    source: Source<R>,
    puzzle: Option<PuzzleKind>,
    warnings: Vec<Warning>,
    stops_at_terminator: bool,
    warns_of_empty_board: bool,
}

enum Source<R> {
    Unopened,
    Judge(Box<Reader<Recorded<R>>>),
    /// Cases that have been read, each with its line, and perhaps the error after them.
    Read(vec::IntoIter<Result<(u64, Case), ReadError>>),
}

impl<R: Read> Loader<R> {
    /// A loader of `input`, which it buffers itself.
    pub fn new(input: R, options: LoadOptions) -> Loader<R> {
        Loader {
            input: Recorded(Arc::new(Mutex::new((Fused(Some(input)), Some(Vec::new()))))),
            puzzle: options.puzzle,
            options,
            source: Source::Unopened,
            warnings: Vec::new(),
            stops_at_terminator: false,
            warns_of_empty_board: true,
        }
    }

    /// Ends a judge file at its terminator, as someone who types expects.
    #[must_use]
    pub fn stopping_at_terminator(self) -> Loader<R> {
        Loader { stops_at_terminator: true, ..self }
    }

    /// The puzzle that is being read, once a case or a terminator has shown it.
    pub fn puzzle(&self) -> Option<PuzzleKind> {
        self.puzzle
    }

    /// What was skipped or looks mistaken, since the last call. Only the first few places in a file
    /// are reported.
    #[inline]
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        mem::take(&mut self.warnings)
    }

    #[inline]
    fn advance(&mut self) -> Option<Result<(u64, Case), ReadError>> {
        match &mut self.source {
            Source::Unopened => self.open(),
            Source::Read(cases) => cases.next(),
            Source::Judge(reader) => {
                let case = reader.next();
                self.puzzle = reader.puzzle();
                self.warnings.append(&mut reader.take_warnings());
                Some(case?.map(|case| (reader.line(), case)))
            }
        }
    }

    /// Settles the form, and gives the first case.
    #[cold]
    fn open(&mut self) -> Option<Result<(u64, Case), ReadError>> {
        let may_be_judge = matches!(self.options.form, None | Some(Form::Judge));
        let mut is_only_terminator = false;
        if may_be_judge && !self.options.changes_symbols() {
            self.source = Source::Judge(Box::new(self.judge_reader(self.input.clone())));
            match self.advance() {
                Some(Ok(case)) => {
                    self.input.stop_recording();
                    return Some(Ok(case));
                }
                None if self.stops_at_terminator || self.options.form.is_some() => return None,
                ending => is_only_terminator = ending.is_none(),
            }
        }
        let text = read_whole(Cursor::new(self.input.stop_recording()).chain(self.input.clone()));
        let cases = match text.map(without_markdown) {
            Ok(text) if is_only_terminator && !boards::is_table_after_all(&text, &self.options) => {
                return None;
            }
            Ok(text) => self.read_text(&text),
            Err(error) => {
                self.warnings.clear();
                vec![Err(error)]
            }
        };
        self.source = Source::Read(cases.into_iter());
        self.advance()
    }

    fn read_text(&mut self, text: &str) -> Vec<Result<(u64, Case), ReadError>> {
        let form = boards::form_of(text, &self.options);
        if form != Form::Judge {
            let cases;
            (cases, self.warnings) = boards::read(text, form, &self.options);
            return cases.map_or_else(
                |error| vec![Err(error)],
                |cases| cases.into_iter().map(Ok).collect(),
            );
        }
        if self.options.form.is_some() && self.options.changes_symbols() {
            let message =
                "--open, --blocked, --start and --door are not for --read judge; use --read grid";
            return vec![Err(ReadError::new(1, 0, &[], message.to_owned()))];
        }
        let mut reader = self.judge_reader(text.as_bytes());
        let cases =
            std::iter::from_fn(|| Some(reader.next()?.map(|case| (reader.line(), case)))).collect();
        (self.puzzle, self.warnings) = (reader.puzzle(), reader.take_warnings());
        cases
    }

    fn judge_reader<I: Read>(&self, input: I) -> Reader<I> {
        let reader = self.options.puzzle.into_iter().fold(Reader::new(input), Reader::expecting);
        if self.stops_at_terminator { reader.stopping_at_terminator() } else { reader }
    }

    #[inline]
    fn with_options_applied(&mut self, (line, case): (u64, Case)) -> Result<Case, ReadError> {
        self.puzzle = Some(case.kind());
        if let Case::Rooks(rooks) = &case
            && self.warns_of_empty_board
            && rooks.usable.words().iter().all(|&word| word == 0)
        {
            self.warns_of_empty_board = false;
            let message = "this board has no usable cell; --open says which symbols are usable";
            self.warnings.push(Warning::new(line, message));
        }
        self.options.apply(case).map_err(|problem| ReadError::new(line, 0, &[], problem))
    }
}

/// The same loader for a judge, to whom a board without a usable cell is an ordinary case.
pub fn expecting_empty_boards<R>(loader: Loader<R>) -> Loader<R> {
    Loader { warns_of_empty_board: false, ..loader }
}

impl<R: Read> Iterator for Loader<R> {
    type Item = Result<Case, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let case = self.advance()?.and_then(|case| self.with_options_applied(case));
        if case.is_err() {
            self.source = Source::Read(Vec::new().into_iter());
        }
        Some(case)
    }
}

impl<R> fmt::Debug for Loader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loader").field("options", &self.options).finish_non_exhaustive()
    }
}

/// A copy this long is too large for a board in any encoding, so the rest need not be kept.
const MOST_RECORDED_BYTES: usize = 4 * MOST_BYTES;

/// An input and a copy of what has been read from it, so that a second reader can start again.
#[expect(clippy::type_complexity, reason = "a pair behind a lock")]
struct Recorded<R>(Arc<Mutex<(Fused<R>, Option<Vec<u8>>)>>);

impl<R> Recorded<R> {
    fn stop_recording(&self) -> Vec<u8> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).1.take().unwrap_or_default()
    }
}

impl<R> Clone for Recorded<R> {
    fn clone(&self) -> Recorded<R> {
        Recorded(Arc::clone(&self.0))
    }
}

impl<R: Read> Read for Recorded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (input, copy) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let length = input.read(buffer)?;
        if let Some(copy) = copy.as_mut().filter(|copy| copy.len() <= MOST_RECORDED_BYTES) {
            copy.extend_from_slice(&buffer[..length]);
        }
        Ok(length)
    }
}
