//! What a sampling method is given, and what it offers.

use super::block::Block;
use crate::base::random::Rng;
use crate::engine::{BoxedStream, Cost, Planner};
use crate::puzzles::rooks::count::frontier::SharedSweep;
use crate::{Cell, Stop};

/// The pilot of a rejection sampler knows its cost well enough after so many successes.
pub(super) const PILOT_SUCCESSES: f64 = 12.0;
/// The nanoseconds of a first pilot, which are enough wherever rejection is quick.
pub(super) const FIRST_EFFORT: f64 = 1e6;

/// A block to draw from.
pub(in crate::puzzles::rooks) struct Subject<'a> {
    pub(in crate::puzzles::rooks) block: &'a Block,
    /// The number of samples for which the offers are compared.
    pub(in crate::puzzles::rooks) samples: f64,
    /// The nanoseconds that a method may spend on tuning or on a pilot.
    pub(super) effort: f64,
    /// For the estimates of counts.
    pub(super) planner: &'a Planner,
    /// The frontier methods' search for an order.
    pub(super) sweep: SharedSweep,
}

/// Gives placements without end, by the block's own rows and columns, their pieces in any order.
type Start<'a> = Box<dyn FnOnce(Rng, &Planner) -> Result<BoxedStream<Vec<Cell>>, Stop> + 'a>;

/// A sampling method, planned for one block and ready to start.
pub(in crate::puzzles::rooks) struct Sampling<'a> {
    /// What comes before the first sample.
    pub(in crate::puzzles::rooks) setup: Cost,
    pub(in crate::puzzles::rooks) nanoseconds_each: f64,
    pub(in crate::puzzles::rooks) start: Start<'a>,
}

impl Sampling<'_> {
    pub(super) fn cost(&self, samples: f64) -> Cost {
        Cost { nanoseconds: self.setup.nanoseconds + samples * self.nanoseconds_each, ..self.setup }
    }
}
