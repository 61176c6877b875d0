//! Sampling by rejection under a fixed bound on each row's free cells.
//!
//! Idea: choose k rows, and for each in turn draw a number below a fixed bound on its free cells.
//! Start afresh if the row has no free cell of that number.
//!
//! Sound because every placement has the same chance in one attempt: that of its rows, over the
//! product of the bounds. Cost: few attempts on Ferrers boards, on nearly full boards and for few
//! pieces, and an attempt reads only the words of its k rows.

use super::block::Block;
use super::sampling::{PILOT_SUCCESSES, Sampling, Subject};
use crate::base::bitset::BitSet;
use crate::base::budget::Ticker;
use crate::base::grid::BitGrid;
use crate::base::number::magnitude::Magnitude;
use crate::base::random::Rng;
use crate::engine::{Attempt, Cost, Planning, Proposal, Stream, pilot};
use crate::puzzles::rooks::subboard::degrees;
use crate::{Cell, Stop};

pub(super) const NAME: &str = "rejection";

const WORK_PER_PIECE: u64 = 20;
const WORK_PER_WORD: u64 = 2;

pub(super) fn plan<'a>(
    subject: &Subject<'a>,
    planning: Planning<'_>,
) -> Result<Option<Sampling<'a>>, Stop> {
    let Some(bounds) = RowBounds::new(subject.block) else { return Ok(None) };
    let pilot = pilot(&bounds, PILOT_SUCCESSES, subject.effort, planning.meter)?;
    Ok(Some(Sampling {
        setup: Cost { nanoseconds: 0.0, bytes: 0.0 },
        nanoseconds_each: pilot.nanoseconds_per_sample(),
        start: Box::new(|rng, planner| {
            Ok(Box::new(Samples { draft: bounds.draft(), bounds, rng, ticker: planner.ticker() }))
        }),
    }))
}

pub(super) struct RowBounds {
    grid: BitGrid,
    /// By their numbers of cells, ascending.
    rows: Vec<usize>,
    /// For each piece in turn, no row has more free cells for it than this.
    bounds: Vec<usize>,
}

/// The state of an attempt.
struct Draft {
    /// Unless all rows get a piece, each attempt chooses among them anew.
    rows: Vec<usize>,
    free: BitSet,
    pieces: Vec<Cell>,
}

impl RowBounds {
    /// `None` if the block has weights.
    pub(super) fn new(block: &Block) -> Option<RowBounds> {
        let Block { board, k, weights: None } = block else { return None };
        let (grid, k) = (&board.by_row, *k);
        let cells = degrees(grid);
        let mut rows = Vec::from_iter(0..grid.rows());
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
        Some(RowBounds { grid: grid.clone(), rows, bounds })
    }

    fn draft(&self) -> Draft {
        Draft {
            rows: self.rows.clone(),
            free: BitSet::full(self.grid.columns()),
            pieces: Vec::new(),
        }
    }

    /// Whether the attempt placed every piece.
    fn attempt(&self, draft: &mut Draft, rng: &mut Rng, ticker: &mut Ticker) -> Result<bool, Stop> {
        let Draft { rows, free, pieces } = draft;
        pieces.drain(..).for_each(|piece| free.insert(piece.column));
        for (index, &bound) in self.bounds.iter().enumerate() {
            ticker.tick(WORK_PER_PIECE + WORK_PER_WORD * self.grid.words_per_row() as u64)?;
            if self.bounds.len() < rows.len() {
                let chosen = rng.between(index, rows.len() - 1);
                rows.swap(index, chosen);
            }
            let row = rows[index];
            let Some(column) = free.nth_among(self.grid.row(row), rng.below(bound)) else {
                return Ok(false);
            };
            free.remove(column);
            pieces.push(Cell::new(row, column));
        }
        Ok(true)
    }
}

impl Proposal for RowBounds {
    /// The product of the bounds, times the number of ways to choose the rows.
    fn total(&self) -> Magnitude {
        self.bounds.iter().enumerate().fold(Magnitude::ONE, |total, (index, &bound)| {
            total * bound as f64 * (self.rows.len() - index) as f64 / (index + 1) as f64
        })
    }

    fn attempts(&self) -> Attempt<'_> {
        let mut draft = self.draft();
        Box::new(move |rng, ticker, pieces| {
            let is_placed = self.attempt(&mut draft, rng, ticker)?;
            pieces.extend_from_slice(if is_placed { &draft.pieces } else { &[] });
            Ok(is_placed.into())
        })
    }
}

struct Samples {
    bounds: RowBounds,
    draft: Draft,
    rng: Rng,
    ticker: Ticker,
}

impl Stream<Vec<Cell>> for Samples {
    fn advance(&mut self) -> Result<Option<&Vec<Cell>>, Stop> {
        while !self.bounds.attempt(&mut self.draft, &mut self.rng, &mut self.ticker)? {}
        Ok(Some(&self.draft.pieces))
    }
}
