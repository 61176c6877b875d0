//! Non-attacking rooks (POJ 1321): k pieces on a board with holes, no two in a row or column.
//!
//! Questions enter in `engine`. Whether pieces fit is a `matching`, which also drives `list`. A
//! count goes through `plan`: `structure` reduces the board, and `methods` count what is left.

mod board;
mod check;
mod count;
mod engine;
mod list;
mod model;
mod plan;
mod reason;
mod reduce;
mod sample;
#[cfg(test)]
mod tests;

pub(crate) use engine::SOLVER;
pub use model::{Piece, Rooks};
