//! Counts the free squares on each line, in two passes over them. That gives a search its bound,
//! its next branch and the number of ways to place the last two queens.

use super::model::{BoardShape, DIRECTIONS, SQUARES_PER_TICK, Square};
use crate::Stop;
use crate::base::budget::{Meter, Table, Ticker};

pub(super) struct LineCounter {
    shape: BoardShape,
    /// All zero between calls.
    counts: Table<u32>,
}

/// The line on which a search should branch next.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub(super) line: usize,
    /// Whether enough queens may fit with none on this line.
    pub(super) may_stay_empty: bool,
}

pub(super) struct LineSummary {
    /// An upper bound on the queens that fit: the fewest lines with a square in any one direction.
    pub(super) capacity: usize,
    /// The line with the fewest squares, among the directions that set `capacity`.
    scarcest_line: usize,
    /// The number of ways to place two queens.
    pub(super) pairs: u64,
}

impl LineSummary {
    /// `None` if no further queen fits, or fewer than `needed`.
    pub(super) fn branch(&self, needed: usize) -> Option<Branch> {
        let may_stay_empty = self.capacity > needed;
        (self.capacity >= needed.max(1))
            .then_some(Branch { line: self.scarcest_line, may_stay_empty })
    }
}

impl LineCounter {
    pub(super) fn new(shape: BoardShape, meter: &Meter) -> Result<LineCounter, Stop> {
        Ok(LineCounter { shape, counts: meter.table(shape.line_count())? })
    }

    /// Shows `visit` each of the `free` squares, with the number of them that it does not attack.
    pub(super) fn partners(
        &mut self,
        free: &[Square],
        ticker: &mut Ticker,
        mut visit: impl FnMut(Square, usize),
    ) -> Result<(), Stop> {
        let (shape, counts) = (self.shape, &mut self.counts[..]);
        for chunk in free.chunks(SQUARES_PER_TICK) {
            ticker.tick(20 + 6 * chunk.len() as u64)?;
            chunk.iter().flat_map(|&square| shape.lines(square)).for_each(|line| counts[line] += 1);
        }
        for chunk in free.chunks(SQUARES_PER_TICK) {
            ticker.tick(12 * chunk.len() as u64)?;
            for &square in chunk {
                let attacked: u32 = shape.lines(square).iter().map(|&line| counts[line] - 1).sum();
                visit(square, free.len() - 1 - attacked as usize);
            }
        }
        free.iter().flat_map(|&square| shape.lines(square)).for_each(|line| counts[line] = 0);
        Ok(())
    }

    pub(super) fn summarise(
        &mut self,
        free: &[Square],
        ticker: &mut Ticker,
    ) -> Result<LineSummary, Stop> {
        let (shape, counts) = (self.shape, &mut self.counts[..]);
        let (mut lines_used, mut attacking_pairs) = ([0; DIRECTIONS], 0);
        for chunk in free.chunks(SQUARES_PER_TICK) {
            ticker.tick(20 + 8 * chunk.len() as u64)?;
            for &square in chunk {
                for (direction, line) in shape.lines(square).into_iter().enumerate() {
                    // Two squares share one line at most, so no pair is counted twice.
                    attacking_pairs += u64::from(counts[line]);
                    lines_used[direction] += usize::from(counts[line] == 0);
                    counts[line] += 1;
                }
            }
        }
        let capacity = lines_used.into_iter().fold(usize::MAX, usize::min);
        // All ones for a direction with more lines, so that its lines never have the least key.
        let exclusions = lines_used.map(|used| if used == capacity { 0 } else { u64::MAX });
        let mut scarcest = u64::MAX;
        for chunk in free.chunks(SQUARES_PER_TICK) {
            ticker.tick(4 * chunk.len() as u64)?;
            for &square in chunk {
                for (direction, line) in shape.lines(square).into_iter().enumerate() {
                    // The key orders lines by their squares, then by number. A line that was
                    // cleared earlier in this pass wraps round to the greatest count.
                    let others = std::mem::take(&mut counts[line]).wrapping_sub(1);
                    let key = u64::from(others) << u32::BITS | line as u64;
                    scarcest = scarcest.min(key | exclusions[direction]);
                }
            }
        }
        let squares = free.len() as u64;
        let pairs = squares * squares.saturating_sub(1) / 2 - attacking_pairs;
        Ok(LineSummary { capacity, scarcest_line: scarcest as u32 as usize, pairs })
    }
}
