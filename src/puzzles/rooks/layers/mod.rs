//! A counting method's tables as a layered graph whose paths are the placements.
//!
//! A count needs only the latest table. Odds and samples go back over all of them, which
//! `checkpoints` makes possible in little memory. No arc is stored: they follow from the states.

pub(super) mod checkpoints;

use std::ops::Range;

use crate::base::budget::Meter;
use crate::{Cell, Stop};

/// Arcs side by side: `count` values from `from` on add to those from `to` on in the next layer.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) to: usize,
    pub(super) from: usize,
    pub(super) count: usize,
    /// An index into the step's cells, if the arcs place a piece.
    pub(super) label: Option<usize>,
    /// The number of alike cells among which the piece can choose.
    pub(super) ways: usize,
}

/// About how many runs and arcs a step has.
#[derive(Clone, Copy)]
pub(super) struct Work {
    pub(super) runs: f64,
    pub(super) arcs: f64,
}

/// Step `i` leads from layer `i` to layer `i + 1`. A layer holds its states' values, state by state.
pub(super) trait Layers: Send + Sync {
    /// Builds what [`runs`](Layers::runs) needs and an estimate does not.
    fn prepare(&mut self, _meter: &Meter) -> Result<(), Stop> {
        Ok(())
    }

    fn steps(&self) -> usize;

    fn states(&self, layer: usize) -> u64;

    /// The number of values of each state.
    fn span(&self, _layer: usize) -> usize {
        1
    }

    /// The cell that each label of a step stands for.
    fn cells(&self, step: usize) -> &[Option<Cell>];

    /// No value has more arcs into it, or out of it.
    fn most_arcs(&self) -> usize;

    fn work(&self, step: usize) -> Work;

    fn describe(&self) -> String;

    /// Visits the runs into some `states` of the layer after `step`.
    fn runs(&self, step: usize, states: Range<usize>, visit: impl FnMut(Run));

    /// The number of values in a layer, which may be far more than fit in memory.
    fn length(&self, layer: usize) -> f64 {
        self.states(layer) as f64 * self.span(layer) as f64
    }

    fn longest(&self) -> f64 {
        (0..=self.steps()).map(|layer| self.length(layer)).fold(1.0, f64::max)
    }

    /// A layer's states in stretches that are short enough to stay in the cache, and to poll between.
    fn stretches(&self, layer: usize) -> impl Iterator<Item = Range<usize>> {
        const VALUES: usize = 512;
        let (states, length) = (self.states(layer) as usize, VALUES.div_ceil(self.span(layer)));
        (0..states).step_by(length).map(move |first| first..states.min(first + length))
    }
}
