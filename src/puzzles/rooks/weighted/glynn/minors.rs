//! Adding up the terms of all minors in one walk.
//!
//! A term adds the product of its other column sums to the minors of column `j`, in each row with
//! that row's sign. To do so row by row would cost `n^2` for each term. Instead the products go
//! into two tables, one by their place in the block and one by their block. Now and then the first
//! is spread over the low rows and the second over the high ones.

use std::ops::Range;

use bytemuck::{Zeroable, cast_slice};

use super::walk::{Summands, Tile, Walk, gray, low_rows};
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::vector::Doubles;

/// The vectors that a kernel works on at once.
pub(super) const VECTORS: usize = 4;
const LOW_ROWS: usize = low_rows(VECTORS);
/// The tables are emptied after this many blocks.
const RUN: usize = 64;
/// The most additions that a product passes through before it reaches [`Cofactors::deposit`].
pub(super) const DEPTH: usize = 2 * RUN + (1 << LOW_ROWS);

pub(super) type Values<V> = [<V as Doubles>::Lanes; VECTORS];

/// The arithmetic of one kind of value.
pub(super) trait Cofactors<V: Doubles> {
    /// Holds the sum of a run's products.
    type Sum: Copy + Default + std::ops::Add<Output = Self::Sum> + std::ops::Neg<Output = Self::Sum>;

    /// For each column, the product of `signs` and the sums of the other columns.
    fn cofactors(&mut self, tile: &Tile<V, VECTORS>, signs: Values<V>, products: &mut [Values<V>]);
    /// An equivalent value to which eight more products can be added.
    fn reduce(&self, sum: V::Lanes) -> V::Lanes;
    fn to_sum(lane: f64) -> Self::Sum;
    /// Adds to the minor at `cell`, counted row by row.
    fn deposit(&mut self, cell: usize, sum: Self::Sum);
}

/// Deposits the terms of `blocks`, each of which takes `work` nanoseconds.
#[inline(always)]
pub(super) fn add_terms<V: Doubles, C: Cofactors<V>>(
    v: V,
    kind: &mut C,
    summands: &Summands,
    blocks: Range<u64>,
    work: u64,
    meter: &Meter,
) -> Result<(), Stop> {
    let (n, tiles, zero) = (summands.rows, Walk::<V, VECTORS>::TILES, V::Lanes::zeroed());
    let (mut walk, mut ticker) = (Walk::new(v, summands, blocks.start), meter.ticker());
    let mut products = vec![[zero; VECTORS]; n];
    let mut by_term = vec![[zero; VECTORS]; tiles * n];
    let mut totals = vec![zero; n];
    let mut by_block = Vec::new();
    for first in blocks.clone().step_by(RUN) {
        for step in 0..(blocks.end - first).min(RUN as u64) {
            ticker.tick(work)?;
            for (index, by_term) in by_term.chunks_exact_mut(n).enumerate() {
                let tile = walk.tile(index);
                let signs = times(v, *tile.signs, &[v.splat(walk.sign()); VECTORS]);
                kind.cofactors(&tile, signs, &mut products);
                for ((products, sums), total) in products.iter().zip(by_term).zip(&mut totals) {
                    let mut sum = *total;
                    for vector in 0..VECTORS {
                        sums[vector] = v.add(sums[vector], products[vector]);
                        sum = v.add(sum, products[vector]);
                    }
                    *total = kind.reduce(sum);
                }
            }
            by_block.extend_from_slice(&totals);
            totals.fill(zero);
            if step % 8 == 7 {
                for sum in by_term.as_flattened_mut() {
                    *sum = kind.reduce(*sum);
                }
            }
            walk.advance();
        }
        spread(kind, n, first, &by_term, &by_block);
        by_term.fill([zero; VECTORS]);
        by_block.clear();
    }
    Ok(())
}

/// Deposits the tables of the run that starts at block `first`.
#[inline(always)]
fn spread<V: Doubles, C: Cofactors<V>>(
    kind: &mut C,
    n: usize,
    first: u64,
    by_term: &[Values<V>],
    by_block: &[V::Lanes],
) {
    let (low_rows, zero) = (LOW_ROWS.min(n - 1), C::Sum::default());
    let signed = |sum: C::Sum, bits: u64| if bits & 1 == 1 { -sum } else { sum };
    // The rows above these keep their signs throughout the run.
    let last = first + (by_block.len() / n - 1) as u64;
    let changing = (u64::BITS - (first ^ last).leading_zeros()) as usize;
    let (mut terms, mut blocks) = ([zero; 1 << LOW_ROWS], [zero; RUN]);
    let blocks = &mut blocks[..by_block.len() / n];
    for column in 0..n {
        for (tile, terms) in terms.chunks_exact_mut(VECTORS * V::WIDTH).enumerate() {
            for (term, &lane) in terms.iter_mut().zip(cast_slice(&by_term[tile * n + column])) {
                *term = C::to_sum(lane);
            }
        }
        for (block, sum) in blocks.iter_mut().enumerate() {
            let lanes: &[f64] = cast_slice(std::slice::from_ref(&by_block[block * n + column]));
            *sum = lanes.iter().fold(zero, |sum, &lane| sum + C::to_sum(lane));
        }
        // Folding the upper half of the terms onto the lower sums out one row's sign.
        for row in (0..low_rows).rev() {
            let (positive, negative) = terms.split_at_mut(1 << row);
            let mut sum = zero;
            for (positive, &mut negative) in positive.iter_mut().zip(negative) {
                sum = sum + (*positive + -negative);
                *positive = *positive + negative;
            }
            kind.deposit(row * n + column, sum);
        }
        for bit in 0..n - low_rows {
            let sum = if bit < changing {
                let blocks = (first..).zip(&*blocks);
                blocks.fold(zero, |sum, (block, &part)| sum + signed(part, gray(block) >> bit))
            } else {
                signed(terms[0], gray(first) >> bit)
            };
            kind.deposit((low_rows + bit) * n + column, sum);
        }
    }
}

#[inline(always)]
pub(super) fn times<V: Doubles>(v: V, mut a: Values<V>, b: &Values<V>) -> Values<V> {
    for vector in 0..VECTORS {
        a[vector] = v.multiply(a[vector], b[vector]);
    }
    a
}
