//! The heaviest perfect matching of a general graph, by Edmonds' blossom method.
//!
//! Every unmatched vertex roots an alternating tree, and all trees grow at once while one clock
//! moves the dual values. Nobody has to trust the method: it returns its dual solution, and
//! [`duals::Duals::bound`] derives the bound from that alone. The cost is cubic at worst, and far
//! less on sparse graphs with small weights.

mod agenda;
mod duals;
mod forest;
mod nesting;
#[cfg(test)]
mod tests;
mod weighted;

pub(crate) use duals::SCALE;
use forest::Optimum;
pub(crate) use weighted::{Edge, WeightedGraph};

use crate::Stop;
use crate::base::budget::Meter;

/// An upper estimate of what the method stores for each vertex of a sparse graph.
const BYTES_PER_VERTEX: usize = 200;

/// The heaviest perfect matching, or `None` if the graph has no perfect matching.
pub(crate) fn heaviest(graph: &WeightedGraph, meter: &Meter) -> Result<Option<Optimum>, Stop> {
    let _charge = meter.charge(graph.vertices as usize * BYTES_PER_VERTEX)?;
    forest::Forest::new(graph, meter)?.solve(meter)
}
