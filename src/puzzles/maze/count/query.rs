//! What a counting method is asked, and what it offers in return.

use std::fmt;

use super::terms::Terms;
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::number::sizes::Sizes;
use crate::engine::Cost;
use crate::puzzles::maze::reduce::part::MazePart;

/// The bits that a count gains with each independent cycle of a large block.
const BITS_PER_CYCLE: f64 = 0.8;

/// A count that is planned and ready to run.
pub(super) type PlannedCount<'a> = Box<dyn FnOnce(&Meter) -> Result<Terms, Stop> + 'a>;

/// A method's plan with its cost, or `None` where the method does not apply.
pub(super) type Planned<P> = Result<Option<(Cost, P)>, Stop>;

/// A biconnected block of a maze, and the lengths of the paths across it that are to be counted.
#[derive(Clone, Copy)]
pub(super) struct BlockQuery<'a> {
    pub(super) part: &'a MazePart,
    /// The shortest length, and a bound on the longest.
    pub(super) span: Sizes<u32>,
    /// [`Sizes::TOTAL`], or lengths within the span and of its parity.
    pub(super) wanted: Sizes<u32>,
    /// The number of independent cycles: edges less cells, plus one.
    pub(super) cycles: f64,
}

impl<'a> BlockQuery<'a> {
    pub(super) fn new(part: &'a MazePart, span: Sizes<u32>, wanted: Sizes<u32>) -> Self {
        let degrees: usize = (0..part.len() as u32).map(|cell| part.degree(cell)).sum();
        BlockQuery { part, span, wanted, cycles: (degrees / 2 + 1 - part.len()) as f64 }
    }

    pub(super) fn cells(self) -> f64 {
        self.part.len() as f64
    }

    /// How many steps away from the exit a wanted path can take.
    pub(super) fn steps_back(self) -> u32 {
        (self.wanted.high - self.span.low) / 2
    }

    /// An estimate of the bits in the number of paths. It is no bound.
    pub(super) fn likely_bits(self) -> f64 {
        self.cycles * BITS_PER_CYCLE
    }

    /// Whether a method of this cost would be done before the sweeps could even be planned.
    pub(super) fn is_unbeatable(self, cost: Cost) -> bool {
        const PLANNING_NANOSECONDS_PER_CELL: f64 = 700.0;
        cost.nanoseconds <= PLANNING_NANOSECONDS_PER_CELL * self.cells()
    }
}

impl fmt::Display for BlockQuery<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a block of {} cells and {} cycles", self.part.len(), self.cycles)
    }
}
