//! Who can be reached from whom.

use crate::Stop;
use crate::base::bitset::BitSet;
use crate::base::budget::Meter;
use crate::base::grid::BitGrid;

/// Takes `start` out of `unseen`, with every node that it reaches there, and lists them in order.
pub(super) fn take_reached(arcs: &BitGrid, start: usize, unseen: &mut BitSet) -> Vec<usize> {
    unseen.remove(start);
    let (mut reached, mut read) = (vec![start], 0);
    while let Some(&node) = reached.get(read) {
        unseen.take_among(arcs.row(node), |next| reached.push(next));
        read += 1;
    }
    reached.sort_unstable();
    reached
}

/// The components of a graph in which each arc lies on a cycle.
pub(super) fn components(arcs: &BitGrid) -> Vec<Vec<usize>> {
    let mut unseen = BitSet::full(arcs.rows());
    let part = |node| unseen.contains(node).then(|| take_reached(arcs, node, &mut unseen));
    (0..arcs.rows()).filter_map(part).collect()
}

/// A node without which a connected, undirected graph falls apart (Hopcroft and Tarjan).
pub(super) fn cut_vertex(edges: &BitGrid, meter: &Meter) -> Result<Option<usize>, Stop> {
    let (nodes, mut ticker) = (edges.rows(), meter.ticker());
    let (mut unseen, mut depth) = (BitSet::full(nodes), vec![usize::MAX; nodes]);
    // Each node of the search's path, with the least depth that it or a descendant has an edge to.
    let mut path = vec![(0, 0)];
    unseen.remove(0);
    depth[0] = 0;
    while let Some(&(node, low)) = path.last() {
        if let Some(child) = unseen.first_among(edges.row(node), 0) {
            // The root cuts only if its first subtree has left some node out.
            if path.len() == 1 && depth.contains(&1) {
                return Ok(Some(node));
            }
            ticker.tick(nodes as u64)?;
            unseen.remove(child);
            depth[child] = path.len();
            path.push((child, edges.ones_in_row(child).fold(path.len(), |d, n| d.min(depth[n]))));
            continue;
        }
        path.pop();
        if let Some((parent, parents_low)) = path.last_mut() {
            if *parent != 0 && low >= depth[*parent] {
                return Ok(Some(*parent));
            }
            *parents_low = low.min(*parents_low);
        }
    }
    Ok(None)
}
