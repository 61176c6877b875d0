//! What a method for odds is given, and what it gives back.

use dashu_int::IBig;

use super::adjoint::Adjoint;
use crate::Stop;
use crate::base::budget::Meter;
use crate::engine::{Cost, Planner};
use crate::puzzles::rooks::count::bound;
use crate::puzzles::rooks::count::frontier::SharedSweep;
use crate::puzzles::rooks::subboard::Subboard;

/// A core whose cells' uses are wanted, and the planning that several methods share.
pub(super) struct Subject<'a> {
    pub(super) board: &'a Subboard,
    /// Its sizes are not empty, and lie between 1 and the shorter side. Most often it is
    /// [`Adjoint::unit`].
    pub(super) adjoint: &'a Adjoint,
    /// For a method that rests on counts.
    pub(super) planner: &'a Planner,
    /// The absolute value of every cell's uses is below 2 to this power.
    pub(super) bits: usize,
    pub(super) sweep: SharedSweep,
}

impl<'a> Subject<'a> {
    pub(super) fn new(board: &'a Subboard, adjoint: &'a Adjoint, planner: &'a Planner) -> Self {
        let bits = adjoint.bits() + bound::bits(board, adjoint.sizes());
        Subject { board, adjoint, planner, bits, sweep: SharedSweep::default() }
    }

    /// The memory for so many values of [`Uses`].
    pub(super) fn bytes(&self, values: f64) -> f64 {
        values * (size_of::<IBig>() + self.bits / 8) as f64
    }
}

/// A method's plans for one subject: none if it does not apply, several if it can go several ways.
pub(super) type Differentiators<'a> = Vec<Box<dyn Differentiator + 'a>>;

/// A method for odds, planned for one subject and ready to run.
pub(super) trait Differentiator {
    fn cost(&self) -> Cost;

    fn uses(self: Box<Self>, meter: &Meter) -> Result<Uses, Stop>;
}

/// For each usable cell, the placements that use it, each counted as often as the adjoint says for
/// its size. This is the derivative of the count by that cell's weight.
pub(super) struct Uses {
    /// Alike cells may share one, as it can have thousands of digits.
    pub(super) values: Vec<IBig>,
    /// For each usable cell, row by row, the index of its value.
    pub(super) indices: Vec<u32>,
}

impl Uses {
    /// From a value for each usable cell, row by row.
    pub(super) fn of_cells(values: Vec<IBig>) -> Uses {
        Uses { indices: (0..values.len() as u32).collect(), values }
    }

    /// From a value for each pair of a group of equal rows and a group of equal columns that cross
    /// at usable cells, in the order of the rows' groups and then of the columns'.
    pub(super) fn of_classes(
        board: &Subboard,
        groups: [&[Vec<usize>]; 2],
        values: Vec<IBig>,
    ) -> Uses {
        let (grid, mut next) = (&board.by_row, 0);
        let (mut by_row, mut in_row) = (vec![Vec::new(); grid.rows()], vec![0; grid.columns()]);
        for rows in groups[0] {
            for columns in groups[1].iter().filter(|columns| grid.get(rows[0], columns[0])) {
                columns.iter().for_each(|&column| in_row[column] = next);
                next += 1;
            }
            for &row in rows {
                by_row[row] = grid.ones_in_row(row).map(|column| in_row[column]).collect();
            }
        }
        Uses { values, indices: by_row.concat() }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &IBig> {
        self.indices.iter().map(|&index| &self.values[index as usize])
    }
}
