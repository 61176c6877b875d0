//! The jigsaw (UVa 519): can a heap of pieces with flats, juts and cavities fill a rectangle?

mod check;
mod engine;
mod heap;
mod kind;
mod model;
mod numbering;
mod proofs;
mod shape;

pub use model::{Assembly, Jigsaw};
pub(crate) use shape::{Edge, Shape, Side};
