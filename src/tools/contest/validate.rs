//! The judge's format and limits, byte for byte.
//!
//! This shares no parsing with the forgiving reader. After a breach it takes the likeliest reading
//! and goes on, so that one run names them all and one breach does not cause false ones after it.

use std::iter::Peekable;
use std::ops::RangeInclusive;

use crate::base::reason::counted;
use crate::tools::generate::limits;
use crate::{PuzzleKind, ReadError, Reader};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const UTF_16_MARKS: [&[u8]; 2] = [b"\xff\xfe", b"\xfe\xff"];

/// Reports each breach, case by case. Without `puzzle`, it is recognised.
pub fn validate(bytes: &[u8], puzzle: Option<PuzzleKind>, report: &mut dyn FnMut(ReadError)) {
    let mut at_start = |message: &str| report(ReadError::new(1, 0, b"", message.to_owned()));
    if UTF_16_MARKS.iter().any(|mark| bytes.starts_with(mark)) {
        return at_start("the file is in UTF-16; expected ASCII");
    }
    let text = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
    if text.len() < bytes.len() {
        at_start("a byte-order mark; expected ASCII");
    }
    let Some(puzzle) = puzzle.or_else(|| recognise(text)) else {
        return at_start("expected the header or the terminator of a jigsaw, maze or rooks file");
    };
    let lines = (1..).zip(text.split_inclusive(|&byte| byte == b'\n'));
    let lines = lines.map(|(number, raw)| Line { number, raw }).peekable();
    Validator { puzzle, lines, last_number: 0, report }.file();
}

fn recognise(text: &[u8]) -> Option<PuzzleKind> {
    let mut reader = Reader::new(text);
    reader.next();
    reader.puzzle().or_else(|| {
        let mut lines = text.split(|&byte| byte == b'\n').map(|raw| Line { number: 0, raw });
        let numbers = lines.find(Line::is_numbers)?.words().count();
        let is_letter =
            |line: Line<'_>| line.content().first().is_some_and(u8::is_ascii_alphabetic);
        Some(match numbers {
            3.. if !text.contains(&b'#') => PuzzleKind::Maze,
            2 if lines.next().is_some_and(is_letter) => PuzzleKind::Jigsaw,
            _ => PuzzleKind::Rooks,
        })
    })
}

#[derive(Clone, Copy)]
struct Line<'a> {
    number: u64,
    /// With its line end.
    raw: &'a [u8],
}

impl<'a> Line<'a> {
    fn content(&self) -> &'a [u8] {
        self.raw.trim_ascii()
    }

    /// Each word with its offset.
    fn words(&self) -> impl Iterator<Item = (usize, &'a [u8])> + use<'a> {
        let pieces = self.raw.split(u8::is_ascii_whitespace).scan(0, |offset, piece| {
            Some((std::mem::replace(offset, *offset + piece.len() + 1), piece))
        });
        pieces.filter(|(_, word)| !word.is_empty())
    }

    fn is_numbers(&self) -> bool {
        let is_number =
            |word: &[u8]| matches!(word, [b'0'..=b'9', ..] | [b'-' | b'+', b'0'..=b'9', ..]);
        self.words().next().is_some_and(|(_, word)| is_number(word))
    }

    /// The offset just after the last word.
    fn end(&self) -> usize {
        self.raw.trim_ascii_end().len()
    }
}

struct Validator<'a, 'r, I: Iterator<Item = Line<'a>>> {
    puzzle: PuzzleKind,
    lines: Peekable<I>,
    last_number: u64,
    report: &'r mut dyn FnMut(ReadError),
}

impl<'a, I: Iterator<Item = Line<'a>>> Validator<'a, '_, I> {
    fn file(&mut self) {
        while let Some(line) = self.next_if(|_| true) {
            if self.is_terminator(&line) {
                self.spacing(line, true);
                if let Some(extra) = self.next_if(|_| true) {
                    self.breach(extra, 0, "expected the end of the file after the terminator");
                }
                return;
            } else if line.is_numbers() {
                self.case(line);
            } else if line.content().is_empty() {
                self.breach(line, 0, "an empty line; expected a header or the terminator");
            } else {
                self.breach(line, 0, "expected a header or the terminator");
            }
        }
        self.breach_at_next(&format!("the terminator `{}` is missing", self.puzzle.terminator()));
    }

    fn is_terminator(&self, line: &Line<'_>) -> bool {
        line.words().map(|(_, word)| word).eq(self
            .puzzle
            .terminator()
            .split(' ')
            .map(str::as_bytes))
    }

    fn case(&mut self, header: Line<'a>) {
        let Some((rows, columns)) = self.header(header) else {
            while self.next_if(|line| !line.is_numbers()).is_some() {}
            return;
        };
        match self.puzzle {
            PuzzleKind::Jigsaw => {
                self.rows(rows.saturating_mul(columns), 4, b"FOI", b"");
                self.line_after_pieces();
            }
            PuzzleKind::Maze => {
                for missing in self.rows(rows, columns, b".XSD", b"SD") {
                    self.breach(header, 0, format!("this maze has no {}", char::from(missing)));
                }
            }
            PuzzleKind::Rooks => _ = self.rows(rows, columns, b"#.", b""),
        }
    }

    /// The rows and columns, if they can be read, even beyond the limits.
    fn header(&mut self, line: Line<'a>) -> Option<(usize, usize)> {
        let names: &[&str] = match self.puzzle {
            PuzzleKind::Jigsaw => &["n", "m"],
            PuzzleKind::Maze => &["N", "M", "T"],
            PuzzleKind::Rooks => &["n", "k"],
        };
        self.spacing(line, true);
        let words: Vec<_> = line.words().take(names.len() + 1).collect();
        if words.len() != names.len() {
            let offset = words.get(names.len()).map_or(line.end(), |&(offset, _)| offset);
            let (header, terminator) = (names.join(" "), self.puzzle.terminator());
            self.breach(
                line,
                offset,
                format!("expected `{header}` or the terminator `{terminator}`"),
            );
            return None;
        }
        let puzzle = self.puzzle;
        let mut number =
            |index: usize, allowed| self.number(line, words[index], names[index], allowed);
        let sides = limits::sides(puzzle);
        let rows = number(0, sides.clone());
        let columns = match puzzle {
            PuzzleKind::Rooks => {
                number(1, 1..=rows.unwrap_or(*sides.end()).max(1));
                rows
            }
            _ => number(1, sides),
        };
        if puzzle == PuzzleKind::Maze {
            number(2, limits::STEPS);
        }
        rows.zip(columns)
    }

    fn number(
        &mut self,
        line: Line<'a>,
        (offset, word): (usize, &[u8]),
        name: &str,
        allowed: RangeInclusive<usize>,
    ) -> Option<usize> {
        let value = str::from_utf8(word).ok().and_then(|word| word.parse::<usize>().ok());
        let range = format!("from {} to {}", allowed.start(), allowed.end());
        let message = match value {
            None => format!("expected {name}, a number {range}"),
            Some(value) if !allowed.contains(&value) => {
                format!("{name} is {value}; the judge allows {range}")
            }
            Some(_) if matches!(word[0], b'0' | b'+') => {
                format!("{name} has a sign or a leading zero")
            }
            Some(_) => return value,
        };
        self.breach(line, offset, message);
        value
    }

    /// Checks the rows or pieces of a case. Returns those marks of `once` that did not appear.
    fn rows(&mut self, rows: usize, width: usize, marks: &[u8], once: &[u8]) -> Vec<u8> {
        let noun = if self.puzzle == PuzzleKind::Jigsaw { "piece" } else { "row" };
        let listed: Vec<String> = marks.iter().map(|&mark| char::from(mark).to_string()).collect();
        let listed = listed.join(" ");
        let mut unseen = once.to_vec();
        for row in 1..=rows {
            let mut first_empty = None;
            while let Some(empty) = self.next_if(|line| line.content().is_empty()) {
                first_empty.get_or_insert(empty);
            }
            let next = self.next_if(|line| !line.is_numbers());
            let expected = format_args!("expected {noun} {row} of {rows}");
            match (first_empty, next) {
                (Some(empty), _) => self.breach(empty, 0, format!("an empty line; {expected}")),
                (None, None) => self.breach_at_next(&format!("the case ends too soon; {expected}")),
                (None, Some(_)) => {}
            }
            let Some(line) = next else { return Vec::new() };

            self.spacing(line, false);
            let (mut length, mut past_width) = (0, line.end());
            let (mut has_foreign, mut has_second) = (false, false);
            for (offset, byte) in characters(line) {
                if length == width {
                    past_width = offset;
                }
                length += 1;
                if !marks.contains(&byte) && !std::mem::replace(&mut has_foreign, true) {
                    self.breach(
                        line,
                        offset,
                        format!("a foreign character; expected one of {listed}"),
                    );
                }
                // A lower-case mark is foreign, but not missing as well.
                let mark = byte.to_ascii_uppercase();
                if once.contains(&mark)
                    && !unseen.contains(&mark)
                    && !std::mem::replace(&mut has_second, true)
                {
                    self.breach(line, offset, format!("a second {}", char::from(mark)));
                }
                unseen.retain(|&other| other != mark);
            }
            if length != width {
                let found = counted(length, "character");
                self.breach(line, past_width, format!("this {noun} has {found}; expected {width}"));
            }
        }
        unseen
    }

    /// The judge's own sample has no empty line after its last case.
    fn line_after_pieces(&mut self) {
        let next = self.lines.peek().copied();
        if let Some(empty) = self.next_if(|line| line.content().is_empty()) {
            self.spacing(empty, false);
        } else if next.is_some_and(|line| line.is_numbers() && !self.is_terminator(&line)) {
            self.breach_at_next("expected an empty line after the pieces");
        }
    }

    fn spacing(&mut self, line: Line<'a>, has_gaps: bool) {
        let (mut end_of_last, mut first_bad_gap) = (0, None);
        for (offset, word) in line.words() {
            if end_of_last == 0 && offset > 0 {
                self.breach(line, 0, "white space at the start of the line");
            } else if end_of_last > 0 && !(has_gaps && &line.raw[end_of_last..offset] == b" ") {
                first_bad_gap.get_or_insert(end_of_last);
            }
            end_of_last = offset + word.len();
        }
        if let Some(gap) = first_bad_gap {
            let message =
                if has_gaps { "expected exactly one space" } else { "white space inside the line" };
            self.breach(line, gap, message);
        }
        let text = line.raw.strip_suffix(b"\n").unwrap_or(line.raw);
        let before_return = text.strip_suffix(b"\r").unwrap_or(text);
        if before_return.len() > end_of_last {
            self.breach(line, end_of_last, "white space at the end of the line");
        }
        if before_return.len() < text.len() {
            self.breach(line, before_return.len(), "a carriage return; expected a line feed alone");
        } else if text.len() == line.raw.len() {
            self.breach(line, text.len(), "the last line does not end with a line feed");
        }
    }

    fn next_if(&mut self, accepts: impl FnOnce(&Line<'a>) -> bool) -> Option<Line<'a>> {
        self.lines.next_if(accepts).inspect(|line| self.last_number = line.number)
    }

    fn breach(&mut self, line: Line<'a>, offset: usize, message: impl Into<String>) {
        let index = String::from_utf8_lossy(&line.raw[..offset]).chars().count();
        let text = line.raw.strip_suffix(b"\n").unwrap_or(line.raw);
        (self.report)(ReadError::new(line.number, index, text, message.into()));
    }

    fn breach_at_next(&mut self, message: &str) {
        let end_of_file = Line { number: self.last_number + 1, raw: b"" };
        let line = self.lines.peek().copied().unwrap_or(end_of_file);
        self.breach(line, 0, message);
    }
}

/// The first byte of each character but white space, with its offset.
fn characters(line: Line<'_>) -> impl Iterator<Item = (usize, u8)> {
    let continues_character = move |offset: usize| {
        line.raw[offset] & 0xc0 == 0x80 && offset > 0 && !line.raw[offset - 1].is_ascii()
    };
    let bytes = line.raw.iter().copied().enumerate();
    bytes.filter(move |&(offset, byte)| !byte.is_ascii_whitespace() && !continues_character(offset))
}
