//! What the walk looks up: each row as a vector, and the column sums of every low subset, both by
//! subset (to multiply a term out) and by column and value (to sieve).
//!
//! Position `p` of a block stands for the subset `p ^ (p >> 1)`, so its size has the parity of `p`.

use super::block::{BLOCK, LOW_ROWS};
use super::lanes::{LANES, LaneLayout};
use crate::Stop;
use crate::base::budget::{Buffer, Meter, Table};
use crate::base::grid::BitGrid;
use crate::base::vector::Vector;

pub(super) type Factors = [i16; LANES];
pub(super) type LowSums = [i8; LANES];

/// A set of positions of a block, aligned to cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Positions(pub(super) [u32; BLOCK / 32]);

impl Positions {
    pub(super) const ALL: Positions = Positions([u32::MAX; BLOCK / 32]);
    pub(super) const NONE: Positions = Positions([0; BLOCK / 32]);

    /// The set that has a given vector at each index.
    #[inline(always)]
    pub(super) fn from_vectors<V: Vector>(v: V, vector: impl Fn(usize) -> V::Lanes) -> Positions {
        let mut positions = Positions::ALL;
        for index in 0..BLOCK / 32 / V::WIDTH {
            v.write(vector(index), &mut positions.0, index * V::WIDTH);
        }
        positions
    }

    #[inline(always)]
    pub(super) fn vector<V: Vector>(&self, v: V, index: usize) -> V::Lanes {
        v.read(&self.0, index * V::WIDTH)
    }

    #[inline(always)]
    pub(super) fn and(&self, v: impl Vector, other: &Positions) -> Positions {
        Positions::from_vectors(
            v,
            #[inline(always)]
            |at| v.and(self.vector(v, at), other.vector(v, at)),
        )
    }

    fn remove(&mut self, position: usize) {
        self.0[position / 32] &= !(1 << (position % 32));
    }
}

/// How a column sieves a block.
#[derive(Clone, Copy)]
pub(super) struct Sieve {
    /// The place of its factor.
    pub(super) place: u32,
    /// Where its sets start in [`Tables::spared`].
    pub(super) first_set: u32,
    /// One more than its cells in the low rows: the least sum that no low subset has.
    pub(super) out_of_reach: u16,
}

/// The columns whose last high row has just been decided.
#[derive(Clone, Default)]
pub(super) struct Level {
    /// The places of those with no cell in a low row, whose zero kills every position.
    pub(super) settled: Vec<u32>,
    pub(super) sieves: Vec<Sieve>,
}

pub(super) struct Tables {
    pub(super) layout: LaneLayout,
    /// The factors of the empty subset. A lane without a column holds 1.
    pub(super) start: Vec<Factors>,
    /// Whether the empty subset's term is subtracted.
    pub(super) start_is_negative: bool,
    /// `layout.vectors` for each high row, from the top.
    pub(super) high_rows: Table<Factors>,
    /// `layout.vectors` for each position.
    pub(super) low_sums: Table<LowSums>,
    /// For each column and each sum up to `out_of_reach`, the positions with another sum.
    pub(super) spared: Buffer<Positions>,
    /// The positions that exist: all, unless the board has fewer rows than a block.
    pub(super) positions: Positions,
    /// By the number of high rows decided, from 0.
    pub(super) levels: Vec<Level>,
}

impl Tables {
    pub(super) fn bytes(n: usize) -> usize {
        let per_column = n * size_of::<i16>() + BLOCK + (LOW_ROWS + 2) * size_of::<Positions>();
        n.next_multiple_of(LANES) * per_column
    }

    pub(super) fn new(
        board: &BitGrid,
        rows: &[usize],
        offsets: &[usize],
        meter: &Meter,
    ) -> Result<Tables, Stop> {
        let n = rows.len();
        let (high, low) = rows.split_at(n.saturating_sub(LOW_ROWS));
        let mut ticker = meter.ticker();
        let (mut degrees, mut low_degrees, mut depths) = (vec![0; n], vec![0; n], vec![0; n]);
        for (depth, &row) in rows.iter().enumerate() {
            ticker.tick(n as u64)?;
            for column in board.ones_in_row(row) {
                degrees[column] += 1;
                if depth < high.len() {
                    depths[column] = depth + 1;
                } else {
                    low_degrees[column] += 1;
                }
            }
        }
        // A square board has at most 8192 rows, so a factor fits in 16 bits.
        let bounds: Vec<usize> = (0..n).map(|j| offsets[j].max(degrees[j] - offsets[j])).collect();
        let layout = LaneLayout::new(&bounds);
        let (places, vectors) = (&layout.places, layout.vectors);

        let mut start = vec![[1; LANES]; vectors];
        for (&place, &offset) in places.iter().zip(offsets) {
            start.as_flattened_mut()[place] = -(offset as i16);
        }
        let mut high_rows = meter.table::<Factors>(high.len() * vectors)?;
        for (cells, &row) in high_rows.chunks_mut(vectors).zip(high) {
            ticker.tick(n as u64)?;
            board.ones_in_row(row).for_each(|column| cells.as_flattened_mut()[places[column]] = 1);
        }
        let low_sums = low_sums(board, low, &layout, meter)?;

        let mut levels = vec![Level::default(); high.len() + 1];
        let mut spared = meter.buffer();
        spared.resize(low_degrees.iter().map(|degree| degree + 2).sum(), Positions::ALL)?;
        let mut first_set = 0;
        for (column, &place) in places.iter().enumerate() {
            ticker.tick(BLOCK as u64)?;
            let level = &mut levels[depths[column]];
            if low_degrees[column] == 0 {
                level.settled.push(place as u32);
                continue;
            }
            let sets = &mut spared[first_set..][..low_degrees[column] + 2];
            for (position, sums) in low_sums.chunks(vectors).take(1 << low.len()).enumerate() {
                sets[sums.as_flattened()[place] as usize].remove(position);
            }
            let out_of_reach = low_degrees[column] as u16 + 1;
            level.sieves.push(Sieve {
                place: place as u32,
                first_set: first_set as u32,
                out_of_reach,
            });
            first_set += sets.len();
        }
        let mut positions = Positions::ALL;
        (1 << low.len()..BLOCK).for_each(|position| positions.remove(position));
        let start_is_negative = n % 2 == 1;
        Ok(Tables {
            layout,
            start,
            start_is_negative,
            high_rows,
            low_sums,
            spared,
            positions,
            levels,
        })
    }
}

fn low_sums(
    board: &BitGrid,
    low_rows: &[usize],
    layout: &LaneLayout,
    meter: &Meter,
) -> Result<Table<LowSums>, Stop> {
    let width = layout.vectors * LANES;
    let mut table = meter.table::<LowSums>(BLOCK * layout.vectors)?;
    let sums = table.as_flattened_mut();
    for (bit, &row) in low_rows.iter().enumerate() {
        meter.poll()?;
        let mut cells = vec![0; width];
        board.ones_in_row(row).for_each(|column| cells[layout.places[column]] = 1);
        // A Gray code goes on with its own reflection, plus the new row.
        let (without, with) = sums[..width << (bit + 1)].split_at_mut(width << bit);
        for (with, without) in with.chunks_mut(width).zip(without.rchunks(width)) {
            for ((sum, before), cell) in with.iter_mut().zip(without).zip(&cells) {
                *sum = before + cell;
            }
        }
    }
    Ok(table)
}
