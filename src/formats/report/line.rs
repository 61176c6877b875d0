//! A solution on one line of text: numbers from 1, or pairs of names.

use super::pairs::PairWriter;
use crate::puzzles::any::Solution;
use crate::{Case, Cell};

/// Writes the solutions of one case, in its names if it has any.
pub struct LineWriter(Option<PairWriter>);

impl LineWriter {
    /// A writer for `case`.
    pub fn new(case: &Case) -> LineWriter {
        LineWriter(PairWriter::of(case))
    }

    /// Whether the lines hold names.
    pub fn has_names(&self) -> bool {
        self.0.is_some()
    }

    /// Appends `solution` and a line end.
    #[inline]
    pub fn write(&self, out: &mut Vec<u8>, solution: &Solution<'_>) {
        match (&self.0, solution) {
            (Some(pairs), Solution::Cells(cells)) if !cells.is_empty() => pairs.write(out, cells),
            _ => write_numbers(out, solution),
        }
    }
}

fn write_numbers(out: &mut Vec<u8>, solution: &Solution<'_>) {
    match solution {
        Solution::Cells(cells) if cells.is_empty() => out.extend_from_slice(b"- "),
        Solution::Cells(cells) if write_small_cells(out, cells) => {}
        Solution::Cells(cells) => {
            for &cell in cells.iter() {
                for index in [cell.row, cell.column] {
                    write_number(out, index + 1);
                    out.push(b' ');
                }
            }
        }
        Solution::Assembly(assembly, _) => {
            for (place, piece) in assembly.pieces().iter().enumerate() {
                write_number(out, piece + 1);
                if let Some(turns) = assembly.turns() {
                    out.extend_from_slice(&[b'/', b'0' + turns[place]]);
                }
                out.push(b' ');
            }
        }
    }
    out.pop();
    out.push(b'\n');
}

/// Appends a number in decimal. Listing spends most of its time here, on numbers below 100.
#[inline]
fn write_number(out: &mut Vec<u8>, number: usize) {
    match number {
        0..10 => out.push(b'0' + number as u8),
        10..100 => out.extend_from_slice(&[b'0' + (number / 10) as u8, b'0' + (number % 10) as u8]),
        _ => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
    }
}

/// The usual case in a long listing: a few cells with two digits at most. Each number is one store
/// into a buffer on the stack, with no branch on its length. Writes nothing and says false otherwise.
#[inline]
fn write_small_cells(out: &mut Vec<u8>, cells: &[Cell]) -> bool {
    const MOST_CELLS: usize = 41;
    /// For each index from 0: its number from 1, a space, and in the last byte their length.
    const TEXT: [[u8; 4]; 99] = {
        let mut text = [[0; 4]; 99];
        let mut number = 1;
        while number < 100 {
            let (tens, ones) = (b'0' + number / 10, b'0' + number % 10);
            text[number as usize - 1] =
                if number < 10 { [ones, b' ', 0, 2] } else { [tens, ones, b' ', 3] };
            number += 1;
        }
        text
    };
    if cells.len() > MOST_CELLS {
        return false;
    }
    let (mut line, mut length) = ([0; 6 * MOST_CELLS + 4], 0);
    for cell in cells {
        for index in [cell.row, cell.column] {
            let Some(text) = TEXT.get(index) else { return false };
            line[length..length + 4].copy_from_slice(text);
            length += usize::from(text[3]);
        }
    }
    out.extend_from_slice(&line[..length]);
    true
}
