//! A frontier sweep as the [`Model`] of a diagram, with bounds on the length that remains.
//!
//! At most every cell that is still unswept can be added. At least the loose ends must be joined in
//! pairs, and since a step changes the distance to the exit by one, no pairing is shorter than the
//! one that sorts the ends by that distance and joins neighbours.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::frontier::{State, Step, schedule};
use super::graph::Graph;
use crate::Stop;
use crate::base::budget::{Buffer, Charge, Meter};
use crate::base::number::sizes::Sizes;
use crate::diagram::{CHOICES, Model};

/// Whether lengths are told apart. If not, every path has length zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    Steps,
    Nothing,
}

/// A node that may end a fragment: its distance to the exit, and its slot or `None` for a terminal
/// that is not swept yet.
type PossibleEnd = (u32, Option<u8>);

/// What bounds the length that is still to come before a step.
struct RestBounds {
    /// The frontier's nodes and the unswept terminals, by ascending distance.
    possible_ends: Range<usize>,
    longest_rest: u32,
}

pub(crate) struct Sweep {
    steps: Buffer<Step>,
    link_lengths: Vec<u32>,
    /// Empty if lengths are not told apart.
    rest_bounds: Vec<RestBounds>,
    possible_ends: Buffer<PossibleEnd>,
    _charge: Charge,
}

impl Sweep {
    /// The sweep in an `order` that is narrow enough, as those of [`Order`](super::Order) are.
    pub(crate) fn new(
        graph: &Graph,
        order: &[u32],
        measure: Measure,
        meter: &Meter,
    ) -> Result<Sweep, Stop> {
        const BYTES_PER_NODE: usize = size_of::<RestBounds>() + size_of::<[u32; 6]>();
        let charge = meter.charge(order.len().saturating_mul(BYTES_PER_NODE))?;
        let steps =
            schedule(graph, order, meter)?.ok_or_else(|| Stop::bug("an order is too wide"))?;
        let mut possible_ends = meter.buffer();
        let (link_lengths, rest_bounds) = match measure {
            Measure::Nothing => (vec![0; graph.links().len()], Vec::new()),
            Measure::Steps => {
                let lengths = graph.links().iter().map(|link| link.length).collect();
                (lengths, rest_bounds(graph, &steps, &mut possible_ends, meter)?)
            }
        };
        Ok(Sweep { steps, link_lengths, rest_bounds, possible_ends, _charge: charge })
    }

    /// The links that a choice of one layer takes.
    pub(crate) fn links_of(&self, layer: usize, choice: u8) -> impl Iterator<Item = u32> {
        self.steps[layer].links(choice)
    }

    /// The links of the path that one choice for each layer makes.
    pub(crate) fn links(&self, choices: &[u8]) -> impl Iterator<Item = u32> {
        self.steps.iter().zip(choices).flat_map(|(step, &choice)| step.links(choice))
    }
}

impl Model for Sweep {
    fn layers(&self) -> usize {
        self.steps.len()
    }

    fn root(&self) -> u128 {
        State::START.0
    }

    fn lengths(&self, layer: usize) -> [u32; CHOICES] {
        let step = &self.steps[layer];
        let length = |link: u32| self.link_lengths[link as usize];
        std::array::from_fn(|choice| step.links(choice as u8 & step.all_links()).map(length).sum())
    }

    #[inline]
    fn is_promising(
        &self,
        layer: usize,
        state: u128,
        so_far: Sizes<u32>,
        wanted: Sizes<u32>,
    ) -> bool {
        let Some(RestBounds { possible_ends, longest_rest }) = self.rest_bounds.get(layer) else {
            return true;
        };
        if so_far.high + longest_rest < wanted.low {
            return false;
        }
        let possible_ends = &self.possible_ends[possible_ends.clone()];
        let [(nearest, _), .., (farthest, _)] = *possible_ends else { return true };
        if so_far.low + farthest - nearest <= wanted.high {
            return true;
        }
        // The alternating sum of the ends' distances, from the far side.
        let is_end = |slot: Option<u8>| slot.is_none_or(|slot| State(state).is_end(slot.into()));
        let ends = possible_ends.iter().filter(|(_, slot)| is_end(*slot));
        so_far.low + ends.fold(0, |sum, (distance, _)| distance - sum) <= wanted.high
    }

    #[inline]
    fn successors(&self, layer: usize, state: u128, mut emit: impl FnMut(u128, u8)) {
        self.steps[layer].successors(State(state), |next, choice| emit(next.0, choice));
    }
}

fn rest_bounds(
    graph: &Graph,
    steps: &[Step],
    possible_ends: &mut Buffer<PossibleEnd>,
    meter: &Meter,
) -> Result<Vec<RestBounds>, Stop> {
    const WORK_PER_STEP: u64 = 300;
    let mut ticker = meter.ticker();
    let distances = distances_to_exit(graph, meter)?;
    let mut undecided: Vec<usize> =
        (0..graph.nodes() as u32).map(|node| graph.ports(node).len()).collect();
    let mut watched = vec![(graph.exit, None), (graph.entry, None)];
    let inner_cells: u32 = graph.links().iter().map(|link| link.length - 1).sum();
    let mut unswept = graph.nodes() as u32 + inner_cells;
    let mut rest_bounds = Vec::with_capacity(steps.len());
    for step in steps {
        ticker.tick(WORK_PER_STEP)?;
        let first = possible_ends.len();
        watched
            .iter()
            .try_for_each(|&(node, slot)| possible_ends.push((distances[node as usize], slot)))?;
        possible_ends[first..].sort_unstable();
        // The rest is a forest on the unswept cells and the frontier.
        let longest_rest = unswept + watched.len() as u32;
        rest_bounds.push(RestBounds { possible_ends: first..possible_ends.len(), longest_rest });

        unswept -= 1;
        for link in step.links(step.all_links()) {
            let link = graph.links()[link as usize];
            unswept -= link.length - 1;
            link.ends.iter().for_each(|&end| undecided[end as usize] -= 1);
        }
        watched.retain(|&(node, _)| node != step.node && undecided[node as usize] > 0);
        watched.extend(step.slot.map(|slot| (step.node, Some(slot))));
    }
    Ok(rest_bounds)
}

/// Dijkstra's algorithm.
fn distances_to_exit(graph: &Graph, meter: &Meter) -> Result<Vec<u32>, Stop> {
    const WORK_PER_VISIT: u64 = 30;
    let mut ticker = meter.ticker();
    let mut distances = vec![u32::MAX; graph.nodes()];
    let mut queue = BinaryHeap::from([Reverse((0, graph.exit))]);
    while let Some(Reverse((distance, node))) = queue.pop() {
        ticker.tick(WORK_PER_VISIT)?;
        if distances[node as usize] == u32::MAX {
            distances[node as usize] = distance;
            for port in graph.ports(node) {
                let length = graph.links()[port.link as usize].length;
                queue.push(Reverse((distance + length, port.neighbour)));
            }
        }
    }
    Ok(distances)
}
