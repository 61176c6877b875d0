//! Rooks and queens: down the rows, each taking a piece in a free column or staying empty.

use super::partial::{PartialSolution, Verdict};
use crate::base::reason::counted;
use crate::tools::pictures::Move;
use crate::tools::pruning::Pruning;
use crate::{Cell, Piece, Rooks};

/// A choice is a column; the one past the last leaves the row empty.
pub(super) struct PartialPlacement {
    rooks: Rooks,
    /// The next row to decide.
    row: usize,
    pieces: Vec<Cell>,
    /// Whether each column, then each diagonal of either slant, holds a piece.
    is_taken: [Vec<bool>; 3],
}

impl PartialPlacement {
    pub(super) fn new(rooks: &Rooks) -> PartialPlacement {
        let is_taken = std::array::from_fn(|_| vec![false; rooks.rows() + rooks.columns()]);
        PartialPlacement { rooks: rooks.clone(), row: 0, pieces: Vec::new(), is_taken }
    }

    /// The lines along which a piece on a cell attacks, as indices into `is_taken`.
    fn lines(&self, Cell { row, column }: Cell) -> impl Iterator<Item = (usize, usize)> + use<> {
        let families = if self.rooks.piece == Piece::Queen { 3 } else { 1 };
        let lines = [column, row + column, self.rooks.rows() - 1 - row + column];
        lines.into_iter().enumerate().take(families)
    }

    fn pieces_left(&self) -> usize {
        self.rooks.k - self.pieces.len()
    }

    fn rows_left(&self) -> usize {
        self.rooks.rows() - self.row
    }
}

impl PartialSolution for PartialPlacement {
    fn counts_all(&self) -> bool {
        true
    }

    fn choices(&self) -> usize {
        self.rooks.columns() + 1
    }

    fn allows(&self, column: usize) -> bool {
        let cell = Cell::new(self.row, column);
        let is_safe = || self.lines(cell).all(|(family, line)| !self.is_taken[family][line]);
        column == self.rooks.columns() || (self.rooks.is_usable(cell) && is_safe())
    }

    fn enter(&mut self, column: usize) {
        if column < self.rooks.columns() {
            let cell = Cell::new(self.row, column);
            self.lines(cell).for_each(|(family, line)| self.is_taken[family][line] = true);
            self.pieces.push(cell);
        }
        self.row += 1;
    }

    fn leave(&mut self) {
        if let Some(cell) = self.focus() {
            self.lines(cell).for_each(|(family, line)| self.is_taken[family][line] = false);
            self.pieces.pop();
        }
        self.row -= 1;
    }

    fn verdict(&self, prunings: &[Pruning]) -> Verdict {
        if self.pieces_left() == 0 {
            Verdict::Solved
        } else if self.rows_left() == 0 {
            Verdict::Failed
        } else if self.rows_left() < self.pieces_left() && prunings.contains(&Pruning::RowsLeft) {
            Verdict::Pruned(Pruning::RowsLeft)
        } else {
            Verdict::Open
        }
    }

    fn moves(&self) -> Vec<Move> {
        self.pieces.iter().copied().map(Move::to).collect()
    }

    fn focus(&self) -> Option<Cell> {
        self.pieces.last().copied().filter(|piece| piece.row + 1 == self.row)
    }

    fn describe_choice(&self) -> String {
        match (self.row, self.focus()) {
            (0, _) => {
                format!("Start at the top, with {} to place.", counted(self.rooks.k, "piece"))
            }
            (_, Some(cell)) => format!("Place a piece on {cell}."),
            (row, None) => format!("Leave row {row} empty."),
        }
    }

    fn describe_verdict(&self, verdict: Verdict) -> String {
        let pieces = counted(self.pieces_left(), "piece");
        match verdict {
            Verdict::Solved => "Every piece is placed: count one solution.".to_owned(),
            Verdict::Pruned(_) => {
                format!("That leaves only {} for {pieces}.", counted(self.rows_left(), "row"))
            }
            Verdict::Failed | Verdict::Open => format!("No row is left for {pieces}."),
        }
    }
}
