//! Any one number of pieces as a permanent.
//!
//! Idea: add `rows - k` full columns and `columns - k` full rows that do not cross. A placement that
//! fills this square has exactly k pieces on the board, and sends the board's empty lines to the
//! added ones in any of `(rows - k)! (columns - k)!` ways.
//!
//! Cost: a permanent of side `rows + columns - k` for each size, so this serves k near the side.

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};

use super::counter::{Counter, Counters, ModularShare, Subject};
use super::permanent;
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::grid::BitGrid;
use crate::base::number::terms::{Sizes, Terms};
use crate::engine::{Cost, Planning, ShareIndex, Variant};
use crate::puzzles::rooks::reduce::formulas::natural;

/// Padding is pointless beyond this many lines, as each one doubles the cost.
const MOST_ADDED_LINES: usize = 24;
const MOST_SIZES: usize = 8;

pub(in crate::puzzles::rooks) fn is_worth_padding(grid: &BitGrid, sizes: Sizes) -> bool {
    grid.rows() + grid.columns() - 2 * sizes.low <= MOST_ADDED_LINES && sizes.len() <= MOST_SIZES
}

pub(super) fn plan<'a>(
    subject: &Subject<'a>,
    planning: Planning<'_>,
) -> Result<Counters<'a>, Stop> {
    let (grid, sizes) = (&subject.board.by_row, subject.sizes);
    if subject.board.shorter_side() == 0 || !is_worth_padding(grid, sizes) {
        return Ok(Vec::new());
    }
    planning.meter.poll()?;
    let cost = Cost { nanoseconds: 0.0, bytes: 0.0 };
    let mut padded = Padded { grid, sizes, cost, variant: planning.variant };
    for size in sizes.iter() {
        let cost = permanent::cost(&square(grid, size));
        padded.cost.nanoseconds += cost.nanoseconds;
        padded.cost.bytes = padded.cost.bytes.max(cost.bytes);
    }
    Ok(vec![Box::new(padded)])
}

struct Padded<'a> {
    grid: &'a BitGrid,
    sizes: Sizes,
    cost: Cost,
    variant: Variant,
}

/// The board with the lines that `size` pieces leave empty paired with full ones.
pub(in crate::puzzles::rooks) fn square(grid: &BitGrid, size: usize) -> BitGrid {
    let (rows, columns) = (grid.rows(), grid.columns());
    let side = rows + columns - size;
    let mut square = BitGrid::new(side, side);
    for row in 0..rows {
        square.row_mut(row)[..grid.words_per_row()].copy_from_slice(grid.row(row));
        (columns..side).for_each(|column| square.set(row, column, true));
    }
    for row in rows..side {
        (0..columns).for_each(|column| square.set(row, column, true));
    }
    square
}

/// How many placements of the square there are for each one of the board.
pub(in crate::puzzles::rooks) fn repeats(grid: &BitGrid, size: usize) -> UBig {
    let factors = (1..=grid.rows() - size).chain(1..=grid.columns() - size);
    factors.map(UBig::from).product()
}

impl Counter for Padded<'_> {
    fn cost(&self) -> Cost {
        self.cost
    }

    fn count(&self, meter: &Meter) -> Result<Terms, Stop> {
        Terms::try_from_fn(self.sizes, |size| {
            Ok(permanent::count(&square(self.grid, size), self.variant, meter)?
                / repeats(self.grid, size))
        })
    }

    fn most_shares(&self) -> Option<u64> {
        Some(u64::MAX)
    }

    fn share(
        &self,
        bits: usize,
        part: ShareIndex,
        meter: &Meter,
    ) -> Result<Option<ModularShare>, Stop> {
        let divisor = repeats(self.grid, self.sizes.low);
        let modulus = UBig::ONE << (bits + divisor.bit_len());
        let mut plan = String::new();
        let terms = Terms::try_from_fn(self.sizes, |size| {
            let share = permanent::share(&square(self.grid, size), part, meter)?;
            plan += &share.plan;
            let term: IBig = share.terms.into_iter().map(|(_, term)| term).sum();
            natural(term * (&divisor / repeats(self.grid, size)), Some(&modulus))
        })?;
        Ok(Some(ModularShare { plan, modulus, divisor, terms }))
    }
}
