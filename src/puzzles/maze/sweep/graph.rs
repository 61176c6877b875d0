//! The graph that a sweep runs over.

use crate::graph::adjacency::{Adjacency, Port};

/// No node has more links than a cell has sides.
pub(crate) const MAX_DEGREE: usize = 4;

/// A way between two different nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link {
    pub(crate) ends: [u32; 2],
    pub(crate) length: u32,
}

/// A connected graph with two terminals. It may have parallel links and need not be planar.
#[derive(Clone, Debug)]
pub(crate) struct Graph {
    links: Vec<Link>,
    pub(super) adjacency: Adjacency<Port>,
    pub(crate) entry: u32,
    pub(crate) exit: u32,
}

impl Graph {
    /// At most [`MAX_DEGREE`] links meet at a node.
    pub(crate) fn new(nodes: usize, links: Vec<Link>, entry: u32, exit: u32) -> Graph {
        debug_assert!(links.iter().all(|link| link.ends[0] != link.ends[1]));
        let adjacency = Adjacency::from_edges(nodes, links.iter().map(|link| link.ends));
        debug_assert!((0..nodes as u32).all(|node| adjacency.of(node).len() <= MAX_DEGREE));
        Graph { links, adjacency, entry, exit }
    }

    #[inline]
    pub(crate) fn nodes(&self) -> usize {
        self.adjacency.nodes()
    }

    #[inline]
    pub(crate) fn links(&self) -> &[Link] {
        &self.links
    }

    #[inline]
    pub(crate) fn ports(&self, node: u32) -> &[Port] {
        self.adjacency.of(node)
    }

    #[inline]
    pub(crate) fn is_terminal(&self, node: u32) -> bool {
        node == self.entry || node == self.exit
    }

    /// The links of a path in order from the entry, each with the node that it leads to.
    pub(crate) fn in_order(
        &self,
        links: impl IntoIterator<Item = u32>,
    ) -> impl Iterator<Item = Port> {
        let mut is_ahead = vec![false; self.links.len()];
        links.into_iter().for_each(|link| is_ahead[link as usize] = true);
        let mut node = self.entry;
        std::iter::from_fn(move || {
            let port = *self.ports(node).iter().find(|port| is_ahead[port.link as usize])?;
            is_ahead[port.link as usize] = false;
            node = port.neighbour;
            Some(port)
        })
    }
}
