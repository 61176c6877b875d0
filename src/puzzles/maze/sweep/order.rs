//! What the frontiers of a sweep cost, for the [search for an order](crate::graph::order).
//!
//! A frontier's weight is the logarithm of its number of states, in units of a quarter of a tripling.

use std::sync::LazyLock;

use super::frontier::MAX_WIDTH;
use super::graph::Graph;
use crate::Stop;
use crate::base::budget::Meter;
use crate::graph::order::{FrontierCost, NodeWeights, Order, guided};

/// Most frontier nodes triple the states.
const PLAIN_WEIGHT: u8 = 4;
/// A node with two links on each side has a fourth case: the path has already passed through it.
const CROSSING_WEIGHT: u8 = 5;
/// An inland terminal about triples the states for the rest of the sweep.
const INLAND_WEIGHT: u8 = 4;
const MAX_WEIGHT: usize = MAX_WIDTH * CROSSING_WEIGHT as usize + 2 * INLAND_WEIGHT as usize;

/// The estimated states of a frontier of each weight: `2.4 * 3^w / (w + 1)^1.5` at width `w`, which
/// is how the Motzkin numbers grow.
static STATES: LazyLock<[f64; MAX_WEIGHT + 1]> = LazyLock::new(|| {
    const STATES_AT_WIDTH_ZERO: f64 = 2.4;
    let growth = 3f64.sqrt().sqrt();
    let mut power = STATES_AT_WIDTH_ZERO / growth;
    std::array::from_fn(|weight| {
        power *= growth;
        let width = 1.0 + weight as f64 / f64::from(PLAIN_WEIGHT);
        power / (width * width.sqrt())
    })
});

/// What the drawing of a graph tells about good orders.
pub(crate) struct Hints {
    /// Straight sweeps, each an order of all the nodes. They are tried backwards too.
    pub(crate) guides: [Vec<u32>; 2],
    /// The terminals that are not on the outer face. Fragments of a path can wind round those.
    pub(crate) inland: Vec<u32>,
}

impl Hints {
    /// A good order whose frontiers fit a [`State`](super::State), if one is found. `work` tells what
    /// the caller would spend with a given order, which bounds the search.
    pub(crate) fn find_order(
        &self,
        graph: &Graph,
        work: impl Fn(&Order) -> f64,
        meter: &Meter,
    ) -> Result<Option<Order>, Stop> {
        guided::search(&graph.adjacency, &self.cost(graph), &self.guides, work, meter)
    }

    /// A good order that starts where `order` ends.
    pub(crate) fn opposite_order(
        &self,
        graph: &Graph,
        order: Order,
        meter: &Meter,
    ) -> Result<Order, Stop> {
        guided::opposite(&graph.adjacency, &self.cost(graph), order, meter)
    }

    fn cost<'a>(&'a self, graph: &'a Graph) -> SweepCost<'a> {
        SweepCost { graph, inland: &self.inland, states: &STATES }
    }
}

struct SweepCost<'a> {
    graph: &'a Graph,
    inland: &'a [u32],
    states: &'a [f64; MAX_WEIGHT + 1],
}

impl FrontierCost for SweepCost<'_> {
    const MAX_WIDTH: usize = MAX_WIDTH;

    #[inline]
    fn states(&self, weight: u8) -> f64 {
        self.states[usize::from(weight)]
    }
}

impl NodeWeights for SweepCost<'_> {
    #[inline]
    fn weight(&self, node: u32, open: u8) -> u8 {
        if open == 2 && self.graph.ports(node).len() == 4 { CROSSING_WEIGHT } else { PLAIN_WEIGHT }
    }

    #[inline]
    fn lasting_weight(&self, node: u32) -> u8 {
        if self.inland.contains(&node) { INLAND_WEIGHT } else { 0 }
    }
}
