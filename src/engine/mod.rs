//! The questions, and the machinery that all puzzles share: the choice of a method, the general
//! sampler, estimates, verification and shares of a count.

mod counting;
mod estimate;
mod estimation;
mod method;
mod odds;
mod planner;
mod portfolio;
mod proposal;
pub(crate) mod puzzle;
mod sampler;
mod share;
mod shortage;
mod sizes;
mod solver;
mod tally;
pub(crate) mod tree_size;
mod verification;

pub use counting::Portion;
pub(crate) use counting::{portion, verified_tally};
pub use estimate::{CellEstimate, Estimate, OddsEstimate};
pub(crate) use estimation::{Estimation, Factor, Factors, Forecast};
pub use method::Verb;
pub(crate) use method::{Cost, Method, Offer, Planning, Variant, names};
pub use odds::{CellOdds, Odds};
pub(crate) use planner::{Planner, quickest};
pub(crate) use portfolio::{
    Entry, Portfolio, Ranked, Rivals, Schedule, Step, Turn, head_start, ranked_entries,
};
pub(crate) use proposal::{Attempt, Proposal, pilot};
pub(crate) use puzzle::{ask, estimate_count, estimate_odds, odds, plain_tally, sizes, tally};
pub(crate) use sampler::{Branching, Sampler};
pub(crate) use share::{Share, ShareIndex};
pub use sizes::SolvableSizes;
pub(crate) use solver::{BoxedStream, Empty, HasSolver, Solver, Stream, withhold_if_faulty};
pub use tally::{Question, Tally};
pub use verification::Verification;
