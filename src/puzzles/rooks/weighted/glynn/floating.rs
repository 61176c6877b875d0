//! Real and complex permanents, each with a bound on its error.
//!
//! Each column sum is rounded at most once, so a term is off by a few roundings of itself for each
//! column. The terms are added with compensation, and their absolute values beside them. That sum
//! times the number of roundings bounds the error, whatever cancels.

use std::ops::Range;

use bytemuck::{Zeroable, cast_slice};

use super::jobs::{self, MOST_JOBS};
use super::minors::{self, Cofactors, Sums, Values, lane_total, times};
use super::scaling::Scaling;
use super::split::Split;
use super::walk::{self, LARGEST, Summands, Tile, Walk};
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::vector::{Doubles, Portable, widest};

/// The most by which one rounding moves a number, as a share of it.
const ROUNDING: f64 = f64::EPSILON / 2.0;
/// A complex product is off by at most `sqrt(5)` roundings (Brent, Percival and Zimmermann).
const ROUNDINGS_PER_COMPLEX_PRODUCT: f64 = 2.24;
/// Covers the terms of higher order, and the rounding of the bound itself.
const MARGIN: f64 = 1.05;

/// The vectors that are multiplied at once: enough to hide latency, and few enough for registers.
const REAL_VECTORS: usize = 8;
const COMPLEX_VECTORS: usize = 4;

/// For each column of each term.
const REAL_NANOSECONDS: f64 = 0.04;
const COMPLEX_NANOSECONDS: f64 = 0.11;
const MINORS_NANOSECONDS: f64 = 0.15;
/// Scaling and splitting one entry.
const ENTRY_NANOSECONDS: f64 = 20.0;

/// `value` times 2 to the `exponent`, which is within `error` times that power of the truth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rounded<T> {
    pub(crate) value: T,
    pub(crate) error: f64,
    pub(crate) exponent: i64,
}

pub(crate) fn real_nanoseconds(n: usize) -> f64 {
    nanoseconds(n, REAL_NANOSECONDS)
}

pub(crate) fn complex_nanoseconds(n: usize) -> f64 {
    nanoseconds(n, COMPLEX_NANOSECONDS)
}

pub(crate) fn real_minors_nanoseconds(n: usize) -> f64 {
    nanoseconds(n, MINORS_NANOSECONDS)
}

fn nanoseconds(n: usize, per_column: f64) -> f64 {
    n as f64 * (walk::terms(n) * per_column + n as f64 * ENTRY_NANOSECONDS)
}

pub(crate) fn real(
    n: usize,
    entries: &[f64],
    remainders: &[f64],
    meter: &Meter,
) -> Result<Rounded<f64>, Stop> {
    let [entries, remainders] = [entries, remainders].map(|doubles| doubles.as_chunks().0);
    let Rounded { value: [value], error, exponent } =
        permanent::<1, REAL_VECTORS>(n, entries, remainders, real_nanoseconds(n), meter)?;
    Ok(Rounded { value, error, exponent })
}

/// A complex number is its real and its imaginary part, and the error is a distance in the plane.
pub(crate) fn complex(
    n: usize,
    entries: &[[f64; 2]],
    remainders: &[[f64; 2]],
    meter: &Meter,
) -> Result<Rounded<[f64; 2]>, Stop> {
    permanent::<2, COMPLEX_VECTORS>(n, entries, remainders, complex_nanoseconds(n), meter)
}

fn permanent<const PARTS: usize, const N: usize>(
    n: usize,
    entries: &[[f64; PARTS]],
    remainders: &[[f64; PARTS]],
    nanoseconds: f64,
    meter: &Meter,
) -> Result<Rounded<[f64; PARTS]>, Stop> {
    debug_assert!(n <= LARGEST && entries.len() == n * n);
    let mut value = [0.0; PARTS];
    if n == 0 {
        value[0] = 1.0;
        return Ok(Rounded { value, error: 0.0, exponent: 0 });
    }
    let scaling = Scaling::new(n, entries);
    if !scaling.has_matching {
        return Ok(Rounded { value, error: 0.0, exponent: 0 });
    }
    let split = Split::new(n, entries, remainders, &scaling);
    let blocks = walk::blocks(n, N);
    let work = (nanoseconds / blocks as f64) as u64;
    let parts = jobs::run(0..blocks, nanoseconds, meter, |blocks| match split.limbs {
        1 => widest!(v => add_terms::<_, PARTS, 1, N>(v, &split.summands, blocks, work, meter)),
        _ => widest!(v => add_terms::<_, PARTS, 2, N>(v, &split.summands, blocks, work, meter)),
    })?;
    let (mut sums, mut size) = ([Compensated::default(); PARTS], 0.0);
    for (parts, part_size) in parts {
        sums.iter_mut().zip(parts).for_each(|(sum, part)| sum.merge(part));
        size += part_size;
    }
    let per_product = if PARTS == 1 { 1.0 } else { ROUNDINGS_PER_COMPLEX_PRODUCT };
    let roundings = n as f64 * (per_product + (split.limbs - 1) as f64) + N as f64;
    let value = sums.map(|sum| sum.total() / walk::terms(n));
    let error = error(&split, value[0], roundings, size, None);
    Ok(Rounded { value, error, exponent: -scaling.total(n) })
}

/// Bounds the error of `value`. It is the mean of terms whose absolute values add up to `size`, and
/// which each went through `roundings` before they were added with compensation.
fn error(split: &Split, value: f64, roundings: f64, size: f64, skipped: Option<usize>) -> f64 {
    let terms = walk::terms(split.summands.rows);
    // A compensated sum of `k` numbers loses `1 + k^2 ROUNDING` roundings (Ogita, Rump and Oishi).
    // A long walk is cut into the most jobs, and no job of a short one has `2^24` additions.
    let additions = terms / MOST_JOBS as f64 + (1 << 24) as f64;
    let rounded = (roundings + 1.0 + additions * additions * ROUNDING) * ROUNDING * size / terms;
    MARGIN
        * (rounded + split.relative_error * (value.abs() + rounded) + split.absolute_error(skipped))
}

/// The sum of the terms of `blocks`, and that of the absolute values of their parts.
#[inline(always)]
fn add_terms<V: Doubles, const PARTS: usize, const LIMBS: usize, const N: usize>(
    v: V,
    summands: &Summands,
    blocks: Range<u64>,
    work: u64,
    meter: &Meter,
) -> Result<([Compensated; PARTS], f64), Stop> {
    let (mut walk, mut ticker) = (Walk::<V, N>::new(v, summands, blocks.start), meter.ticker());
    let zero = V::Lanes::zeroed();
    let (mut sums, mut losses, mut size) = ([zero; PARTS], [zero; PARTS], zero);
    for _ in blocks {
        ticker.tick(work)?;
        for index in 0..Walk::<V, N>::TILES {
            let terms = multiply::<V, PARTS, LIMBS, N>(v, &walk.tile(index));
            for part in 0..PARTS {
                let (mut sum, mut sizes) = (terms[part][0], v.abs(terms[part][0]));
                for &term in &terms[part][1..] {
                    (sum, sizes) = (v.add(sum, term), v.add(sizes, v.abs(term)));
                }
                let (sum, loss) = two_sum(v, sums[part], v.multiply(sum, v.splat(walk.sign())));
                (sums[part], losses[part]) = (sum, v.add(losses[part], loss));
                size = v.add(size, sizes);
            }
        }
        walk.advance();
    }
    let mut totals = [Compensated::default(); PARTS];
    for part in 0..PARTS {
        for (&sum, &loss) in cast_slice(&[sums[part]]).iter().zip(cast_slice(&[losses[part]])) {
            totals[part].merge(Compensated { sum, loss });
        }
    }
    Ok((totals, lane_total::<V>(size)))
}

/// The parts of a tile's terms, without the high rows' sign.
#[inline(always)]
fn multiply<V: Doubles, const PARTS: usize, const LIMBS: usize, const N: usize>(
    v: V,
    tile: &Tile<V, N>,
) -> [[V::Lanes; N]; PARTS] {
    let mut terms = [[V::Lanes::zeroed(); N]; PARTS];
    terms[0] = *tile.signs;
    let (high, low) = (tile.high.as_chunks::<LIMBS>().0, tile.low.as_chunks::<LIMBS>().0);
    for (high, low) in high.as_chunks::<PARTS>().0.iter().zip(low.as_chunks::<PARTS>().0) {
        for vector in 0..N {
            let (a, c) = (terms[0][vector], column_sum(v, &high[0], &low[0], vector));
            terms[0][vector] = v.multiply(a, c);
            if let [real, imaginary] = &mut terms[..] {
                let (b, d) = (imaginary[vector], column_sum(v, &high[1], &low[1], vector));
                real[vector] = v.subtract_product(real[vector], b, d);
                imaginary[vector] = v.add_product(v.multiply(a, d), b, c);
            }
        }
    }
    terms
}

#[inline(always)]
fn column_sum<V: Doubles, const LIMBS: usize, const N: usize>(
    v: V,
    high: &[f64; LIMBS],
    low: &[[V::Lanes; N]; LIMBS],
    vector: usize,
) -> V::Lanes {
    let mut sum = v.add(v.splat(high[0]), low[0][vector]);
    for limb in 1..LIMBS {
        sum = v.add(sum, v.add(v.splat(high[limb]), low[limb][vector]));
    }
    sum
}

/// The rounded sum, and exactly what the rounding lost (Knuth).
#[inline(always)]
fn two_sum<V: Doubles>(v: V, a: V::Lanes, b: V::Lanes) -> (V::Lanes, V::Lanes) {
    let sum = v.add(a, b);
    let from_b = v.subtract(sum, a);
    (sum, v.add(v.subtract(a, v.subtract(sum, from_b)), v.subtract(b, from_b)))
}

/// A sum, and what its roundings lost.
#[derive(Clone, Copy, Default)]
struct Compensated {
    sum: f64,
    loss: f64,
}

impl Compensated {
    #[inline(always)]
    fn merge(&mut self, other: Compensated) {
        let ([sum, _], [loss, _]) = two_sum(Portable, [self.sum; 2], [other.sum; 2]);
        *self = Compensated { sum, loss: self.loss + (other.loss + loss) };
    }

    fn total(self) -> f64 {
        self.sum + self.loss
    }
}

/// For each entry, the permanent of the matrix without its row and column.
pub(crate) fn real_minors(
    n: usize,
    entries: &[f64],
    remainders: &[f64],
    meter: &Meter,
) -> Result<Vec<Rounded<f64>>, Stop> {
    debug_assert!(n <= LARGEST && entries.len() == n * n);
    if n == 0 {
        return Ok(Vec::new());
    }
    let [entries, remainders] = [entries, remainders].map(|doubles| doubles.as_chunks::<1>().0);
    let scaling = Scaling::new(n, entries);
    let split = Split::new(n, entries, remainders, &scaling);
    let (blocks, nanoseconds) = (walk::blocks(n, minors::VECTORS), real_minors_nanoseconds(n));
    let work = (nanoseconds / blocks as f64) as u64;
    let _charge = meter
        .charge(jobs::count(blocks, nanoseconds) as usize * n * n * size_of::<Compensated>())?;
    let parts = jobs::run(0..blocks, nanoseconds, meter, |blocks| match split.limbs {
        1 => widest!(v => add_minors::<_, 1>(v, &split.summands, blocks, work, meter)),
        _ => widest!(v => add_minors::<_, 2>(v, &split.summands, blocks, work, meter)),
    })?;
    let (roundings, total) = ((n * split.limbs + minors::DEPTH) as f64, scaling.total(n));
    let minor = |cell: usize| {
        let (row, column) = (cell / n, cell % n);
        let (mut sum, mut size) = (Compensated::default(), 0.0);
        for (sums, sizes) in &parts {
            sum.merge(sums[cell]);
            size += sizes[column];
        }
        let value = sum.total() / walk::terms(n);
        let exponent = i64::from(scaling.rows[row] + scaling.columns[column]) - total;
        Rounded { value, error: error(&split, value, roundings, size, Some(column)), exponent }
    };
    Ok((0..n * n).map(minor).collect())
}

/// For each minor, the sum of its terms in `blocks`, and for each column that of their sizes.
#[inline(always)]
fn add_minors<V: Doubles, const LIMBS: usize>(
    v: V,
    summands: &Summands,
    blocks: Range<u64>,
    work: u64,
    meter: &Meter,
) -> Result<(Vec<Compensated>, Vec<f64>), Stop> {
    let n = summands.rows;
    let mut kind = RealCofactors::<V, LIMBS> {
        v,
        columns: vec![[[V::Lanes::zeroed(); minors::VECTORS]; 2]; n],
        sizes: vec![V::Lanes::zeroed(); n],
        minors: vec![Compensated::default(); n * n],
    };
    minors::add_terms(v, &mut kind, summands, blocks, work, meter)?;
    Ok((kind.minors, kind.sizes.into_iter().map(lane_total::<V>).collect()))
}

struct RealCofactors<V: Doubles, const LIMBS: usize> {
    v: V,
    /// For each column of the current tile, its sum and the product of the earlier ones.
    columns: Vec<[Values<V>; 2]>,
    sizes: Vec<V::Lanes>,
    minors: Vec<Compensated>,
}

impl<V: Doubles, const LIMBS: usize> Cofactors<V> for RealCofactors<V, LIMBS> {
    #[inline(always)]
    fn add_cofactors(
        &mut self,
        tile: &Tile<V, { minors::VECTORS }>,
        signs: Values<V>,
        sums: &mut Sums<V>,
    ) {
        let v = self.v;
        let (high, low) = (tile.high.as_chunks::<LIMBS>().0, tile.low.as_chunks::<LIMBS>().0);
        let (mut before, mut after) = (signs, [v.splat(1.0); minors::VECTORS]);
        for ((high, low), column) in high.iter().zip(low).zip(&mut self.columns) {
            let mut factor = before;
            for (vector, sum) in factor.iter_mut().enumerate() {
                *sum = column_sum(v, high, low, vector);
            }
            (*column, before) = ([factor, before], times(v, before, &factor));
        }
        for column in (0..self.columns.len()).rev() {
            let [factor, before] = &self.columns[column];
            let cofactors @ [a, b, c, d] = times(v, after, before);
            after = times(v, after, factor);
            let size = v.add(v.add(v.abs(a), v.abs(b)), v.add(v.abs(c), v.abs(d)));
            self.sizes[column] = v.add(self.sizes[column], size);
            sums.add(v, self, column, cofactors);
        }
    }

    #[inline(always)]
    fn reduce(&self, sum: V::Lanes) -> V::Lanes {
        sum
    }

    #[inline(always)]
    fn deposit(&mut self, cell: usize, sum: f64) {
        self.minors[cell].merge(Compensated { sum, loss: 0.0 });
    }
}
