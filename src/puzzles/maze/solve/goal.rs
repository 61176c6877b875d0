//! The lengths at which a search for a path ends.

use std::ops::RangeInclusive;

use crate::puzzles::maze::reduce::limits::LengthLimits;

/// Any length from `least` to `most` will do. Both are small enough to be lengths of paths.
#[derive(Clone, Copy)]
pub(crate) struct Goal {
    pub least: usize,
    pub most: usize,
}

impl Goal {
    pub fn exactly(steps: usize) -> Goal {
        Goal { least: steps, most: steps }
    }

    /// Those of `lengths` that `limits` allow, if there are any.
    pub fn among(lengths: RangeInclusive<usize>, limits: LengthLimits) -> Option<Goal> {
        let most = limits.bound.min(*lengths.end());
        limits.first_among(lengths).map(|least| Goal { least, most })
    }

    /// The lengths that reach the goal together with `others` steps. `others` is at most `most`.
    pub fn less(self, others: usize) -> RangeInclusive<usize> {
        self.least.saturating_sub(others)..=self.most - others
    }

    /// How far `steps` is from the nearest length that will do.
    pub fn distance(self, steps: usize) -> usize {
        self.least.saturating_sub(steps) + steps.saturating_sub(self.most)
    }
}
