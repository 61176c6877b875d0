//! The incumbent: the longest path through a skeleton that has been found so far.

use crate::puzzles::maze::reduce::part::NONE;
use crate::puzzles::maze::sweep::Graph;

pub(super) struct Incumbent {
    /// From the entry to the exit.
    nodes: Vec<u32>,
    /// For each node of the graph, its index in `nodes` or [`NONE`].
    positions: Vec<u32>,
    pub length: usize,
}

impl Incumbent {
    pub fn new(graph: &Graph, nodes: Vec<u32>) -> Incumbent {
        let mut positions = vec![NONE; graph.nodes()];
        (0..).zip(&nodes).for_each(|(position, &node)| positions[node as usize] = position);
        let mut incumbent = Incumbent { nodes, positions, length: 0 };
        incumbent.length =
            incumbent.links(graph).map(|link| graph.links()[link as usize].length as usize).sum();
        incumbent
    }

    pub fn nodes(&self) -> &[u32] {
        &self.nodes
    }

    pub fn position(&self, node: u32) -> Option<usize> {
        Some(self.positions[node as usize]).filter(|&position| position != NONE).map(|p| p as usize)
    }

    /// The link from the node at `position` to the next one.
    pub fn link_after(&self, graph: &Graph, position: usize) -> u32 {
        let mut ports = graph.ports(self.nodes[position]).iter();
        ports.find(|port| port.neighbour == self.nodes[position + 1]).map_or(NONE, |port| port.link)
    }

    pub fn links<'a>(&'a self, graph: &'a Graph) -> impl Iterator<Item = u32> + 'a {
        (0..self.nodes.len() - 1).map(|position| self.link_after(graph, position))
    }

    /// Replaces the nodes at the positions `first..=last` by a stretch that is `gain` longer.
    pub fn splice(&mut self, [first, last]: [usize; 2], stretch: Vec<u32>, gain: usize) {
        let moved = if stretch.len() == last + 1 - first { last + 1 } else { usize::MAX };
        for node in self.nodes.splice(first..=last, stretch) {
            self.positions[node as usize] = NONE;
        }
        for (position, &node) in self.nodes.iter().enumerate().take(moved).skip(first) {
            self.positions[node as usize] = position as u32;
        }
        self.length += gain;
    }
}
