//! Odds for few pieces on a large board, or in little memory: the derivative of Ryser's formula.
//!
//! Idea: a count is a signed sum, over the sets S of up to k columns, of the k-th elementary
//! symmetric function of the rows' numbers of cells in S. Its derivative by a cell in S is the
//! function of degree k - 1 of the other rows. That follows from the function of all rows by one
//! division of polynomials, which is the same for all rows with equally many cells in S.
//!
//! Exact because the sums are long enough for a bound on the count. Cost: about 2 × rows × k
//! operations for each set, and no table.

use dashu_int::UBig;

use super::adjoint::Adjoint;
use super::differentiator::{Differentiator, Differentiators, Subject, Uses};
use crate::base::budget::{Meter, NANOSECONDS_WORTH_THREADS, Table};
use crate::base::number::wrapping::{self, Wrapping, with_words};
use crate::engine::{Cost, Planning};
use crate::puzzles::rooks::count::bound;
use crate::puzzles::rooks::subboard::Subboard;
use crate::{Cell, Stop};

pub(super) const NAME: &str = "ryser";

/// For each set, row and piece, and each word of a sum.
const NANOSECONDS_PER_WORD: f64 = 1.5;

pub(super) fn plan<'a>(
    subject: &Subject<'a>,
    _: Planning<'_>,
) -> Result<Differentiators<'a>, Stop> {
    let Subject { board, adjoint, .. } = *subject;
    let bits = bound::bits(board, adjoint.sizes());
    Ok(if bits <= wrapping::MOST_BITS {
        vec![Box::new(Ryser { board, adjoint, bits })]
    } else {
        Vec::new()
    })
}

struct Ryser<'a> {
    board: &'a Subboard,
    adjoint: &'a Adjoint,
    bits: usize,
}

impl Differentiator for Ryser<'_> {
    fn cost(&self) -> Cost {
        let [wide, _] = self.board.wide_and_tall();
        let (words, mut sets, mut nanoseconds) = (wrapping::words(self.bits) as f64, 0.0, 0.0);
        for size in 1..=self.adjoint.sizes().high {
            sets += libm::exp(bound::log_binomial(wide.rows(), size));
            if !self.adjoint.get(size).is_zero() {
                nanoseconds +=
                    NANOSECONDS_PER_WORD * words * sets * (wide.columns() * (size + 1)) as f64;
            }
        }
        Cost { nanoseconds, bytes: 8.0 * words * (wide.rows() * wide.columns()) as f64 }
    }

    fn uses(self: Box<Self>, meter: &Meter) -> Result<Uses, Stop> {
        let of_size = |size| with_words!(N for self.bits => self.uses_of_size::<N>(size, meter));
        self.adjoint.combine(of_size).map(Uses::of_cells)
    }
}

impl Ryser<'_> {
    fn uses_of_size<const N: usize>(&self, k: usize, meter: &Meter) -> Result<Vec<UBig>, Stop> {
        let (board, Cost { nanoseconds, bytes }) = (self.board, self.cost());
        let mut workers = 1;
        if nanoseconds > NANOSECONDS_WORTH_THREADS && meter.affords(bytes * meter.threads() as f64)
        {
            workers = meter.threads();
        }
        let sums = meter
            .map((0..workers).collect(), |worker| self.sum::<N>(k, (worker, workers), meter))?;
        let is_wide = board.rows() <= board.columns();
        let of_cell = |cell: Cell| {
            let at = if is_wide {
                cell.row * board.columns() + cell.column
            } else {
                cell.column * board.rows() + cell.row
            };
            let mut total = Wrapping::ZERO;
            sums.iter().for_each(|sums| total.add(sums[at]));
            total.into_big()
        };
        Ok(board.cells().map(of_cell).collect())
    }

    /// The terms of every `workers`-th set, column by column. The shorter side counts as the columns.
    fn sum<const N: usize>(
        &self,
        k: usize,
        (worker, workers): (usize, usize),
        meter: &Meter,
    ) -> Result<Table<Wrapping<N>>, Stop> {
        let [by_column, _] = self.board.wide_and_tall();
        let (columns, rows) = (by_column.rows(), by_column.columns());
        // By the size of a set: (-1)^(k - size) C(columns - size, k - size).
        let (mut signs, mut binomial) = (vec![Wrapping::ZERO; k + 1], UBig::ONE);
        for size in (1..=k).rev() {
            signs[size] = Wrapping::from_big(&binomial).times(if (k - size).is_multiple_of(2) {
                1
            } else {
                -1
            });
            binomial = binomial * (columns - size + 1) / (k - size + 1);
        }
        let (mut table, mut ticker) = (meter.table::<Wrapping<N>>(columns * rows)?, meter.ticker());
        let (sums, mut cells_in_set) = (&mut table[..], vec![0usize; rows]);
        let (mut functions, mut without_row) =
            (vec![Wrapping::ZERO; k], vec![Wrapping::ZERO; k + 1]);
        let (mut set, mut next, mut turn) = (Vec::new(), 0, 0);
        loop {
            if next == columns || set.len() == k {
                let Some(last) = set.pop() else { return Ok(table) };
                by_column.ones_in_row(last).for_each(|row| cells_in_set[row] -= 1);
                next = last + 1;
                continue;
            }
            by_column.ones_in_row(next).for_each(|row| cells_in_set[row] += 1);
            set.push(next);
            (next, turn) = (next + 1, if turn + 1 == workers { 0 } else { turn + 1 });
            if turn != worker {
                continue;
            }
            ticker.tick((2 * N * rows * k) as u64)?;
            functions.fill(Wrapping::ZERO);
            functions[0] = signs[set.len()];
            for &cells in &cells_in_set {
                for degree in (1..k).rev() {
                    let term = functions[degree - 1].times(cells as i64);
                    functions[degree].add(term);
                }
            }
            for (cells, quotient) in without_row.iter_mut().enumerate().take(set.len() + 1) {
                *quotient = Wrapping::ZERO;
                for &function in &functions {
                    *quotient = quotient.times(-(cells as i64));
                    quotient.add(function);
                }
            }
            for &column in &set {
                for (sum, &cells) in sums[column * rows..].iter_mut().zip(&cells_in_set) {
                    sum.add(without_row[cells]);
                }
            }
        }
    }
}
