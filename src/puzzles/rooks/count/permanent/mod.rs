//! The permanent of a square board, by Ryser's formula with nearly all terms sieved out.
//!
//! Idea: let `s_j(S)` be the number of usable cells that column `j` has in the rows `S`. Then
//!
//! ```text
//! per A = sum over all S of (-1)^(n - |S|) * product over j of (s_j(S) - x_j)
//! ```
//!
//! for any offsets `x_j`, because the alternating sum cancels every monomial that misses a row, and
//! those are all that the offsets touch. So [`offsets`] picks them to give some 99% of the terms a
//! zero factor, [`walk`] discards those terms a block at a time, and only the rest are multiplied.
//!
//! Exact because nothing is rounded or reduced: [`lanes`] bounds every partial product before it
//! gives it a lane, and [`total`] adds up terms of any length.
//!
//! Cost: a fraction of a cycle for each of the `2^n` terms, and far less on sparse boards, where a
//! zero factor is known while most rows are still undecided.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod batch;
mod block;
mod gradient;
mod kernel;
mod lanes;
#[cfg(target_arch = "aarch64")]
mod neon;
mod offsets;
mod order;
mod short_terms;
mod survival;
mod tables;
#[cfg(test)]
mod tests;
mod total;
mod walk;

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use dashu_int::{IBig, UBig};

use self::block::LOW_ROWS;
pub(in crate::puzzles::rooks) use self::gradient::LARGEST_SIDE;
use self::order::RowOrder;
use self::tables::Tables;
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::grid::BitGrid;
use crate::base::number::wrapping::{Wrapping, with_words};
use crate::base::random::Rng;
use crate::engine::{Cost, Share, ShareIndex, Variant};

pub(in crate::puzzles::rooks) const NAME: &str = "permanent";

/// A larger board is almost always beyond reach, so no time goes into planning it.
const LARGEST_PLANNED: usize = 256;
/// The parts of the expected time that go into the searches for an order and for offsets.
const ORDER_EFFORT: f64 = 0.004;
const OFFSET_EFFORT: f64 = 0.008;
/// An estimate must be quick even where the count is not.
const MOST_ESTIMATE_NANOSECONDS: f64 = 3e5;
const SETUP_NANOSECONDS: f64 = 2e4;
/// A share is made of up to `2^14` scattered subtrees, which evens out their sizes...
const SUBTREE_BITS_PER_SHARE: usize = 14;
/// ...each, if possible, of at least `2^7` blocks, which outweighs the cost of reaching its root.
const SUBTREE_HEIGHT: usize = 7;
/// The length of one job for a thread.
const JOB_NANOSECONDS: f64 = 1e6;
const MOST_JOBS: u64 = 4096;

pub(in crate::puzzles::rooks) fn cost(board: &BitGrid) -> Cost {
    let nanoseconds = if board.rows() > LARGEST_PLANNED {
        order::unplanned_nanoseconds(board.rows())
    } else {
        orient(board, Variant::Usual).1.nanoseconds
    };
    Cost { nanoseconds: nanoseconds + SETUP_NANOSECONDS, bytes: Tables::bytes(board.rows()) as f64 }
}

/// The number of ways to put a rook in every row of a square board.
pub(super) fn count(board: &BitGrid, variant: Variant, meter: &Meter) -> Result<UBig, Stop> {
    let whole = ShareIndex::WHOLE;
    let sum = PermanentPlan::new(board, whole.of, variant, meter)?.sum(whole, meter)?;
    UBig::try_from(sum).map_err(|_| Stop::bug("a permanent came out negative"))
}

/// One of `part.of` signed terms that add up to [`count`].
pub(super) fn share(board: &BitGrid, part: ShareIndex, meter: &Meter) -> Result<Share, Stop> {
    let plan = PermanentPlan::new(board, part.of, Variant::Usual, meter)?;
    let terms = vec![(0, plan.sum(part, meter)?)];
    Ok(Share { plan: plan.describe(), modulus: None, divisor: UBig::ONE, terms })
}

/// The permanent of each cell's minor, row by row, on a board of up to [`LARGEST_SIDE`]. It is exact
/// where it is below `2^bits`.
pub(in crate::puzzles::rooks) fn minors(
    board: &BitGrid,
    bits: usize,
    meter: &Meter,
) -> Result<Vec<UBig>, Stop> {
    let plan = PermanentPlan::new(board, 1, Variant::Usual, meter)?;
    with_words!(N for bits => plan.minors::<N>(meter))
}

/// The memory of [`minors`] on one thread.
pub(in crate::puzzles::rooks) fn bytes_for_minors(side: usize, bits: usize) -> usize {
    Tables::bytes(side) + gradient::bytes(side, bits)
}

/// The board or its transpose, whichever looks quicker, or as the alternative the other one.
fn orient(board: &BitGrid, variant: Variant) -> (BitGrid, RowOrder) {
    let transpose = board.transposed();
    let quick_order = |board, columns| {
        let order = RowOrder::greedy(board, columns);
        let effort = (order.nanoseconds * ORDER_EFFORT).min(MOST_ESTIMATE_NANOSECONDS) / 2.0;
        order.improved(board, effort, &mut Rng::new(0))
    };
    let (plain, turned) = (quick_order(board, &transpose), quick_order(&transpose, board));
    if (turned.nanoseconds < plain.nanoseconds) == (variant == Variant::Alternative) {
        (board.clone(), plain)
    } else {
        (transpose, turned)
    }
}

/// Everything that the terms depend on. It follows from the board and the number of shares alone.
struct PermanentPlan {
    is_transposed: bool,
    rows: Vec<usize>,
    offsets: Vec<usize>,
    /// The choices of this many top rows name a subtree.
    split_depth: usize,
    nanoseconds_per_share: f64,
    tables: Tables,
}

impl PermanentPlan {
    fn new(
        board: &BitGrid,
        shares: u64,
        variant: Variant,
        meter: &Meter,
    ) -> Result<PermanentPlan, Stop> {
        let n = board.rows();
        debug_assert_eq!(n, board.columns());
        meter.poll()?;
        let given = board;
        let oriented;
        let (board, rows, offsets, nanoseconds) = if n > LARGEST_PLANNED {
            let offsets = offsets::central(board, meter)?;
            (board, (0..n).collect(), offsets, order::unplanned_nanoseconds(n))
        } else {
            let (turned, order) = orient(board, variant);
            oriented = turned;
            let mut rng = Rng::new(1 + u64::from(variant == Variant::Alternative));
            // Every share repeats the planning, so its effort follows the size of a share.
            let effort = order.nanoseconds / shares as f64 * ORDER_EFFORT;
            let order = order.improved(&oriented, effort, &mut rng);
            let effort = order.nanoseconds / shares as f64 * OFFSET_EFFORT;
            let offsets = offsets::search(&oriented, order.low_rows(), effort, &mut rng, meter)?;
            (&oriented, order.rows, offsets, order.nanoseconds)
        };
        let high_rows = n.saturating_sub(LOW_ROWS);
        let share_bits = (u64::BITS - (shares - 1).leading_zeros()) as usize;
        let split_depth = (high_rows.saturating_sub(SUBTREE_HEIGHT))
            .clamp(share_bits, share_bits + SUBTREE_BITS_PER_SHARE)
            .min(high_rows)
            .min(u64::BITS as usize - 1);
        let tables = Tables::new(board, &rows, &offsets, meter)?;
        let nanoseconds_per_share = nanoseconds / shares as f64;
        let is_transposed = board != given;
        Ok(PermanentPlan {
            is_transposed,
            rows,
            offsets,
            split_depth,
            nanoseconds_per_share,
            tables,
        })
    }

    fn describe(&self) -> String {
        let PermanentPlan { rows, offsets, split_depth, .. } = self;
        format!("{NAME} 1: rows {rows:?}, offsets {offsets:?}, depth {split_depth}")
    }

    fn sum(&self, part: ShareIndex, meter: &Meter) -> Result<IBig, Stop> {
        let job =
            |tops: walk::Tops| walk::sum_subtrees(&self.tables, self.split_depth, tops, meter);
        Ok(self.in_jobs(part, meter, job)?.into_iter().sum())
    }

    fn minors<const N: usize>(&self, meter: &Meter) -> Result<Vec<UBig>, Stop> {
        let n = self.rows.len();
        let totals = Mutex::new(vec![Wrapping::<N>::ZERO; n * n]);
        self.in_jobs(ShareIndex::WHOLE, meter, |tops| {
            let sums = gradient::fastest::<N>(&self.tables, self.split_depth, tops, meter)?;
            let mut totals = totals.lock().unwrap_or_else(PoisonError::into_inner);
            for (&row, sums) in self.rows.iter().zip(sums.chunks(n)) {
                for (column, &sum) in sums.iter().enumerate() {
                    let cell = if self.is_transposed { column * n + row } else { row * n + column };
                    totals[cell].add(sum);
                }
            }
            Ok(())
        })?;
        let totals = totals.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok(totals.into_iter().map(Wrapping::into_big).collect())
    }

    /// Deals the subtrees of a share out to jobs.
    fn in_jobs<T: Send>(
        &self,
        part: ShareIndex,
        meter: &Meter,
        job: impl Fn(walk::Tops) -> Result<T, Stop> + Send + Sync,
    ) -> Result<Vec<T>, Stop> {
        let subtrees = part.portion(1 << self.split_depth);
        let amount = subtrees.end - subtrees.start;
        let jobs = ((self.nanoseconds_per_share / JOB_NANOSECONDS) as u64).clamp(1, MOST_JOBS);
        let jobs = jobs.min(amount);
        let portions: Vec<Range<u64>> =
            (0..jobs).map(|index| ShareIndex { index, of: jobs }.portion(amount)).collect();
        let done = AtomicU64::new(0);
        meter.map(portions, |portion| {
            let length = portion.end - portion.start;
            let mut tops = portion.map(|index| scatter(subtrees.start + index, self.split_depth));
            let sum = job(&mut tops)?;
            let done = done.fetch_add(length, Relaxed) + length;
            meter.progress(NAME, Some(done as f64 / amount as f64));
            Ok(sum)
        })
    }
}

/// A permutation of the numbers of `bits` bits. Subtrees with similar top rows have similar costs,
/// so neighbours must go to different shares.
fn scatter(index: u64, bits: usize) -> u64 {
    const ODD_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
    let mix = |value: u64| {
        let value = value.wrapping_mul(ODD_MULTIPLIER) & ((1 << bits) - 1);
        value ^ value >> bits.div_ceil(2)
    };
    mix(mix(index))
}
