//! What a sampling method offers.

use crate::Stop;
use crate::base::budget::Meter;
use crate::base::random::Rng;
use crate::engine::{BoxedStream, Cost, Planner};
use crate::puzzles::gifts::model::Draw;

/// Gives uniform draws of a block without end.
type Start<'a> = Box<dyn FnOnce(Rng, &Planner) -> Result<BoxedStream<Draw>, Stop> + 'a>;

/// A sampling method, planned for one block and ready to start.
pub(super) struct Sampling<'a> {
    /// What comes before the first sample.
    pub(super) setup: Cost,
    pub(super) nanoseconds_each: f64,
    pub(super) start: Start<'a>,
}

impl Sampling<'_> {
    pub(super) const NO_SETUP: Cost = Cost { nanoseconds: 0.0, bytes: 0.0 };

    pub(super) fn cost(&self, samples: f64) -> Cost {
        Cost { nanoseconds: self.setup.nanoseconds + samples * self.nanoseconds_each, ..self.setup }
    }
}

/// Warns once if rejection goes on for long, as a forecast can miss a rare obstacle.
pub(super) struct Patience {
    meter: Meter,
    has_warned: bool,
}

impl Patience {
    const NANOSECONDS: f64 = 1e10;

    pub(super) fn new(meter: &Meter) -> Patience {
        Patience { meter: meter.clone(), has_warned: false }
    }

    /// Takes note that the attempts at one sample have failed for so many `nanoseconds`.
    #[inline]
    pub(super) fn note(&mut self, nanoseconds: f64) {
        if nanoseconds >= Patience::NANOSECONDS && !std::mem::replace(&mut self.has_warned, true) {
            self.meter.warn(
                "so few random draws keep the rule that a fair one may take very long; solve \
                 gives one that is not random",
            );
        }
    }
}
