//! One line of JSON output, written straight into a buffer: a solution can hold a million numbers.

use serde::Serialize;

use super::{write_cell, write_number};
use crate::engine::Tally;
use crate::puzzles::any::Solution;
use crate::{Assembly, Cell, Evidence, PuzzleKind, Reason};

/// An object that is being written.
#[must_use = "the object is open until `end`"]
pub struct Record<'a>(&'a mut Vec<u8>);

impl<'a> Record<'a> {
    /// Opens the object for a case, numbered from 1.
    pub fn new(
        out: &'a mut Vec<u8>,
        file: Option<&str>,
        case: u64,
        puzzle: PuzzleKind,
    ) -> Record<'a> {
        out.extend_from_slice(b"{\"case\":");
        out.extend_from_slice(itoa::Buffer::new().format(case).as_bytes());
        let record = Record(out).field("puzzle", puzzle.name());
        match file {
            Some(file) => record.field("file", file),
            None => record,
        }
    }

    /// Adds a field. Names are our own, and need no escaping.
    pub fn field(mut self, name: &str, value: impl Serialize) -> Self {
        self.name(name);
        serde_json::to_writer(&mut *self.0, &value).expect("plain data is written to memory");
        self
    }

    /// Adds `"answer"`: yes, no or, for `None`, unknown.
    pub fn answer(self, answer: Option<bool>) -> Self {
        self.field("answer", answer.map_or("unknown", |yes| if yes { "yes" } else { "no" }))
    }

    /// Adds `"solution"`, and `"turns"` if it has them.
    pub fn solution(self, solution: &Solution<'_>) -> Self {
        match solution {
            Solution::Cells(cells) => self.cells("solution", cells),
            Solution::Assembly(assembly, columns) => self.assembly("solution", assembly, *columns),
        }
    }

    /// Adds an assembly row by row, and `"turns"` if it has them.
    pub fn assembly(self, name: &str, assembly: &Assembly, columns: usize) -> Self {
        let record = self.rows(name, assembly.pieces(), columns);
        match assembly.turns() {
            Some(turns) => record.rows("turns", turns, columns),
            None => record,
        }
    }

    /// Adds `"answer"` with `"count"` or `"counts"`.
    pub fn tally(self, tally: &Tally) -> Self {
        match tally {
            Tally::One(count) => {
                self.answer(Some(!count.is_zero())).field("count", format_args!("{count}"))
            }
            Tally::BySize(counts) => {
                self.answer(Some(!counts.is_empty())).object("counts", |object| {
                    counts.iter().fold(object, |object, (size, count)| {
                        object.field(&size.to_string(), format_args!("{count}"))
                    })
                })
            }
        }
    }

    /// Adds `"reason"`, with the evidence as further fields of it.
    pub fn reason(self, reason: &Reason) -> Self {
        self.object("reason", |object| {
            let object = object.field("kind", reason.kind()).field("message", reason.message());
            reason.evidence().fold(object, |object, (name, evidence)| match evidence {
                Evidence::Number(number) => object.field(name, number),
                Evidence::Numbers(numbers) => object.field(name, numbers),
                Evidence::Cells(cells) => object.cells(name, cells),
                Evidence::Text(text) => object.field(name, text),
            })
        })
    }

    /// Closes the object and its line.
    pub fn end(self) {
        self.0.extend_from_slice(b"}\n");
    }

    fn name(&mut self, name: &str) {
        if self.0.last() != Some(&b'{') {
            self.0.push(b',');
        }
        self.0.push(b'"');
        self.0.extend_from_slice(name.as_bytes());
        self.0.extend_from_slice(b"\":");
    }

    fn object(mut self, name: &str, fill: impl FnOnce(Self) -> Self) -> Self {
        self.name(name);
        self.0.push(b'{');
        let filled = fill(self);
        filled.0.push(b'}');
        filled
    }

    fn cells(mut self, name: &str, cells: &[Cell]) -> Self {
        self.name(name);
        write_array(self.0, cells, |out, &cell| {
            out.push(b'[');
            write_cell(out, cell, 0, b',');
            out.push(b']');
        });
        self
    }

    fn rows<T: Copy + Into<usize>>(mut self, name: &str, numbers: &[T], columns: usize) -> Self {
        self.name(name);
        write_array(self.0, numbers.chunks(columns), |out, row| {
            write_array(out, row, |out, &number| write_number(out, number.into()));
        });
        self
    }
}

fn write_array<T>(
    out: &mut Vec<u8>,
    items: impl IntoIterator<Item = T>,
    write: impl Fn(&mut Vec<u8>, T),
) {
    out.push(b'[');
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            out.push(b',');
        }
        write(out, item);
    }
    out.push(b']');
}
