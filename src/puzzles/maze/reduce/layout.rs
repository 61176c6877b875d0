//! Pads a board with a rim of walls, so that every cell has four neighbours. A *place* is an index
//! into the padded board.

use crate::base::budget::{Meter, Table};
use crate::base::grid::BitGrid;
use crate::{Cell, Stop};

#[derive(Clone, Copy)]
pub(crate) struct PaddedLayout {
    /// One wall lies between the end of a row and the start of the next.
    stride: usize,
    places: usize,
}

impl PaddedLayout {
    pub fn of(board: &BitGrid) -> PaddedLayout {
        let stride = board.columns() + 1;
        PaddedLayout { stride, places: (board.rows() + 2) * stride }
    }

    /// A table with `value` at every place.
    pub fn table(self, value: u32, meter: &Meter) -> Result<Table<u32>, Stop> {
        let (mut table, mut ticker) = (meter.table(self.places)?, meter.ticker());
        // A new table is zero, and its pages cost nothing until they are touched.
        if value != 0 {
            for row in table.chunks_mut(self.stride) {
                ticker.tick(row.len() as u64)?;
                row.fill(value);
            }
        }
        Ok(table)
    }

    #[inline]
    pub fn place(self, cell: Cell) -> usize {
        (cell.row + 1) * self.stride + cell.column
    }

    /// The four neighbours, by direction.
    #[inline]
    pub fn around(self, place: usize) -> [usize; 4] {
        [place - self.stride, place + 1, place + self.stride, place - 1]
    }
}
