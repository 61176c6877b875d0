//! A solution on one line of text, numbered from 1.

use super::{write_cell, write_number};
use crate::any::Solution;

/// Appends `solution` and a line end.
pub fn write_line(out: &mut Vec<u8>, solution: &Solution<'_>) {
    match solution {
        Solution::Cells(cells) if cells.is_empty() => out.extend_from_slice(b"- "),
        Solution::Cells(cells) => {
            for &cell in cells.iter() {
                write_cell(out, cell, 1, b' ');
                out.push(b' ');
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
