//! The choice of a sampler for each block, and the placements that their pieces make up.
//!
//! How many samples will be taken is not known. So the offers are compared for a few at first, and
//! again for as many more as have been drawn whenever that number has grown several times over. A
//! table that is dear to build is thus taken once it repays itself, and a method is left only for
//! one that is forecast to be quicker. The choice depends on the block and on the number of samples
//! so far, and on nothing that was drawn, so every sample is uniform and independent of the others.

use super::block::{Block, Weights, blocks};
use super::methods::offers;
use super::sampling::Sampling;
use crate::base::grid::BitGrid;
use crate::base::random::Rng;
use crate::engine::{BoxedStream, Empty, Offer, Planner, Stream};
use crate::puzzles::rooks::model::Rooks;
use crate::{Cell, Stop};

/// The number of samples for which the first choice is made.
const FIRST_SAMPLES: u64 = 4;
/// The choice is made again when the samples have grown this many times.
const GROWTH: u64 = 4;
/// Less work than this does not repay another round of planning.
const NANOSECONDS_WORTH_REPLANNING: f64 = 2e7;
/// A method in use is left only for one that takes at most this share of its time...
const SHARE_WORTH_A_CHANGE: f64 = 0.5;
/// ...and so little memory that it is unlikely to meet the limit.
const BYTES_WORTH_A_CHANGE: f64 = (256 << 20) as f64;

pub(in crate::puzzles::rooks) fn sample(
    puzzle: &Rooks,
    rng: Rng,
    planner: &Planner,
) -> Result<BoxedStream<Vec<Cell>>, Stop> {
    sample_board(&puzzle.usable, puzzle.k, None, rng, planner)
}

/// Placements of k rooks without end, each in proportion to the product of its `weights` if there
/// are any. None if k rooks do not fit.
pub(crate) fn sample_board(
    usable: &BitGrid,
    k: usize,
    weights: Option<&Weights>,
    rng: Rng,
    planner: &Planner,
) -> Result<BoxedStream<Vec<Cell>>, Stop> {
    let Some(blocks) = blocks(usable, k, weights, planner)? else { return Ok(Box::new(Empty)) };
    let (single_cells, blocks): (Vec<_>, Vec<_>) = blocks.into_iter().partition(Block::is_one_cell);
    Ok(Box::new(Placements {
        certain: single_cells.iter().map(|block| block.locate(Cell::new(0, 0))).collect(),
        blocks: blocks.into_iter().map(|block| (block, None)).collect(),
        drawn: 0,
        next_choice: 0,
        pieces: Vec::new(),
        rng,
        planner: planner.clone(),
    }))
}

/// The sampler that a block is using.
struct Running {
    method: &'static str,
    nanoseconds_each: f64,
    stream: BoxedStream<Vec<Cell>>,
}

struct Placements {
    /// The pieces of every placement.
    certain: Vec<Cell>,
    blocks: Vec<(Block, Option<Running>)>,
    drawn: u64,
    /// The number of samples at which the samplers are chosen anew.
    next_choice: u64,
    pieces: Vec<Cell>,
    rng: Rng,
    planner: Planner,
}

impl Placements {
    fn choose_samplers(&mut self) -> Result<(), Stop> {
        self.next_choice = self.drawn.saturating_mul(GROWTH).max(FIRST_SAMPLES);
        let (samples, planner) = (self.drawn.max(FIRST_SAMPLES) as f64, &self.planner);
        for (block, running) in &mut self.blocks {
            planner.poll()?;
            let staying = running.as_ref().map(|now| (now.method, samples * now.nanoseconds_each));
            if staying.is_some_and(|(_, nanoseconds)| nanoseconds < NANOSECONDS_WORTH_REPLANNING) {
                continue;
            }
            let mut offers = offers(block, samples, planner)?;
            if let Some((method, nanoseconds)) = staying {
                offers.retain(|offer| {
                    offer.method != method
                        && offer.cost.nanoseconds < nanoseconds * SHARE_WORTH_A_CHANGE
                        && offer.cost.bytes < BYTES_WORTH_A_CHANGE
                });
                if offers.is_empty() {
                    continue;
                }
            }
            let named = |Offer { method, cost, plan }| Offer { method, cost, plan: (method, plan) };
            let (method, Sampling { nanoseconds_each, start, .. }) = planner
                .choose_quickest(|| block.describe(), offers.into_iter().map(named).collect())?;
            let stream = start(self.rng.fork(), planner)?;
            *running = Some(Running { method, nanoseconds_each, stream });
        }
        Ok(())
    }
}

impl Stream<Vec<Cell>> for Placements {
    fn advance(&mut self) -> Result<Option<&Vec<Cell>>, Stop> {
        if self.drawn == self.next_choice {
            self.choose_samplers()?;
        }
        self.drawn += 1;
        self.pieces.clone_from(&self.certain);
        for (block, running) in &mut self.blocks {
            let pieces = running.as_mut().map(|running| running.stream.advance()).transpose()?;
            let pieces = pieces.flatten().ok_or_else(|| Stop::bug("a block gave no sample"))?;
            self.pieces.extend(pieces.iter().map(|&piece| block.locate(piece)));
        }
        self.pieces.sort_unstable();
        Ok(Some(&self.pieces))
    }
}
