//! The timed maze (HDU 1010): a path of exactly T steps that enters no cell twice.

mod backtrack;
mod bitboard;
mod check;
mod climb;
mod count;
mod decide;
mod engine;
mod extreme;
mod flips;
mod layout;
mod limits;
mod list;
mod matching;
mod model;
mod part;
mod plan;
mod proofs;
mod sample;
mod sweep;
#[cfg(test)]
mod tests;
mod trim;

pub use extreme::Extreme;
pub use model::Maze;
