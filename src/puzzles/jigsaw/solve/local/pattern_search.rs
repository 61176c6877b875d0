//! Which [`FoldedPattern`] to try next, and how much of the work patterns get.

use super::annealing::anneal;
use super::goal::Goal;
use super::pattern::FoldedPattern;
use super::tiling::tile;
use crate::base::random::Rng;
use crate::puzzles::jigsaw::reduce::heap::Heap;

/// Every pair of periods up to this is tiled first. Then annealing takes over.
const LONGEST_PERIOD: usize = 8;

/// So many annealings are needed before the best of them says anything about the heap.
const FEWEST_ANNEALINGS: usize = 8;

/// Walks get this many times the work of patterns, or the reverse while patterns are much closer.
const WALK_SHARE: u64 = 2;
/// The same while patterns are much further from the goal than the greedy fill.
const WALK_SHARE_IF_FAR: u64 = 8;

#[derive(Default)]
pub(super) struct PatternSearch {
    steps: usize,
    best: Option<FoldedPattern>,
    /// Whether no walk has started from `best` yet.
    is_fresh: bool,
}

impl PatternSearch {
    /// Tries one layout, and returns the work done.
    pub(super) fn step(&mut self, heap: &Heap, goal: &Goal, rng: &mut Rng) -> u64 {
        let (pattern, work) = match nth_periods(self.steps) {
            Some(periods) => tile(heap, goal, periods),
            None => {
                let (pattern, work) = anneal(heap, goal, rng);
                (Some(pattern), work)
            }
        };
        self.steps += 1;
        if let Some(pattern) = pattern.filter(|pattern| pattern.distance < self.distance()) {
            (self.best, self.is_fresh) = (Some(pattern), true);
        }
        work
    }

    pub(super) fn best(&self) -> Option<&FoldedPattern> {
        self.best.as_ref()
    }

    /// The best pattern if it is closer than `distance`, but only once.
    pub(super) fn fresh_below(&mut self, distance: u32) -> Option<&FoldedPattern> {
        let is_offered = self.distance() < distance && std::mem::take(&mut self.is_fresh);
        self.best().filter(|_| is_offered)
    }

    /// The work that the whole board gets after `work` on patterns: the less, the better patterns
    /// compare with the best greedy fill.
    pub(super) fn pause_after(&self, work: u64, best_fill: u32) -> u64 {
        let is_tried = self.steps >= LONGEST_PERIOD * LONGEST_PERIOD + FEWEST_ANNEALINGS;
        match self.distance() {
            distance if distance < best_fill / 2 => work / WALK_SHARE,
            distance if distance / 2 > best_fill && is_tried => work * WALK_SHARE_IF_FAR,
            _ => work * WALK_SHARE,
        }
    }

    fn distance(&self) -> u32 {
        self.best().map_or(u32::MAX, |pattern| pattern.distance)
    }
}

/// Pairs of periods, in order of the longer one.
fn nth_periods(index: usize) -> Option<[usize; 2]> {
    let longer = index.isqrt() + 1;
    let rank = index - (longer - 1).pow(2);
    let shorter = rank / 2 + 1;
    (longer <= LONGEST_PERIOD).then_some(if rank.is_multiple_of(2) {
        [longer, shorter]
    } else {
        [shorter, longer]
    })
}
