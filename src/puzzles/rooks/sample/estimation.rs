//! What the samplers supply for estimates. Each block is a factor of the count.

use dashu_int::UBig;

use super::block::{Block, Weights, blocks};
use super::huber_law::{self, Rates};
use super::methods::offers;
use super::rejection::{self, RowBounds};
use super::sampling::{FIRST_EFFORT, PILOT_SUCCESSES};
use crate::base::grid::BitGrid;
use crate::base::number::terms::Sizes;
use crate::engine::{
    Estimation, Factor, Factors, Forecast, Method, Planner, Proposal, pilot, quickest,
};
use crate::puzzles::rooks::count::count_board;
use crate::puzzles::rooks::model::Rooks;
use crate::puzzles::rooks::subboard::Subboard;
use crate::{Cell, Stop};

/// The nanoseconds for scaling a block whose count is estimated.
const SCALING_EFFORT: f64 = 2e7;

pub(in crate::puzzles::rooks) const ESTIMATION: Estimation<Rooks> = Estimation {
    factors: Some(factors),
    forecast: Some(|puzzle, samples, planner| {
        forecast(&puzzle.usable, puzzle.k, None, samples, planner)
    }),
};

fn factors(puzzle: &Rooks, planner: &Planner) -> Result<Option<Factors>, Stop> {
    let boxed = |block| Box::new(block) as Box<dyn Factor>;
    let blocks = blocks(&puzzle.usable, puzzle.k, None, planner)?;
    Ok(blocks.map(|all| all.into_iter().filter(|block| !block.is_one_cell()).map(boxed).collect()))
}

impl Factor for Block {
    fn describe(&self) -> String {
        Block::describe(self)
    }

    fn count(&self, planner: &Planner) -> Result<UBig, Stop> {
        let board = Subboard::whole(&self.board.by_row, planner)?;
        Ok(count_board(board, Sizes::only(self.k), planner)?.get(self.k))
    }

    fn proposals(&self, planner: &Planner) -> Result<Vec<Method<Box<dyn Proposal>>>, Stop> {
        let method = |name, plan: Box<dyn Proposal>| Method { name, plan };
        let bounds = RowBounds::new(self).map(|bounds| method(rejection::NAME, Box::new(bounds)));
        // With few pieces on a large board, rates take long to set and every attempt reads them all.
        let first = planner.forced_or_first([rejection::NAME, huber_law::NAME], |&name| name);
        if let Some(Method { plan, .. }) =
            bounds.as_ref().filter(|_| first == Some(rejection::NAME))
            && pilot(&**plan, PILOT_SUCCESSES, FIRST_EFFORT, planner)?.nanoseconds_per_sample()
                < huber_law::nanoseconds_per_attempt(self)
        {
            return Ok(Vec::from_iter(bounds));
        }
        let rates = method(huber_law::NAME, Box::new(Rates::new(self, SCALING_EFFORT, planner)?));
        Ok([rates].into_iter().chain(bounds).collect())
    }
}

/// The time that so many samples of a board take, and the cells that they can and must use.
pub(crate) fn forecast(
    usable: &BitGrid,
    k: usize,
    weights: Option<&Weights>,
    samples: f64,
    planner: &Planner,
) -> Result<Forecast, Stop> {
    let mut possible = BitGrid::new(usable.rows(), usable.columns());
    let (mut nanoseconds, mut certain) = (0.0, Vec::new());
    for block in blocks(usable, k, weights, planner)?.unwrap_or_default() {
        for row in 0..block.board.rows() {
            planner.poll()?;
            for column in block.board.by_row.ones_in_row(row) {
                let cell = block.locate(Cell::new(row, column));
                possible.set(cell.row, cell.column, true);
            }
        }
        if block.is_one_cell() {
            certain.push(block.locate(Cell::new(0, 0)));
        } else {
            nanoseconds += quickest(&offers(&block, samples, planner)?);
        }
    }
    Ok(Forecast { nanoseconds, possible: Some(possible), certain })
}
