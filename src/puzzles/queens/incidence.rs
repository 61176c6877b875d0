//! The squares of a board, each with its four lines. Only lines with a square are numbered, so the
//! tables of a search stay small on a board that is nearly empty.

use std::ops::Range;

use super::model::{DIRECTIONS, QueenBoard, Square};
use crate::Stop;
use crate::base::budget::{Buffer, Meter};

pub(crate) struct Incidence {
    pub(super) squares: Buffer<Square>,
    /// For each square, its line in each direction.
    pub(super) lines: Buffer<[u32; DIRECTIONS]>,
    /// For each line, the number of its squares.
    pub(super) lengths: Buffer<u32>,
    /// The first line of each direction, and then the number of lines.
    starts: [usize; DIRECTIONS + 1],
}

impl Incidence {
    pub(super) fn new(board: QueenBoard, meter: &Meter) -> Result<Incidence, Stop> {
        let (QueenBoard { shape, squares }, mut ticker) = (board, meter.ticker());
        // Each entry is the length of its line at first, and then its new number.
        let mut table = meter.table::<u32>(shape.line_count())?;
        let table = &mut table[..];
        for &square in squares.iter() {
            ticker.tick(5)?;
            shape.lines(square).into_iter().for_each(|line| table[line] += 1);
        }
        let (mut lengths, mut starts) = (meter.buffer(), [0; DIRECTIONS + 1]);
        for (direction, ends) in shape.starts().windows(2).enumerate() {
            for entry in table[ends[0]..ends[1]].iter_mut().filter(|length| **length > 0) {
                let length = std::mem::replace(entry, lengths.len() as u32);
                lengths.push(length)?;
            }
            starts[direction + 1] = lengths.len();
        }
        let mut lines = meter.buffer();
        lines.reserve(squares.len())?;
        for &square in squares.iter() {
            ticker.tick(10)?;
            lines.push(shape.lines(square).map(|line| table[line]))?;
        }
        Ok(Incidence { squares, lines, lengths, starts })
    }

    pub(super) fn line_count(&self) -> usize {
        self.lengths.len()
    }

    pub(super) fn lines_of(&self, direction: usize) -> Range<usize> {
        self.starts[direction]..self.starts[direction + 1]
    }

    /// The fewest lines in any one direction, which bounds the number of queens.
    pub(super) fn fewest_lines(&self) -> usize {
        (0..DIRECTIONS).map(|direction| self.lines_of(direction).len()).fold(usize::MAX, usize::min)
    }
}
