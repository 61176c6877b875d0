//! The states of a dynamic program as a layered diagram, and the sums over its paths.
//!
//! A problem is a [`Model`]: a root state, and the choices that lead on from each state.
//! [`Diagram::build`] numbers its states once. A question is a kind of value (see [`values`]): exact
//! [`counts`], [`length_sets`] or [`residues`]. One evaluator, in [`evaluate`], carries any of them
//! from layer to layer, forwards or backwards. [`Completions`] stores a backward pass, from which
//! single paths are read, and [`marginals`] joins a pass in each direction to weigh every arc.

mod build;
mod checkpoints;
mod completions;
mod counts;
mod crossing;
mod evaluate;
mod expand;
mod index;
mod layers;
mod length_sets;
mod marginals;
mod merge;
mod model;
mod residues;
#[cfg(test)]
mod tests;
mod values;

pub(crate) use build::BYTES_PER_STATE;
pub(crate) use checkpoints::{Checkpoints, affordable_slots};
pub(crate) use completions::Completions;
pub(crate) use counts::{DIGIT_BITS, ExactCounts, PathRank};
pub(crate) use expand::WORK_PER_STATE;
pub(crate) use index::StateIndex;
pub(crate) use layers::Diagram;
pub(crate) use length_sets::{Bits, LengthSets};
pub(crate) use marginals::Labelling;
pub(crate) use model::{CHOICES, Model};
