//! Placements of rooks that keep a further rule, as those of queens and of gift draws do.
//!
//! Idea: draw placements of rooks, and reject those that break the rule.
//!
//! Sound because rejection leaves the others equally likely. The total of a proposal is the product
//! of its blocks' totals, whatever the rule. Cost: that of the rooks, over the share that keep it.

use std::sync::Arc;

use super::block::{Block, blocks};
use super::sampling::{FIRST_EFFORT, PILOT_SUCCESSES};
use super::stream::sample_board;
use crate::base::budget::Ticker;
use crate::base::grid::BitGrid;
use crate::base::number::magnitude::Magnitude;
use crate::base::random::Rng;
use crate::engine::{Attempt, BoxedStream, Factor, Method, Planner, Proposal, Stream, pilot};
use crate::{Cell, Stop};

/// Locating a piece, and holding it against the rule.
const WORK_PER_PIECE: u64 = 10;

/// Whether a placement keeps the rule. Its pieces come in any order.
pub(crate) type Rule = Arc<dyn Fn(&[Cell]) -> bool + Send + Sync>;

pub(crate) struct Restriction<'a> {
    pub(crate) usable: &'a BitGrid,
    pub(crate) k: usize,
    pub(crate) rule: Rule,
}

impl Restriction<'_> {
    /// Samples without end. If rooks fit, some placement must keep the rule.
    pub(crate) fn sample(
        self,
        rng: Rng,
        planner: &Planner,
    ) -> Result<BoxedStream<Vec<Cell>>, Stop> {
        let placements = sample_board(self.usable, self.k, None, rng, planner)?;
        Ok(Box::new(Kept {
            placements,
            rule: self.rule,
            ticker: planner.ticker(),
            last: Vec::new(),
        }))
    }

    /// The time of one sample, from a pilot of about so many nanoseconds of `effort`. It is finite only
    /// if the pilot met a placement that keeps the rule.
    pub(crate) fn nanoseconds_each(&self, effort: f64, planner: &Planner) -> Result<f64, Stop> {
        let Some(proposal) = self.proposal(planner)? else { return Ok(f64::INFINITY) };
        Ok(pilot(&*proposal, PILOT_SUCCESSES, effort, planner)?.nanoseconds_per_sample())
    }

    /// From the quickest proposal for each block. `None` if the rooks do not fit.
    pub(crate) fn proposal(&self, planner: &Planner) -> Result<Option<Box<dyn Proposal>>, Stop> {
        let with_quickest = |block: Block| {
            let mut timed = Vec::new();
            for Method { plan, .. } in block.proposals(planner)? {
                let pilot = pilot(&*plan, PILOT_SUCCESSES, FIRST_EFFORT, planner)?;
                timed.push((pilot.nanoseconds_per_sample(), plan));
            }
            let quickest = timed.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
            Ok((block, quickest.ok_or_else(|| Stop::bug("a block has no sampler"))?.1))
        };
        let Some(blocks) = blocks(self.usable, self.k, None, planner)? else { return Ok(None) };
        let blocks = blocks.into_iter().map(with_quickest).collect::<Result<_, Stop>>()?;
        Ok(Some(Box::new(Restricted { blocks, rule: self.rule.clone() })))
    }
}

struct Restricted {
    blocks: Vec<(Block, Box<dyn Proposal>)>,
    rule: Rule,
}

impl Proposal for Restricted {
    fn total(&self) -> Magnitude {
        self.blocks.iter().fold(Magnitude::ONE, |total, (_, proposal)| total * proposal.total())
    }

    fn attempts(&self) -> Attempt<'_> {
        let mut attempts =
            Vec::from_iter(self.blocks.iter().map(|(_, proposal)| proposal.attempts()));
        Box::new(move |rng, ticker, pieces| {
            let (first, mut chance) = (pieces.len(), 1.0);
            for ((block, _), attempt) in self.blocks.iter().zip(&mut attempts) {
                let start = pieces.len();
                chance *= attempt(rng, ticker, pieces)?;
                if chance == 0.0 {
                    return Ok(0.0);
                }
                ticker.tick(WORK_PER_PIECE * block.k as u64)?;
                pieces[start..].iter_mut().for_each(|piece| *piece = block.locate(*piece));
            }
            Ok(if (self.rule)(&pieces[first..]) { chance } else { 0.0 })
        })
    }
}

struct Kept {
    placements: BoxedStream<Vec<Cell>>,
    rule: Rule,
    ticker: Ticker,
    last: Vec<Cell>,
}

impl Stream<Vec<Cell>> for Kept {
    fn advance(&mut self) -> Result<Option<&Vec<Cell>>, Stop> {
        while let Some(pieces) = self.placements.advance()? {
            self.ticker.tick(WORK_PER_PIECE * (1 + pieces.len() as u64))?;
            if (self.rule)(pieces) {
                self.last.clone_from(pieces);
                return Ok(Some(&self.last));
            }
        }
        Ok(None)
    }
}
