//! The most rooks that fit, by Hopcroft and Karp's maximum matching on bit sets.
//!
//! Idea: a placement matches rows with columns. It can grow exactly if a path leads from an empty
//! row to an empty column, alternating between usable cells and pieces. Each phase finds the length
//! of the shortest such paths and then uses a maximal set of disjoint ones.
//!
//! When no path is left, the rows that the search missed and the columns that it reached cover every
//! usable cell, with one line for each piece (Kőnig's theorem), so no more pieces can fit.
//!
//! Cost: O(√n) phases, each of which reads the board's words twice.

use super::lines::{Lines, NO_LINE};
use crate::base::budget::{Charge, Meter, Ticker};
use crate::base::grid::BitGrid;
use crate::{Cell, Stop};

pub(crate) struct Matching {
    /// For each row, the column of its piece, or `NO_LINE`.
    pub(crate) column_of: Vec<usize>,
    /// For each column, the row of its piece, or `NO_LINE`.
    pub(crate) row_of: Vec<usize>,
    pub(crate) size: usize,
    _charge: Charge,
}

/// Rows and columns that hold every usable cell between them.
pub(crate) struct Cover {
    pub(crate) rows: Vec<usize>,
    pub(crate) columns: Vec<usize>,
}

impl Matching {
    /// `wanted` pieces, or as many as fit if that is fewer.
    pub(crate) fn up_to(wanted: usize, grid: &BitGrid, meter: &Meter) -> Result<Matching, Stop> {
        let mut matching = Matching {
            _charge: meter.charge((grid.rows() + grid.columns()) * size_of::<usize>())?,
            column_of: vec![NO_LINE; grid.rows()],
            row_of: vec![NO_LINE; grid.columns()],
            size: 0,
        };
        let mut ticker = meter.ticker();
        while matching.size < wanted {
            let (mut layers, reached_empty_column) = matching.layers(grid, &mut ticker)?;
            if !reached_empty_column {
                break;
            }
            for row in 0..grid.rows() {
                if matching.size < wanted && matching.column_of[row] == NO_LINE {
                    matching.augment(row, grid, &mut layers, &mut ticker)?;
                }
            }
        }
        Ok(matching)
    }

    /// The pieces, sorted by row.
    pub(crate) fn cells(&self) -> Vec<Cell> {
        let pieces = self.column_of.iter().enumerate().filter(|(_, column)| **column != NO_LINE);
        pieces.map(|(row, &column)| Cell::new(row, column)).collect()
    }

    /// A cover with one line for each piece. The matching is a maximum one.
    pub(crate) fn cover(&self, grid: &BitGrid, meter: &Meter) -> Result<Cover, Stop> {
        let (layers, _) = self.layers(grid, &mut meter.ticker())?;
        let mut reached = Lines::none(grid.columns());
        layers.iter().flat_map(Lines::iter).for_each(|column| reached.insert(column));
        let missed = self.cells().into_iter().filter(|piece| !reached.contains(piece.column));
        Ok(Cover {
            rows: missed.map(|piece| piece.row).collect(),
            columns: reached.iter().collect(),
        })
    }

    /// The columns by their distance from the empty rows, and whether the search ended at empty
    /// columns. If so, the last layer holds only those.
    fn layers(&self, grid: &BitGrid, ticker: &mut Ticker) -> Result<(Vec<Lines>, bool), Stop> {
        let mut unseen = Lines::all(grid.columns());
        let mut rows: Vec<_> = (0..grid.rows()).filter(|&r| self.column_of[r] == NO_LINE).collect();
        let mut layers = Vec::new();
        while !rows.is_empty() {
            let mut columns = Vec::new();
            for &row in &rows {
                ticker.tick(grid.words_per_row() as u64 + 4)?;
                unseen.take_among(grid.row(row), |column| columns.push(column));
            }
            let is_last = columns.iter().any(|&column| self.row_of[column] == NO_LINE);
            columns.retain(|&column| !is_last || self.row_of[column] == NO_LINE);
            let mut layer = Lines::none(grid.columns());
            columns.iter().for_each(|&column| layer.insert(column));
            layers.push(layer);
            if is_last {
                return Ok((layers, true));
            }
            rows = columns.into_iter().map(|column| self.row_of[column]).collect();
        }
        Ok((layers, false))
    }

    /// Adds a piece if a path leads from the empty row `start` through the layers. Every column
    /// that is tried leaves its layer, as it is then either used or a dead end.
    fn augment(
        &mut self,
        start: usize,
        grid: &BitGrid,
        layers: &mut [Lines],
        ticker: &mut Ticker,
    ) -> Result<(), Stop> {
        let mut path: Vec<Cell> = Vec::new();
        let (mut row, mut from) = (start, 0);
        while path.len() < layers.len() {
            ticker.tick(grid.words_per_row() as u64 + 4)?;
            let layer = &mut layers[path.len()];
            if let Some(column) = layer.first_among(grid.row(row), from) {
                layer.remove(column);
                path.push(Cell::new(row, column));
                (row, from) = (self.row_of[column], 0);
            } else {
                let Some(last) = path.pop() else { return Ok(()) };
                (row, from) = (last.row, last.column);
            }
        }
        for cell in path {
            self.column_of[cell.row] = cell.column;
            self.row_of[cell.column] = cell.row;
        }
        self.size += 1;
        Ok(())
    }
}
