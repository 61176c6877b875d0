//! What a puzzle supplies for estimates.

use dashu_int::UBig;

use super::method::Method;
use super::planner::Planner;
use super::proposal::Proposal;
use crate::base::grid::BitGrid;
use crate::{Cell, Stop};

pub(crate) type Factors = Vec<Box<dyn Factor>>;

/// Where a function is missing, the exact answer is given in place of an estimate.
#[expect(clippy::type_complexity, reason = "the signatures are what this table documents")]
pub(crate) struct Estimation<P> {
    /// For counts: parts whose counts multiply to the puzzle's, or `None` if it has no such parts.
    pub(crate) factors: Option<fn(&P, &Planner) -> Result<Option<Factors>, Stop>>,
    /// For odds: what is known before so many solutions are drawn by `Solver::sample`.
    pub(crate) forecast: Option<fn(&P, f64, &Planner) -> Result<Forecast, Stop>>,
}

impl<P> Estimation<P> {
    /// For a solver whose samples need a count, so that the exact answer is never much dearer.
    pub(crate) const EXACT: Self = Estimation { factors: None, forecast: None };
}

/// A part of a puzzle that is counted or estimated by itself.
pub(crate) trait Factor {
    /// Such as "k = 12 on a 12 x 12 block".
    fn describe(&self) -> String;

    fn count(&self, planner: &Planner) -> Result<UBig, Stop>;

    /// Its rejection samplers, the most promising first.
    fn proposals(&self, planner: &Planner) -> Result<Vec<Method<Box<dyn Proposal>>>, Stop>;
}

pub(crate) struct Forecast {
    /// The time that the samples will take.
    pub(crate) nanoseconds: f64,
    /// The only cells that a solution can use, if those are fewer than the open cells.
    pub(crate) possible: Option<BitGrid>,
    /// Cells that every solution is known to use.
    pub(crate) certain: Vec<Cell>,
}

impl Forecast {
    pub(crate) fn taking(nanoseconds: f64) -> Forecast {
        Forecast { nanoseconds, possible: None, certain: Vec::new() }
    }
}
