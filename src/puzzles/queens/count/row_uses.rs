//! The tallies of `queen-rows`: for each square, the placements that use it.
//!
//! Idea: the kernel never forms a whole placement, so each queen is credited where that is cheapest.
//! The last queen's squares are a mask, which is added to a byte for each column. The last but one
//! gets the number of those squares. The earlier ones are read from the placement's fields, once,
//! when all its children are done. That keeps the cost near two or three counts, whether placements
//! are few or many.

use bytemuck::{Pod, Zeroable, cast_slice};

use super::rows::{FIRST_PLANE, FOUND, MOST_COLUMNS, MOST_ROWS, Recorder, Row, RowCounter};
use crate::Stop;
use crate::base::budget::{Meter, Table};
use crate::base::grid::ones;
use crate::base::number::sizes::Sizes;
use crate::base::vector::{MOST_WIDTH, Vector};
use crate::puzzles::queens::model::BoardShape;
use crate::puzzles::queens::uses::SquareUses;

const BYTE: usize = u8::BITS as usize;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct RowTally {
    /// Byte `b` of each word of `bytes[i]` counts column `8 * b + i`.
    bytes: [[u32; MOST_WIDTH]; BYTE],
    /// No byte is larger.
    load: u64,
    padding: [u64; 7],
    by_column: [u64; MOST_COLUMNS],
}

impl RowTally {
    #[cold]
    fn empty_bytes(&mut self) {
        for (column, count) in self.by_column.iter_mut().enumerate() {
            let byte = |word: &u32| u64::from(word.to_le_bytes()[column / BYTE]);
            *count += self.bytes[column % BYTE].iter().map(byte).sum::<u64>();
        }
        (self.bytes, self.load) = Default::default();
    }
}

/// The pools and tallies that one thread uses for many boards.
pub(crate) struct RowTallier<const F: usize> {
    counter: RowCounter<F>,
    /// All zero between boards.
    tallies: Table<RowTally>,
}

impl<const F: usize> RowTallier<F> {
    pub(crate) fn new(shape: BoardShape, sizes: Sizes, meter: &Meter) -> Result<Self, Stop> {
        let tallies = meter.table(shape.rows.max(shape.columns))?;
        Ok(RowTallier { counter: RowCounter::new(shape, sizes, meter)?, tallies })
    }

    /// Adds each placement of `k` queens, at least two, to the `uses`, and gives their number.
    #[inline(always)]
    pub(crate) fn tally_with(
        &mut self,
        vector: impl Vector,
        rows: &[Row],
        k: usize,
        uses: &mut SquareUses,
    ) -> Result<u128, Stop> {
        let (mut counts, tallies) = ([0; MOST_ROWS + 1], &mut self.tallies[..]);
        self.counter.count_with(vector, rows, Sizes::only(k), &mut counts, tallies)?;
        for (row, tally) in rows.iter().zip(tallies) {
            if tally.load > 0 {
                tally.empty_bytes();
            }
            for (column, square) in row.squares() {
                uses.add(square, std::mem::take(&mut tally.by_column[column]).into());
            }
        }
        Ok(counts[k])
    }
}

impl Recorder for [RowTally] {
    const IS_ON: bool = true;

    #[inline(always)]
    fn last_queens<V: Vector>(&mut self, v: V, row: usize, squares: V::Lanes) {
        let tally = &mut self[row];
        for (shift, bytes) in (0..).zip(&mut tally.bytes) {
            let bits = v.and(v.shift_right(squares, v.splat(shift)), v.splat(0x0101_0101));
            v.write(v.add(v.read(bytes, 0), bits), bytes, 0);
        }
        tally.load += 1;
        if tally.load == u64::from(u8::MAX) {
            tally.empty_bytes();
        }
    }

    #[inline(always)]
    fn queens(&mut self, row: usize, queens: &[u32], placements: &[u32]) {
        let by_column = &mut self[row].by_column;
        for (queen, &placements) in queens.iter().zip(placements) {
            by_column[queen.trailing_zeros() as usize % MOST_COLUMNS] += u64::from(placements);
        }
    }

    #[inline(always)]
    fn finished<V: Vector>(&mut self, fields: &[V::Lanes], lanes: u32) {
        let words: &[u32] = cast_slice(fields);
        for lane in ones(lanes.into()) {
            let field = |index: usize| words[index * V::WIDTH + lane];
            for column in ones(field(0).into()) {
                let planes = (FIRST_PLANE..fields.len()).rev();
                let row = planes.fold(0, |row, plane| 2 * row + (field(plane) >> column & 1));
                self[row as usize].by_column[column] += u64::from(field(FOUND));
            }
        }
    }
}
