//! Rooks and queens: down the rows, each taking a piece in a free column or staying empty.

use super::partial::{PartialSolution, Verdict};
use crate::base::reason::counted;
use crate::tools::pictures::{Move, Progress, Region};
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

    fn piece_in_last_row(&self) -> Option<Cell> {
        self.pieces.last().copied().filter(|piece| piece.row + 1 == self.row)
    }

    fn is_free(&self, cell: Cell) -> bool {
        self.rooks.is_usable(cell)
            && self.lines(cell).all(|(family, line)| !self.is_taken[family][line])
    }

    fn has_free_cell(&self, row: usize) -> bool {
        (0..self.rooks.columns()).any(|column| self.is_free(Cell::new(row, column)))
    }

    fn noun(&self) -> &'static str {
        if self.rooks.piece == Piece::Queen { "queen" } else { "rook" }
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
        column == self.rooks.columns() || self.is_free(Cell::new(self.row, column))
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
        if let Some(cell) = self.piece_in_last_row() {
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

    fn progress(&self, verdict: Verdict) -> Progress {
        let is_empty = |row: &usize| self.pieces.binary_search_by_key(row, |at| at.row).is_err();
        Progress {
            moves: self.pieces.iter().copied().map(Move::to).collect(),
            empty_rows: (0..self.row).filter(is_empty).collect(),
            current_row: (verdict == Verdict::Open).then_some(self.row),
            ..Progress::default()
        }
    }

    fn last_region(&self) -> Option<Region> {
        let empty_row = || self.row.checked_sub(1).map(Region::Row);
        self.piece_in_last_row().map(Region::Cell).or_else(empty_row)
    }

    fn describe_choice(&self) -> String {
        match (self.row, self.piece_in_last_row()) {
            (0, _) => {
                format!("Start at the top, with {} to place.", counted(self.rooks.k, self.noun()))
            }
            (_, Some(cell)) => format!("Place a {} on {cell}.", self.noun()),
            (row, None) if self.has_free_cell(row - 1) => format!("Leave row {row} empty."),
            (row, None) => format!("Row {row} has no free square, so leave it empty."),
        }
    }

    fn describe_withdrawal(&self, column: usize) -> (Region, String) {
        let cell = Cell::new(self.row, column);
        if column < self.rooks.columns() {
            (Region::Cell(cell), format!("Take the {} off {cell}.", self.noun()))
        } else {
            (
                Region::Row(self.row),
                format!("Go back to row {}, which was left empty.", self.row + 1),
            )
        }
    }

    fn describe_verdict(&self, verdict: Verdict) -> String {
        let pieces = counted(self.pieces_left(), self.noun());
        match verdict {
            Verdict::Solved => format!("Every {} is placed: count one solution.", self.noun()),
            Verdict::Pruned(_) => {
                format!("That leaves only {} for {pieces}.", counted(self.rows_left(), "row"))
            }
            Verdict::Failed | Verdict::Open => format!("No row is left for {pieces}."),
        }
    }
}
