//! Estimates the size of a tree with a beam: each level is expanded in full, and thinned out evenly
//! when it grows too wide, so that every node that stays stands for those that were dropped.
//!
//! The estimate only chooses among exact methods, or gives a warning. It is seeded and uses only
//! sums and products, so it is the same everywhere.

use super::tree::{JointPattern, SearchTree, members};
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::random::Rng;
use crate::puzzles::jigsaw::reduce::heap::Heap;

/// Paths are copied at each level, so a probe's time grows with the square of its depth.
pub(super) const MOST_PLACES_PROBED: usize = 1024;
const WORK_PER_STATE: f64 = 100.0;

/// The nanoseconds for one visit to each stock of pieces with each front across the short side.
pub(super) fn work_with_memo(heap: &Heap) -> f64 {
    let stocks: f64 = heap.classes().map(|(_, count)| f64::from(count + 1)).product();
    WORK_PER_STATE * stocks * libm::exp2(heap.rows.min(heap.cols) as f64)
}

/// The nanoseconds that a visit to the whole tree may take if no state is met twice. Of a very
/// deep tree, only the top is counted.
pub(super) fn work<T: SearchTree>(mut tree: T, width: usize, meter: &Meter) -> Result<f64, Stop> {
    let (mut rng, mut ticker) = (Rng::new(0), meter.ticker());
    let (mut beam, mut standing) = (vec![Vec::new()], Vec::new());
    let (mut nodes, mut weight) = (0.0, 1.0);
    for step in 0..tree.steps().min(MOST_PLACES_PROBED) {
        let mut children = Vec::new();
        for (parent, path) in beam.iter().enumerate() {
            let moves = move_to(&mut tree, &mut standing, path);
            ticker.tick(T::WORK_PER_NODE * (1 + moves as u64))?;
            children
                .extend(members(tree.options(step, &mut ticker)?).map(|option| (parent, option)));
        }
        if children.is_empty() {
            break;
        }
        nodes += weight * children.len() as f64;
        let kept = children.len().min(width);
        weight *= children.len() as f64 / kept as f64;
        // One from each of so many equal stretches. They stay in order, so neighbours share a
        // prefix.
        let pick = |stretch: usize| {
            let offset = if kept == children.len() { 0 } else { rng.below(children.len()) };
            let (parent, option) = children[(stretch * children.len() + offset) / kept];
            [&beam[parent][..], &[option]].concat()
        };
        beam = (0..kept).map(pick).collect();
    }
    Ok(T::WORK_PER_NODE as f64 * nodes)
}

/// Takes the tree from where it is `standing` to the end of `path`, and tells the moves that took.
fn move_to(
    tree: &mut impl SearchTree,
    standing: &mut Vec<JointPattern>,
    path: &[JointPattern],
) -> usize {
    let shared = standing.iter().zip(path).take_while(|(a, b)| a == b).count();
    for (step, &pattern) in standing.iter().enumerate().skip(shared).rev() {
        tree.lift(step, pattern);
    }
    standing.truncate(shared);
    for &pattern in &path[shared..] {
        tree.place(standing.len(), pattern);
        standing.push(pattern);
    }
    path.len() - shared
}
