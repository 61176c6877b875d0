//! What a puzzle implements, and the machinery that all three share: the choice of a method, the
//! general sampler, verification and shares of a count.

mod plan;
mod sampler;
mod share;
mod tally;

pub(crate) use plan::{Candidate, Cost, announce, run_cheapest};
pub(crate) use sampler::{Branching, Sampler};
pub(crate) use share::{Part, Share};
pub(crate) use tally::ask;
pub use tally::{Question, Tally, Verification, tally, verified_tally};

use dashu_int::UBig;

use crate::budget::Meter;
use crate::random::Rng;
use crate::{Answer, Counts, Reason, Stop};

/// The private side of a [`Puzzle`](crate::Puzzle) with solutions of type `S`.
///
/// The public methods start the meter and pass every solution through `fault`, so engines need not.
pub(crate) trait Engine<S> {
    /// The names that `--method` accepts for this puzzle.
    const METHODS: &'static [&'static str];

    /// The first rule that `solution` breaks. Shares no logic with the solvers.
    fn fault(&self, solution: &S) -> Option<Reason>;

    fn find(&self, meter: &Meter) -> Result<Answer<S>, Stop>;

    /// Whether there is a solution, where that is quicker than giving it or a reason in words.
    fn exists(&self, meter: &Meter) -> Result<bool, Stop>;

    /// The number of solutions of the puzzle's own size.
    fn count_exact(&self, meter: &Meter) -> Result<UBig, Stop>;

    /// The number of solutions of every size.
    fn count_by_size(&self, _meter: &Meter) -> Result<Counts, Stop> {
        Err(Stop::unsupported("this puzzle's solutions have no sizes to count by"))
    }

    /// The number of solutions of any size.
    fn count_any_size(&self, meter: &Meter) -> Result<UBig, Stop> {
        Ok(self.count_by_size(meter)?.total().0)
    }

    /// One share of a count, or `None` where the count does not split. Which it is, and the plan,
    /// depend only on the puzzle, the question and `part.of`.
    fn share(
        &self,
        _question: Question,
        _part: Part,
        _meter: &Meter,
    ) -> Result<Option<Share>, Stop> {
        Ok(None)
    }

    /// Every solution once.
    fn enumerate(&self, meter: &Meter) -> Result<Box<dyn Stream<S>>, Stop>;

    /// Independent uniform solutions without end, or none if the puzzle has none.
    fn draw(&self, rng: Rng, meter: &Meter) -> Result<Box<dyn Stream<S>>, Stop>;
}

/// A resumable source of solutions. It owns its state and a clone of the meter, and lends each
/// solution so that listing need not allocate. It is not called again after `None` or a stop.
pub(crate) trait Stream<S>: Send {
    fn advance(&mut self) -> Result<Option<&S>, Stop>;
}

/// The stream of a puzzle without solutions.
pub(crate) struct Empty;

impl<S> Stream<S> for Empty {
    fn advance(&mut self) -> Result<Option<&S>, Stop> {
        Ok(None)
    }
}
