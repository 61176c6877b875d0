//! Sampling by counting: a partial placement, as the general sampler sees it.
//!
//! Each choice deletes a row and perhaps a column, which keeps whatever structure made the board
//! countable.

use std::sync::Arc;

use dashu_int::UBig;

use super::block::Block;
use super::sampling::{Sampling, Subject};
use crate::base::bitset::BitSet;
use crate::base::grid::BitGrid;
use crate::base::number::terms::Sizes;
use crate::engine::{Branching, Cost, Planner, Planning, Sampler};
use crate::graph::bipartite::Subgraph;
use crate::puzzles::rooks::count::{self, count_board};
use crate::puzzles::rooks::subboard::Subboard;
use crate::{Cell, Stop};

pub(super) const NAME: &str = "counting";

/// What a count takes for its reductions and its planning, however small it is.
const NANOSECONDS_PER_COUNT: f64 = 20_000.0;
/// Counts that take longer than this mostly grow exponentially, so only the first rows' matter.
const NANOSECONDS_PER_LATER_COUNT: f64 = 1e6;
/// A sample counts about one branch for this many cells: half are taken, and half come too late.
const CELLS_PER_BRANCH: f64 = 4.0;

pub(super) fn plan<'a>(
    subject: &Subject<'a>,
    planning: Planning<'_>,
) -> Result<Option<Sampling<'a>>, Stop> {
    let Block { board, k, weights, .. } = subject.block;
    let cells = board.by_row.count_ones() as f64;
    let branches = cells / CELLS_PER_BRANCH;
    if weights.is_some() || planning.rival < subject.samples * branches * NANOSECONDS_PER_COUNT {
        return Ok(None);
    }
    let count = count::nanoseconds(&board.by_row, Sizes::only(*k), subject.planner)?;
    let later = NANOSECONDS_PER_COUNT + count.min(NANOSECONDS_PER_LATER_COUNT);
    Ok(Some(Sampling {
        setup: Cost { nanoseconds: count, bytes: 0.0 },
        nanoseconds_each: count * cells / board.rows() as f64 + branches * later,
        start: Box::new(|rng, planner| {
            let root = PartialPlacement::empty(Arc::new(board.by_row.clone()), *k);
            Ok(Box::new(Sampler::new(root, rng, planner)?))
        }),
    }))
}

/// Some of the pieces, and the lines that are left for the others.
#[derive(Clone)]
struct PartialPlacement {
    grid: Arc<BitGrid>,
    rows: BitSet,
    columns: BitSet,
    pieces: Vec<Cell>,
    k: usize,
}

impl PartialPlacement {
    fn empty(grid: Arc<BitGrid>, k: usize) -> PartialPlacement {
        let (rows, columns) = (BitSet::full(grid.rows()), BitSet::full(grid.columns()));
        PartialPlacement { grid, rows, columns, pieces: Vec::new(), k }
    }
}

impl Branching for PartialPlacement {
    type Solution = Vec<Cell>;
    /// A row, and the column of its piece if it gets one.
    type Choice = (usize, Option<usize>);

    fn choices(&self) -> Vec<Self::Choice> {
        let free_cells = |row: usize| (self.columns.count_among(self.grid.row(row)), row);
        let fewest = self.rows.iter().map(free_cells).filter(|&(cells, _)| cells > 0).min();
        let Some((_, row)) = fewest.filter(|_| self.pieces.len() < self.k) else {
            return Vec::new();
        };
        let columns = [None].into_iter().chain(self.columns.among(self.grid.row(row)).map(Some));
        columns.map(|column| (row, column)).collect()
    }

    fn take(&mut self, &(row, column): &Self::Choice) {
        self.rows.remove(row);
        if let Some(column) = column {
            self.columns.remove(column);
            self.pieces.push(Cell::new(row, column));
        }
    }

    fn count(&self, planner: &Planner) -> Result<UBig, Stop> {
        let [rows, columns] = [&self.rows, &self.columns].map(|lines| Vec::from_iter(lines.iter()));
        let missing = self.k - self.pieces.len();
        let rest = Subboard::of_lines(&self.grid, Subgraph { rows, columns }, planner)?;
        Ok(count_board(rest, Sizes::only(missing), planner)?.get(missing))
    }

    fn into_solution(mut self) -> Vec<Cell> {
        self.pieces.sort_unstable();
        self.pieces
    }
}
