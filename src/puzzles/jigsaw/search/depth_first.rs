//! Depth-first search that can pause, and that goes on from one leaf to the next.
//!
//! The most plentiful kind is tried first, which keeps the choice wide for later. A state with no
//! leaf below it is remembered and never searched again. That is all the pruning there is beyond
//! the tree's own, so the search is complete. Its memory is bounded, and its time exponential at
//! worst.

use dashu_int::UBig;

use super::memo::Memo;
use super::tree::{JointPattern, JointPatterns, SearchTree, members};
use crate::Stop;
use crate::base::budget::{Buffer, Meter, Ticker};
use crate::puzzles::jigsaw::reduce::kind::Kind;

/// With this many dead ends the memo starts afresh. They fill a table of 50 MB.
const MOST_DEAD_ENDS: usize = 7 << 18;
/// A smaller dead end is searched again as quickly as it is stored.
const NODES_WORTH_REMEMBERING: u64 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SearchOutcome {
    Found,
    Paused,
    Exhausted,
}

/// A search that stops at each leaf, whatever its tree.
pub(crate) trait LeafSearch: Send {
    /// Goes on to the next leaf, for about `work` nanoseconds at most.
    fn run(&mut self, work: u64) -> Result<SearchOutcome, Stop>;

    /// Makes a fresh search go straight to the leaf of `arrangement`. No other leaf is lost.
    fn start_at(&mut self, arrangement: &[Kind]) -> Result<(), Stop>;

    /// The number of arrangements at the leaf that was found.
    fn completions(&self) -> UBig;

    /// Writes one of them.
    fn lay(&self, completion: UBig, out: &mut [Kind]);

    /// The size of the tables that grow without bound.
    fn grown_bytes(&self) -> u64;
}

#[derive(Clone, Copy, Default)]
struct Frame {
    untried: JointPatterns,
    chosen: JointPattern,
    /// The number of the node.
    entered: u64,
}

pub(super) struct DepthFirst<T> {
    tree: T,
    frames: Buffer<Frame>,
    depth: usize,
    nodes: u64,
    last_leaf: u64,
    dead_ends: Memo<(), 1>,
    ticker: Ticker,
}

impl<T: SearchTree> DepthFirst<T> {
    pub(super) fn new(mut tree: T, meter: &Meter) -> Result<DepthFirst<T>, Stop> {
        let (mut frames, mut ticker) = (meter.buffer(), meter.ticker());
        frames.reserve(tree.steps() + 1)?;
        frames.push(Frame { untried: tree.options(0, &mut ticker)?, ..Frame::default() })?;
        let dead_ends = Memo::new(meter)?;
        Ok(DepthFirst { tree, frames, depth: 0, nodes: 0, last_leaf: 0, dead_ends, ticker })
    }

    /// Lays a piece, unless that is seen to be a dead end, and tells whether it was the last.
    #[inline(always)]
    fn descend(&mut self, pattern: JointPattern) -> Result<bool, Stop> {
        let frame = &mut self.frames[self.depth];
        frame.untried &= !(1 << pattern);
        frame.chosen = pattern;
        self.tree.place(self.depth, pattern);
        self.nodes += 1;
        self.ticker.tick(T::WORK_PER_NODE)?;

        let (below, mut untried) = (self.depth + 1, 0);
        let is_leaf = below == self.tree.steps();
        if is_leaf {
            self.last_leaf = self.nodes;
        } else {
            untried = self.tree.options(below, &mut self.ticker)?;
            let is_dead = |key| self.dead_ends.get(key).is_some();
            if untried == 0 || self.tree.key(below).is_some_and(is_dead) {
                self.tree.lift(self.depth, pattern);
                return Ok(false);
            }
        }
        self.depth = below;
        self.frames.push(Frame { untried, chosen: 0, entered: self.nodes })?;
        Ok(is_leaf)
    }

    #[inline(always)]
    fn retreat(&mut self) -> Result<(), Stop> {
        let entered = self.frames[self.depth].entered;
        if entered > self.last_leaf
            && self.nodes - entered >= NODES_WORTH_REMEMBERING
            && let Some(key) = self.tree.key(self.depth)
        {
            if self.dead_ends.len() == MOST_DEAD_ENDS {
                self.dead_ends.clear();
            }
            self.dead_ends.insert(key, ())?;
        }
        self.frames.truncate(self.depth);
        self.depth -= 1;
        self.tree.lift(self.depth, self.frames[self.depth].chosen);
        Ok(())
    }
}

impl<T: SearchTree> LeafSearch for DepthFirst<T> {
    fn run(&mut self, work: u64) -> Result<SearchOutcome, Stop> {
        let pause = self.ticker.work().saturating_add(work);
        while self.ticker.work() < pause {
            let untried = members(self.frames[self.depth].untried);
            match untried.max_by_key(|&pattern| self.tree.pieces_left(self.depth, pattern)) {
                Some(pattern) if self.descend(pattern)? => return Ok(SearchOutcome::Found),
                Some(_) => {}
                None if self.depth == 0 => return Ok(SearchOutcome::Exhausted),
                None => self.retreat()?,
            }
        }
        Ok(SearchOutcome::Paused)
    }

    fn start_at(&mut self, arrangement: &[Kind]) -> Result<(), Stop> {
        for (step, pattern) in self.tree.path_to(arrangement).into_iter().enumerate() {
            if self.frames.get(step).is_none_or(|frame| frame.untried >> pattern & 1 == 0) {
                return Err(Stop::bug("the complete search would miss an assembly"));
            }
            self.descend(pattern)?;
        }
        Ok(())
    }

    fn completions(&self) -> UBig {
        self.tree.completions()
    }

    fn lay(&self, completion: UBig, out: &mut [Kind]) {
        self.tree.lay(self.frames.iter().map(|frame| frame.chosen), completion, out);
    }

    fn grown_bytes(&self) -> u64 {
        self.tree.grown_bytes()
    }
}
