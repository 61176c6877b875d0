//! The rates, and a total that is at least w / q for every placement.
//!
//! Suppose first that every row gets a piece. Give row i any scale c(i) and any unit for its rates,
//! and let a = c(i) w be a cell's scaled weight and x its rate in that unit. If X(i) is the sum of
//! the x that are free at row i's turn, then w / q is the product of (a / x) X(i) / c(i) over the
//! pieces. Now X <= exp(X - 1), and exp(X) has one factor exp(x) for each column that is still free.
//! So a column contributes the a / x of its piece, times exp(x) for each of its cells down to that
//! piece. Wherever the piece is, that is at most the G which this gives from the last row upwards:
//!
//! ```text
//! G <- exp(x) max(G, a / x)
//! ```
//!
//! Hence U = (product of the G) / (product of the e c(i)). This holds for any positive rates, so it
//! is worked out from the integers that are drawn from, and rounded up. The best x is
//! min(1, a / G), and then G is the factor of Huber and Law's bound, or a little less.
//!
//! Where s columns stay empty, each G starts at some value g and not at 0, and U is divided by g^s.
//! Where s rows stay empty, they take s further columns that are full, and U is divided by s!.
//!
//! The scales only make U small. As in Sinkhorn's method, each round divides a row's scale by its
//! *load*: the pieces that it would get if each column chose a row by itself, with chances x.
//! The load less 1 is the derivative of ln U by ln c(i). Only basic arithmetic is used, so the
//! result is the same on every machine.

use std::f64::consts::E;

use crate::base::budget::{Buffer, Meter, Ticker};
use crate::base::grid::BitGrid;
use crate::base::number::magnitude::Magnitude;
use crate::puzzles::rooks::sample::block::Block;
use crate::puzzles::rooks::subboard::degrees;
use crate::{Cell, Stop};

/// A row's rates add up to this, and to less than twice this once each has been rounded up.
const ROW_SUM: f64 = (1u64 << 31) as f64;
/// Far more than the dozen roundings of one cell's step can lose.
const CELL_MARGIN: f64 = 1.0 + 1e-13;
/// Far more than the few roundings for each line can lose in the total, or in an attempt's w / q.
const TOTAL_MARGIN: f64 = 1.0 + 1e-5;
/// Scales, and weights as shares of the largest, are at least this, so that nothing underflows.
/// To raise a weight only raises U.
const SMALLEST: f64 = 1e-70;

const WORK_PER_CELL: u64 = 12;
const WORK_PER_LINE: u64 = 60;
/// The rounds of scaling that are allowed whatever they cost.
const FEWEST_ROUNDS: u64 = 12;
/// Scaling ends once a round changes the total by less than this share.
const SETTLED: f64 = 1e-3;
/// One round changes a scale by less than this factor.
const LARGEST_LOAD: f64 = 8.0;

/// The least that tuning a block takes: two rounds each way.
pub(super) fn least_nanoseconds(block: &Block) -> f64 {
    4.0 * WORK_PER_CELL as f64 * block.board.by_row.count_ones() as f64
}

/// A block, or its transpose.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub(super) block: &'a Block,
    pub(super) is_transposed: bool,
}

impl<'a> View<'a> {
    pub(super) fn grid(self) -> &'a BitGrid {
        if self.is_transposed { &self.block.board.by_column } else { &self.block.board.by_row }
    }

    #[inline]
    fn weight(self, row: usize, column: usize) -> f64 {
        let cell = if self.is_transposed { Cell::new(column, row) } else { Cell::new(row, column) };
        self.block.weights.as_ref().map_or(1.0, |weights| weights(cell))
    }
}

pub(super) struct Row {
    /// Its place in the view.
    pub(super) index: usize,
    /// Where its cells lie in [`Bound::rates`].
    pub(super) cells: std::ops::Range<usize>,
    /// The rate of each of the further columns, which leave it empty.
    pub(super) skip_rate: u32,
    /// The x of a rate of 1.
    unit: f64,
}

#[derive(Clone)]
struct Scales {
    /// In the order of the rows' turns.
    rows: Vec<f64>,
    /// Where each G starts: 0 if no column stays empty.
    empty_column: f64,
}

pub(super) struct Bound<'a> {
    pub(super) view: View<'a>,
    /// In the order of their turns: those with the fewest cells first.
    pub(super) rows: Vec<Row>,
    pub(super) rates: Buffer<u32>,
    pub(super) total: Magnitude,
    largest_weight: f64,
    ticker: Ticker,
}

impl<'a> Bound<'a> {
    /// The least bound that scaling finds with about so many nanoseconds of `effort`.
    pub(super) fn tuned(view: View<'a>, effort: f64, meter: &Meter) -> Result<Bound<'a>, Stop> {
        let mut bound = Bound::new(view, meter)?;
        let (grid, k) = (view.grid(), view.block.k as f64);
        // On an even board without weights, these are right already.
        let degree = bound.rates.len() as f64 / grid.columns() as f64;
        let mut scales = Scales {
            rows: vec![1.0; grid.rows()],
            empty_column: (grid.columns() as f64 - k) * degree / k,
        };
        bound.set_rates(&scales)?;
        let mut best = (bound.total, scales.clone());
        for round in 1.. {
            let before = bound.total;
            bound.balance(&mut scales)?;
            bound.set_rates(&scales)?;
            if (bound.total / best.0).to_f64() < 1.0 {
                best = (bound.total, scales.clone());
            }
            let is_spent = round >= FEWEST_ROUNDS && bound.ticker.work() as f64 >= effort;
            if is_spent || ((bound.total / before).to_f64() - 1.0).abs() < SETTLED {
                break;
            }
        }
        if (bound.total / best.0).to_f64() > 1.0 + SETTLED {
            bound.set_rates(&best.1)?;
        }
        Ok(bound)
    }

    fn new(view: View<'a>, meter: &Meter) -> Result<Bound<'a>, Stop> {
        let (grid, mut ticker) = (view.grid(), meter.ticker());
        let cells = degrees(grid);
        let mut order = Vec::from_iter(0..grid.rows());
        order.sort_by_key(|&row| cells[row]);
        let (mut rows, mut end, mut largest_weight) = (Vec::new(), 0, 0.0);
        for index in order {
            ticker.tick(cells[index] as u64)?;
            let weights = grid.ones_in_row(index).map(|column| view.weight(index, column));
            largest_weight = weights.fold(largest_weight, f64::max);
            rows.push(Row { index, cells: end..end + cells[index], skip_rate: 0, unit: 0.0 });
            end += cells[index];
        }
        let mut rates = meter.buffer();
        rates.resize(end, 0)?;
        Ok(Bound { view, rows, rates, total: Magnitude::ONE, largest_weight, ticker })
    }

    /// Sets the rates that suit the scales, and their total.
    fn set_rates(&mut self, scales: &Scales) -> Result<(), Stop> {
        let (view, grid, k) = (self.view, self.view.grid(), self.view.block.k);
        let skips = grid.rows() - k;
        let (mut factors, mut skip_factor) = (vec![scales.empty_column; grid.columns()], 0.0);
        let (mut total, mut cells) = (Magnitude::from(TOTAL_MARGIN), Vec::new());
        for (row, &scale) in self.rows.iter_mut().zip(&scales.rows).rev() {
            self.ticker.tick(WORK_PER_LINE + WORK_PER_CELL * row.cells.len() as u64)?;
            cells.clear();
            cells.extend(grid.ones_in_row(row.index).map(|column| {
                let share = view.weight(row.index, column) / self.largest_weight;
                let weight = scale * share.max(SMALLEST);
                (column, weight, best_rate(weight, factors[column]))
            }));
            let skip = best_rate(scale, skip_factor);
            let sum = cells.iter().map(|cell| cell.2).sum::<f64>() + skips as f64 * skip;
            row.unit = sum / ROW_SUM;
            let step = |factor: &mut f64, weight: f64, best: f64| {
                let rate = (best / row.unit) as u32 + 1;
                let x = f64::from(rate) * row.unit;
                *factor = above_exp(x) * factor.max(weight / x) * CELL_MARGIN;
                rate
            };
            for (rate, &(column, weight, best)) in
                self.rates[row.cells.clone()].iter_mut().zip(&cells)
            {
                *rate = step(&mut factors[column], weight, best);
            }
            if skips > 0 {
                row.skip_rate = step(&mut skip_factor, scale, skip);
            }
            total = total / (E * scale);
        }
        total = factors.iter().fold(total, |total, &factor| total * factor);
        total = (k..grid.columns()).fold(total, |total, _| total / scales.empty_column);
        total = (1..=skips).fold(total, |total, skip| total * skip_factor / skip as f64);
        self.total = (0..k).fold(total, |total, _| total * self.largest_weight);
        Ok(())
    }

    /// Moves the scales towards a load of 1 for every row, and of k for all the usable cells.
    fn balance(&mut self, scales: &mut Scales) -> Result<(), Stop> {
        let (grid, k) = (self.view.grid(), self.view.block.k);
        let (mut free, mut free_skips) = (vec![1.0; grid.columns()], (grid.rows() - k) as f64);
        let take = |free: &mut f64, x: f64| {
            let taken = *free * x.min(1.0);
            *free -= taken;
            taken
        };
        let (mut loads, mut pieces) = (Vec::new(), 0.0);
        for row in &self.rows {
            self.ticker.tick(row.cells.len() as u64)?;
            let cells = grid.ones_in_row(row.index).zip(&self.rates[row.cells.clone()]);
            let load: f64 = cells
                .map(|(column, &rate)| take(&mut free[column], f64::from(rate) * row.unit))
                .sum();
            pieces += load;
            loads.push(load + take(&mut free_skips, f64::from(row.skip_rate) * row.unit));
        }
        let mean = loads.iter().sum::<f64>() / loads.len() as f64;
        let in_range = |scale: f64| scale.clamp(SMALLEST, 1.0 / SMALLEST);
        for (scale, load) in scales.rows.iter_mut().zip(loads) {
            *scale = in_range(*scale / damped(load / mean));
        }
        if k < grid.columns() {
            let empty = free.iter().sum::<f64>() / (grid.columns() - k) as f64;
            scales.empty_column = in_range(scales.empty_column / damped(empty * k as f64 / pieces));
        }
        Ok(())
    }
}

/// The x that keeps a column's G least.
#[inline]
fn best_rate(weight: f64, factor: f64) -> f64 {
    weight / factor.max(weight)
}

/// At least exp(x), and within 0.1% of it, for x from 0 to 1.1. A rate is rounded up by one unit at
/// most, so only a row of 200 million cells could exceed that.
#[inline]
fn above_exp(x: f64) -> f64 {
    1.0 + x * (1.0 + x * (0.5 + x * (1.0 / 6.0 + x * 0.053)))
}

/// A load to the power of 3/4, as a full step overshoots where columns have few cells.
fn damped(load: f64) -> f64 {
    let root = load.clamp(1.0 / LARGEST_LOAD, LARGEST_LOAD).sqrt();
    root * root.sqrt()
}
