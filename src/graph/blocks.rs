//! The biconnected blocks that lie between two vertices.
//!
//! A block is a largest subgraph that stays connected without any one of its vertices. The blocks
//! form a tree, and the simple paths between two vertices use exactly the blocks on the way between
//! them in that tree. One depth-first search finds them, after Hopcroft and Tarjan, in linear time.

use crate::Stop;
use crate::base::budget::Meter;

/// Marks a vertex of the graph. The search replaces it by the time of the first visit, from 1.
pub(crate) const PRESENT: u32 = 0;
/// Marks a vertex to leave out. It reads as visited last of all, so it needs no test of its own.
pub(crate) const ABSENT: u32 = u32::MAX;

const WORK_PER_EDGE: u64 = 10;

/// A vertex on the search's stack.
struct Visit {
    vertex: u32,
    /// The earliest visit to a neighbour of this vertex or of one found through it.
    low_point: u32,
    neighbours_tried: u32,
}

/// Calls `found` for each block from `target` back to `source`, with the block's vertex nearest to
/// `source` and with its other vertices. There are none if the two are not connected.
///
/// `marks` holds [`PRESENT`] or [`ABSENT`] for each vertex, and is overwritten.
/// `neighbour(vertex, i)` is the vertex's neighbour number `i`, or `None` after the last.
#[inline]
pub(crate) fn for_each_between(
    [source, target]: [usize; 2],
    marks: &mut [u32],
    neighbour: impl Fn(usize, usize) -> Option<usize>,
    meter: &Meter,
    mut found: impl FnMut(usize, &[u32]),
) -> Result<(), Stop> {
    let (seen_at, mut ticker) = (marks, meter.ticker());
    let (mut stack, mut unassigned) = (meter.buffer::<Visit>(), meter.buffer::<u32>());
    let mut clock = 1;
    seen_at[source] = clock;
    stack.push(Visit { vertex: source as u32, low_point: clock, neighbours_tried: 0 })?;
    while let Some(visit) = stack.last_mut() {
        ticker.tick(WORK_PER_EDGE)?;
        let vertex = visit.vertex as usize;
        if let Some(next) = neighbour(vertex, visit.neighbours_tried as usize) {
            visit.neighbours_tried += 1;
            if seen_at[next] == PRESENT {
                clock += 1;
                seen_at[next] = clock;
                unassigned.push(next as u32)?;
                stack.push(Visit { vertex: next as u32, low_point: clock, neighbours_tried: 0 })?;
            } else {
                visit.low_point = visit.low_point.min(seen_at[next]);
            }
            continue;
        }
        let low_point = visit.low_point;
        stack.pop();
        let Some(parent) = stack.last_mut() else { break };
        parent.low_point = parent.low_point.min(low_point);
        let entry = parent.vertex as usize;
        if low_point < seen_at[entry] {
            continue;
        }
        // Nothing found through `vertex` reaches past its parent, so a block ends here.
        let first = unassigned.iter().rposition(|&other| other as usize == vertex).unwrap_or(0);
        let leads_to_target = (seen_at[vertex]..=clock).contains(&seen_at[target]);
        if leads_to_target {
            found(entry, &unassigned[first..]);
        }
        unassigned.truncate(first);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Rng;

    /// The vertices of each simple path from `vertex` to vertex 1, as bits.
    fn paths(lists: &[Vec<usize>], vertex: usize, used: u32) -> Vec<u32> {
        let used = used | 1 << vertex;
        if vertex == 1 {
            return vec![used];
        }
        let open = lists[vertex].iter().filter(|&&next| used >> next & 1 == 0);
        open.flat_map(|&next| paths(lists, next, used)).collect()
    }

    #[test]
    fn blocks_hold_the_vertices_of_some_path_and_begin_at_those_of_every_path() {
        let mut rng = Rng::new(1);
        for _ in 0..500 {
            let vertices = rng.between(2, 10);
            let mut lists = vec![Vec::new(); vertices];
            for _ in 0..rng.between(1, 2 * vertices) {
                let (a, b) = (rng.below(vertices), rng.below(vertices));
                lists[a].push(b);
                lists[b].push(a);
            }
            let (mut entries, mut members) = (0, 0);
            let neighbour = |vertex: usize, index: usize| lists[vertex].get(index).copied();
            let record = |entry: usize, others: &[u32]| {
                entries |= 1 << entry;
                members |= others.iter().fold(1 << entry, |bits, other| bits | 1 << other);
            };
            let mut marks = vec![PRESENT; vertices];
            for_each_between([0, 1], &mut marks, neighbour, &Meter::unlimited(), record).unwrap();
            let paths = paths(&lists, 0, 0).into_iter();
            assert_eq!(members, paths.clone().fold(0, |a, b| a | b), "{lists:?}");
            assert_eq!(entries, paths.reduce(|a, b| a & b).unwrap_or(0) & !(1 << 1), "{lists:?}");
        }
    }
}
