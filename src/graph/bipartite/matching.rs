//! A maximum matching by Hopcroft and Karp's algorithm on bit sets, and a minimum vertex cover.
//!
//! Idea: a matching can grow exactly if an augmenting path leads from an unmatched row to an
//! unmatched column. Each phase finds the length of the shortest such paths and then uses a maximal
//! set of disjoint ones.
//!
//! When no path is left, the rows that the search missed and the columns that it reached cover every
//! edge, with one vertex for each matched edge (Kőnig's theorem), so no matching is larger.
//!
//! Cost: O(√n) phases, each of which reads the grid's words twice.

use crate::base::bitset::BitSet;
use crate::base::budget::{Charge, Meter, Ticker};
use crate::base::grid::BitGrid;
use crate::{Cell, Stop};

/// Stands for the partner of a vertex that has none.
pub(crate) const UNMATCHED: usize = usize::MAX;

pub(crate) struct Matching {
    /// For each row, its column, or `UNMATCHED`.
    pub(crate) column_of: Vec<usize>,
    /// For each column, its row, or `UNMATCHED`.
    pub(crate) row_of: Vec<usize>,
    pub(crate) size: usize,
    _charge: Charge,
}

/// Rows and columns that touch every edge between them.
pub(crate) struct Cover {
    pub(crate) rows: Vec<usize>,
    pub(crate) columns: Vec<usize>,
}

impl Cover {
    pub(crate) fn size(&self) -> usize {
        self.rows.len() + self.columns.len()
    }

    /// Whether every edge of `grid` is indeed touched. Shares no logic with the matching.
    pub(crate) fn covers(&self, grid: &BitGrid) -> bool {
        let (mut rows, mut columns) = (BitSet::full(grid.rows()), BitSet::full(grid.columns()));
        self.rows.iter().for_each(|&row| rows.remove(row));
        self.columns.iter().for_each(|&column| columns.remove(column));
        rows.iter().all(|row| columns.first_among(grid.row(row), 0).is_none())
    }
}

impl Matching {
    /// A matching of `wanted` edges, or a maximum one if that is smaller.
    pub(crate) fn up_to(wanted: usize, grid: &BitGrid, meter: &Meter) -> Result<Matching, Stop> {
        let mut matching = Matching {
            _charge: meter.charge((grid.rows() + grid.columns()) * size_of::<usize>())?,
            column_of: vec![UNMATCHED; grid.rows()],
            row_of: vec![UNMATCHED; grid.columns()],
            size: 0,
        };
        let mut ticker = meter.ticker();
        while matching.size < wanted {
            let (mut layers, can_grow) = matching.layers(grid, &mut ticker)?;
            if !can_grow {
                break;
            }
            for row in 0..grid.rows() {
                if matching.size < wanted && matching.column_of[row] == UNMATCHED {
                    matching.augment(row, grid, &mut layers, &mut ticker)?;
                }
            }
        }
        Ok(matching)
    }

    /// The matched edges, sorted by row.
    pub(crate) fn cells(&self) -> Vec<Cell> {
        let edges = self.column_of.iter().enumerate().filter(|(_, column)| **column != UNMATCHED);
        edges.map(|(row, &column)| Cell::new(row, column)).collect()
    }

    /// A cover with one vertex for each matched edge. The matching is a maximum one.
    pub(crate) fn cover(&self, grid: &BitGrid, meter: &Meter) -> Result<Cover, Stop> {
        let (layers, _) = self.layers(grid, &mut meter.ticker())?;
        let mut reached = BitSet::empty(grid.columns());
        layers.iter().flat_map(BitSet::iter).for_each(|column| reached.insert(column));
        let missed = self.cells().into_iter().filter(|edge| !reached.contains(edge.column));
        Ok(Cover { rows: missed.map(|edge| edge.row).collect(), columns: reached.iter().collect() })
    }

    /// The columns by their distance from the unmatched rows, and whether the search ended at unmatched
    /// columns. If so, the last layer holds only those.
    fn layers(&self, grid: &BitGrid, ticker: &mut Ticker) -> Result<(Vec<BitSet>, bool), Stop> {
        let mut unseen = BitSet::full(grid.columns());
        let mut rows: Vec<_> =
            (0..grid.rows()).filter(|&r| self.column_of[r] == UNMATCHED).collect();
        let mut layers = Vec::new();
        while !rows.is_empty() {
            let mut columns = Vec::new();
            for &row in &rows {
                ticker.tick(grid.words_per_row() as u64 + 4)?;
                unseen.take_among(grid.row(row), |column| columns.push(column));
            }
            let is_last = columns.iter().any(|&column| self.row_of[column] == UNMATCHED);
            columns.retain(|&column| !is_last || self.row_of[column] == UNMATCHED);
            let mut layer = BitSet::empty(grid.columns());
            columns.iter().for_each(|&column| layer.insert(column));
            layers.push(layer);
            if is_last {
                return Ok((layers, true));
            }
            rows = columns.into_iter().map(|column| self.row_of[column]).collect();
        }
        Ok((layers, false))
    }

    /// Adds an edge if a path leads from the unmatched row `start` through the layers. Every column
    /// that is tried leaves its layer, as it is then either used or a dead end.
    fn augment(
        &mut self,
        start: usize,
        grid: &BitGrid,
        layers: &mut [BitSet],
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
