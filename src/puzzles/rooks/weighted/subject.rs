//! What a method for weights is given, and what it gives back.

use std::fmt;

use dashu_int::IBig;
use dashu_int::ops::BitTest;

use super::decimal::Decimal;
use super::value::Amount;
use crate::base::budget::{Charge, Meter};
use crate::base::number::dyadic::dyadic;
use crate::base::number::terms::Sizes;
use crate::engine::Cost;
use crate::puzzles::rooks::count::frontier::SharedSweep;
use crate::puzzles::rooks::subboard::Subboard;
use crate::puzzles::rooks::weights::{Kind, Weights};
use crate::{Cell, Stop, Weight};

/// A part of a board that is left to the methods. It has no empty line.
pub(super) struct Core {
    pub(super) board: Subboard,
    /// By the core's own rows and columns, in the order of [`Subboard::cells`].
    pub(super) weights: Weights,
    /// Not empty, and not above the shorter side.
    pub(super) sizes: Sizes,
    _charge: Charge,
}

/// The user's cell for a cell of `board`.
pub(super) fn locate(board: &Subboard, cell: Cell) -> Cell {
    let (row, column) = match &board.origin.lines {
        Some(lines) => (lines.rows[cell.row], lines.columns[cell.column]),
        None => (cell.row, cell.column),
    };
    if board.origin.is_transposed { Cell::new(column, row) } else { Cell::new(row, column) }
}

impl Core {
    /// `users` are the weights of the user's board.
    pub(super) fn new(
        board: Subboard,
        users: &Weights,
        sizes: Sizes,
        meter: &Meter,
    ) -> Result<Core, Stop> {
        let _charge = meter.charge(board.by_row.count_ones() * size_of::<(Cell, Weight)>())?;
        let entries = board.cells().map(|cell| (cell, users.of(locate(&board, cell)).clone()));
        let weights = Weights { entries: meter.ticker().gather(entries)?, ..*users };
        Ok(Core { board, weights, sizes, _charge })
    }

    /// For real weights whose exact values are known: a core of whole ones, and their unit.
    pub(super) fn to_whole(&self, meter: &Meter) -> Result<Option<(Core, Unit)>, Stop> {
        let weights = &self.weights;
        let (radix, numbers): (u8, Vec<(i64, i64)>) = match Decimal::of_all(weights) {
            _ if weights.kind != Kind::Real => return Ok(None),
            Some(decimals) => (10, decimals.iter().map(|[d, _]| (d.digits, d.exponent)).collect()),
            None if weights.is_from_text => return Ok(None),
            None => (2, weights.values().map(|weight| dyadic(weight.parts()[0])).collect()),
        };
        let exponent = numbers.iter().map(|number| number.1).min().unwrap_or(0);
        let whole = |(cell, (digits, own)): (Cell, (i64, i64))| {
            (cell, Weight::whole(digits * IBig::from(radix).pow((own - exponent) as usize)))
        };
        let _charge = meter.charge(2 * size_of_val(&weights.entries[..]))?;
        let entries = meter.ticker().gather(self.board.cells().zip(numbers).map(whole))?;
        let (board, sizes) = (self.board.without([None; 2], meter)?, self.sizes);
        let weights = Weights { kind: Kind::Whole, entries, is_from_text: false };
        Ok(Some((Core { board, weights, sizes, _charge }, Unit { radix, exponent })))
    }

    /// For whole weights: no placements weigh as much as 2 to this power together, whatever their
    /// signs. Then the bits of the longest weight.
    pub(super) fn bits(&self) -> (usize, usize) {
        let bits = |(_, weight): &(Cell, Weight)| weight.as_whole().map_or(0, BitTest::bit_len);
        let rows = self.weights.entries.chunk_by(|a, b| a.0.row == b.0.row);
        let of_row =
            |row: &[_]| row.iter().map(bits).max().unwrap_or(0) + row.len().ilog2() as usize + 1;
        let mut of_rows: Vec<usize> = rows.map(of_row).collect();
        of_rows.sort_unstable_by(|a, b| b.cmp(a));
        let (rows, most) = (of_rows.len(), self.sizes.high);
        let choices_of_rows = rows.min(most * (1 + rows.max(1).ilog2() as usize));
        let total = of_rows.iter().take(most).sum::<usize>() + choices_of_rows + 1;
        (total, self.weights.entries.iter().map(bits).max().unwrap_or(0))
    }
}

impl fmt::Display for Core {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rows, columns) = (self.board.rows(), self.board.columns());
        write!(f, "{} on a {rows} x {columns} board with weights", self.sizes)
    }
}

/// A power of 2 or of 10.
pub(super) struct Unit {
    radix: u8,
    exponent: i64,
}

impl Unit {
    pub(super) fn power_of_two(exponent: i64) -> Unit {
        Unit { radix: 2, exponent }
    }

    /// An `amount` of placements of so many `pieces`, if each weight was a number of these units.
    pub(super) fn apply(&self, amount: &Amount, pieces: usize) -> Amount {
        let power = IBig::from(self.radix).pow(self.exponent.unsigned_abs() as usize * pieces);
        let amount = Amount::Rounded(amount.to_ball());
        if self.exponent < 0 { amount.over(&power) } else { amount.times(&Amount::Whole(power)) }
    }
}

/// What is wanted of a core.
#[derive(Clone, Copy)]
pub(super) enum Goal<'a> {
    /// For each of its sizes, the total weight.
    Totals,
    /// For each usable cell, row by row, the total weight of the placements that use it. Those of
    /// each size are multiplied by one of these factors, which is 1 if there is only one.
    Uses(&'a [Amount]),
}

/// A question about a core, and the planning that several methods share.
pub(super) struct Subject<'a> {
    pub(super) core: &'a Core,
    pub(super) goal: Goal<'a>,
    pub(super) sweep: SharedSweep,
}

impl<'a> Subject<'a> {
    pub(super) fn new(core: &'a Core, goal: Goal<'a>) -> Subject<'a> {
        Subject { core, goal, sweep: SharedSweep::default() }
    }
}

/// A method that is planned for one subject. It gives the amounts that the [`Goal`] lists.
pub(super) type Work<'a> = Box<dyn FnOnce(&Meter) -> Result<Vec<Amount>, Stop> + 'a>;

/// `None` if the method does not apply.
pub(super) type Planned<'a> = Result<Option<(Cost, Work<'a>)>, Stop>;
