//! The public questions for estimates.

use crate::engine::{estimate_count, estimate_odds};
use crate::{Budget, Estimate, Maze, OddsEstimate, Rooks, Stop};

impl Rooks {
    /// The number of placements, with an interval whose half-width is at most the share `precision`
    /// of it, such as 0.01. The same `seed` gives the same estimate.
    ///
    /// Gives the exact count where that is quicker, and stops with
    /// [`OutOfReach`](crate::StopKind::OutOfReach) where neither could finish. `precision` lies
    /// strictly between 0 and 1. A [verifying](Budget::verifying) budget does not repeat estimates.
    pub fn estimate_count(
        &self,
        precision: f64,
        seed: u64,
        budget: &Budget,
    ) -> Result<Estimate, Stop> {
        estimate_count(self, precision, seed, budget)
    }

    /// For each cell, the share of the placements that use it, with an interval that reaches at most
    /// `precision` to either side. Otherwise as [`estimate_count`](Rooks::estimate_count).
    pub fn estimate_odds(
        &self,
        precision: f64,
        seed: u64,
        budget: &Budget,
    ) -> Result<OddsEstimate, Stop> {
        estimate_odds(self, &self.usable, precision, seed, budget)
    }
}

impl Maze {
    /// The number of paths, as [`Rooks::estimate_count`] gives it. Drawing a path needs their count,
    /// so in this version the result is exact or [`OutOfReach`](crate::StopKind::OutOfReach).
    pub fn estimate_count(
        &self,
        precision: f64,
        seed: u64,
        budget: &Budget,
    ) -> Result<Estimate, Stop> {
        estimate_count(self, precision, seed, budget)
    }

    /// For each cell, the share of the paths that use it, as [`Rooks::estimate_odds`] gives it.
    pub fn estimate_odds(
        &self,
        precision: f64,
        seed: u64,
        budget: &Budget,
    ) -> Result<OddsEstimate, Stop> {
        estimate_odds(self, &self.floor, precision, seed, budget)
    }
}
