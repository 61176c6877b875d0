//! Moves for a frontier of the taken nodes that have an untaken neighbour.
//!
//! The graph is connected, may have parallel edges, and has at most eight edges at a node. The next
//! node is next to the frontier, and not far ahead in a *guide*: an order to follow roughly.

use super::beam::{Move, Moves};
use super::cost::NodeWeights;
use crate::Stop;
use crate::base::budget::{Meter, Table, Ticker};
use crate::base::grid::ones;
use crate::graph::adjacency::{Adjacency, Port};

/// The nodes that a frontier has room for.
const CAPACITY: usize = 32;
/// The steps for which a frontier is expected to keep its weight.
const STEPS_AHEAD: f64 = 30.0;
/// Work to weigh and rank a move, and to make and scan a frontier.
const WORK_PER_MOVE: u64 = 30;
const WORK_PER_FRONTIER: u64 = 120;

#[derive(Clone, Default)]
pub(super) struct InnerFrontier {
    nodes: [u32; CAPACITY],
    /// For each node, the bit set of its *open* ports: those that lead to untaken nodes.
    open_ports: [u8; CAPACITY],
    width: u8,
    weight: u8,
}

impl InnerFrontier {
    /// Each node with its open ports.
    #[inline]
    fn iter(&self) -> impl Iterator<Item = (u32, u8)> {
        let width = usize::from(self.width);
        self.nodes[..width].iter().copied().zip(self.open_ports[..width].iter().copied())
    }

    #[inline]
    fn push_if_open(&mut self, node: u32, open_ports: u8) {
        if open_ports != 0 {
            self.nodes[usize::from(self.width)] = node;
            self.open_ports[usize::from(self.width)] = open_ports;
            self.width += 1;
        }
    }
}

pub(super) struct InnerMoves<'a, C> {
    graph: &'a Adjacency<Port>,
    cost: &'a C,
    /// The guide's first node, and each node's place in the guide.
    first: u32,
    places: Table<u32>,
    /// A node may be taken if it comes fewer places than this after the first that could be.
    band: usize,
    /// The number of open ports of each node of the frontier at hand, and otherwise zero.
    open: Table<u8>,
    choices: Vec<Move<()>>,
}

impl<'a, C: NodeWeights> InnerMoves<'a, C> {
    pub(super) fn new(
        graph: &'a Adjacency<Port>,
        cost: &'a C,
        meter: &Meter,
    ) -> Result<Self, Stop> {
        const { assert!(C::MAX_WIDTH <= CAPACITY) };
        let (places, open) = (meter.table(graph.nodes())?, meter.table(graph.nodes())?);
        Ok(InnerMoves { graph, cost, first: 0, places, band: 1, open, choices: Vec::new() })
    }

    /// Sets the guide and the band for the next run.
    pub(super) fn follow(&mut self, guide: &[u32], band: usize) {
        for (place, &node) in (0..).zip(guide) {
            self.places[node as usize] = place;
        }
        (self.first, self.band) = (guide[0], band);
    }

    /// The move that takes `node`, unless the frontier is then too wide.
    #[inline]
    fn weigh(&self, frontier: &InnerFrontier, node: u32) -> Option<Move<()>> {
        let weight_of = |node, open| if open == 0 { 0 } else { self.cost.weight(node, open) };
        let (ports, open) = (self.graph.of(node), &self.open[..]);
        let (mut weight, mut width, mut ahead) = (frontier.weight, frontier.width, 0);
        for (index, port) in ports.iter().enumerate() {
            let open = open[port.neighbour as usize];
            if open == 0 {
                ahead += 1;
                continue;
            }
            let parallel = ports[..index].iter().filter(|other| other.neighbour == port.neighbour);
            let open = open - parallel.count() as u8;
            weight -= weight_of(port.neighbour, open);
            weight += weight_of(port.neighbour, open - 1);
            width -= u8::from(open == 1);
        }
        weight += weight_of(node, ahead) + self.cost.lasting_weight(node);
        let fits = usize::from(width) + usize::from(ahead > 0) <= C::MAX_WIDTH;
        fits.then_some(Move { node, weight, note: () })
    }
}

impl<C: NodeWeights> Moves for InnerMoves<'_, C> {
    type Frontier = InnerFrontier;
    type Note = ();

    fn start(&self) -> InnerFrontier {
        InnerFrontier::default()
    }

    #[inline]
    fn offer(
        &mut self,
        frontier: &InnerFrontier,
        _taken: usize,
        ticker: &mut Ticker,
        mut emit: impl FnMut(Move<()>, f64),
    ) -> Result<(), Stop> {
        let (graph, places) = (self.graph, &self.places[..]);
        let outside = || {
            frontier.iter().flat_map(|(node, open_ports)| {
                let ports = graph.of(node);
                ones(open_ports.into()).map(move |port| ports[port].neighbour)
            })
        };
        let open = &mut self.open[..];
        frontier.iter().for_each(|(node, ports)| open[node as usize] = ports.count_ones() as u8);
        let mut choices = std::mem::take(&mut self.choices);
        choices.clear();
        let mut consider = |node: u32| choices.extend(self.weigh(frontier, node));
        let place = |node: u32| places[node as usize] as usize;
        match outside().map(place).min() {
            Some(lowest) => outside().filter(|&n| place(n) - lowest < self.band).for_each(consider),
            None => consider(self.first),
        }
        let open = &mut self.open[..];
        frontier.iter().for_each(|(node, _)| open[node as usize] = 0);

        // A move that does not make the frontier heavier is taken without trying others.
        match choices.iter().min_by_key(|choice| choice.weight) {
            Some(&lightest) if lightest.weight <= frontier.weight => emit(lightest, STEPS_AHEAD),
            _ => choices.iter().for_each(|&choice| emit(choice, STEPS_AHEAD)),
        }
        self.choices = choices;
        ticker.tick(WORK_PER_FRONTIER + WORK_PER_MOVE * self.choices.len() as u64)
    }

    #[inline]
    fn apply(&self, parent: &InnerFrontier, chosen: Move<()>, child: &mut InnerFrontier) -> usize {
        (child.width, child.weight) = (0, chosen.weight);
        let ports = self.graph.of(chosen.node);
        let mut own_open_ports = ((1u16 << ports.len()) - 1) as u8;
        for (node, mut open_ports) in parent.iter() {
            let shared = leading_to(node, ports);
            if shared != 0 {
                own_open_ports &= !shared;
                open_ports &= !leading_to(chosen.node, self.graph.of(node));
            }
            child.push_if_open(node, open_ports);
        }
        child.push_if_open(chosen.node, own_open_ports);
        child.width.into()
    }

    fn selection_work(&self, _offered: usize, _kept: usize) -> u64 {
        0
    }
}

/// The bit set of the `ports` that lead to `node`.
#[inline]
fn leading_to(node: u32, ports: &[Port]) -> u8 {
    ports.iter().rev().fold(0, |set, port| set << 1 | u8::from(port.neighbour == node))
}
