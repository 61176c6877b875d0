//! The backtracking searches that students write, with prunings that can be left out.
//!
//! They measure how hard a case is, in steps, which are the same on every machine. A step is one
//! look at a neighbouring cell, a usable cell or a piece.
//!
//! They run millions of steps for one case, so they cannot be those of [`crate::tools::textbook`], which
//! tell each step, undo it, and look through every piece to take one.

pub(crate) mod jigsaw;
mod maze;
mod rooks;

use crate::Case;

pub(crate) const WORK_PER_STEP: u64 = 4;

/// A way to cut a search short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pruning {
    /// Maze and jigsaw: the search ends at the first solution. Without it, the steps are the most
    /// that any order of trying could take.
    FirstSolution,
    /// Maze: T and the distance to the door are both odd or both even.
    Parity,
    /// Maze: the steps left are at least the distance to the door.
    Distance,
    /// Maze: there are more floor cells than steps.
    CellCount,
    /// Rooks: pieces go down the rows, and not in every order.
    RowOrder,
    /// Rooks: there are as many rows left as pieces.
    RowsLeft,
    /// Jigsaw: the flats match the border, and juts balance cavities.
    SideCounts,
    /// Jigsaw: of several identical pieces only one is tried at a place.
    IdenticalPieces,
}

impl Pruning {
    /// What a search without pruning lacks. Even that search takes the rows in order, and ends at
    /// the first solution.
    pub(crate) const SHORTCUTS: [Pruning; 6] = [
        Pruning::Parity,
        Pruning::Distance,
        Pruning::CellCount,
        Pruning::RowsLeft,
        Pruning::SideCounts,
        Pruning::IdenticalPieces,
    ];
}

/// The steps that the search takes to give the judge's answer, or `cap` if they are more.
pub(crate) fn steps(case: &Case, without: &[Pruning], cap: u64) -> u64 {
    let uses = |pruning| !without.contains(&pruning);
    match case {
        Case::Jigsaw(heap) => jigsaw::steps(heap, uses, cap),
        Case::Maze(maze) => maze::steps(maze, uses, cap),
        Case::Rooks(rooks) => rooks::steps(rooks, uses, cap),
    }
}
