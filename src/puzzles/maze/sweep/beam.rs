//! One run of the beam search for an [`Order`].

use super::frontier::MAX_WIDTH;
use super::graph::Graph;
use super::order::{Order, STATES};
use crate::Stop;
use crate::base::budget::{Buffer, Meter, Table, Ticker};
use crate::base::grid::ones;

/// Weights are logarithms of the number of states. Most frontier nodes triple it...
pub(super) const PLAIN_WEIGHT: u8 = 4;
/// ...but one with two links on each side can also be used up, which makes four marks.
const CROSSING_WEIGHT: u8 = 5;
/// An inland terminal about triples the states for the rest of the sweep.
const INLAND_WEIGHT: u8 = 4;
pub(super) const MAX_WEIGHT: usize =
    MAX_WIDTH * CROSSING_WEIGHT as usize + 2 * INLAND_WEIGHT as usize;

/// A region is ranked as if its frontier stayed as it is for this many more steps.
const FORESIGHT: f64 = 30.0;
const WORK_PER_MOVE: u64 = 30;

/// The settings of one run.
#[derive(Clone, Copy)]
pub(super) struct Course<'a> {
    pub(super) guide: &'a [u32],
    /// A node may be added if it comes fewer places than this after the first that could be.
    pub(super) band: usize,
    /// The number of regions that are kept.
    pub(super) breadth: usize,
}

/// A connected set of added nodes, known by its frontier.
#[derive(Clone, Copy, Default)]
struct Region {
    nodes: [u32; MAX_WIDTH],
    /// For each frontier node, the bit set of its ports that lead out of the region.
    open_ports: [u8; MAX_WIDTH],
    width: u8,
    most_width: u8,
    weight: u8,
    most_weight: u8,
    states: f64,
    fingerprint: u64,
    /// The place of its last move in the history.
    last_move: u32,
}

/// A region with one more node.
#[derive(Clone, Copy)]
struct Move {
    rank: f64,
    fingerprint: u64,
    parent: u32,
    node: u32,
    weight: u8,
}

pub(super) struct Beam<'a> {
    graph: &'a Graph,
    inland: &'a [u32],
    /// Each node's place in the guide.
    places: Table<u32>,
    /// The number of open ports of each frontier node of the region at hand, and otherwise zero.
    open: Table<u8>,
    /// Each kept move's node and the move before it.
    history: Buffer<(u32, u32)>,
    ticker: Ticker,
}

impl<'a> Beam<'a> {
    pub(super) fn new(graph: &'a Graph, inland: &'a [u32], meter: &Meter) -> Result<Self, Stop> {
        let (places, open) = (meter.table(graph.nodes())?, meter.table(graph.nodes())?);
        Ok(Beam { graph, inland, places, open, history: meter.buffer(), ticker: meter.ticker() })
    }

    pub(super) fn work(&self) -> u64 {
        self.ticker.work()
    }

    /// The best order on this course, if it has fewer states than `record`.
    pub(super) fn run(&mut self, course: Course, record: f64) -> Result<Option<Order>, Stop> {
        for (place, &node) in (0..).zip(course.guide) {
            self.places[node as usize] = place;
        }
        self.ticker.tick(course.guide.len() as u64)?;
        self.history.clear();
        let (mut regions, mut next) = (vec![Region::default()], Vec::new());
        let (mut moves, mut seen) = (Vec::new(), rustc_hash::FxHashSet::default());
        for _ in 0..self.graph.nodes() {
            moves.clear();
            for (parent, region) in (0..).zip(&regions) {
                self.offer_moves(region, parent, course, &mut moves)?;
            }
            let states =
                |step: &Move| regions[step.parent as usize].states + STATES[step.weight as usize];
            moves.retain(|step| states(step) < record);
            moves.sort_by(|a, b| a.rank.total_cmp(&b.rank));
            seen.clear();
            next.clear();
            for step in moves.iter().filter(|m| seen.insert(m.fingerprint)).take(course.breadth) {
                next.push(self.grown(&regions[step.parent as usize], step)?);
            }
            std::mem::swap(&mut regions, &mut next);
            if regions.is_empty() {
                return Ok(None);
            }
        }
        Ok(Some(self.order_of(&regions[0])))
    }

    fn offer_moves(
        &mut self,
        region: &Region,
        parent: u32,
        course: Course,
        moves: &mut Vec<Move>,
    ) -> Result<(), Stop> {
        let graph = self.graph;
        let frontier = || region.nodes.iter().zip(region.open_ports).take(region.width.into());
        let outside = || {
            frontier().flat_map(|(&node, ports)| {
                ones(ports.into()).map(move |port| graph.ports(node)[port].neighbour)
            })
        };
        frontier().for_each(|(&node, ports)| self.open[node as usize] = ports.count_ones() as u8);
        let first = moves.len();
        let mut offer = |node: u32| {
            let Some(weight) = self.weight_with(region, node) else { return };
            let rank = region.states + FORESIGHT * STATES[usize::from(weight)];
            let fingerprint = region.fingerprint ^ scramble(node);
            moves.push(Move { rank, fingerprint, parent, node, weight });
        };
        let place = |node: u32| self.places[node as usize] as usize;
        match outside().map(place).min() {
            Some(lowest) => outside().filter(|&n| place(n) - lowest < course.band).for_each(offer),
            None => offer(course.guide[0]),
        }
        frontier().for_each(|(&node, _)| self.open[node as usize] = 0);
        let offered = (moves.len() - first) as u64;

        // A move that does not widen the frontier cannot hurt later, so it needs no rivals.
        let lightest = moves[first..].iter().min_by_key(|step| step.weight).copied();
        if let Some(lightest) = lightest.filter(|step| step.weight <= region.weight) {
            moves.truncate(first);
            moves.push(lightest);
        }
        self.ticker.tick(WORK_PER_MOVE * (offered + 4))
    }

    /// The weight of the frontier once `node` is added, unless it is then too wide.
    fn weight_with(&self, region: &Region, node: u32) -> Option<u8> {
        let ports = self.graph.ports(node);
        let (mut weight, mut width, mut ahead) = (region.weight, region.width, 0);
        for (index, port) in ports.iter().enumerate() {
            let open = self.open[port.neighbour as usize];
            if open == 0 {
                ahead += 1;
                continue;
            }
            let twins = ports[..index].iter().filter(|twin| twin.neighbour == port.neighbour);
            let open = open - twins.count() as u8;
            weight -= self.weight_of(port.neighbour, open);
            weight += self.weight_of(port.neighbour, open - 1);
            width -= u8::from(open == 1);
        }
        weight += self.weight_of(node, ahead);
        weight += if self.inland.contains(&node) { INLAND_WEIGHT } else { 0 };
        (usize::from(width) + usize::from(ahead > 0) <= MAX_WIDTH).then_some(weight)
    }

    fn weight_of(&self, node: u32, open: u8) -> u8 {
        match open {
            0 => 0,
            2 if self.graph.ports(node).len() == 4 => CROSSING_WEIGHT,
            _ => PLAIN_WEIGHT,
        }
    }

    fn grown(&mut self, parent: &Region, step: &Move) -> Result<Region, Stop> {
        let mut region = Region {
            width: 0,
            weight: step.weight,
            most_weight: parent.most_weight.max(step.weight),
            states: parent.states + STATES[usize::from(step.weight)],
            fingerprint: step.fingerprint,
            last_move: self.history.len() as u32,
            ..*parent
        };
        self.history.push((step.node, parent.last_move))?;
        let mut keep = |node: u32, ports: u8| {
            if ports != 0 {
                region.nodes[usize::from(region.width)] = node;
                region.open_ports[usize::from(region.width)] = ports;
                region.width += 1;
            }
        };
        let mut own_ports = (1 << self.graph.ports(step.node).len()) - 1;
        for (&node, ports) in parent.nodes.iter().zip(parent.open_ports).take(parent.width.into()) {
            let shared = self.ports_between(step.node, node);
            own_ports &= !shared;
            keep(
                node,
                if shared == 0 { ports } else { ports & !self.ports_between(node, step.node) },
            );
        }
        keep(step.node, own_ports);
        region.most_width = region.most_width.max(region.width);
        Ok(region)
    }

    fn ports_between(&self, from: u32, to: u32) -> u8 {
        let ports = self.graph.ports(from).iter().enumerate();
        ports.fold(0, |set, (index, port)| set | u8::from(port.neighbour == to) << index)
    }

    fn order_of(&self, region: &Region) -> Order {
        let mut nodes = vec![0; self.graph.nodes()];
        let mut last_move = region.last_move;
        for node in nodes.iter_mut().rev() {
            (*node, last_move) = self.history[last_move as usize];
        }
        let peak_states = STATES[usize::from(region.most_weight)];
        Order { nodes, states: region.states, peak_states, width: region.most_width.into() }
    }
}

/// A random-looking word for each node. A clash of fingerprints only costs the search a candidate.
fn scramble(node: u32) -> u64 {
    const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;
    let word = (u64::from(node) + 1).wrapping_mul(MULTIPLIER);
    (word ^ word >> 32).wrapping_mul(MULTIPLIER)
}
