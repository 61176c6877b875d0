//! Splits a board into components: sets of squares such that no line meets two of them.
//!
//! Queens in different components never attack each other, so the components' polynomials multiply.
//! They are found by union-find on the lines, in a few passes over the squares.

use std::collections::BTreeMap;

use super::model::{BoardShape, QueenBoard, Square};
use crate::Stop;
use crate::base::budget::{Buffer, Meter, Ticker};

/// The components from the top, each cropped and with the place of its top left corner. The squares
/// must come row by row.
pub(super) fn components(
    board: QueenBoard,
    meter: &Meter,
) -> Result<Vec<(Square, QueenBoard)>, Stop> {
    let mut ticker = meter.ticker();
    let mut parents = meter.table::<u32>(board.shape.line_count())?;
    let parents = &mut parents[..];
    (0..).zip(&mut *parents).for_each(|(line, parent)| *parent = line);
    for &square in board.squares.iter() {
        ticker.tick(10)?;
        // Rows have the lowest numbers, so every root is a row.
        let roots = board.shape.lines(square).map(|line| root(parents, line));
        let lowest = roots.into_iter().fold(roots[0], usize::min);
        roots.into_iter().for_each(|root| parents[root] = lowest as u32);
    }
    let mut components = BTreeMap::new();
    for row in board.squares.chunk_by(|a, b| a.row == b.row) {
        ticker.tick(row.len() as u64)?;
        let component = components.entry(root(parents, row[0].row as usize));
        component.or_insert_with(|| meter.buffer()).extend_from_slice(row)?;
    }
    components.into_values().map(|squares| crop(squares, &mut ticker)).collect()
}

fn root(parents: &mut [u32], mut line: usize) -> usize {
    while parents[line] as usize != line {
        parents[line] = parents[parents[line] as usize];
        line = parents[line] as usize;
    }
    line
}

/// The smallest board that holds `squares`, which keep their order, and where its corner was.
fn crop(mut squares: Buffer<Square>, ticker: &mut Ticker) -> Result<(Square, QueenBoard), Stop> {
    let (mut left, mut right, mut top, mut bottom) = (u32::MAX, 0, u32::MAX, 0);
    for &Square { row, column } in squares.iter() {
        ticker.tick(1)?;
        (left, right) = (left.min(column), right.max(column + 1));
        (top, bottom) = (top.min(row), bottom.max(row + 1));
    }
    for square in squares.iter_mut() {
        ticker.tick(1)?;
        *square = Square { row: square.row - top, column: square.column - left };
    }
    let (rows, columns) = (bottom.saturating_sub(top), right.saturating_sub(left));
    let shape = BoardShape { rows: rows as usize, columns: columns as usize };
    Ok((Square { row: top, column: left }, QueenBoard { shape, squares }))
}
