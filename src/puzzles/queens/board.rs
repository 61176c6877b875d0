//! A board as a list of its usable squares, and the four families of lines through them.

use crate::base::budget::{Buffer, Meter, Ticker};
use crate::base::grid::BitGrid;
use crate::{Cell, Stop};

/// Rows, columns, falling diagonals and rising diagonals.
pub(super) const DIRECTIONS: usize = 4;
/// Passes over the squares poll after this many.
pub(super) const STRETCH: usize = 1 << 16;

/// A [`Cell`] in half the space. Squares are ordered row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Square {
    pub(super) row: u32,
    pub(super) column: u32,
}

impl Square {
    #[inline]
    pub(super) fn new(row: usize, column: usize) -> Square {
        Square { row: row as u32, column: column as u32 }
    }

    #[inline]
    pub(super) fn cell(self) -> Cell {
        Cell::new(self.row as usize, self.column as usize)
    }

    #[inline]
    pub(super) fn transposed(self) -> Square {
        Square { row: self.column, column: self.row }
    }

    /// A square attacks itself too.
    #[inline]
    pub(super) fn attacks(self, other: Square) -> bool {
        let (down, across) = (self.row.abs_diff(other.row), self.column.abs_diff(other.column));
        (down == 0) | (across == 0) | (down == across)
    }
}

/// Overwrites `cells` with the placement of `queens`, sorted by row.
pub(super) fn write_placement(queens: &[Square], cells: &mut Vec<Cell>) {
    cells.clear();
    cells.extend(queens.iter().map(|queen| queen.cell()));
    cells.sort_unstable();
}

/// Numbers the lines of a rectangle, one direction after another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    pub(super) rows: usize,
    pub(super) columns: usize,
}

impl Shape {
    pub(super) fn of(usable: &BitGrid) -> Shape {
        Shape { rows: usable.rows(), columns: usable.columns() }
    }

    /// The first line of each direction, and then the number of lines.
    #[inline]
    pub(super) fn starts(self) -> [usize; DIRECTIONS + 1] {
        let sides = self.rows + self.columns;
        [0, self.rows, sides, 2 * sides, 3 * sides]
    }

    pub(super) fn line_count(self) -> usize {
        self.starts()[DIRECTIONS]
    }

    #[inline]
    pub(super) fn lines(self, square: Square) -> [usize; DIRECTIONS] {
        let (Cell { row, column }, starts) = (square.cell(), self.starts());
        [row, starts[1] + column, starts[2] + row + self.columns - column, starts[3] + row + column]
    }

    #[inline]
    pub(super) fn is_on(self, square: Square, line: usize) -> bool {
        let [row, column, falling, rising] = self.lines(square);
        (row == line) | (column == line) | (falling == line) | (rising == line)
    }
}

pub(super) struct Board {
    pub(super) shape: Shape,
    pub(super) squares: Buffer<Square>,
}

impl Board {
    /// The squares are in order.
    pub(super) fn new(usable: &BitGrid, meter: &Meter) -> Result<Board, Stop> {
        let (mut squares, mut ticker) = (meter.buffer(), meter.ticker());
        squares.reserve(usable.count_ones())?;
        for row in 0..usable.rows() {
            ticker.tick(usable.columns() as u64)?;
            for column in usable.ones_in_row(row) {
                squares.push(Square::new(row, column))?;
            }
        }
        Ok(Board { shape: Shape::of(usable), squares })
    }

    /// The smallest board that holds `squares`, which keep their order.
    pub(super) fn around(mut squares: Buffer<Square>, ticker: &mut Ticker) -> Result<Board, Stop> {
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
        Ok(Board { shape: Shape { rows: rows as usize, columns: columns as usize }, squares })
    }

    /// The parts between which no queen attacks, each cropped. The squares must be in order.
    pub(super) fn into_components(self, meter: &Meter) -> Result<Vec<Board>, Stop> {
        let mut ticker = meter.ticker();
        let mut parents = meter.table::<u32>(self.shape.line_count())?;
        let parents = &mut parents[..];
        (0..).zip(&mut *parents).for_each(|(line, parent)| *parent = line);
        for &square in self.squares.iter() {
            ticker.tick(10)?;
            // Rows have the lowest numbers, so every root is a row.
            let roots = self.shape.lines(square).map(|line| root(parents, line));
            let lowest = roots.into_iter().fold(roots[0], usize::min);
            roots.into_iter().for_each(|root| parents[root] = lowest as u32);
        }
        let mut components = std::collections::BTreeMap::new();
        for row in self.squares.chunk_by(|a, b| a.row == b.row) {
            ticker.tick(row.len() as u64)?;
            let component = components.entry(root(parents, row[0].row as usize));
            component.or_insert_with(|| meter.buffer()).extend_from_slice(row)?;
        }
        components.into_values().map(|squares| Board::around(squares, &mut ticker)).collect()
    }
}

fn root(parents: &mut [u32], mut line: usize) -> usize {
    while parents[line] as usize != line {
        parents[line] = parents[parents[line] as usize];
        line = parents[line] as usize;
    }
    line
}

pub(super) fn copy(
    squares: &[Square],
    ticker: &mut Ticker,
    meter: &Meter,
) -> Result<Buffer<Square>, Stop> {
    let mut copy = meter.buffer();
    copy.reserve(squares.len())?;
    for stretch in squares.chunks(STRETCH) {
        ticker.tick(stretch.len() as u64)?;
        copy.extend_from_slice(stretch)?;
    }
    Ok(copy)
}

/// Moves the squares to `keep` to the front, in their order, and returns their number.
#[inline]
pub(super) fn partition(
    squares: &mut [Square],
    ticker: &mut Ticker,
    keep: impl Fn(Square) -> bool,
) -> Result<usize, Stop> {
    let mut kept = 0;
    for start in (0..squares.len()).step_by(STRETCH) {
        let end = squares.len().min(start + STRETCH);
        ticker.tick(2 * (end - start) as u64)?;
        for index in start..end {
            let square = squares[index];
            (squares[index], squares[kept]) = (squares[kept], square);
            kept += usize::from(keep(square));
        }
    }
    Ok(kept)
}
