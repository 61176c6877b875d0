//! A depth-first search for a periodic [`FoldedPattern`] that uses up the heap exactly.
//!
//! Each cell takes as many pieces as it has copies. Few kinds have so many, so the search is
//! short, and where it is not, it is cut off: such a heap is loose, and a walk will assemble it.

use super::axis::FoldedAxis;
use super::goal::{Goal, PerClass};
use super::pattern::{FoldedPattern, Site};
use super::sides::ALL;
use crate::puzzles::jigsaw::reduce::heap::Heap;
use crate::puzzles::jigsaw::reduce::kind::Kind;

/// Every pair of periods up to this is tried.
const LONGEST_PERIOD: usize = 8;

const MOST_NODES: u64 = 2000;
const WORK_PER_NODE: u64 = 4;

/// Pairs of periods, in order of the longer one.
pub(super) fn nth_periods(index: usize) -> Option<[usize; 2]> {
    let longer = index.isqrt() + 1;
    let rank = index - (longer - 1).pow(2);
    let shorter = rank / 2 + 1;
    let periods = if rank.is_multiple_of(2) { [longer, shorter] } else { [shorter, longer] };
    (longer <= LONGEST_PERIOD).then_some(periods)
}

/// An assembly that repeats after so many rows and columns, and the work that the search took.
pub(super) fn tile(heap: &Heap, goal: &Goal, periods: [usize; 2]) -> (Option<FoldedPattern>, u64) {
    let axes =
        [FoldedAxis::periodic(heap.rows, periods[0]), FoldedAxis::periodic(heap.cols, periods[1])];
    let (pattern, sites, joints) = FoldedPattern::blank(axes);
    // The inside has the fewest choices, and the corners constrain the least.
    let mut order: Vec<usize> = (0..sites.len()).collect();
    order.sort_by_key(|&cell| pattern.cells[cell].flats().count_ones());
    let bits = vec![None; joints];
    let mut tiler = Tiler { goal, pattern, sites, bits, left: goal.wanted, nodes: 0 };
    let is_found = tiler.lay(&order);
    let work = (tiler.nodes + order.len() as u64) * WORK_PER_NODE;
    (is_found.then_some(tiler.pattern), work)
}

struct Tiler<'a> {
    goal: &'a Goal,
    pattern: FoldedPattern,
    sites: Vec<Site>,
    /// Of each joint that has been decided.
    bits: Vec<Option<u8>>,
    left: PerClass<i32>,
    nodes: u64,
}

impl Tiler<'_> {
    /// Recurses once for each of `cells`, of which the longest periods give a hundred.
    fn lay(&mut self, cells: &[usize]) -> bool {
        let Some((&cell, rest)) = cells.split_first() else { return true };
        self.nodes += 1;
        let site = self.sites[cell];
        let (copies, flats) = (self.pattern.copies(&site), self.pattern.cells[cell].flats());
        let joints = || (0..4).filter_map(|side| Some((side, site.joints[side]?)));
        let (mut decided, mut forced) = (flats, 0);
        for (side, bit) in joints().filter_map(|(side, joint)| Some((side, self.bits[joint]?))) {
            decided |= 1 << side;
            forced |= bit << side;
        }
        let undecided = || joints().filter(|&(side, _)| decided >> side & 1 == 0);
        for kind in
            (0..=ALL).filter(|bits| bits & decided == forced).map(|bits| Kind::new(flats, bits))
        {
            let class = self.goal.class(kind);
            if self.left[class] < copies || self.nodes > MOST_NODES {
                continue;
            }
            undecided().for_each(|(side, joint)| self.bits[joint] = Some(kind.bit(side)));
            // With a period of one, opposite sides lie on the same joint.
            if undecided().all(|(side, joint)| self.bits[joint] == Some(kind.bit(side))) {
                self.pattern.cells[cell] = kind;
                self.left[class] -= copies;
                if self.lay(rest) {
                    return true;
                }
                self.left[class] += copies;
            }
        }
        undecided().for_each(|(_, joint)| self.bits[joint] = None);
        false
    }
}
