//! The queens' view of a [`Rooks`](crate::Rooks) board: a list of its usable squares, and the
//! lines through them. A line is a row, a column or a diagonal, and holds one queen at most.

use crate::base::budget::{Buffer, Meter, Ticker};
use crate::base::grid::BitGrid;
use crate::{Cell, Stop};

/// Rows, columns, falling diagonals (down to the right) and rising diagonals, in that order.
pub(super) const DIRECTIONS: usize = 4;
/// A pass over the squares reports its work to the ticker in chunks of this many.
pub(super) const SQUARES_PER_TICK: usize = 1 << 16;

/// A [`Cell`] in half the space. Squares are ordered row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Square {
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

/// The size of a board. It numbers the lines from 0, one direction after another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BoardShape {
    pub(super) rows: usize,
    pub(super) columns: usize,
}

impl BoardShape {
    pub(super) fn of(usable: &BitGrid) -> BoardShape {
        BoardShape { rows: usable.rows(), columns: usable.columns() }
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

    /// The line through `square` in each direction.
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

pub(crate) struct QueenBoard {
    pub(super) shape: BoardShape,
    pub(super) squares: Buffer<Square>,
}

impl QueenBoard {
    /// The squares come row by row.
    pub(super) fn new(usable: &BitGrid, meter: &Meter) -> Result<QueenBoard, Stop> {
        let (mut squares, mut ticker) = (meter.buffer(), meter.ticker());
        squares.reserve(usable.count_ones())?;
        for row in 0..usable.rows() {
            ticker.tick(usable.columns() as u64)?;
            for column in usable.ones_in_row(row) {
                squares.push(Square::new(row, column))?;
            }
        }
        Ok(QueenBoard { shape: BoardShape::of(usable), squares })
    }
}

/// A copy that is charged to the meter and can be interrupted.
pub(super) fn copy<T: Copy>(
    squares: &[T],
    ticker: &mut Ticker,
    meter: &Meter,
) -> Result<Buffer<T>, Stop> {
    let mut copy = meter.buffer();
    copy.reserve(squares.len())?;
    for chunk in squares.chunks(SQUARES_PER_TICK) {
        ticker.tick(chunk.len() as u64)?;
        copy.extend_from_slice(chunk)?;
    }
    Ok(copy)
}

/// Moves the squares to `keep` to the front, in their order, and returns their number.
#[inline]
pub(super) fn partition<T: Copy>(
    squares: &mut [T],
    ticker: &mut Ticker,
    keep: impl Fn(T) -> bool,
) -> Result<usize, Stop> {
    let mut kept = 0;
    for start in (0..squares.len()).step_by(SQUARES_PER_TICK) {
        let end = squares.len().min(start + SQUARES_PER_TICK);
        ticker.tick(2 * (end - start) as u64)?;
        for index in start..end {
            let square = squares[index];
            (squares[index], squares[kept]) = (squares[kept], square);
            kept += usize::from(keep(square));
        }
    }
    Ok(kept)
}
