//! Finds a path of T steps or proves that there is none, and finds shortest and longest paths.
//!
//! [`decide`] gives the order of the stages, and [`methods`] has the table of the searches.

pub(super) mod backtrack;
pub(super) mod bitboard;
mod chain_search;
mod decide;
mod extreme;
mod flips;
mod gap;
mod goal;
mod longest;
pub(super) mod methods;
pub(super) mod outcome;
mod part_paths;
mod reroute;
mod sizes;
mod sums;

pub(super) use decide::{decide, exists, solve};
pub use extreme::Extreme;
pub(super) use sizes::sizes;
