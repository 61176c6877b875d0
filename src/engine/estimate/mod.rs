//! Estimates with a proved confidence, for where the exact answer is out of reach.
//!
//! Odds are the frequencies among a puzzle's exactly uniform samples. A count follows from how often
//! a rejection sampler accepts. Either is given only if the exact answer is forecast to take longer,
//! and neither if it would not finish. Those choices rest on counted work and on fixed seeds.

mod count;
mod count_interval;
mod mean;
mod odds;
mod odds_interval;
mod policy;
mod proportion;

pub(super) use count::{count, suggest_for_count};
pub use count_interval::Estimate;
pub(super) use odds::{odds, suggest_for_odds};
pub use odds_interval::{CellEstimate, OddsEstimate};
pub(super) use policy::Request;
