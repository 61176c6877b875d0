//! A grid of bits, each row in whole 64-bit words.

/// Column `c` of a row is bit `c % 64` of its word `c / 64`. Bits past the last column are zero.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BitGrid {
    rows: usize,
    columns: usize,
    words: Vec<u64>,
}

impl BitGrid {
    /// A grid of zeros.
    pub(crate) fn new(rows: usize, columns: usize) -> BitGrid {
        BitGrid { rows, columns, words: vec![0; rows * columns.div_ceil(64)] }
    }

    pub(crate) fn from_fn(
        rows: usize,
        columns: usize,
        mut bit: impl FnMut(usize, usize) -> bool,
    ) -> BitGrid {
        let mut grid = BitGrid::new(rows, columns);
        for row in 0..rows {
            for column in 0..columns {
                grid.set(row, column, bit(row, column));
            }
        }
        grid
    }

    /// `words` holds the rows one after another, laid out as [`BitGrid::row`] gives them.
    pub(crate) fn from_words(rows: usize, columns: usize, words: Vec<u64>) -> BitGrid {
        debug_assert_eq!(words.len(), rows * columns.div_ceil(64));
        BitGrid { rows, columns, words }
    }

    #[inline]
    pub(crate) fn rows(&self) -> usize {
        self.rows
    }

    #[inline]
    pub(crate) fn columns(&self) -> usize {
        self.columns
    }

    #[inline]
    pub(crate) fn words_per_row(&self) -> usize {
        self.columns.div_ceil(64)
    }

    /// Every row's words; one word a row where there are at most 64 columns.
    #[inline]
    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    #[inline]
    pub(crate) fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.words_per_row()..][..self.words_per_row()]
    }

    #[inline]
    pub(crate) fn row_mut(&mut self, row: usize) -> &mut [u64] {
        let width = self.words_per_row();
        &mut self.words[row * width..][..width]
    }

    /// Adds a row of zeros.
    pub(crate) fn push_row(&mut self) {
        self.rows += 1;
        self.words.resize(self.rows * self.words_per_row(), 0);
    }

    /// False outside the grid.
    #[inline]
    pub(crate) fn get(&self, row: usize, column: usize) -> bool {
        row < self.rows
            && column < self.columns
            && self.words[row * self.words_per_row() + column / 64] >> (column % 64) & 1 == 1
    }

    #[inline]
    pub(crate) fn set(&mut self, row: usize, column: usize, value: bool) {
        debug_assert!(column < self.columns);
        let word = &mut self.row_mut(row)[column / 64];
        *word = *word & !(1 << (column % 64)) | u64::from(value) << (column % 64);
    }

    /// The columns that are set in a row, ascending.
    #[inline]
    pub(crate) fn ones_in_row(&self, row: usize) -> impl Iterator<Item = usize> + '_ {
        let words = self.row(row).iter().enumerate();
        words.flat_map(|(index, &word)| ones(word).map(move |bit| index * 64 + bit))
    }

    pub(crate) fn count_ones(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(crate) fn transposed(&self) -> BitGrid {
        /// Up to this many cells are quicker to move one by one than in a tile.
        const FEW_CELLS: usize = 128;
        let mut turned = BitGrid::new(self.columns, self.rows);
        if self.rows * self.columns <= FEW_CELLS {
            for row in 0..self.rows {
                self.ones_in_row(row).for_each(|column| turned.set(column, row, true));
            }
            return turned;
        }
        for top in (0..self.rows).step_by(64) {
            for left in (0..self.columns).step_by(64) {
                let mut tile = [0; 64];
                for (word, row) in tile.iter_mut().zip(top..self.rows) {
                    *word = self.row(row)[left / 64];
                }
                transpose_tile(&mut tile);
                for (word, column) in tile.into_iter().zip(left..self.columns) {
                    turned.row_mut(column)[top / 64] = word;
                }
            }
        }
        turned
    }
}

/// Swaps the upper right and lower left quarters of 64 x 64 bits, then those of each quarter, and so on.
fn transpose_tile(tile: &mut [u64; 64]) {
    for half in [32, 16, 8, 4, 2, 1] {
        let left_halves = u64::MAX / ((1 << half) + 1);
        for upper in (0..64).filter(|row| row & half == 0) {
            let differing = (tile[upper] >> half ^ tile[upper + half]) & left_halves;
            tile[upper] ^= differing << half;
            tile[upper + half] ^= differing;
        }
    }
}

/// The positions of a word's set bits, ascending.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Rng;

    #[test]
    fn transposition_swaps_rows_and_columns() {
        const SIDES: [usize; 8] = [0, 1, 2, 11, 63, 64, 65, 130];
        let mut rng = Rng::new(1);
        for (rows, columns) in SIDES.into_iter().flat_map(|rows| SIDES.map(|side| (rows, side))) {
            let grid = BitGrid::from_fn(rows, columns, |_, _| rng.percent(50));
            let expected = BitGrid::from_fn(columns, rows, |row, column| grid.get(column, row));
            assert_eq!(grid.transposed(), expected);
        }
    }
}
