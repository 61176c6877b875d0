//! For each square of a board, the placements that have a queen on it.

use super::model::{QueenBoard, Square};
use crate::Stop;
use crate::base::budget::{Meter, Table};

const WORD: usize = u64::BITS as usize;

/// Numbers the squares of a board in reading order, with two bits for each cell.
pub(crate) struct SquareNumbers {
    words_per_row: usize,
    /// The squares among 64 cells, and the number of squares before them.
    words: Table<[u64; 2]>,
    count: usize,
}

impl SquareNumbers {
    /// The squares must come row by row.
    pub(super) fn new(board: &QueenBoard, meter: &Meter) -> Result<SquareNumbers, Stop> {
        let (words_per_row, mut ticker) = (board.shape.columns.div_ceil(WORD), meter.ticker());
        let mut words = meter.table::<[u64; 2]>(board.shape.rows * words_per_row)?;
        for (number, square) in board.squares.iter().enumerate().rev() {
            ticker.tick(2)?;
            let (row, column) = (square.row as usize, square.column as usize);
            let word = &mut words[row * words_per_row + column / WORD];
            *word = [word[0] | 1 << (column % WORD), number as u64];
        }
        Ok(SquareNumbers { words_per_row, words, count: board.squares.len() })
    }

    #[inline]
    pub(super) fn of(&self, square: Square) -> usize {
        let (row, column) = (square.row as usize, square.column as usize);
        let [squares, before] = self.words[row * self.words_per_row + column / WORD];
        before as usize + (squares & ((1 << (column % WORD)) - 1)).count_ones() as usize
    }
}

pub(crate) struct SquareUses<'a> {
    numbers: &'a SquareNumbers,
    /// By the number of the square.
    pub(super) counts: Table<u128>,
    /// What each placement that is added stands for.
    pub(super) weight: u64,
}

impl<'a> SquareUses<'a> {
    pub(super) fn new(numbers: &'a SquareNumbers, meter: &Meter) -> Result<Self, Stop> {
        Ok(SquareUses { numbers, counts: meter.table(numbers.count)?, weight: 1 })
    }

    #[inline]
    pub(super) fn add(&mut self, square: Square, placements: u128) {
        self.counts[self.numbers.of(square)] += placements * u128::from(self.weight);
    }
}
