//! The search for an order with an [outer](super::outer) frontier, from the graph alone.
//!
//! Each round starts from the two ends of a long shortest path and from random nodes. The end of an
//! order is usually better than its beginning, so the round then searches again from the best
//! order's end, reversed. The beam widens while a round is cheap beside the dynamic program.

use super::beam::{Beam, Bounds, Order};
use super::cost::FrontierCost;
use super::outer::{Opening, OuterMoves, reversed};
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::random::Rng;
use crate::graph::adjacency::Adjacency;

const BREADTH_GROWTH: usize = 4;
/// The second run of a round keeps one in this many nodes of the reversed order.
const NODES_PER_KEPT_NODE: usize = 3;
/// A round takes at most this share of the time that it plans for, and at most this much work.
const SEARCH_SHARE: f64 = 0.3;
const MOST_ROUND_WORK: f64 = 8e8;
/// The work that is allowed however fast the rival method is.
const NEGLIGIBLE_WORK: f64 = 1e6;
/// Each round in a row that does not cut the states to this share halves what the next may take.
const WORTHWHILE_GAIN: f64 = 0.95;
/// After more than so many such rounds, an order that is slower than the rival is given up.
const MOST_STALE_ROUNDS: u32 = 2;
/// A wider beam is not expected to make an order cheaper by more than this factor.
const GREATEST_GAIN: f64 = 64.0;
/// Bounds on the memory of a run: a prefix takes this much and a byte for each node.
const BYTES_PER_PREFIX: usize = 4096;
const BYTES_PER_NODE: usize = 16;

/// The best order found for a simple graph with at least one node, if any is narrow enough. The
/// dynamic program takes `nanoseconds_per_state`, and another method would take `rival` nanoseconds.
pub(crate) fn search<C: FrontierCost>(
    graph: &Adjacency,
    cost: &C,
    nanoseconds_per_state: f64,
    rival: f64,
    seed: u64,
    meter: &Meter,
) -> Result<Option<Order>, Stop> {
    let (nodes, mut rng) = (graph.nodes(), Rng::new(seed));
    let mut beam = Beam::new(nodes, cost, &mut rng, meter)?;
    let mut starts: Vec<u32> = (0..nodes as u32).collect();
    rng.shuffle(&mut starts);
    let end = graph.farthest_from(starts[0], &mut meter.ticker())?;
    starts.splice(..0, [graph.farthest_from(end, &mut meter.ticker())?, end]);

    let work = (rival * SEARCH_SHARE).max(NEGLIGIBLE_WORK) as u64;
    let (mut best, mut stale_rounds) = (None::<Order>, 0);
    for breadth in std::iter::successors(Some(1usize), |last| last.checked_mul(BREADTH_GROWTH)) {
        let bytes = breadth.saturating_mul(nodes + BYTES_PER_PREFIX) + BYTES_PER_NODE * nodes;
        let _charge = meter.charge(bytes)?;
        let work_before = beam.ticker.work();
        let mut run = |opening: Opening| {
            let mut moves = OuterMoves::new(graph, C::MAX_WIDTH, opening);
            beam.run(&mut moves, Bounds { breadth, states: None, work })
        };
        let Some(fresh) = run(Opening::AnyOf(&starts[..breadth.min(starts.len())]))? else { break };
        if fresh.states * nanoseconds_per_state > rival * GREATEST_GAIN && best.is_none() {
            return Ok(Some(fresh));
        }
        let states_before = best.as_ref().map_or(f64::INFINITY, |best| best.states);
        let mut found = best.take().filter(|best| best.states <= fresh.states).unwrap_or(fresh);
        let ending = &reversed(graph, &found.nodes)[..nodes / NODES_PER_KEPT_NODE];
        found = run(Opening::AllOf(ending))?.filter(|o| o.states < found.states).unwrap_or(found);
        stale_rounds =
            if found.states < states_before * WORTHWHILE_GAIN { 0 } else { stale_rounds + 1 };

        // Another round is worth less the further this order is behind the rival.
        let planned = found.states * nanoseconds_per_state;
        let discount = (rival / planned).min(1.0) / f64::from(1u32 << stale_rounds);
        let allowance = (planned.min(rival) * SEARCH_SHARE * discount).min(MOST_ROUND_WORK);
        let next_round = (beam.ticker.work() - work_before) * BREADTH_GROWTH as u64;
        best = Some(found);
        if next_round as f64 > allowance || planned > rival && stale_rounds > MOST_STALE_ROUNDS {
            break;
        }
    }
    Ok(best)
}
