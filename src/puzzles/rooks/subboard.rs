//! A board that can be read by rows and by columns, and that knows where in the user's board it lies.

use super::origin::Origin;
use crate::base::bitset::BitSet;
use crate::base::budget::{Charge, Meter};
use crate::base::grid::BitGrid;
use crate::base::random::Rng;
use crate::graph::bipartite::Subgraph;
use crate::{Cell, Stop};

pub(super) struct Subboard {
    pub(super) by_row: BitGrid,
    /// The transpose: its rows are the board's columns.
    pub(super) by_column: BitGrid,
    pub(super) origin: Origin,
    _charge: Charge,
}

impl Subboard {
    fn new(by_row: BitGrid, origin: Origin, meter: &Meter) -> Result<Subboard, Stop> {
        let words = by_row.words().len() + by_row.columns() * by_row.rows().div_ceil(64);
        let _charge = meter.charge(words * size_of::<u64>() + origin.bytes())?;
        Ok(Subboard { by_column: by_row.transposed(), by_row, origin, _charge })
    }

    /// All of the user's board.
    pub(super) fn whole(usable: &BitGrid, meter: &Meter) -> Result<Subboard, Stop> {
        Subboard::new(usable.clone(), Origin::default(), meter)
    }

    /// Some rows and columns of the user's board.
    pub(super) fn of_lines(
        usable: &BitGrid,
        kept: Subgraph,
        meter: &Meter,
    ) -> Result<Subboard, Stop> {
        let cells = crossings(usable, &kept, meter)?;
        Subboard::new(cells, Origin { lines: Some(kept), ..Origin::default() }, meter)
    }

    /// The user's board transposed and shuffled, which has the same counts.
    pub(super) fn scrambled(usable: &BitGrid, meter: &Meter) -> Result<Subboard, Stop> {
        let mut rng = Rng::new(0);
        let [rows, columns] = [usable.columns(), usable.rows()].map(|count| {
            let mut lines: Vec<usize> = (0..count).collect();
            rng.shuffle(&mut lines);
            lines
        });
        let mut board =
            Subboard::of_lines(&usable.transposed(), Subgraph { rows, columns }, meter)?;
        board.origin.is_transposed = true;
        Ok(board)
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

    /// The board whose usable cells are this one's holes.
    pub(super) fn complement(&self, meter: &Meter) -> Result<Subboard, Stop> {
        let all = BitSet::full(self.columns());
        let words = self.by_row.words().iter().zip(all.words().iter().cycle());
        let words = words.map(|(usable, all)| all & !usable).collect();
        let origin = Origin { is_complement: !self.origin.is_complement, ..self.origin.clone() };
        Subboard::new(BitGrid::from_words(self.rows(), self.columns(), words), origin, meter)
    }

    /// Drops the empty lines.
    pub(super) fn trim(&mut self, meter: &Meter) -> Result<(), Stop> {
        let in_use = |grid: &BitGrid| -> Vec<usize> {
            (0..grid.rows()).filter(|&row| grid.row(row).iter().any(|&word| word != 0)).collect()
        };
        let kept = Subgraph { rows: in_use(&self.by_row), columns: in_use(&self.by_column) };
        if (kept.rows.len(), kept.columns.len()) != (self.rows(), self.columns()) {
            *self = self.select(&kept, meter)?;
        }
        Ok(())
    }

    /// The usable cells, row by row.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        let in_row = |row| self.by_row.ones_in_row(row).map(move |column| Cell::new(row, column));
        (0..self.rows()).flat_map(in_row)
    }

    /// The board without a row, a column, or both.
    pub(super) fn without(
        &self,
        [row, column]: [Option<usize>; 2],
        meter: &Meter,
    ) -> Result<Subboard, Stop> {
        let others = |lines, line| (0..lines).filter(|&other| Some(other) != line).collect();
        let (rows, columns) = (others(self.rows(), row), others(self.columns(), column));
        self.select(&Subgraph { rows, columns }, meter)
    }

    /// The board of the given rows and columns, in that order.
    pub(super) fn select(&self, kept: &Subgraph, meter: &Meter) -> Result<Subboard, Stop> {
        Subboard::new(crossings(&self.by_row, kept, meter)?, self.origin.select(kept), meter)
    }
}

/// The cells where the given rows and columns of `grid` cross.
fn crossings(grid: &BitGrid, kept: &Subgraph, meter: &Meter) -> Result<BitGrid, Stop> {
    let mut cells = BitGrid::new(kept.rows.len(), kept.columns.len());
    let mut ticker = meter.ticker();
    for (index, &row) in kept.rows.iter().enumerate() {
        ticker.tick(kept.columns.len() as u64)?;
        let source = grid.row(row);
        for (word, columns) in cells.row_mut(index).iter_mut().zip(kept.columns.chunks(64)) {
            let bits = columns.iter().map(|column| source[column / 64] >> (column % 64) & 1);
            *word = bits.rev().fold(0, |word, bit| word << 1 | bit);
        }
    }
    Ok(cells)
}

/// The rows in groups of equal ones, each group ascending.
pub(super) fn equal_rows(grid: &BitGrid) -> Vec<Vec<usize>> {
    let mut rows: Vec<usize> = (0..grid.rows()).collect();
    rows.sort_by_key(|&row| grid.row(row));
    rows.chunk_by(|&a, &b| grid.row(a) == grid.row(b)).map(<[usize]>::to_vec).collect()
}

/// The number of usable cells in each row.
pub(super) fn degrees(grid: &BitGrid) -> Vec<usize> {
    let degree = |row| grid.row(row).iter().map(|word| word.count_ones() as usize).sum();
    (0..grid.rows()).map(degree).collect()
}
