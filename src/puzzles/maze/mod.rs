//! The timed maze (HDU 1010): a path of exactly T steps that enters no cell twice.

mod check;
mod count;
mod engine;
mod list;
mod model;
mod proof;
mod reduce;
mod sample;
mod solve;
mod sweep;
#[cfg(test)]
mod tests;

pub use model::Maze;
pub use solve::Extreme;
