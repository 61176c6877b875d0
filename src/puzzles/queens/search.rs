//! The complete search, for boards of any size. It can be paused after any step.
//!
//! Idea: keep the list of free squares. Take the line that has the fewest, and put a queen on each
//! in turn, and then none. Turn back when some direction has fewer lines left than queens are
//! needed. When counting, get the last two queens from the numbers of squares on the lines.
//!
//! Sound because the branches of a line are disjoint and leave nothing out. A step costs a few
//! passes over the free squares, which are only ever reordered, so going back costs nothing.

use super::board::{Board, Shape, Square, copy, partition};
use super::census::Census;
use super::count::Sizes;
use crate::Stop;
use crate::base::budget::{Buffer, Meter, Ticker};

/// The branches of one line. `squares[..others]` are off the line, and `next..end` are yet to try.
struct Frame {
    others: usize,
    next: usize,
    end: usize,
    may_stay_empty: bool,
}

pub(super) struct Search {
    shape: Shape,
    sizes: Sizes,
    squares: Buffer<Square>,
    /// `squares[..free]` are those that may still be added to `queens`.
    free: usize,
    /// One for each queen.
    frames: Vec<Frame>,
    queens: Vec<Square>,
    census: Census,
    ticker: Ticker,
}

impl Search {
    /// Starts at the placement of no queens.
    pub(super) fn new(board: Board, sizes: Sizes, meter: &Meter) -> Result<Search, Stop> {
        let Board { shape, squares } = board;
        let (census, ticker) = (Census::new(shape, meter)?, meter.ticker());
        let (frames, queens) = Default::default();
        Ok(Search { shape, sizes, free: squares.len(), squares, frames, queens, census, ticker })
    }

    /// Starts at a known placement, as if each of its rows had been branched on and its queen tried
    /// first. The placements near it then come soon, even where finding one is hard.
    pub(super) fn at(board: Board, queens: Vec<Square>, meter: &Meter) -> Result<Search, Stop> {
        let (shape, k) = (board.shape, queens.len());
        let mut owners = meter.table::<u32>(shape.line_count())?;
        let owners = &mut owners[..];
        owners.fill(k as u32);
        for (turn, &queen) in (0..).zip(&queens) {
            shape.lines(queen).into_iter().for_each(|line| owners[line] = turn);
        }
        // From the back, for each queen: the rest of its row, itself, and what else it attacks.
        let class = |square: Square| {
            let turns = shape.lines(square).map(|line| owners[line] as usize);
            let turn = turns.into_iter().fold(k, usize::min);
            let is_queen = queens.get(turn) == Some(&square);
            3 * (k - turn) + if turns[0] != turn { 0 } else { 2 - usize::from(is_queen) }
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
        let search = Search::new(Board { shape, squares }, Sizes::exactly(k), meter)?;
        Ok(Search { free: 0, frames: frames.collect(), queens, ..search })
    }

    pub(super) fn queens(&self) -> &[Square] {
        &self.queens
    }

    pub(super) fn work(&self) -> u64 {
        self.ticker.work()
    }

    /// Goes on to the next placement of up to `sizes.most` queens. False when there is none.
    pub(super) fn step(&mut self) -> Result<bool, Stop> {
        if self.queens.len() < self.sizes.most {
            self.open_frame(self.free)?;
        }
        self.next_branch()
    }

    /// Adds the number of placements of each of the sizes to `counts`. Smaller sizes get only some.
    pub(super) fn count(mut self, counts: &mut [u128]) -> Result<(), Stop> {
        loop {
            let placed = self.queens.len();
            counts[placed] += 1;
            let to_place = self.sizes.most - placed;
            if to_place > 2 {
                self.open_frame(self.free)?;
            } else if to_place > 0 {
                counts[placed + 1] += self.free as u128;
            }
            if to_place == 2 {
                let outlook = self.census.take(&self.squares[..self.free], &mut self.ticker)?;
                counts[placed + 2] += u128::from(outlook.pairs);
            }
            if !self.next_branch()? {
                return Ok(());
            }
        }
    }

    /// Branches on `squares[..free]`, unless that is a dead end.
    fn open_frame(&mut self, free: usize) -> Result<(), Stop> {
        let (squares, placed) = (&mut self.squares[..free], self.queens.len());
        let (others, may_stay_empty) = if placed + 1 == self.sizes.most {
            (0, false)
        } else {
            let needed = self.sizes.least.saturating_sub(placed);
            let Some(branch) = self.census.take(squares, &mut self.ticker)?.branch(needed) else {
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
