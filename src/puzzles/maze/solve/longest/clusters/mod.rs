//! Solves regions with few gates apart and combines them: dynamic programming over a carving
//! decomposition.
//!
//! A *cluster* is a set of nodes, and its *gates* are the links that leave it. A [tree] joins single
//! nodes into ever larger clusters, and each gets a [table](tables) of the longest way to connect its
//! gates in every pattern. A cluster of `w` gates has fewer than about `3^w` patterns, however large
//! it is, so this suits rooms and mazes near the percolation threshold.
//!
//! If the tree holds every link, the result is the longest path. Where clusters would get too many
//! gates, links that the incumbent does not use are left out. The result is then no proof, but it is
//! the best of very many paths, of which the incumbent is one.

mod tables;
mod tree;

use super::incumbent::Incumbent;
use crate::Stop;
use crate::base::budget::{Meter, Ticker};
use crate::base::random::Rng;
use crate::puzzles::maze::reduce::part::{LEFT, MazePart, UP};
use crate::puzzles::maze::sweep::Graph;
use tables::Tables;
use tree::{ClusterTree, MAX_GATES};

const FIRST_WIDTH: usize = 6;
/// A pass with one more gate to a cluster takes about this many times the work.
const GROWTH_PER_GATE: u64 = 3;
/// A pass is given up once it has taken this many times the work of a turn.
const MOST_OVERRUN: u64 = 4;
/// The width stays while a pass closes more than one part in so many of the gap to the bound.
const LEAST_PROGRESS: usize = 50;

pub(super) struct ClusterSearch {
    /// The most gates that a cluster of the next pass may have.
    width: usize,
    /// The cheapest tree so far that holds every link.
    whole: Option<ClusterTree>,
    /// Trees of every link are tried again once a turn has this much work.
    retry_at: u64,
    meter: Meter,
}

impl ClusterSearch {
    /// `is_too_open` if it is known that no tree holds every link.
    pub fn new(is_too_open: bool, meter: &Meter) -> ClusterSearch {
        let retry_at = if is_too_open { u64::MAX } else { 0 };
        ClusterSearch { width: FIRST_WIDTH, whole: None, retry_at, meter: meter.clone() }
    }

    /// The length and links of a longest path, if `work` pays for some tree of every link.
    pub fn solve(
        &mut self,
        graph: &Graph,
        work: u64,
        rng: &mut Rng,
        ticker: &mut Ticker,
    ) -> Result<Option<(usize, Vec<u32>)>, Stop> {
        /// The share of the work that goes into looking for trees.
        const PLANNING_DIVISOR: u64 = 4;
        const MOST_FAILURES: usize = 2;
        if work < self.retry_at {
            return Ok(None);
        }
        let is_needed = vec![true; graph.links().len()];
        let (start, mut failures) = (ticker.work(), 0);
        loop {
            let tree = ClusterTree::grow(graph, &is_needed, MAX_GATES, rng, ticker, &self.meter)?;
            if !tree.is_whole() {
                failures += 1;
            } else if self.whole.as_ref().is_none_or(|best| tree.work < best.work) {
                self.whole = Some(tree);
            }
            let worth = self.whole.as_ref().map_or(work, |best| best.work.min(work));
            if ticker.work() - start >= worth / PLANNING_DIVISOR
                || self.whole.is_none() && failures == MOST_FAILURES
            {
                break;
            }
        }
        let Some(tree) = &self.whole else {
            self.retry_at = (ticker.work() - start).max(work).saturating_mul(MOST_OVERRUN);
            return Ok(None);
        };
        if tree.work > work.saturating_mul(2) {
            return Ok(None);
        }
        let tables =
            Tables::fill(graph, tree, work.saturating_mul(MOST_OVERRUN), ticker, &self.meter)?;
        if tables.is_none() {
            self.retry_at = work.saturating_mul(MOST_OVERRUN);
        }
        Ok(tables.and_then(|tables| tables.best_whole_path()))
    }

    /// One pass, which gives the links of a path at least as long as the incumbent, unless it takes
    /// far more than `work`. `bound` only tells how much is left to gain.
    pub fn improve(
        &mut self,
        graph: &Graph,
        (incumbent, bound): (&Incumbent, usize),
        work: u64,
        rng: &mut Rng,
        ticker: &mut Ticker,
    ) -> Result<Option<Vec<u32>>, Stop> {
        let start = ticker.work();
        let mut is_needed = vec![false; graph.links().len()];
        incumbent.links(graph).for_each(|link| is_needed[link as usize] = true);
        let tree = ClusterTree::grow(graph, &is_needed, self.width, rng, ticker, &self.meter)?;
        let most = work.max(ticker.work() - start).saturating_mul(MOST_OVERRUN);
        let Some(tables) = Tables::fill(graph, &tree, most, ticker, &self.meter)? else {
            self.width = FIRST_WIDTH.max(self.width - 1);
            return Ok(None);
        };
        let found = [tables.best_whole_path(), tables.best_like(incumbent)];
        let best = found.into_iter().flatten().max_by_key(|&(length, _)| length);
        let (length, links) = best.ok_or_else(|| Stop::bug("the clusters lost the incumbent"))?;
        let has_stalled = (length - incumbent.length) * LEAST_PROGRESS < bound - incumbent.length;
        if has_stalled && (ticker.work() - start) * GROWTH_PER_GATE <= work {
            self.width = MAX_GATES.min(self.width + 1);
        }
        Ok(Some(links))
    }
}

/// Whether the part has a square without walls that is too large for any tree, which has a cluster
/// with a gate for each cell along its side.
pub(super) fn is_too_open(part: &MazePart) -> bool {
    let mut sides: Vec<u16> = Vec::with_capacity(part.len());
    for neighbours in &part.neighbours {
        let (up, left) = (neighbours[UP], neighbours[LEFT]);
        let corner = part.neighbours.get(up as usize).map_or(up, |above| above[LEFT]);
        let [a, b, c] =
            [up, left, corner].map(|cell| sides.get(cell as usize).copied().unwrap_or(0));
        sides.push(a.min(b).min(c) + 1);
    }
    sides.into_iter().any(|side| usize::from(side) >= MAX_GATES)
}
