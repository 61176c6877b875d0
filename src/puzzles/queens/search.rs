//! `queen-search`: backtracking on boards of any size, which can pause after any step. It lists
//! and counts.
//!
//! Idea: keep the list of free squares. Take the line that has the fewest, and put a queen on each
//! in turn, and then none. Backtrack when some direction has fewer lines left than queens are
//! needed. When counting, get the last two queens from the numbers of squares on the lines.
//!
//! Sound because the branches of a line are disjoint and leave nothing out. A step costs a few
//! passes over the free squares, which are only ever reordered, so backtracking costs nothing.

use super::line_counts::LineCounter;
use super::model::{BoardShape, QueenBoard, Square, copy, partition};
use super::uses::SquareUses;
use crate::Stop;
use crate::base::budget::{Buffer, Meter, Ticker};
use crate::base::number::sizes::Sizes;

pub(super) const NAME: &str = "queen-search";
/// A count gets this many last queens by a formula, without placing them.
pub(super) const QUEENS_BY_FORMULA: usize = 2;

/// The branches of one line. `squares[..others]` are off the line, and `next..end` are yet to try.
struct Frame {
    others: usize,
    next: usize,
    end: usize,
    may_stay_empty: bool,
}

pub(super) struct QueenSearch {
    shape: BoardShape,
    sizes: Sizes,
    squares: Buffer<Square>,
    /// `squares[..free]` are those that may still be added to `queens`.
    free: usize,
    /// One for each queen.
    frames: Vec<Frame>,
    queens: Vec<Square>,
    line_counter: LineCounter,
    ticker: Ticker,
}

impl QueenSearch {
    /// Starts at the placement of no queens.
    pub(super) fn new(board: QueenBoard, sizes: Sizes, meter: &Meter) -> Result<QueenSearch, Stop> {
        let QueenBoard { shape, squares } = board;
        let (line_counter, ticker) = (LineCounter::new(shape, meter)?, meter.ticker());
        let (frames, queens) = Default::default();
        Ok(QueenSearch {
            shape,
            sizes,
            free: squares.len(),
            squares,
            frames,
            queens,
            line_counter,
            ticker,
        })
    }

    /// Starts at a known placement, as if each of its rows had been branched on and its queen tried
    /// first. The placements near it then come soon, even where finding one is hard.
    pub(super) fn at(
        board: QueenBoard,
        queens: Vec<Square>,
        meter: &Meter,
    ) -> Result<QueenSearch, Stop> {
        let (shape, k) = (board.shape, queens.len());
        // For each line, the index of the queen on it, or k.
        let mut owners = meter.table::<u32>(shape.line_count())?;
        let owners = &mut owners[..];
        owners.fill(k as u32);
        for (index, &queen) in (0..).zip(&queens) {
            shape.lines(queen).into_iter().for_each(|line| owners[line] = index);
        }
        // A counting sort restores the order that the search would have left. A square belongs to
        // the first queen that attacks it, and later queens come first. Each queen has three
        // classes: the squares off its row, the queen itself, and the rest of its row.
        let class = |square: Square| {
            let attackers = shape.lines(square).map(|line| owners[line] as usize);
            let first = attackers.into_iter().fold(k, usize::min);
            let is_queen = queens.get(first) == Some(&square);
            3 * (k - first) + if attackers[0] != first { 0 } else { 2 - usize::from(is_queen) }
        };
        let (mut ends, mut ticker) = (vec![0; 3 * (k + 1) + 1], meter.ticker());
        for &square in board.squares.iter() {
            ticker.tick(5)?;
            ends[class(square) + 1] += 1;
        }
        (1..ends.len()).for_each(|class| ends[class] += ends[class - 1]);
        let mut squares = copy(&board.squares, &mut ticker, meter)?;
        for &square in board.squares.iter() {
            ticker.tick(10)?;
            let end = &mut ends[class(square)];
            squares[*end] = square;
            *end += 1;
        }
        let frames = ends.chunks_exact(3).skip(1).rev().map(|ends| Frame {
            others: ends[0],
            next: ends[1],
            end: ends[2],
            may_stay_empty: true,
        });
        let search = QueenSearch::new(QueenBoard { shape, squares }, Sizes::only(k), meter)?;
        Ok(QueenSearch { free: 0, frames: frames.collect(), queens, ..search })
    }

    pub(super) fn queens(&self) -> &[Square] {
        &self.queens
    }

    /// Goes on to the next placement of up to `sizes.high` queens. False when there is none.
    pub(super) fn step(&mut self) -> Result<bool, Stop> {
        if self.queens.len() < self.sizes.high {
            self.open_frame(self.free)?;
        }
        self.next_branch()
    }

    /// Adds the number of placements of each size to `counts`. Below `sizes.low`, some are missed.
    pub(super) fn count(mut self, counts: &mut [u128]) -> Result<(), Stop> {
        loop {
            let placed = self.queens.len();
            counts[placed] += 1;
            let to_place = self.sizes.high - placed;
            if to_place > QUEENS_BY_FORMULA {
                self.open_frame(self.free)?;
            } else if to_place > 0 {
                counts[placed + 1] += self.free as u128;
            }
            if to_place == QUEENS_BY_FORMULA {
                let summary =
                    self.line_counter.summarise(&self.squares[..self.free], &mut self.ticker)?;
                counts[placed + 2] += u128::from(summary.pairs);
            }
            if !self.next_branch()? {
                return Ok(());
            }
        }
    }

    /// Adds each placement of `sizes.high` queens, at least two, to the `uses` of its squares, and
    /// gives their number.
    pub(super) fn tally(mut self, uses: &mut SquareUses) -> Result<u128, Stop> {
        let mut total = 0;
        loop {
            if self.sizes.high - self.queens.len() > QUEENS_BY_FORMULA {
                self.open_frame(self.free)?;
            } else {
                let (free, mut ordered_pairs) = (&self.squares[..self.free], 0);
                self.line_counter.partners(free, &mut self.ticker, |square, partners| {
                    uses.add(square, partners as u128);
                    ordered_pairs += partners as u128;
                })?;
                if ordered_pairs > 0 {
                    self.queens.iter().for_each(|&queen| uses.add(queen, ordered_pairs / 2));
                    total += ordered_pairs / 2;
                }
            }
            if !self.next_branch()? {
                return Ok(total);
            }
        }
    }

    /// Branches on `squares[..free]`, unless that is a dead end.
    fn open_frame(&mut self, free: usize) -> Result<(), Stop> {
        let (squares, placed) = (&mut self.squares[..free], self.queens.len());
        let (others, may_stay_empty) = if placed + 1 == self.sizes.high {
            (0, false)
        } else {
            let needed = self.sizes.low.saturating_sub(placed);
            let Some(branch) =
                self.line_counter.summarise(squares, &mut self.ticker)?.branch(needed)
            else {
                return Ok(());
            };
            let is_off = |square| !self.shape.is_on(square, branch.line);
            (partition(squares, &mut self.ticker, is_off)?, branch.may_stay_empty)
        };
        self.frames.push(Frame { others, next: others, end: free, may_stay_empty });
        Ok(())
    }

    fn next_branch(&mut self) -> Result<bool, Stop> {
        while let Some(depth) = self.frames.len().checked_sub(1) {
            self.ticker.tick(10)?;
            self.queens.truncate(depth);
            let Frame { others, next, end, may_stay_empty } = self.frames[depth];
            if next < end {
                self.frames[depth].next += 1;
                let queen = self.squares[next];
                self.queens.push(queen);
                let is_free = |square| !queen.attacks(square);
                self.free = partition(&mut self.squares[..others], &mut self.ticker, is_free)?;
                return Ok(true);
            }
            self.frames.pop();
            if may_stay_empty {
                self.open_frame(others)?;
            }
        }
        Ok(false)
    }
}
