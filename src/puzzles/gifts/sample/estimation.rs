//! What the samplers supply for estimates. Each block is a factor of the count.

use std::sync::Arc;

use dashu_int::UBig;

use super::covers::{self, SplicedProposal};
use super::methods::offers;
use super::shuffle::{self, Shuffle};
use super::splice::Splice;
use crate::base::grid::BitGrid;
use crate::engine::{Estimation, Factor, Factors, Forecast, Method, Planner, Proposal, quickest};
use crate::puzzles::gifts::count::count_block;
use crate::puzzles::gifts::model::Block;
use crate::puzzles::gifts::reduce::reduce;
use crate::{Rooks, Stop};

pub(in crate::puzzles::gifts) const ESTIMATION: Estimation<Rooks> =
    Estimation { factors: Some(factors), forecast: Some(forecast) };

fn factors(puzzle: &Rooks, planner: &Planner) -> Result<Option<Factors>, Stop> {
    let boxed = |block| Box::new(block) as Box<dyn Factor>;
    Ok(reduce(puzzle, planner)?.ok().map(|reduced| reduced.blocks.into_iter().map(boxed).collect()))
}

impl Factor for Arc<Block> {
    fn describe(&self) -> String {
        Block::describe(self)
    }

    fn count(&self, planner: &Planner) -> Result<UBig, Stop> {
        count_block(self, planner)
    }

    fn proposals(&self, planner: &Planner) -> Result<Vec<Method<Box<dyn Proposal>>>, Stop> {
        let method = |name, plan: Box<dyn Proposal>| Method { name, plan };
        let mut proposals = Vec::new();
        for splice in Splice::candidates(self) {
            proposals.push(method(covers::NAME, Box::new(SplicedProposal::new(splice, planner)?)));
        }
        proposals.extend(Shuffle::new(self).map(|ring| method(shuffle::NAME, Box::new(ring))));
        Ok(proposals)
    }
}

fn forecast(puzzle: &Rooks, samples: f64, planner: &Planner) -> Result<Forecast, Stop> {
    let Ok(reduced) = reduce(puzzle, planner)? else { return Ok(Forecast::taking(f64::INFINITY)) };
    let (mut possible, mut nanoseconds) = (BitGrid::new(puzzle.rows(), puzzle.columns()), 0.0);
    reduced.forced.iter().for_each(|gift| possible.set(gift.row, gift.column, true));
    for block in &reduced.blocks {
        let gifts = block.arcs().map(|(giver, receiver)| block.cell(giver, receiver));
        gifts.for_each(|gift| possible.set(gift.row, gift.column, true));
        nanoseconds += quickest(&offers(block, samples, planner)?);
    }
    Ok(Forecast { nanoseconds, possible: Some(possible), certain: reduced.forced })
}
