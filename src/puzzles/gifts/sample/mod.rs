//! Exactly uniform draws. Each block is drawn by the cheapest of the `methods`, and `stream` makes
//! that choice and puts the blocks' gifts together.

mod covers;
mod estimation;
mod methods;
mod sampling;
mod shuffle;
mod splice;
mod stream;

pub(super) use estimation::ESTIMATION;
pub(super) use methods::method_names;
#[cfg(test)]
pub(super) use splice::Splice;
pub(super) use stream::sample;
