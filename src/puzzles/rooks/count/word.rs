//! Boards of up to 8 x 8: dynamic programming over sets of columns, four sets to a machine word.
//!
//! Idea: `ways[S]` is the number of placements in the rows so far that fill exactly the columns `S`.
//! A row adds `ways[S - c]` to it for each of its usable columns `c` in `S`.
//!
//! Exact because no entry exceeds 8!, which fits its 16 bits. Cost: a few hundred word operations
//! a row, with no allocation and no branch that depends on the board.

use super::counter::{Counter, Counters, Subject};
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::grid::BitGrid;
use crate::base::number::terms::{Sizes, Terms};
use crate::base::vector::vectorised;
use crate::engine::{Cost, Planning};

pub(super) const NAME: &str = "word";

const SIDE: usize = 8;
/// The first two columns choose one of a word's four lanes, and the others choose the word.
const LANE_COLUMNS: usize = 2;
const WORDS: usize = 1 << (SIDE - LANE_COLUMNS);
const EVEN_LANES: u64 = 0x0000_ffff_0000_ffff;

/// For a whole count.
const NANOSECONDS: f64 = 300.0;

pub(super) fn plan<'a>(subject: &Subject<'a>, _: Planning<'_>) -> Result<Counters<'a>, Stop> {
    let (grid, sizes) = (&subject.board.by_row, subject.sizes);
    Ok(if fits(grid) { vec![Box::new(Word { grid, sizes })] } else { Vec::new() })
}

struct Word<'a> {
    grid: &'a BitGrid,
    sizes: Sizes,
}

impl Counter for Word<'_> {
    fn cost(&self) -> Cost {
        Cost { nanoseconds: NANOSECONDS, bytes: 0.0 }
    }

    fn count(&self, _meter: &Meter) -> Result<Terms, Stop> {
        let counts = counts(self.grid);
        Ok(Terms::from_fn(self.sizes, |size| counts[size].into()))
    }
}

#[inline]
pub(super) fn fits(grid: &BitGrid) -> bool {
    grid.rows() <= SIDE && grid.columns() <= SIDE
}

/// The number of placements of each size on a board that [`fits`].
pub(super) fn counts(grid: &BitGrid) -> [u32; SIDE + 1] {
    vectorised!(_ => sweep(grid.words()))
}

#[inline(always)]
fn sweep(rows: &[u64]) -> [u32; SIDE + 1] {
    let mut ways = [0u64; WORDS];
    ways[0] = 1;
    for &row in rows {
        let usable = |column: usize| (row >> column & 1).wrapping_neg();
        let before = ways;
        for sum in &mut ways {
            *sum += ((*sum & EVEN_LANES) << 16 & usable(0)) + (*sum << 32 & usable(1));
        }
        add_column::<1>(&mut ways, &before, usable(2));
        add_column::<2>(&mut ways, &before, usable(3));
        add_column::<4>(&mut ways, &before, usable(4));
        add_column::<8>(&mut ways, &before, usable(5));
        add_column::<16>(&mut ways, &before, usable(6));
        add_column::<32>(&mut ways, &before, usable(7));
    }

    // The lanes of a word have 0, 1, 1 and 2 more columns than its index.
    let mut counts = [0; SIDE + 1];
    for (index, word) in ways.into_iter().enumerate() {
        let lane = |lane: u32| u32::from((word >> (16 * lane)) as u16);
        let size = index.count_ones() as usize;
        counts[size] += lane(0);
        counts[size + 1] += lane(1) + lane(2);
        counts[size + 2] += lane(3);
    }
    counts
}

/// Adds the placements with a piece in the column that is `BIT` of a word's index.
#[inline(always)]
fn add_column<const BIT: usize>(ways: &mut [u64; WORDS], before: &[u64; WORDS], usable: u64) {
    for start in (0..WORDS).step_by(2 * BIT) {
        for without in start..start + BIT {
            ways[without + BIT] += before[without] & usable;
        }
    }
}
