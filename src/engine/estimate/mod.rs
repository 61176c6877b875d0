//! Estimates with a proved confidence, for where the exact answer is out of reach.

mod proposal;

pub(crate) use proposal::{Attempt, Proposal, pilot};
