//! Adding up the terms of all minors in one walk.
//!
//! A term adds the product of its other column sums to the minors of column `j`, in each row with
//! that row's sign. To do so row by row would cost `n^2` for each term. Instead the products go
//! into two tables, one by their place in the block and one by their block. Now and then the first
//! is spread over the low rows and the second over the high ones.

use std::mem::replace;
use std::ops::Range;

use bytemuck::{Zeroable, cast_slice};

use super::walk::{self, LARGEST, Summands, Tile, Walk, gray, low_rows, sign};
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::vector::Doubles;

/// The vectors that a kernel works on at once.
pub(super) const VECTORS: usize = 4;
const LOW_ROWS: usize = low_rows(VECTORS);
/// The tables are emptied after this many blocks.
const RUN: usize = 64;
/// The most additions that a product passes through before it reaches [`Cofactors::deposit`].
pub(super) const DEPTH: usize = RUN + (1 << LOW_ROWS);

pub(super) type Values<V> = [<V as Doubles>::Lanes; VECTORS];

/// The arithmetic of one kind of value.
pub(super) trait Cofactors<V: Doubles> {
    /// Adds, for each column, the product of `signs` and the sums of the other columns.
    fn add_cofactors(&mut self, tile: &Tile<V, VECTORS>, signs: Values<V>, sums: &mut Sums<V>);
    /// An equivalent value to which eight products can be added, or whose lanes can be added up.
    fn reduce(&self, sum: V::Lanes) -> V::Lanes;
    /// Adds to the minor at `cell`, counted row by row.
    fn deposit(&mut self, cell: usize, sum: f64);
}

/// For each column, the places in both tables that the current tile adds to.
pub(super) struct Sums<'a, V: Doubles> {
    by_term: &'a mut [Values<V>],
    by_block: &'a mut [V::Lanes],
}

impl<V: Doubles> Sums<'_, V> {
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        v: V,
        kind: &impl Cofactors<V>,
        column: usize,
        products: Values<V>,
    ) {
        let mut sums = self.by_term[column];
        for vector in 0..VECTORS {
            sums[vector] = v.add(sums[vector], products[vector]);
        }
        self.by_term[column] = sums;
        let [a, b, c, d] = products;
        let total = v.add(v.add(a, b), v.add(c, d));
        self.by_block[column] = kind.reduce(v.add(self.by_block[column], total));
    }
}

/// Deposits the terms of `blocks`, each of which takes `work` nanoseconds.
#[inline(always)]
pub(super) fn add_terms<V: Doubles>(
    v: V,
    kind: &mut impl Cofactors<V>,
    summands: &Summands,
    blocks: Range<u64>,
    work: u64,
    meter: &Meter,
) -> Result<(), Stop> {
    let (n, zero) = (summands.rows, V::Lanes::zeroed());
    let run = walk::blocks(n, VECTORS).min(RUN as u64);
    let (mut walk, mut ticker) = (Walk::new(v, summands, blocks.start), meter.ticker());
    let mut by_term = vec![[zero; VECTORS]; Walk::<V, VECTORS>::TILES * n];
    let mut by_block = vec![zero; run as usize * n];
    for block in blocks.clone() {
        ticker.tick(work)?;
        let of_block = &mut by_block[(gray(block) & (run - 1)) as usize * n..][..n];
        for (index, by_term) in by_term.chunks_exact_mut(n).enumerate() {
            let tile = walk.tile(index);
            let signs = times(v, *tile.signs, &[v.splat(walk.sign()); VECTORS]);
            kind.add_cofactors(&tile, signs, &mut Sums { by_term, by_block: of_block });
        }
        let ends_run = (block + 1) & (run - 1) == 0 || block + 1 == blocks.end;
        if block % 8 == 7 || ends_run {
            for sum in by_term.as_flattened_mut() {
                *sum = kind.reduce(*sum);
            }
        }
        if ends_run {
            spread_terms(v, kind, n, &mut by_term);
            spread_blocks(v, kind, n, gray(block), &mut by_block);
        }
        walk.advance();
    }
    Ok(())
}

/// Empties the table by term into the minors of the low rows.
#[inline(always)]
fn spread_terms<V: Doubles>(
    v: V,
    kind: &mut impl Cofactors<V>,
    n: usize,
    by_term: &mut [Values<V>],
) {
    for row in 0..LOW_ROWS.min(n - 1) {
        for column in 0..n {
            let mut sum = V::Lanes::zeroed();
            for tile in 0..Walk::<V, VECTORS>::TILES {
                let signs = walk::low_signs::<V, VECTORS>(row, tile);
                for (&sign, &terms) in signs.iter().zip(&by_term[tile * n + column]) {
                    sum = v.add_product(sum, sign, terms);
                }
                sum = kind.reduce(sum);
            }
            kind.deposit(row * n + column, lane_total::<V>(sum));
        }
    }
    by_term.fill([V::Lanes::zeroed(); VECTORS]);
}

/// Empties the table by block into the minors of the high rows. `signs` has a bit for each
/// negative one among those that did not change during the run.
#[inline(always)]
fn spread_blocks<V: Doubles>(
    v: V,
    kind: &mut impl Cofactors<V>,
    n: usize,
    signs: u64,
    by_block: &mut [V::Lanes],
) {
    let (low_rows, changing) = (LOW_ROWS.min(n - 1), (by_block.len() / n).ilog2() as usize);
    let zero = V::Lanes::zeroed();
    let mut differences = [zero; LARGEST];
    // Folding the upper half of the table onto the lower sums out one row's sign.
    for bit in (0..changing).rev() {
        let (positive, negative) = by_block.split_at_mut(n << bit);
        for (positive, negative) in positive.chunks_exact_mut(n).zip(negative.chunks_exact_mut(n)) {
            for ((positive, negative), sum) in
                positive.iter_mut().zip(negative).zip(&mut differences)
            {
                *sum = kind.reduce(v.add(*sum, v.subtract(*positive, *negative)));
                (*positive, *negative) = (kind.reduce(v.add(*positive, *negative)), zero);
            }
        }
        for (column, sum) in differences[..n].iter_mut().enumerate() {
            kind.deposit((low_rows + bit) * n + column, lane_total::<V>(replace(sum, zero)));
        }
    }
    for (column, sum) in by_block[..n].iter_mut().enumerate() {
        let total = lane_total::<V>(replace(sum, zero));
        for bit in changing..n - low_rows {
            kind.deposit((low_rows + bit) * n + column, sign(signs >> bit) * total);
        }
    }
}

#[inline(always)]
pub(super) fn lane_total<V: Doubles>(lanes: V::Lanes) -> f64 {
    cast_slice::<_, f64>(&[lanes]).iter().sum()
}

#[inline(always)]
pub(super) fn times<V: Doubles>(v: V, mut a: Values<V>, b: &Values<V>) -> Values<V> {
    for vector in 0..VECTORS {
        a[vector] = v.multiply(a[vector], b[vector]);
    }
    a
}
