//! The puzzles. Each folder has the same parts, which its `SOLVER` lists.

pub(crate) mod any;
pub(crate) mod case;
mod estimates;
mod gifts;
pub(crate) mod jigsaw;
pub(crate) mod maze;
mod piece;
mod placed;
pub(crate) mod queens;
pub(crate) mod rooks;
#[cfg(test)]
mod tests;
mod weighted;
