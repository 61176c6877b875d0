//! Every placement of rooks in lexicographic order, without dead ends.
//!
//! Idea: backtrack over the cells in reading order, but keep a witness: a complete placement that
//! extends the pieces fixed so far. A choice is taken only if the witness can be repaired to agree
//! with it. A choice evicts one piece at most, so one search for an augmenting path decides that.
//! A witness stays valid when a piece is unfixed, so nothing is ever undone.
//!
//! Cost: a column from which a search failed cannot succeed until the witness changes, so all the
//! choices in one row read the board once. The wait for a placement is at most a few readings of
//! the board for each row, and a few dozen steps on a nearly full board.

use super::model::Rooks;
use super::solve::decide;
use crate::base::bitset::BitSet;
use crate::base::budget::{Meter, Ticker};
use crate::base::grid::BitGrid;
use crate::engine::{BoxedStream, Empty, Planner, Stream};
use crate::graph::bipartite::Matching;
use crate::graph::bipartite::UNMATCHED;
use crate::{Cell, Stop};

pub(super) fn list(puzzle: &Rooks, planner: &Planner) -> Result<BoxedStream<Vec<Cell>>, Stop> {
    Ok(match decide(puzzle, planner)? {
        Ok(witness) => Box::new(Placements::new(&puzzle.usable, witness, planner)),
        Err(_) => Box::new(Empty),
    })
}

struct Placements {
    grid: BitGrid,
    /// Always has all k pieces between two steps.
    witness: Matching,
    fixed: Vec<Cell>,
    /// The columns without a fixed piece.
    open: BitSet,
    /// The columns without any piece of the witness.
    empty: BitSet,
    /// The open columns that the current search has not tried.
    untried: BitSet,
    path: Vec<Cell>,
    started: bool,
    ticker: Ticker,
}

impl Placements {
    /// The placements of as many rooks as `witness` has.
    fn new(grid: &BitGrid, witness: Matching, meter: &Meter) -> Placements {
        let all = BitSet::full(grid.columns());
        let mut empty = all.clone();
        witness.cells().iter().for_each(|piece| empty.remove(piece.column));
        Placements {
            grid: grid.clone(),
            fixed: Vec::with_capacity(witness.size),
            witness,
            open: all.clone(),
            empty,
            untried: all,
            path: Vec::new(),
            started: false,
            ticker: meter.ticker(),
        }
    }

    /// Fixes the next piece on the first cell from `start` on that leads to a placement.
    #[inline]
    fn fix_next(&mut self, start: Cell) -> Result<bool, Stop> {
        let Cell { mut row, column: mut from } = start;
        loop {
            self.ticker.tick(self.grid.words_per_row() as u64 + 4)?;
            if let Some(column) = self.move_piece(row, from)? {
                self.fixed.push(Cell::new(row, column));
                self.open.remove(column);
                return Ok(true);
            }
            if !self.vacate(row)? {
                return Ok(false);
            }
            (row, from) = (row + 1, 0);
        }
    }

    /// Gives `row` a piece in the first column from `from` on where the witness can be repaired.
    #[inline]
    fn move_piece(&mut self, row: usize, from: usize) -> Result<Option<usize>, Stop> {
        let Some(first) = self.open.first_among(self.grid.row(row), from) else { return Ok(None) };
        let current = self.witness.column_of[row];
        if current == first {
            return Ok(Some(first));
        }
        if current == UNMATCHED {
            // The row gains a piece, so a later row gives one up.
            let mut donor = self.witness.row_of[first];
            if donor == UNMATCHED {
                let empty_rows =
                    self.witness.column_of[row..].iter().take_while(|&&c| c == UNMATCHED);
                donor = row + empty_rows.count();
            }
            self.lift(donor);
            self.put(Cell::new(row, first));
            return Ok(Some(first));
        }

        self.lift(row);
        self.untried.copy_from(&self.open);
        let mut next = Some(first);
        while let Some(column) = next {
            self.untried.remove(column);
            let evicted = self.witness.row_of[column];
            if evicted == UNMATCHED || self.augment_from(evicted)? {
                self.put(Cell::new(row, column));
                return Ok(Some(column));
            }
            // Or an empty row takes over the evicted piece. If that fails once, it fails for every column.
            if column == first && self.augment_from_empty_row_after(row)? {
                self.lift(evicted);
                self.put(Cell::new(row, column));
                return Ok(Some(column));
            }
            next = self.untried.first_among(self.grid.row(row), column);
        }
        self.put(Cell::new(row, current));
        Ok(None)
    }

    /// Makes the witness leave `row` empty, if the rows after it have room for the rest.
    #[inline]
    fn vacate(&mut self, row: usize) -> Result<bool, Stop> {
        let current = self.witness.column_of[row];
        if current == UNMATCHED {
            return Ok(true);
        }
        if self.grid.rows() - row == self.witness.size - self.fixed.len() {
            return Ok(false);
        }
        self.lift(row);
        self.untried.copy_from(&self.open);
        let moved = self.augment_from_empty_row_after(row)?;
        if !moved {
            self.put(Cell::new(row, current));
        }
        Ok(moved)
    }

    fn augment_from_empty_row_after(&mut self, row: usize) -> Result<bool, Stop> {
        for later in row + 1..self.grid.rows() {
            if self.witness.column_of[later] == UNMATCHED && self.augment_from(later)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Gives row `start` a piece by moving pieces through untried columns, the last one into an
    /// empty column. If `start` had a piece, the caller fills the column that it leaves.
    #[inline]
    fn augment_from(&mut self, start: usize) -> Result<bool, Stop> {
        self.path.clear();
        let mut row = start;
        loop {
            self.ticker.tick(2 * self.grid.words_per_row() as u64 + 4)?;
            let usable = self.grid.row(row);
            if let Some(column) = self.empty.first_among(usable, 0) {
                self.put(Cell::new(row, column));
                while let Some(cell) = self.path.pop() {
                    self.put(cell);
                }
                return Ok(true);
            }
            if let Some(column) = self.untried.first_among(usable, 0) {
                self.untried.remove(column);
                self.path.push(Cell::new(row, column));
                row = self.witness.row_of[column];
            } else {
                let Some(last) = self.path.pop() else { return Ok(false) };
                row = last.row;
            }
        }
    }

    #[inline]
    fn put(&mut self, cell: Cell) {
        self.witness.column_of[cell.row] = cell.column;
        self.witness.row_of[cell.column] = cell.row;
        self.empty.remove(cell.column);
    }

    #[inline]
    fn lift(&mut self, row: usize) {
        let column = std::mem::replace(&mut self.witness.column_of[row], UNMATCHED);
        self.witness.row_of[column] = UNMATCHED;
        self.empty.insert(column);
    }
}

impl Stream<Vec<Cell>> for Placements {
    fn advance(&mut self) -> Result<Option<&Vec<Cell>>, Stop> {
        let mut must_retreat = std::mem::replace(&mut self.started, true);
        while must_retreat || self.fixed.len() < self.witness.size {
            let start = if must_retreat {
                let Some(last) = self.fixed.pop() else { return Ok(None) };
                self.open.insert(last.column);
                Cell::new(last.row, last.column + 1)
            } else {
                Cell::new(self.fixed.last().map_or(0, |last| last.row + 1), 0)
            };
            must_retreat = !self.fix_next(start)?;
        }
        Ok(Some(&self.fixed))
    }
}
