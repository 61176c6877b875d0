//! Exactly uniform placements.
//!
//! Where queens are few for the board, rejection sampling draws k squares until none attacks
//! another. That is uniform because every placement arises in the same k! orders. Elsewhere the
//! general sampler goes down the rows, at the cost of a count for each branch. A pilot run, whose
//! draws are thrown away, decides which.

use std::sync::Arc;

use dashu_int::UBig;

use super::model::{QueenBoard, Square, copy, partition, write_placement};
use super::{count, proof};
use crate::base::budget::Ticker;
use crate::base::random::Rng;
use crate::engine::{BoxedStream, Branching, Empty, Planner, Sampler, Stream};
use crate::{Cell, Rooks, Stop};

/// Rejection is chosen if `PILOT_SUCCESSES` of this many attempts succeed.
const PILOT_DRAWS: usize = 20_000;
const PILOT_SUCCESSES: usize = 4;

pub(super) fn sample(
    puzzle: &Rooks,
    rng: Rng,
    planner: &Planner,
) -> Result<BoxedStream<Vec<Cell>>, Stop> {
    if proof::rooks_do_not_fit(puzzle, planner)?.is_some() {
        return Ok(Box::new(Empty));
    }
    let (board, k) = (QueenBoard::new(&puzzle.usable, planner)?, puzzle.k);
    let (queens, cells) = Default::default();
    let mut rejection = QueenRejection { board, k, rng, ticker: planner.ticker(), queens, cells };
    let mut successes = 0;
    for _ in 0..PILOT_DRAWS {
        successes += usize::from(rejection.attempt()?);
        if successes == PILOT_SUCCESSES {
            planner.explain(|| "drawing squares until no queen attacks another".to_owned());
            return Ok(Box::new(rejection));
        }
    }
    by_counting(rejection.board, k, rejection.rng, planner)
}

/// The squares must come row by row.
pub(super) fn by_counting(
    board: QueenBoard,
    k: usize,
    rng: Rng,
    planner: &Planner,
) -> Result<BoxedStream<Vec<Cell>>, Stop> {
    let root = PartialPlacement { board: Arc::new(board), k, queens: Vec::new(), first_square: 0 };
    Ok(Box::new(Sampler::new(root, rng, planner)?))
}

struct QueenRejection {
    board: QueenBoard,
    k: usize,
    rng: Rng,
    ticker: Ticker,
    queens: Vec<Square>,
    cells: Vec<Cell>,
}

impl QueenRejection {
    fn attempt(&mut self) -> Result<bool, Stop> {
        let squares = &self.board.squares;
        self.queens.clear();
        while self.queens.len() < self.k && !squares.is_empty() {
            self.ticker.tick(10 + self.queens.len() as u64)?;
            let square = squares[self.rng.below(squares.len())];
            if self.queens.iter().any(|queen| queen.attacks(square)) {
                break;
            }
            self.queens.push(square);
        }
        Ok(self.queens.len() == self.k)
    }
}

impl Stream<Vec<Cell>> for QueenRejection {
    fn advance(&mut self) -> Result<Option<&Vec<Cell>>, Stop> {
        while !self.attempt()? {}
        write_placement(&self.queens, &mut self.cells);
        Ok(Some(&self.cells))
    }
}

/// The queens of the rows before `first_square`.
#[derive(Clone)]
struct PartialPlacement {
    board: Arc<QueenBoard>,
    k: usize,
    queens: Vec<Square>,
    first_square: usize,
}

impl PartialPlacement {
    fn next_row(&self) -> &[Square] {
        let rest = &self.board.squares[self.first_square..];
        &rest[..rest.partition_point(|square| square.row == rest[0].row)]
    }
}

impl Branching for PartialPlacement {
    type Solution = Vec<Cell>;
    /// The queen of the next row, if any.
    type Choice = Option<Square>;

    fn choices(&self) -> Vec<Option<Square>> {
        if self.queens.len() == self.k {
            return Vec::new();
        }
        let is_free = |square: &Square| !self.queens.iter().any(|queen| queen.attacks(*square));
        let squares = self.next_row().iter().copied().filter(is_free);
        std::iter::once(None).chain(squares.map(Some)).collect()
    }

    fn take(&mut self, queen: &Option<Square>) {
        self.first_square += self.next_row().len();
        self.queens.extend(queen);
    }

    fn count(&self, planner: &Planner) -> Result<UBig, Stop> {
        let mut ticker = planner.ticker();
        let mut squares = copy(&self.board.squares[self.first_square..], &mut ticker, planner)?;
        for queen in &self.queens {
            let free = partition(&mut squares, &mut ticker, |square| !queen.attacks(square))?;
            squares.truncate(free);
        }
        let (board, needed) =
            (QueenBoard { shape: self.board.shape, squares }, self.k - self.queens.len());
        count::placements(board, needed, planner)
    }

    fn into_solution(self) -> Vec<Cell> {
        self.queens.into_iter().map(Square::cell).collect()
    }
}
