//! The heaviest perfect matching of a general graph, by Edmonds' blossom method.
//!
//! Every unmatched vertex roots an alternating tree, and all trees grow at once while one clock
//! moves the dual values. Nobody has to trust the method: it returns its dual solution, and
//! [`Duals::bound`] derives the bound from that alone. The cost is cubic at worst, and far less on
//! the sparse graphs with small weights that mazes give.

mod agenda;
mod duals;
mod forest;
mod nesting;
#[cfg(test)]
mod tests;

pub(crate) use duals::Duals;

use crate::Stop;
use crate::base::budget::Meter;

/// Dual values are in units of `1 / SCALE` of a weight, which keeps every one of them whole.
pub(crate) const SCALE: i64 = 4;

const NONE: u32 = u32::MAX;

/// An upper estimate of what the method stores for each vertex of a sparse graph.
const BYTES_PER_VERTEX: usize = 200;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub ends: [u32; 2],
    pub weight: i32,
}

#[derive(Debug, Default)]
pub(crate) struct Graph {
    pub vertices: u32,
    pub edges: Vec<Edge>,
}

/// A heaviest perfect matching, and the proof that it is one.
pub(crate) struct Optimum {
    /// For each vertex, the index of the edge that matches it.
    pub matched_by: Vec<u32>,
    pub duals: Duals,
}

/// The heaviest perfect matching, or `None` if the graph has no perfect matching.
pub(crate) fn heaviest(graph: &Graph, meter: &Meter) -> Result<Option<Optimum>, Stop> {
    let _charge = meter.charge(graph.vertices as usize * BYTES_PER_VERTEX)?;
    forest::Forest::new(graph, meter)?.solve(meter)
}

/// An edge with a direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Dart(u32);

impl Dart {
    const NONE: Dart = Dart(NONE);

    fn along(edge: u32) -> Dart {
        Dart(edge * 2)
    }

    fn edge(self) -> u32 {
        self.0 / 2
    }

    fn reversed(self) -> Dart {
        Dart(self.0 ^ 1)
    }
}

impl Graph {
    #[inline]
    fn tail(&self, dart: Dart) -> u32 {
        self.edges[dart.edge() as usize].ends[dart.0 as usize % 2]
    }

    #[inline]
    fn head(&self, dart: Dart) -> u32 {
        self.tail(dart.reversed())
    }
}
