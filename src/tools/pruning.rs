//! The prunings of the textbook backtracking searches.

use crate::Case;

/// A way to cut a search short that never changes the judge's answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pruning {
    /// Maze and jigsaw: the search ends at the first solution. Without this it visits the whole
    /// tree, which bounds the steps of any order of trying.
    FirstSolution,
    /// Maze: the steps left and the distance to the door must differ by an even number.
    Parity,
    /// Maze: the steps left must cover the distance to the door.
    Distance,
    /// Maze: there must be more floor cells than steps.
    CellCount,
    /// Rooks: pieces are placed from the top row down, and not in every order.
    RowOrder,
    /// Rooks: there must be a row left for each piece.
    RowsLeft,
    /// Jigsaw: flats must match the border, and juts the cavities.
    SideCounts,
    /// Jigsaw: of the pieces with one shape, only the first is tried in a place.
    IdenticalPieces,
}

impl Pruning {
    /// What a "search without pruning" lacks: all but the row order and the stop at the first
    /// solution, which even the plainest program has.
    pub(crate) const BEYOND_PLAIN_SEARCH: [Pruning; 6] = [
        Pruning::Parity,
        Pruning::Distance,
        Pruning::CellCount,
        Pruning::RowsLeft,
        Pruning::SideCounts,
        Pruning::IdenticalPieces,
    ];

    /// The prunings that can be switched on and off when stepping through the search of a case.
    pub fn of(case: &Case) -> &'static [Pruning] {
        match case {
            Case::Maze(_) => &[Pruning::Parity, Pruning::Distance],
            Case::Rooks(_) => &[Pruning::RowsLeft],
            Case::Jigsaw(_) => &[Pruning::SideCounts, Pruning::IdenticalPieces],
        }
    }
}
