//! Estimates the size of a tree from random paths (Knuth, 1975): the product of the numbers of
//! options along a path is, on average, the number of nodes at that depth.
//!
//! The estimate only chooses among exact methods. It is seeded and uses only sums and products, so
//! it is the same everywhere.

use super::{Tree, WORK_PER_NODE, members};
use crate::Stop;
use crate::budget::Ticker;
use crate::random::Rng;

/// Probing ends when it has cost this much...
const MOST_WORK: u64 = 1_000_000;
/// ...or, after a few paths, this share of the estimate.
const SHARE_OF_ESTIMATE: f64 = 0.01;
const FEWEST_PATHS: u32 = 16;
/// A state that is remembered costs this many times a node that is not.
const NODES_PER_STATE: f64 = 4.0;

/// The nanoseconds that a visit to the whole tree may take.
pub(super) fn work(mut tree: impl Tree, ticker: &mut Ticker) -> Result<f64, Stop> {
    let (mut rng, mut path, start) = (Rng::new(0), Vec::new(), ticker.work());
    let (mut nodes, mut paths) = (0.0, 0);
    loop {
        let mut width = 1.0;
        while path.len() < tree.steps() && ticker.work() - start < 2 * MOST_WORK {
            ticker.tick(WORK_PER_NODE)?;
            let options = tree.options(path.len(), ticker)?;
            let pick = rng.below(options.count_ones().max(1) as usize);
            let Some(pattern) = members(options).nth(pick) else { break };
            width *= f64::from(options.count_ones());
            nodes += width;
            tree.place(path.len(), pattern);
            path.push(pattern);
        }
        while let Some(pattern) = path.pop() {
            tree.lift(path.len(), pattern);
        }
        paths += 1;
        let per_path = nodes / f64::from(paths);
        let estimate = WORK_PER_NODE as f64 * per_path.min(NODES_PER_STATE * tree.most_states());
        let spent = ticker.work() - start;
        if spent > MOST_WORK || paths >= FEWEST_PATHS && spent as f64 > SHARE_OF_ESTIMATE * estimate
        {
            return Ok(estimate);
        }
    }
}
