//! The rows of the subset method in batches, and what they will cost.

use std::fmt;
use std::ops::Range;

use libm::{erfc, exp2, log2, sqrt};

use super::kernel::{BLOCK_BITS, GROUP_BITS, PAGE_BITS};
use super::order;
use crate::Stop;
use crate::base::budget::{Buffer, Charge, Meter};
use crate::base::grid::BitGrid;
use crate::base::number::terms::Sizes;
use crate::engine::Cost;
use crate::puzzles::rooks::count::bound::log_factorial;

/// An estimate looks at no more batches than this, to be quick on a board of very many rows.
const MOST_BATCHES_ESTIMATED: usize = 1 << 10;
const SETUP_NANOSECONDS: f64 = 2000.0;
/// For updating one digit of an entry, and for each source that is added to it.
const NANOSECONDS_PER_UPDATE: f64 = 0.15;
const NANOSECONDS_PER_SOURCE: f64 = 0.02;
const NANOSECONDS_PER_FRESH_BYTE: f64 = 0.4;
const BYTES_PER_DIGIT: f64 = size_of::<u32>() as f64;

pub(super) struct RowSchedule {
    pub(super) rows: Vec<u64>,
    /// The columns, padded to fill a block.
    pub(super) width: usize,
    pub(super) batches: Buffer<RowBatch>,
    pub(super) sizes: Sizes,
    /// The widest digit that leaves room for an entry, all its sources and a carry.
    pub(super) digit_bits: u32,
    density: f64,
    _charge: Charge,
}

/// Consecutive rows that are taken together, group by group.
pub(super) struct RowBatch {
    pub(super) rows: Range<usize>,
    /// The columns that are not folded yet.
    pub(super) width: usize,
    /// The bits of a page's index that some row uses.
    pub(super) page_columns: u64,
}

impl RowSchedule {
    pub(super) fn new(grid: &BitGrid, sizes: Sizes, meter: &Meter) -> Result<RowSchedule, Stop> {
        // The rows, and room to sort them.
        let _charge = meter.charge(2 * size_of_val(grid.words()))?;
        let (rows, width) = (order::arrange(grid), grid.columns().max(BLOCK_BITS));
        let mut batches = meter.buffer::<RowBatch>();
        let mut live = 0;
        for (index, row) in rows.iter().enumerate().rev() {
            live |= row;
            let width = (64 - live.leading_zeros() as usize).max(PAGE_BITS).min(width);
            let page_columns = row >> PAGE_BITS;
            let has_room = |batch: &&mut RowBatch| {
                batch.width == width
                    && (batch.page_columns | page_columns).count_ones() <= GROUP_BITS
            };
            if let Some(batch) = batches.last_mut().filter(has_room) {
                batch.rows.start = index;
                batch.page_columns |= page_columns;
            } else {
                batches.push(RowBatch { rows: index..index + 1, width, page_columns })?;
            }
        }
        batches.reverse();
        let density = grid.count_ones() as f64 / (grid.rows() * grid.columns()) as f64;
        let terms = rows.iter().map(|row| row.count_ones()).fold(1, u32::max) + 1;
        Ok(RowSchedule {
            rows,
            width,
            batches,
            sizes,
            digit_bits: 31 - terms.ilog2(),
            density,
            _charge,
        })
    }

    /// The sizes of the sets that matter once `row` is taken.
    pub(super) fn live_sizes(&self, row: usize) -> Sizes {
        self.sizes.helped_by(self.rows.len() - 1 - row).at_most(row + 1)
    }

    pub(super) fn cost(&self) -> Cost {
        let digits = |batch| self.entries(batch) * self.digits(batch);
        let bytes = BYTES_PER_DIGIT
            * self.batches.iter().step_by(self.stride()).map(digits).fold(0.0, f64::max);
        let per_update =
            NANOSECONDS_PER_UPDATE + NANOSECONDS_PER_SOURCE * self.density * self.width as f64;
        let work = SETUP_NANOSECONDS + per_update * self.all_updates();
        Cost { nanoseconds: work + NANOSECONDS_PER_FRESH_BYTE * bytes, bytes }
    }

    /// The number of batches that one stands for in an estimate.
    fn stride(&self) -> usize {
        self.batches.len().div_ceil(MOST_BATCHES_ESTIMATED).max(1)
    }

    pub(super) fn all_updates(&self) -> f64 {
        let batches = self.batches.iter().step_by(self.stride());
        self.stride() as f64 * batches.map(|batch| self.updates(batch)).sum::<f64>()
    }

    /// The digits that a batch updates, with the sizes of sets taken as normally distributed.
    pub(super) fn updates(&self, batch: &RowBatch) -> f64 {
        let bits = (self.width - BLOCK_BITS) as f64;
        let below = |size: f64| erfc((bits / 2.0 - size) / sqrt(bits / 2.0 + 0.1)) / 2.0;
        let Sizes { low, high, .. } = self.live_sizes((batch.rows.start + batch.rows.end) / 2);
        let live = below(high as f64 + 0.5) - below(low as f64 - BLOCK_BITS as f64 - 0.5);
        self.entries(batch) * self.digits(batch) * live * batch.rows.len() as f64
    }

    fn entries(&self, batch: &RowBatch) -> f64 {
        (self.width - batch.width + 1) as f64 * exp2(batch.width as f64)
    }

    /// The digits of a typical page after a batch, as on a random board.
    fn digits(&self, batch: &RowBatch) -> f64 {
        let rows = batch.rows.end;
        let size =
            ((self.width + PAGE_BITS) / 2).min(self.width).min(self.live_sizes(rows - 1).high);
        let arrangements =
            (log_factorial(rows) - log_factorial(rows - size)) / std::f64::consts::LN_2;
        let bits = arrangements + size as f64 * log2(self.density);
        (bits / f64::from(self.digit_bits) + 0.5).max(1.0)
    }
}

impl fmt::Display for RowSchedule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rows, batches) = (self.rows.len(), self.batches.len());
        write!(f, "{rows} lines in {batches} batches, over the sets of {} others", self.width)
    }
}
