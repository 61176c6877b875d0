//! What a frontier of lines costs, for the [search for an order](crate::graph::order).

use super::graph::Graph;
use crate::Stop;
use crate::base::budget::Meter;
use crate::engine::Variant;
use crate::graph::order::{FrontierCost, unguided};

/// No memory holds the table of a wider frontier.
pub(super) const WIDEST: usize = 44;

/// A state for each subset of the frontier.
struct SubsetCost;

impl FrontierCost for SubsetCost {
    const MAX_WIDTH: usize = WIDEST;

    #[inline]
    fn states(&self, width: u8) -> f64 {
        (1u64 << width) as f64
    }
}

/// The best order of lines found, if any is narrow enough. The count takes `nanoseconds_per_state`,
/// and another method would take `rival` nanoseconds.
pub(super) fn search(
    graph: &Graph,
    nanoseconds_per_state: f64,
    rival: f64,
    variant: Variant,
    meter: &Meter,
) -> Result<Option<Vec<u32>>, Stop> {
    let seed = u64::from(variant == Variant::Alternative);
    let order =
        unguided::search(&graph.adjacency, &SubsetCost, nanoseconds_per_state, rival, seed, meter)?;
    Ok(order.map(|order| order.nodes))
}
