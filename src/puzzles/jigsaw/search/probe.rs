//! The time of a search, by [Knuth's estimator](crate::engine::tree_size) or by its states.

use super::tree::{JointPattern, SearchTree, members};
use crate::Stop;
use crate::base::budget::{Meter, Ticker};
use crate::base::random::Rng;
use crate::engine::tree_size::{self, SampledTree, Thinning};
use crate::puzzles::jigsaw::reduce::heap::Heap;

/// Paths are copied at each level, so a probe's time grows with the square of its depth.
pub(super) const MOST_PLACES_PROBED: usize = 1024;
/// The nanoseconds to look a state up in the memo and to expand it.
const WORK_PER_STATE: f64 = 100.0;

/// The nanoseconds for one visit to each stock of pieces with each front across the short side.
pub(super) fn work_with_memo(heap: &Heap) -> f64 {
    let stocks: f64 = heap.classes().map(|(_, count)| f64::from(count + 1)).product();
    WORK_PER_STATE * stocks * libm::exp2(heap.rows.min(heap.cols) as f64)
}

/// The nanoseconds that a visit to the whole tree may take if no state is met twice. Of a very
/// deep tree, only the top is counted.
pub(super) fn work<T: SearchTree>(tree: T, width: usize, meter: &Meter) -> Result<f64, Stop> {
    let levels = tree.steps().min(MOST_PLACES_PROBED);
    let mut cursor = TreeCursor { tree, path: Vec::new(), ticker: meter.ticker() };
    let size = tree_size::estimate(&mut cursor, Vec::new(), levels, width, &mut Rng::new(0))?;
    Ok(T::WORK_PER_NODE as f64 * size.edges)
}

/// A search tree, and the path to the node at which it stands.
struct TreeCursor<T> {
    tree: T,
    path: Vec<JointPattern>,
    ticker: Ticker,
}

impl<T: SearchTree> TreeCursor<T> {
    fn move_to(&mut self, path: &[JointPattern]) -> Result<(), Stop> {
        let shared = self.path.iter().zip(path).take_while(|(a, b)| a == b).count();
        for (step, &pattern) in self.path.iter().enumerate().skip(shared).rev() {
            self.tree.lift(step, pattern);
        }
        self.path.truncate(shared);
        for &pattern in &path[shared..] {
            self.tree.place(self.path.len(), pattern);
            self.path.push(pattern);
        }
        self.ticker.tick(T::WORK_PER_NODE * (1 + path.len() - shared) as u64)
    }
}

impl<T: SearchTree> SampledTree for TreeCursor<T> {
    /// The path from the root.
    type Node = Vec<JointPattern>;
    type Edge = JointPattern;
    /// Neighbours then share a prefix, which keeps the moves between them short.
    const THINNING: Thinning = Thinning::Stratified;

    /// Nodes get no cost of their own, as the time goes by the pieces placed: one on each edge.
    fn expand(
        &mut self,
        path: &Self::Node,
        step: usize,
        add: impl FnMut(JointPattern),
    ) -> Result<f64, Stop> {
        self.move_to(path)?;
        members(self.tree.options(step, &mut self.ticker)?).for_each(add);
        Ok(0.0)
    }

    fn child(&mut self, path: &Self::Node, pattern: JointPattern) -> Result<Self::Node, Stop> {
        Ok([path, &[pattern][..]].concat())
    }
}
