//! The rows or pieces of a case. Memory grows with what has been read, never with the header.

use std::io::Read;

use super::header::{Size, is_number, starts_with_two_numbers};
use crate::base::grid::BitGrid;
use crate::base::reason::counted;
use crate::formats::text::{ELLIPSIS, Words};
use crate::puzzles::jigsaw::Shape;
use crate::{Case, Cell, Jigsaw, Maze, PuzzleKind, ReadError, Rooks};

pub(super) enum Body {
    Case(Case),
    /// In a file that is not recognised yet: the case as a rooks board, and its error as a maze.
    DotsOnly(Case, ReadError),
}

// The classes of a character. They are bits so that a whole row can be classed without a branch.
const DOT: u8 = 1;
const USABLE: u8 = 2;
const WALL: u8 = 4;
const START_OR_DOOR: u8 = 8;
const EDGE: u8 = 16;
const THREE_DOTS: u8 = 32;
const SPACE: u8 = 64;
const OTHER: u8 = 128;
const MAZE_ONLY: u8 = WALL | START_OR_DOOR;

const CLASSES: [u8; 256] = {
    let mut classes = [OTHER; 256];
    let mut byte = 0;
    while byte < 256 {
        classes[byte] = match (byte as u8).to_ascii_uppercase() {
            b'.' => DOT,
            b'#' => USABLE,
            b'X' => WALL,
            b'S' | b'D' => START_OR_DOOR,
            b'F' | b'O' | b'I' => EDGE,
            ELLIPSIS => THREE_DOTS,
            b' ' => SPACE,
            _ => OTHER,
        };
        byte += 1;
    }
    classes
};

#[inline]
fn class(byte: u8) -> u8 {
    CLASSES[byte as usize]
}

/// Whether the character can be part of a row or a piece of some puzzle.
pub(super) fn is_mark(byte: u8) -> bool {
    class(byte) & (SPACE | OTHER) == 0
}

pub(super) fn read<R: Read>(words: &mut Words<R>, size: Size) -> Result<Body, ReadError> {
    let mut items = Items { words, size, taken: 0, tidied: Vec::new() };
    if size.puzzle == Some(PuzzleKind::Jigsaw) { items.read_pieces() } else { items.read_board() }
}

/// The rows of a board or the pieces of a heap: both are runs of marks of a known width.
struct Items<'a, R> {
    words: &'a mut Words<R>,
    size: Size,
    taken: usize,
    /// The current item without its spaces and ellipses, if it had any.
    tidied: Vec<u8>,
}

/// The item at the cursor: how many characters it spans, and the classes among them.
#[derive(Clone, Copy)]
struct Span {
    length: usize,
    classes: u8,
}

impl<R: Read> Items<'_, R> {
    fn read_pieces(&mut self) -> Result<Body, ReadError> {
        let mut pieces = Vec::with_capacity(self.wanted().min(64));
        while self.taken < self.wanted() {
            let span = self.locate()?;
            pieces.extend(Shape::from_letters(self.marks(span)));
            self.pass(span)?;
        }
        let Size { rows, columns, .. } = self.size;
        Ok(Body::Case(Case::Jigsaw(Jigsaw { rows, columns, pieces, turning: false })))
    }

    fn read_board(&mut self) -> Result<Body, ReadError> {
        let Size { rows, columns, amount, line, .. } = self.size;
        let mut bits = Vec::with_capacity(rows.min(16));
        let (mut start, mut door) = (None, None);
        for row in 0..rows {
            let span = self.locate()?;
            let marks = self.marks(span);
            // Walls and usable squares never share a board, so one grid serves until we know which.
            let pack = |chunk: &[u8]| {
                chunk.iter().rev().fold(0, |word, &mark| {
                    word << 1 | u64::from(class(mark) & (WALL | USABLE) != 0)
                })
            };
            bits.extend(marks.chunks(64).map(pack));
            if span.classes & START_OR_DOOR != 0 {
                for (column, mark) in
                    marks.iter().enumerate().filter(|(_, mark)| class(**mark) == START_OR_DOOR)
                {
                    let end = if mark.eq_ignore_ascii_case(&b'S') { &mut start } else { &mut door };
                    if end.replace(Cell::new(row, column)).is_some() {
                        let message = format!(
                            "found a second `{}`; expected exactly one in a maze",
                            mark.to_ascii_uppercase() as char
                        );
                        return Err(self.words.error(self.offset_of(column), message));
                    }
                }
            }
            self.pass(span)?;
        }

        let marked = BitGrid::from_words(rows, columns, bits);
        let rooks = |usable| Case::Rooks(Rooks::from_grid(usable, amount));
        let lacking = |what: &str| {
            self.words.error(0, format!("the maze that starts on line {line} has no {what}"))
        };
        match (self.size.puzzle, start, door) {
            (Some(PuzzleKind::Rooks), ..) => Ok(Body::Case(rooks(marked))),
            (None, ..) => Ok(Body::DotsOnly(
                rooks(marked),
                lacking(
                    "`S` and no `D`; expected one of each, or the terminator `-1 -1` if it is a rooks board",
                ),
            )),
            (_, Some(start), Some(door)) => {
                Ok(Body::Case(Case::Maze(Maze::from_grid(inverted(marked), start, door, amount))))
            }
            (_, None, _) => Err(lacking("`S`; expected exactly one start")),
            (_, _, None) => Err(lacking("`D`; expected exactly one door")),
        }
    }

    /// Finds the next item: one word of the full width, or else a whole line of that width.
    #[inline]
    fn locate(&mut self) -> Result<Span, ReadError> {
        if !self.words.seek()? {
            return Err(self.missing("the input ends"));
        }
        let (rest, width) = (self.words.rest(), self.width());
        if let (Some(marks), None | Some(b' ')) = (rest.get(..width), rest.get(width)) {
            let classes = marks.iter().fold(0, |all, &mark| all | class(mark));
            if self.size.puzzle.is_some() && classes & !self.alphabet().0 == 0 {
                return Ok(Span { length: width, classes });
            }
        }
        self.locate_untidy()
    }

    fn locate_untidy(&mut self) -> Result<Span, ReadError> {
        if starts_with_two_numbers(self.words.rest()) {
            return Err(self.missing("found a number"));
        }
        let width_of = |text: &[u8]| text.iter().map(|&byte| marks_in(byte)).sum::<usize>();
        let is_alone = self.words.is_at_line_start() && width_of(self.words.word()) != self.width();
        let length = if is_alone {
            self.words.rest().trim_ascii_end().len()
        } else {
            self.words.word().len()
        };

        let mut span = Span { length, classes: 0 };
        for index in 0..length {
            let found = class(self.words.rest()[index]);
            if self.size.puzzle.is_none() && found & (USABLE | MAZE_ONLY) != 0 {
                self.size.puzzle =
                    Some(if found == USABLE { PuzzleKind::Rooks } else { PuzzleKind::Maze });
            }
            let (allowed, expected) = self.alphabet();
            if found != SPACE && found & allowed == 0 && (found != THREE_DOTS || allowed & DOT == 0)
            {
                return Err(self.words.error(
                    index,
                    format!("found {}; expected {expected}", self.words.quote(index)),
                ));
            }
            span.classes |= found;
        }

        let text = &self.words.rest()[..length];
        let (found, width) = (width_of(text), self.width());
        if found != width {
            let hint = match span.classes & THREE_DOTS {
                0 if self.words.is_at_line_start() => "",
                0 => " in one word, since it shares its line",
                _ => ", counting `…` as three dots",
            };
            let message = format!(
                "{} {} has {}; expected {width}{hint}",
                self.noun(),
                self.taken + 1,
                counted(found, "character")
            );
            return Err(self
                .words
                .error(if found < width { length } else { self.offset_of(width) }, message));
        }
        self.tidied.clear();
        let marks = |&byte: &u8| {
            std::iter::repeat_n(if byte == ELLIPSIS { b'.' } else { byte }, marks_in(byte))
        };
        self.tidied.extend(text.iter().flat_map(marks));
        Ok(span)
    }

    #[inline]
    fn marks(&self, span: Span) -> &[u8] {
        if span.classes & (SPACE | THREE_DOTS) == 0 {
            &self.words.rest()[..span.length]
        } else {
            &self.tidied
        }
    }

    /// Moves past an item. Only the next header may share a line with the last one.
    #[inline]
    fn pass(&mut self, span: Span) -> Result<(), ReadError> {
        self.words.skip(span.length);
        self.taken += 1;
        if self.taken < self.wanted()
            || self.words.rest().is_empty()
            || is_number(self.words.word())
        {
            return Ok(());
        }
        let message = format!(
            "found {} after the last {}; expected the end of the line",
            self.words.quote(0),
            self.noun()
        );
        Err(self.words.error(0, message))
    }

    /// Where the mark of the given column stands, counted from the cursor.
    fn offset_of(&self, column: usize) -> usize {
        let mut marks = 0;
        let mut passes_column = |byte: &u8| {
            marks += marks_in(*byte);
            marks > column
        };
        self.words.rest().iter().position(&mut passes_column).unwrap_or(0)
    }

    fn missing(&self, event: &str) -> ReadError {
        let (noun, line) = (self.noun(), self.size.line);
        let message = format!(
            "{event} inside the case that starts on line {line}; expected {noun} {} of {}",
            self.taken + 1,
            self.wanted()
        );
        self.words.error(0, message)
    }

    #[inline]
    fn is_heap(&self) -> bool {
        self.size.puzzle == Some(PuzzleKind::Jigsaw)
    }

    #[inline]
    fn wanted(&self) -> usize {
        if self.is_heap() { self.size.rows * self.size.columns } else { self.size.rows }
    }

    #[inline]
    fn width(&self) -> usize {
        if self.is_heap() { 4 } else { self.size.columns }
    }

    fn noun(&self) -> &'static str {
        if self.is_heap() { "piece" } else { "row" }
    }

    #[inline]
    fn alphabet(&self) -> (u8, &'static str) {
        match self.size.puzzle {
            Some(PuzzleKind::Jigsaw) => (EDGE, "`F`, `O` or `I` in a piece"),
            Some(PuzzleKind::Maze) => (DOT | MAZE_ONLY, "`.`, `X`, `S` or `D` in a maze"),
            Some(PuzzleKind::Rooks) => (DOT | USABLE, "`#` or `.` on a rooks board"),
            None => (DOT, "`.`, `X`, `S` or `D` in a maze, or `#` or `.` on a rooks board"),
        }
    }
}

fn marks_in(byte: u8) -> usize {
    match byte {
        b' ' => 0,
        ELLIPSIS => 3,
        _ => 1,
    }
}

fn inverted(mut grid: BitGrid) -> BitGrid {
    let spare_bits = grid.words_per_row() * 64 - grid.columns();
    for row in 0..grid.rows() {
        let words = grid.row_mut(row);
        words.iter_mut().for_each(|word| *word = !*word);
        words[words.len() - 1] &= u64::MAX >> spare_bits;
    }
    grid
}
