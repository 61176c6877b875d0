//! Exactly uniform placements.
//!
//! Where queens are few for the board, they come from [`rejection`]. Elsewhere the general sampler
//! goes down the rows, at the cost of a count for each branch.

use std::sync::Arc;

use dashu_int::UBig;

use super::model::{QueenBoard, Square, copy, partition};
use super::{count, proof, rejection};
use crate::base::random::Rng;
use crate::engine::{BoxedStream, Branching, Empty, Planner, Sampler};
use crate::{Cell, Rooks, Stop};

pub(super) fn sample(
    puzzle: &Rooks,
    rng: Rng,
    planner: &Planner,
) -> Result<BoxedStream<Vec<Cell>>, Stop> {
    if proof::rooks_do_not_fit(puzzle, planner)?.is_some() {
        return Ok(Box::new(Empty));
    }
    match rejection::sample(puzzle, rng.clone(), planner)? {
        Some(samples) => Ok(samples),
        None => by_counting(QueenBoard::new(&puzzle.usable, planner)?, puzzle.k, rng, planner),
    }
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
