//! Moves for a frontier of the untaken nodes that have a taken neighbour, in a simple graph.
//!
//! The next node is on the frontier or next to it. A node that does not widen the frontier is taken
//! without trying others.

use super::beam::{Move, Moves};
use crate::Stop;
use crate::base::bitset::BitSet;
use crate::base::budget::Ticker;
use crate::graph::adjacency::Adjacency;

/// Keeps one step of the search short where a node has very many neighbours.
const MOST_CHOICES_PER_NODE: usize = 1 << 10;
/// The steps for which a frontier is expected to keep its width, and more for each outward edge.
const STEPS_AHEAD: f64 = 24.0;
const STEPS_PER_OUTWARD_EDGE: f64 = 4.0;

/// Work to scan a frontier node's neighbours, and for each edge that any scan passes.
const WORK_PER_SCAN: u64 = 10;
const WORK_PER_EDGE: u64 = 2;
/// Work to list a choice, to weigh it, and for each node that it would bring onto the frontier.
const WORK_TO_LIST: u64 = 15;
const WORK_TO_WEIGH: u64 = 20;
const WORK_PER_JOINING_NODE: u64 = 10;
/// Work for a step of the beam, for each move that it ranks, and for each that it applies.
const WORK_PER_STEP: usize = 100;
const WORK_TO_RANK: usize = 40;
const WORK_TO_APPLY: usize = 60;
const NODES_COPIED_PER_WORK: usize = 256;

#[derive(Clone)]
pub(super) struct OuterFrontier {
    nodes: Vec<u32>,
    /// The nodes that are neither taken nor on the frontier.
    unseen: BitSet,
    /// The edges from the frontier to unseen nodes. The fewer, the slower it will widen.
    outward_edges: u32,
}

impl OuterFrontier {
    #[inline]
    fn unseen_among(&self, nodes: &[u32]) -> impl Iterator<Item = u32> {
        nodes.iter().copied().filter(|&node| self.unseen.contains(node as usize))
    }
}

/// How the orders of a run begin.
#[derive(Clone, Copy)]
pub(super) enum Opening<'a> {
    AnyOf(&'a [u32]),
    AllOf(&'a [u32]),
}

pub(super) struct OuterMoves<'a> {
    graph: &'a Adjacency,
    max_width: usize,
    opening: Opening<'a>,
    choices: Vec<u32>,
}

impl<'a> OuterMoves<'a> {
    pub(super) fn new(graph: &'a Adjacency, max_width: usize, opening: Opening<'a>) -> Self {
        OuterMoves { graph, max_width, opening, choices: Vec::new() }
    }

    /// Lists the nodes on the frontier and next to it, or just one that does not widen it.
    fn list_choices(&mut self, frontier: &OuterFrontier, ticker: &mut Ticker) -> Result<(), Stop> {
        let (graph, choices) = (self.graph, &mut self.choices);
        let mut keeps_width = None;
        for &node in &frontier.nodes {
            ticker.tick(WORK_PER_SCAN + WORK_PER_EDGE * graph.of(node).len() as u64)?;
            let first = choices.len();
            choices.extend(frontier.unseen_among(graph.of(node)).take(MOST_CHOICES_PER_NODE));
            match choices.len() - first {
                0 => {
                    choices.clear();
                    choices.push(node);
                    return Ok(());
                }
                1 => keeps_width = keeps_width.or(Some(node)),
                _ => {}
            }
        }
        ticker.tick(WORK_TO_LIST * choices.len() as u64)?;
        let is_enclosed = |node: &u32| frontier.unseen_among(graph.of(*node)).next().is_none();
        if let Some(node) = choices.iter().copied().find(is_enclosed).or(keeps_width) {
            choices.clear();
            choices.push(node);
            return Ok(());
        }
        choices.sort_unstable();
        choices.dedup();
        choices.extend(&frontier.nodes);
        if choices.is_empty() {
            choices.extend(frontier.unseen.iter().next().map(|node| node as u32));
        }
        Ok(())
    }

    /// The move that takes `node`, unless the frontier is then too wide.
    #[inline]
    fn weigh(
        &self,
        frontier: &OuterFrontier,
        node: u32,
        ticker: &mut Ticker,
    ) -> Result<Option<Move<u32>>, Stop> {
        let (neighbours, is_unseen) =
            (self.graph.of(node), frontier.unseen.contains(node as usize));
        let mut width = frontier.nodes.len() - usize::from(!is_unseen);
        let (mut gained, mut lost) = (0, 0);
        let mut work = WORK_TO_WEIGH + WORK_PER_EDGE * neighbours.len() as u64;
        if is_unseen {
            lost = neighbours.len() - frontier.unseen_among(neighbours).count();
        }
        for joining in frontier.unseen_among(neighbours) {
            width += 1;
            if width > self.max_width {
                break;
            }
            let around = self.graph.of(joining);
            let outward = frontier.unseen_among(around).count();
            gained += outward - usize::from(is_unseen);
            lost += around.len() - outward;
            work += WORK_PER_JOINING_NODE + WORK_PER_EDGE * around.len() as u64;
        }
        ticker.tick(work)?;
        Ok((width <= self.max_width).then(|| {
            let outward_edges = frontier.outward_edges + gained as u32 - lost as u32;
            Move { node, weight: width as u8, note: outward_edges }
        }))
    }
}

impl Moves for OuterMoves<'_> {
    type Frontier = OuterFrontier;
    /// The outward edges after the move.
    type Note = u32;

    fn start(&self) -> OuterFrontier {
        let unseen = BitSet::full(self.graph.nodes());
        OuterFrontier { nodes: Vec::new(), unseen, outward_edges: 0 }
    }

    #[inline]
    fn offer(
        &mut self,
        frontier: &OuterFrontier,
        taken: usize,
        ticker: &mut Ticker,
        mut emit: impl FnMut(Move<u32>, f64),
    ) -> Result<(), Stop> {
        self.choices.clear();
        match self.opening {
            Opening::AllOf(nodes) if taken < nodes.len() => self.choices.push(nodes[taken]),
            Opening::AnyOf(nodes) if taken == 0 => self.choices.extend(nodes),
            _ => self.list_choices(frontier, ticker)?,
        }
        for &node in &self.choices {
            if let Some(offered) = self.weigh(frontier, node, ticker)? {
                emit(offered, STEPS_AHEAD + STEPS_PER_OUTWARD_EDGE * f64::from(offered.note));
            }
        }
        Ok(())
    }

    #[inline]
    fn apply(&self, parent: &OuterFrontier, chosen: Move<u32>, child: &mut OuterFrontier) -> usize {
        child.unseen.copy_from(&parent.unseen);
        child.unseen.remove(chosen.node as usize);
        child.nodes.clear();
        child.nodes.extend(parent.nodes.iter().filter(|&&node| node != chosen.node));
        for joining in parent.unseen_among(self.graph.of(chosen.node)) {
            child.unseen.remove(joining as usize);
            child.nodes.push(joining);
        }
        child.outward_edges = chosen.note;
        child.nodes.len()
    }

    fn selection_work(&self, offered: usize, kept: usize) -> u64 {
        let to_apply = WORK_TO_APPLY + self.graph.nodes() / NODES_COPIED_PER_WORK;
        (WORK_PER_STEP + WORK_TO_RANK * offered + to_apply * kept) as u64
    }
}

/// The order that passes through the same frontiers backwards: nodes leave as they joined.
pub(super) fn reversed(graph: &Adjacency, order: &[u32]) -> Vec<u32> {
    let mut has_joined = vec![false; graph.nodes()];
    let touched = order.iter().flat_map(|node| graph.of(*node).iter().chain([node]));
    let joining = touched.filter(|&&node| !std::mem::replace(&mut has_joined[node as usize], true));
    let mut reversed: Vec<u32> = joining.copied().collect();
    reversed.reverse();
    reversed
}
