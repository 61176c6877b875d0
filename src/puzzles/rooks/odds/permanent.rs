//! Odds on dense boards with k near the side: the derivative of the permanent's sum.
//!
//! Idea: [padded] to a square, the board has a fixed number of full placements for each of
//! its own, so the uses of a cell are that share of the permanent of its minor.
//!
//! Exact because the sums are long enough for a [bound] on the square's permanent, which no
//! usable cell's minor exceeds. Cost: a fixed number of counts for each size.

use dashu_int::ops::BitTest;

use super::adjoint::Adjoint;
use super::differentiator::{Differentiator, Differentiators, Subject, Uses};
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::number::terms::Sizes;
use crate::base::number::wrapping;
use crate::engine::{Cost, Planning};
pub(super) use crate::puzzles::rooks::count::permanent::NAME;
use crate::puzzles::rooks::count::{bound, padded, permanent};
use crate::puzzles::rooks::subboard::Subboard;

/// The derivative takes as long as this many counts, and so many more for each word of its sums.
const COUNTS: f64 = 8.0;
const COUNTS_PER_WORD: f64 = 5.0;

pub(super) fn plan<'a>(
    subject: &Subject<'a>,
    planning: Planning<'_>,
) -> Result<Differentiators<'a>, Stop> {
    let Subject { board, adjoint, .. } = *subject;
    let side = board.rows() + board.columns() - adjoint.sizes().low;
    if !padded::is_worth_padding(&board.by_row, adjoint.sizes()) || side > permanent::LARGEST_SIDE {
        return Ok(Vec::new());
    }
    let mut cost = Cost { nanoseconds: 0.0, bytes: 0.0 };
    for (size, _) in adjoint.iter() {
        planning.meter.poll()?;
        let bits = bits(board, size);
        if bits > wrapping::MOST_BITS {
            return Ok(Vec::new());
        }
        let counts = COUNTS + COUNTS_PER_WORD * wrapping::words(bits) as f64;
        cost.nanoseconds +=
            counts * permanent::cost(&padded::square(&board.by_row, size)).nanoseconds;
        cost.bytes = cost.bytes.max(permanent::bytes_for_minors(side, bits) as f64);
    }
    Ok(vec![Box::new(Minors { board, adjoint, cost })])
}

/// The permanent of the square for `size` pieces is below 2 to this power.
fn bits(board: &Subboard, size: usize) -> usize {
    let repeats = padded::repeats(&board.by_row, size) - 1u8;
    bound::bits(board, Sizes::only(size)) + repeats.bit_len()
}

struct Minors<'a> {
    board: &'a Subboard,
    adjoint: &'a Adjoint,
    cost: Cost,
}

impl Differentiator for Minors<'_> {
    fn cost(&self) -> Cost {
        self.cost
    }

    fn uses(self: Box<Self>, meter: &Meter) -> Result<Uses, Stop> {
        let (board, grid) = (self.board, &self.board.by_row);
        let of_size = |size| {
            let (square, repeats) = (padded::square(grid, size), padded::repeats(grid, size));
            let minors = permanent::minors(&square, bits(board, size), meter)?;
            Ok(board
                .cells()
                .map(|cell| &minors[cell.row * square.rows() + cell.column] / &repeats)
                .collect())
        };
        self.adjoint.combine(of_size).map(Uses::of_cells)
    }
}
