//! Sampling by rejection, which needs no count.
//!
//! Idea: choose k rows, and for each in turn draw a number below a fixed bound on its free cells.
//! Start afresh if the row has no free cell of that number.
//!
//! Sound because every placement has the same chance in one attempt, the inverse of the product of
//! the bounds. Cost: few attempts on Ferrers boards, on nearly full boards and for few pieces.

use crate::base::bitset::BitSet;
use crate::base::budget::{Meter, Ticker};
use crate::base::grid::BitGrid;
use crate::base::random::Rng;
use crate::puzzles::rooks::subboard::degrees;
use crate::{Cell, Stop};

pub(super) struct Rejection {
    /// The rows with usable cells. Unless all of them get a piece, each attempt chooses anew.
    rows: Vec<usize>,
    /// For each piece in turn, no row has more free cells for it than this.
    bounds: Vec<usize>,
    pub(super) pieces: Vec<Cell>,
    pub(super) rng: Rng,
    ticker: Ticker,
}

impl Rejection {
    pub(super) fn new(grid: &BitGrid, k: usize, rng: Rng, meter: &Meter) -> Rejection {
        let cells = degrees(grid);
        let mut rows: Vec<usize> = (0..grid.rows()).filter(|&row| cells[row] > 0).collect();
        rows.sort_by_key(|&row| cells[row]);
        let most_cells = rows.last().map_or(0, |&row| cells[row]);
        let lies_within = |inner: usize, outer: usize| {
            grid.row(inner).iter().zip(grid.row(outer)).all(|(inner, outer)| inner & !outer == 0)
        };
        // Where the rows just before a row are nested in it, each of their pieces takes a cell of it.
        let mut nested = 0;
        let bound = |index: usize| {
            nested =
                if index > 0 && lies_within(rows[index - 1], rows[index]) { nested + 1 } else { 0 };
            let in_row = if k == rows.len() { cells[rows[index]] - nested } else { most_cells };
            in_row.min(grid.columns() - index)
        };
        let bounds = (0..k).map(bound).collect();
        Rejection { rows, bounds, pieces: Vec::new(), rng, ticker: meter.ticker() }
    }

    /// Whether an attempt succeeded before the total work reached `deadline`.
    pub(super) fn draw(&mut self, grid: &BitGrid, deadline: u64) -> Result<bool, Stop> {
        let mut free = BitSet::full(grid.columns());
        self.pieces.clear();
        while let Some(&bound) = self.bounds.get(self.pieces.len()) {
            self.ticker.tick(work_per_piece(grid))?;
            let index = self.pieces.len();
            if self.bounds.len() < self.rows.len() {
                let chosen = self.rng.between(index, self.rows.len() - 1);
                self.rows.swap(index, chosen);
            }
            let row = self.rows[index];
            if let Some(column) = free.nth_among(grid.row(row), self.rng.below(bound)) {
                free.remove(column);
                self.pieces.push(Cell::new(row, column));
            } else if self.ticker.work() < deadline {
                self.pieces.drain(..).for_each(|piece| free.insert(piece.column));
            } else {
                return Ok(false);
            }
        }
        self.pieces.sort_unstable();
        Ok(true)
    }
}

#[inline]
pub(super) fn work_per_piece(grid: &BitGrid) -> u64 {
    20 + 2 * grid.words_per_row() as u64
}
