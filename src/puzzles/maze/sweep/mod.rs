//! Frontier dynamic programming over a part of a maze.
//!
//! A part splits into a [`Circuit`] of pieces, whose answers a [`Fold`] combines. Each piece is
//! contracted to a [`Network`], whose nodes get an [`Order`]. The [`Sweep`] in that order is the model
//! of a [diagram](crate::diagram), from which come its set of [`Lengths`], its counts and its samples.

mod circuit;
mod fold;
mod frontier;
pub(crate) mod graph;
mod lengths;
mod network;
mod order;
mod plan;
#[cfg(test)]
mod tests;

pub(crate) use crate::graph::order::Order;
pub(crate) use circuit::Circuit;
pub(crate) use fold::Fold;
pub(crate) use frontier::{MAX_WIDTH, State, Step, schedule};
pub(crate) use graph::{Graph, Link};
pub(crate) use lengths::Lengths;
pub(crate) use network::Network;
pub(crate) use order::Hints;
pub(crate) use plan::{Measure, Sweep};
