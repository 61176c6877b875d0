//! Adjacency lists, stored one after another (compressed sparse rows).

use crate::Stop;
use crate::base::budget::Ticker;

/// An edge as seen from one of its ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Port {
    /// The index of the edge.
    pub(crate) link: u32,
    pub(crate) neighbour: u32,
}

/// A list for each node of a graph: its neighbours, or its [`Port`]s where edges must be told apart.
/// The owner charges for the memory.
#[derive(Clone, Debug)]
pub(crate) struct Adjacency<T = u32> {
    /// Where each node's list starts in `items`, and where the last one ends.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Adjacency<T> {
    /// No nodes yet, but room for `nodes` lists with `items` items in all.
    pub(crate) fn with_capacity(nodes: usize, items: usize) -> Self {
        let mut starts = Vec::with_capacity(nodes + 1);
        starts.push(0);
        Adjacency { starts, items: Vec::with_capacity(items) }
    }

    /// Adds the next node.
    pub(crate) fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.starts.push(self.items.len() as u32);
    }

    #[inline]
    pub(crate) fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub(crate) fn of(&self, node: u32) -> &[T] {
        let node = node as usize;
        let end = self.starts[node + 1];
        &self.items[self.starts[node] as usize..end as usize]
    }
}

impl Adjacency<Port> {
    /// An undirected graph, which may have parallel edges. Each list is in the order of `edges`.
    pub(crate) fn from_edges(nodes: usize, edges: impl Iterator<Item = [u32; 2]> + Clone) -> Self {
        // A counting sort. While the lists fill, `starts[node + 1]` is the next free place of `node`.
        let mut starts = vec![0u32; nodes + 1];
        edges.clone().flatten().for_each(|end| starts[end as usize + 1] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += std::mem::replace(start, total);
        }
        let mut items = vec![Port::default(); total as usize];
        for (link, [a, b]) in (0..).zip(edges) {
            for (node, neighbour) in [(a, b), (b, a)] {
                let free = &mut starts[node as usize + 1];
                items[*free as usize] = Port { link, neighbour };
                *free += 1;
            }
        }
        Adjacency { starts, items }
    }
}

impl Adjacency {
    /// The last node that a breadth-first search from `start` reaches.
    pub(crate) fn farthest_from(&self, start: u32, ticker: &mut Ticker) -> Result<u32, Stop> {
        const WORK_PER_NODE: u64 = 10;
        const WORK_PER_EDGE: u64 = 2;
        let (mut queue, mut is_queued) = (vec![start], vec![false; self.nodes()]);
        is_queued[start as usize] = true;
        let mut done = 0;
        while let Some(&node) = queue.get(done) {
            let neighbours = self.of(node).iter();
            ticker.tick(WORK_PER_NODE + WORK_PER_EDGE * neighbours.len() as u64)?;
            queue.extend(
                neighbours.filter(|&&next| !std::mem::replace(&mut is_queued[next as usize], true)),
            );
            done += 1;
        }
        Ok(queue[done - 1])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ports_follow_the_order_of_the_edges() {
        let graph = Adjacency::from_edges(4, [[3, 0], [0, 1], [0, 3]].into_iter());
        let list = |node| graph.of(node).iter().map(|p| (p.link, p.neighbour)).collect::<Vec<_>>();
        let expected = [vec![(0, 3), (1, 1), (2, 3)], vec![(1, 0)], vec![], vec![(0, 0), (2, 0)]];
        assert_eq!([0, 1, 2, 3].map(list), expected);
        assert_eq!(graph.nodes(), 4);
    }
}
