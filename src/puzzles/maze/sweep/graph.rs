//! The graph that a sweep runs over.

/// No node has more links than a cell has sides.
pub(crate) const MAX_DEGREE: usize = 4;

/// A way between two different nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link {
    pub(crate) ends: [u32; 2],
    pub(crate) length: u32,
}

/// A link as seen from one of its ends.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Port {
    pub(crate) link: u32,
    pub(crate) neighbour: u32,
}

/// A connected graph with two terminals. It may have parallel links and need not be planar.
#[derive(Clone, Debug)]
pub(crate) struct Graph {
    links: Vec<Link>,
    ports: Vec<[Port; MAX_DEGREE]>,
    degrees: Vec<u8>,
    pub(crate) entry: u32,
    pub(crate) exit: u32,
}

impl Graph {
    /// At most [`MAX_DEGREE`] links meet at a node.
    pub(crate) fn new(nodes: usize, links: Vec<Link>, entry: u32, exit: u32) -> Graph {
        let mut ports = vec![[Port::default(); MAX_DEGREE]; nodes];
        let mut degrees = vec![0u8; nodes];
        for (link, &Link { ends: [a, b], .. }) in (0..).zip(&links) {
            debug_assert_ne!(a, b);
            for (node, neighbour) in [(a as usize, b), (b as usize, a)] {
                ports[node][usize::from(degrees[node])] = Port { link, neighbour };
                degrees[node] += 1;
            }
        }
        Graph { links, ports, degrees, entry, exit }
    }

    #[inline]
    pub(crate) fn nodes(&self) -> usize {
        self.degrees.len()
    }

    #[inline]
    pub(crate) fn links(&self) -> &[Link] {
        &self.links
    }

    #[inline]
    pub(crate) fn ports(&self, node: u32) -> &[Port] {
        &self.ports[node as usize][..usize::from(self.degrees[node as usize])]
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
