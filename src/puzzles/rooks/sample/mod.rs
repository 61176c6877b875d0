//! Exactly uniform placements of rooks, or placements in proportion to their weight.
//!
//! The board falls into independent `block`s, and each is drawn by the cheapest line of the table in
//! `methods`. `stream` makes that choice and puts the blocks' pieces together.

mod block;
mod ceiling;
mod estimation;
mod huber_law;
mod methods;
mod partial;
mod planar;
mod rejection;
mod restriction;
mod sampling;
mod stream;
mod subset;
mod walk;

pub(super) use block::Weights;
pub(super) use estimation::{ESTIMATION, forecast};
pub(super) use methods::{method_names, weighted_method_names};
pub(crate) use restriction::Restriction;
pub(super) use stream::{sample, sample_board};
