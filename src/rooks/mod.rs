//! Non-attacking rooks (POJ 1321): k pieces on a board with holes, no two in a row or column.

mod engine;
mod methods;
mod model;
mod vector;

pub use model::{Piece, Rooks};
