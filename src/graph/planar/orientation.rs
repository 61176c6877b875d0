//! A Pfaffian orientation of a planar graph (Kasteleyn).
//!
//! Idea: direct the edges so that, going round any face but one of each component, an odd number of
//! them point forwards. Faces are settled from the leaves of a spanning tree of the dual graph,
//! each by the edge that it shares with its parent. Every perfect matching then has the same sign.
//!
//! Sound whatever the embedding's code does, as Euler's formula is checked here. Cost: linear.

use super::embedding::rotations;
use crate::Stop;

/// Whether each edge points from its second end to its first; `None` if the graph is not planar.
/// The graph is simple, and has no isolated node.
pub(super) fn reversed_edges(nodes: usize, edges: &[[u32; 2]]) -> Result<Option<Vec<bool>>, Stop> {
    let Some(clockwise) = rotations(nodes, edges) else { return Ok(None) };
    let face = |first: usize| {
        let next = |dart: usize| clockwise[dart ^ 1] as usize;
        std::iter::successors(Some(first), move |&dart| Some(next(dart)).filter(|&d| d != first))
    };

    // Each face by the dart through which a search of the dual graph entered it.
    let (mut entered, mut is_seen, mut components) = (Vec::new(), vec![false; clockwise.len()], 0);
    for root in 0..clockwise.len() {
        components += usize::from(!is_seen[root]);
        let mut pending = vec![root];
        while let Some(first) = pending.pop() {
            if !is_seen[first] {
                entered.extend((first != root).then_some(first));
                for dart in face(first) {
                    is_seen[dart] = true;
                    pending.push(dart ^ 1);
                }
            }
        }
    }
    let faces = entered.len() + components;
    if nodes + faces != edges.len() + 2 * components {
        return Err(Stop::bug("an embedding is not plane"));
    }

    let mut is_reversed = vec![false; edges.len()];
    for &first in entered.iter().rev() {
        let forwards = face(first).filter(|dart| is_reversed[dart / 2] == (dart % 2 == 1)).count();
        is_reversed[first / 2] ^= forwards % 2 == 0;
    }
    Ok(Some(is_reversed))
}
