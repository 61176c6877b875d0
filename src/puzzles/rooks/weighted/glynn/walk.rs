//! The column sums of every term of Glynn's formula.
//!
//! The first few rows are the low rows, and the terms that differ only there form a block. A table
//! holds the low rows' sums for each term of a block, one term to a lane. The high rows' signs
//! follow a Gray code, so their sums change by one row from block to block. A column sum is then
//! one addition. Blocks are the same for every width of vector.

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};

use crate::base::vector::Doubles;

/// The most rows. The signs of a term fit a word.
pub(crate) const LARGEST: usize = 64;

/// Rows of numbers such that every signed sum down a column is exact in a double.
pub(super) struct Summands {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) values: Vec<f64>,
}

impl Summands {
    fn row(&self, row: usize) -> &[f64] {
        &self.values[row * self.columns..][..self.columns]
    }
}

/// The number of low rows if a kernel works on `vectors` vectors at once: a block fills them where
/// they are widest.
pub(super) const fn low_rows(vectors: usize) -> usize {
    const MOST_LANES: usize = 8;
    (vectors * MOST_LANES).ilog2() as usize
}

/// The number of terms of a matrix with `rows` rows, however many those are.
pub(super) fn terms(rows: usize) -> f64 {
    f64::from_bits((1022 + rows.clamp(1, 1000) as u64) << 52)
}

/// The number of blocks of a matrix with `rows` rows.
pub(super) fn blocks(rows: usize, vectors: usize) -> u64 {
    1 << rows.saturating_sub(low_rows(vectors) + 1)
}

/// As many of a block's terms as `N` vectors hold.
pub(super) struct Tile<'a, V: Doubles, const N: usize> {
    /// The product of the low rows' signs, or 0 for a term that a small matrix lacks.
    pub(super) signs: &'a [V::Lanes; N],
    /// For each column, the sums of the low rows.
    pub(super) low: &'a [[V::Lanes; N]],
    /// For each column, the sum of the high rows.
    pub(super) high: &'a [f64],
}

impl<V: Doubles, const N: usize> Tile<'_, V, N> {
    #[inline(always)]
    pub(super) fn sums(&self, v: V, column: usize) -> [V::Lanes; N] {
        let (mut sums, high) = (self.low[column], v.splat(self.high[column]));
        for sum in &mut sums {
            *sum = v.add(*sum, high);
        }
        sums
    }
}

pub(super) struct Walk<'a, V: Doubles, const N: usize> {
    v: V,
    summands: &'a Summands,
    block: u64,
    /// For each tile, its signs and then its low sums.
    tiles: Vec<[V::Lanes; N]>,
    /// The high sums and then each high row that has a sign, all padded to whole vectors.
    high: Vec<V::Lanes>,
}

impl<'a, V: Doubles, const N: usize> Walk<'a, V, N> {
    const LOW_ROWS: usize = low_rows(N);
    pub(super) const TILES: usize = (1 << Self::LOW_ROWS) / (N * V::WIDTH);

    /// Starts at `block`.
    #[inline(always)]
    pub(super) fn new(v: V, summands: &'a Summands, block: u64) -> Self {
        let Summands { rows, columns, .. } = *summands;
        let low_rows = Self::LOW_ROWS.min(rows - 1);
        let mut tiles = vec![[V::Lanes::zeroed(); N]; Self::TILES * (1 + columns)];
        for (index, tile) in tiles.chunks_exact_mut(1 + columns).enumerate() {
            let first = index * N * V::WIDTH;
            let (signs, low) = tile.split_first_mut().expect("a tile has its signs");
            let terms = (1usize << low_rows).saturating_sub(first).min(N * V::WIDTH);
            cast_slice_mut(signs)[..terms].copy_from_slice(&PARITIES[first..][..terms]);
            for row in 0..low_rows {
                let lanes = low_signs::<V, N>(row, index);
                for (sums, &value) in low.iter_mut().zip(summands.row(row)) {
                    for (sum, &sign) in sums.iter_mut().zip(&lanes) {
                        *sum = v.add_product(*sum, sign, v.splat(value));
                    }
                }
            }
        }
        let vectors = columns.div_ceil(V::WIDTH);
        let mut high = vec![V::Lanes::zeroed(); (rows - low_rows) * vectors];
        let (sums, steps) = high.split_at_mut(vectors);
        cast_slice_mut(sums)[..columns].copy_from_slice(summands.row(rows - 1));
        for (bit, step) in steps.chunks_exact_mut(vectors).enumerate() {
            cast_slice_mut(step)[..columns].copy_from_slice(summands.row(low_rows + bit));
            add_multiple(v, sums, sign(gray(block) >> bit), step);
        }
        Walk { v, summands, block, tiles, high }
    }

    #[inline(always)]
    pub(super) fn tile(&self, index: usize) -> Tile<'_, V, N> {
        let columns = self.summands.columns;
        let tile = &self.tiles[index * (1 + columns)..][..1 + columns];
        Tile { signs: &tile[0], low: &tile[1..], high: &cast_slice(&self.high)[..columns] }
    }

    /// The product of the high rows' signs.
    #[inline(always)]
    pub(super) fn sign(&self) -> f64 {
        sign(self.block)
    }

    /// Moves to the next block, if there is one.
    #[inline(always)]
    pub(super) fn advance(&mut self) {
        self.block += 1;
        let bit = self.block.trailing_zeros() as usize;
        let vectors = self.summands.columns.div_ceil(V::WIDTH);
        let (sums, steps) = self.high.split_at_mut(vectors);
        if let Some(step) = steps.get(bit * vectors..(bit + 1) * vectors) {
            add_multiple(self.v, sums, 2.0 * sign(gray(self.block) >> bit), step);
        }
    }
}

/// The signs of a low row in the terms of a tile.
#[inline(always)]
pub(super) fn low_signs<V: Doubles, const N: usize>(row: usize, tile: usize) -> [V::Lanes; N] {
    let mut signs = [V::Lanes::zeroed(); N];
    cast_slice_mut(&mut signs)
        .copy_from_slice(&LOW_SIGNS[row][tile * N * V::WIDTH..][..N * V::WIDTH]);
    signs
}

#[inline(always)]
fn add_multiple<V: Doubles>(v: V, sums: &mut [V::Lanes], factor: f64, row: &[V::Lanes]) {
    for (sum, &value) in sums.iter_mut().zip(row) {
        *sum = v.add_product(*sum, v.splat(factor), value);
    }
}

/// A bit for each high row that is negative in `block`.
#[inline(always)]
pub(super) fn gray(block: u64) -> u64 {
    block ^ block >> 1
}

/// -1 if the lowest bit is set, and otherwise 1.
#[inline(always)]
pub(super) const fn sign(bits: u64) -> f64 {
    f64::from_bits(1f64.to_bits() | bits << 63)
}

const MOST_LOW_ROWS: usize = 6;
const MOST_TERMS: usize = 1 << MOST_LOW_ROWS;

/// For each low row, its sign in each term of a block.
static LOW_SIGNS: [[f64; MOST_TERMS]; MOST_LOW_ROWS] = {
    let (mut signs, mut index) = ([[0.0; MOST_TERMS]; MOST_LOW_ROWS], 0);
    while index < MOST_LOW_ROWS * MOST_TERMS {
        let (row, term) = (index / MOST_TERMS, index % MOST_TERMS);
        signs[row][term] = sign(term as u64 >> row);
        index += 1;
    }
    signs
};

/// For each term of a block, the product of the low rows' signs.
static PARITIES: [f64; MOST_TERMS] = {
    let (mut signs, mut term) = ([0.0; MOST_TERMS], 0);
    while term < MOST_TERMS {
        signs[term] = sign(term.count_ones() as u64);
        term += 1;
    }
    signs
};
