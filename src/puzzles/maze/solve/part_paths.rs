//! What is known about one part.

use crate::Stop;
use crate::base::budget::{Meter, Ticker};
use crate::puzzles::maze::reduce::limits::LengthLimits;
use crate::puzzles::maze::reduce::part::MazePart;
use crate::puzzles::maze::solve::flips::Route;
use crate::puzzles::maze::solve::longest::LongestPathSearch;

pub(crate) struct PartPaths<'a> {
    pub part: &'a MazePart,
    pub limits: LengthLimits,
    /// The path that face flips work on.
    pub route: Route<'a>,
    /// The longest path that has been set aside.
    pub longest: Vec<u32>,
    pub climber: Option<Box<LongestPathSearch<'a>>>,
}

impl<'a> PartPaths<'a> {
    pub fn new(
        part: &'a MazePart,
        path: &[u32],
        limits: LengthLimits,
        meter: &Meter,
    ) -> Result<PartPaths<'a>, Stop> {
        let route = Route::new(part, path, meter)?;
        Ok(PartPaths { part, limits, route, longest: path.to_vec(), climber: None })
    }

    pub fn longest_steps(&self) -> usize {
        self.longest.len() - 1
    }

    /// Whether the longest path is known.
    pub fn is_at_summit(&self) -> bool {
        self.longest_steps() == self.limits.bound
    }

    /// Sets the route aside if it is the longest so far.
    pub fn keep_route(&mut self) {
        if self.route.steps() > self.longest_steps() {
            self.longest = self.route.path();
        }
    }

    pub fn return_to_longest(&mut self, ticker: &mut Ticker) -> Result<(), Stop> {
        self.route.follow(&self.longest, ticker)
    }
}
