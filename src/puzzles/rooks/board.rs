//! A board that can be read by rows and by columns, and the boards that are cut from it.

use crate::Stop;
use crate::base::bitset::BitSet;
use crate::base::budget::{Charge, Meter};
use crate::base::grid::BitGrid;

pub(super) struct Board {
    pub(super) by_row: BitGrid,
    /// The transpose: its rows are the board's columns.
    pub(super) by_column: BitGrid,
    _charge: Charge,
}

impl Board {
    pub(super) fn new(by_row: BitGrid, meter: &Meter) -> Result<Board, Stop> {
        let words = by_row.words().len() + by_row.columns() * by_row.rows().div_ceil(64);
        let _charge = meter.charge(words * size_of::<u64>())?;
        Ok(Board { by_column: by_row.transposed(), by_row, _charge })
    }

    pub(super) fn rows(&self) -> usize {
        self.by_row.rows()
    }

    pub(super) fn columns(&self) -> usize {
        self.by_row.columns()
    }

    pub(super) fn shorter_side(&self) -> usize {
        self.rows().min(self.columns())
    }

    /// The board and its transpose, the one with fewer rows first. Both have the same counts.
    pub(super) fn wide_and_tall(&self) -> [&BitGrid; 2] {
        if self.rows() <= self.columns() {
            [&self.by_row, &self.by_column]
        } else {
            [&self.by_column, &self.by_row]
        }
    }

    pub(super) fn shape(&self) -> String {
        format!("{} x {}", self.rows(), self.columns())
    }

    /// The board whose usable cells are this one's holes.
    pub(super) fn complement(&self, meter: &Meter) -> Result<Board, Stop> {
        let all = BitSet::full(self.columns());
        let words = self.by_row.words().iter().zip(all.words().iter().cycle());
        let words = words.map(|(usable, all)| all & !usable).collect();
        Board::new(BitGrid::from_words(self.rows(), self.columns(), words), meter)
    }

    /// The board without its empty lines.
    pub(super) fn trimmed(self, meter: &Meter) -> Result<Board, Stop> {
        let in_use = |grid: &BitGrid| -> Vec<usize> {
            (0..grid.rows()).filter(|&row| grid.row(row).iter().any(|&word| word != 0)).collect()
        };
        let (rows, columns) = (in_use(&self.by_row), in_use(&self.by_column));
        if (rows.len(), columns.len()) == (self.rows(), self.columns()) {
            return Ok(self);
        }
        Board::select(&self.by_row, &rows, &columns, meter)
    }

    /// The board where the given rows and columns of `grid` cross, in the given order.
    pub(super) fn select(
        grid: &BitGrid,
        rows: &[usize],
        columns: &[usize],
        meter: &Meter,
    ) -> Result<Board, Stop> {
        let mut part = BitGrid::new(rows.len(), columns.len());
        let mut ticker = meter.ticker();
        for (index, &row) in rows.iter().enumerate() {
            ticker.tick(columns.len() as u64)?;
            let source = grid.row(row);
            for (word, columns) in part.row_mut(index).iter_mut().zip(columns.chunks(64)) {
                let bits = columns.iter().map(|column| source[column / 64] >> (column % 64) & 1);
                *word = bits.rev().fold(0, |word, bit| word << 1 | bit);
            }
        }
        Board::new(part, meter)
    }
}

/// The number of usable cells in each row.
pub(super) fn degrees(grid: &BitGrid) -> Vec<usize> {
    let degree = |row| grid.row(row).iter().map(|word| word.count_ones() as usize).sum();
    (0..grid.rows()).map(degree).collect()
}
