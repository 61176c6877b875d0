//! The jigsaw (UVa 519): can a heap of pieces with flats, juts and cavities fill a rectangle?

mod blocks;
mod border;
mod check;
mod counting;
mod engine;
mod find;
mod heap;
mod kind;
mod line;
mod model;
mod numbering;
mod plan;
mod proofs;
mod repair;
mod search;
mod shape;
mod streams;
mod strip;
#[cfg(test)]
mod tests;
mod view;

pub use model::{Assembly, Jigsaw};
pub use repair::Repair;
pub(crate) use shape::{Edge, Shape, Side};
