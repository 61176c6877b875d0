//! Finds a path of T steps or proves that there is none, and finds shortest and longest paths.

pub(super) mod backtrack;
pub(super) mod bitboard;
mod chain_search;
pub(super) mod decide;
mod extreme;
mod flips;
mod gap;
mod longest;
mod part_paths;
mod sums;
mod turns;

pub(super) use decide::exists;
pub use extreme::Extreme;
