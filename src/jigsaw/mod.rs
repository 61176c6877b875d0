//! The jigsaw (UVa 519): can a heap of pieces with flats, juts and cavities fill a rectangle?

mod engine;
mod model;
mod shape;

pub use model::{Assembly, Jigsaw};
pub(crate) use shape::{Edge, Shape, Side};
