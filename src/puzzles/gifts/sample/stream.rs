//! The choice of a sampler for each block, and the draws that the blocks make up.
//!
//! As for rooks, the choice is made for a few samples, and again whenever their number has grown
//! several times over. It rests on nothing that was drawn, so every sample is uniform.

use std::sync::Arc;

use super::methods::offers;
use crate::base::random::Rng;
use crate::engine::{BoxedStream, Empty, Offer, Planner, Stream};
use crate::puzzles::gifts::model::{Block, Draw};
use crate::puzzles::gifts::solve::decide;
use crate::{Cell, Rooks, Stop};

/// The number of samples for which the first choice is made, and its growth until the next.
const FIRST_SAMPLES: u64 = 4;
const GROWTH: u64 = 8;
/// Less work than this does not repay another round of planning.
const NANOSECONDS_WORTH_REPLANNING: f64 = 5e7;
/// A method is left only for one that takes at most this share of its time, and so little memory.
const SHARE_WORTH_A_CHANGE: f64 = 0.5;
const BYTES_WORTH_A_CHANGE: f64 = (256 << 20) as f64;

pub(in crate::puzzles::gifts) fn sample(
    puzzle: &Rooks,
    rng: Rng,
    planner: &Planner,
) -> Result<BoxedStream<Vec<Cell>>, Stop> {
    // Rejection would never end on a board without a draw.
    let Ok((reduced, _)) = decide(puzzle, planner)? else { return Ok(Box::new(Empty)) };
    Ok(Box::new(Draws {
        cells: reduced.template(),
        blocks: reduced.blocks.into_iter().map(|block| (block, None)).collect(),
        drawn: 0,
        next_choice: 0,
        rng,
        planner: planner.clone(),
    }))
}

/// The sampler that a block is using.
struct Running {
    nanoseconds_each: f64,
    stream: BoxedStream<Draw>,
}

struct Draws {
    blocks: Vec<(Arc<Block>, Option<Running>)>,
    cells: Vec<Cell>,
    drawn: u64,
    /// The number of samples at which the samplers are chosen anew.
    next_choice: u64,
    rng: Rng,
    planner: Planner,
}

impl Draws {
    fn choose_samplers(&mut self) -> Result<(), Stop> {
        self.next_choice = self.drawn.saturating_mul(GROWTH).max(FIRST_SAMPLES);
        let (samples, planner) = (self.drawn.max(FIRST_SAMPLES) as f64, &self.planner);
        for (block, running) in &mut self.blocks {
            planner.poll()?;
            let staying = running.as_ref().map(|running| samples * running.nanoseconds_each);
            if staying.is_some_and(|nanoseconds| nanoseconds < NANOSECONDS_WORTH_REPLANNING) {
                continue;
            }
            let mut offers = offers(block, samples, planner)?;
            if let Some(staying) = staying {
                offers.retain(|Offer { cost, .. }| {
                    cost.nanoseconds < staying * SHARE_WORTH_A_CHANGE
                        && cost.bytes < BYTES_WORTH_A_CHANGE
                });
                if offers.is_empty() {
                    continue;
                }
            }
            let sampling = planner.choose_quickest(|| block.describe(), offers)?;
            let stream = (sampling.start)(self.rng.fork(), planner)?;
            *running = Some(Running { nanoseconds_each: sampling.nanoseconds_each, stream });
        }
        Ok(())
    }
}

impl Stream<Vec<Cell>> for Draws {
    fn advance(&mut self) -> Result<Option<&Vec<Cell>>, Stop> {
        if self.drawn == self.next_choice {
            self.choose_samplers()?;
        }
        self.drawn += 1;
        for (block, running) in &mut self.blocks {
            let draw = running.as_mut().map(|running| running.stream.advance()).transpose()?;
            let draw = draw.flatten().ok_or_else(|| Stop::bug("a block gave no sample"))?;
            block.write(draw, &mut self.cells);
        }
        Ok(Some(&self.cells))
    }
}
