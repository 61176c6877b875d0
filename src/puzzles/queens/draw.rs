//! Exactly uniform placements.
//!
//! Where queens are few for the board, k squares are drawn until none attacks another: every
//! placement arises in the same k! orders. Elsewhere the general sampler goes down the rows. A pilot
//! run, whose draws are thrown away, decides which.

use std::sync::Arc;

use dashu_int::UBig;

use super::board::{Board, Square, copy, partition, write_placement};
use super::count::{self, Sizes, WHOLE};
use crate::base::budget::{Meter, Ticker};
use crate::base::grid::BitGrid;
use crate::base::random::Rng;
use crate::engine::{Branching, Sampler, Stream};
use crate::{Cell, Stop};

const PILOT_DRAWS: usize = 20_000;
const PILOT_SUCCESSES: usize = 4;

pub(crate) fn draw(
    usable: &BitGrid,
    k: usize,
    rng: Rng,
    meter: &Meter,
) -> Result<Box<dyn Stream<Vec<Cell>>>, Stop> {
    let board = Board::new(usable, meter)?;
    let (queens, cells) = Default::default();
    let mut rejection = Rejection { board, k, rng, ticker: meter.ticker(), queens, cells };
    let mut successes = 0;
    for _ in 0..PILOT_DRAWS {
        successes += usize::from(rejection.attempt()?);
        if successes == PILOT_SUCCESSES {
            meter.explain(|| "drawing squares until no queen attacks another".to_owned());
            return Ok(Box::new(rejection));
        }
    }
    by_counting(rejection.board, k, rejection.rng, meter)
}

/// The squares must be in order.
pub(super) fn by_counting(
    board: Board,
    k: usize,
    rng: Rng,
    meter: &Meter,
) -> Result<Box<dyn Stream<Vec<Cell>>>, Stop> {
    let root = Partial { board: Arc::new(board), k, queens: Vec::new(), first_square: 0 };
    Ok(Box::new(Sampler::new(root, rng, &crate::engine::Planner::of(meter))?))
}

struct Rejection {
    board: Board,
    k: usize,
    rng: Rng,
    ticker: Ticker,
    queens: Vec<Square>,
    cells: Vec<Cell>,
}

impl Rejection {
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

impl Stream<Vec<Cell>> for Rejection {
    fn advance(&mut self) -> Result<Option<&Vec<Cell>>, Stop> {
        while !self.attempt()? {}
        write_placement(&self.queens, &mut self.cells);
        Ok(Some(&self.cells))
    }
}

/// The queens of the rows before `first_square`.
#[derive(Clone)]
struct Partial {
    board: Arc<Board>,
    k: usize,
    queens: Vec<Square>,
    first_square: usize,
}

impl Partial {
    fn next_row(&self) -> &[Square] {
        let rest = &self.board.squares[self.first_square..];
        &rest[..rest.partition_point(|square| square.row == rest[0].row)]
    }
}

impl Branching for Partial {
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

    fn count(&self, meter: &crate::engine::Planner) -> Result<UBig, Stop> {
        let mut ticker = meter.ticker();
        let mut squares = copy(&self.board.squares[self.first_square..], &mut ticker, meter)?;
        for queen in &self.queens {
            let free = partition(&mut squares, &mut ticker, |square| !queen.attacks(square))?;
            squares.truncate(free);
        }
        let (board, needed) =
            (Board { shape: self.board.shape, squares }, self.k - self.queens.len());
        Ok(count::count(board, Sizes::exactly(needed), WHOLE, meter)?.of_size(needed))
    }

    fn into_solution(self) -> Vec<Cell> {
        self.queens.into_iter().map(Square::cell).collect()
    }
}
