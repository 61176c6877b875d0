//! The paths that have been found through one part, and the limits on its lengths.

use super::flips::FlipRoute;
use super::longest::LongestPathSearch;
use crate::Stop;
use crate::base::budget::{Meter, Ticker};
use crate::puzzles::maze::reduce::limits::LengthLimits;
use crate::puzzles::maze::reduce::part::MazePart;

pub(super) struct PartPaths<'a> {
    pub part: &'a MazePart,
    pub limits: LengthLimits,
    /// The path that face flips work on.
    pub route: FlipRoute<'a>,
    /// The longest path so far.
    pub longest: Vec<u32>,
    /// Set up once face flips have stalled, as it must first find a longest cover.
    pub longest_search: Option<Box<LongestPathSearch<'a>>>,
}

impl<'a> PartPaths<'a> {
    pub fn new(
        part: &'a MazePart,
        path: &[u32],
        limits: LengthLimits,
        meter: &Meter,
    ) -> Result<PartPaths<'a>, Stop> {
        let route = FlipRoute::new(part, path, meter)?;
        Ok(PartPaths { part, limits, route, longest: path.to_vec(), longest_search: None })
    }

    pub fn longest_steps(&self) -> usize {
        self.longest.len() - 1
    }

    /// Whether no path is longer than the longest so far.
    pub fn is_proved_longest(&self) -> bool {
        self.longest_steps() == self.limits.bound
    }

    /// Copies the route if it is the longest so far.
    pub fn keep_route(&mut self) {
        if self.route.steps() > self.longest_steps() {
            self.longest = self.route.path();
        }
    }

    pub fn return_to_longest(&mut self, ticker: &mut Ticker) -> Result<(), Stop> {
        self.route.follow(&self.longest, ticker)
    }
}
