//! The backtracking searches that students write, with prunings that can be left out.
//!
//! They measure how hard a case is, in steps, which are the same on every machine. A step is one
//! look at a neighbouring cell, a usable cell or a piece.
//!
//! They run millions of steps for one case. The searches of [`crate::tools::textbook`] are too slow
//! for that, as they can describe and undo each step.

pub(crate) mod jigsaw;
mod maze;
mod rooks;

use crate::Case;
use crate::tools::pruning::Pruning;

/// The meter's units of work in one step.
pub(crate) const WORK_PER_STEP: u64 = 4;

/// The steps that the search takes to give the judge's answer, or `cap` if they are more.
pub(crate) fn steps(case: &Case, without: &[Pruning], cap: u64) -> u64 {
    let uses = |pruning| !without.contains(&pruning);
    match case {
        Case::Jigsaw(heap) => jigsaw::steps(heap, uses, cap),
        Case::Maze(maze) => maze::steps(maze, uses, cap),
        Case::Rooks(rooks) => rooks::steps(rooks, uses, cap),
    }
}
