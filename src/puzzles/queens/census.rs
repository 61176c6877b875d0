//! How many free squares each line has, and what follows from that.

use super::board::{DIRECTIONS, STRETCH, Shape, Square};
use crate::Stop;
use crate::base::budget::{Meter, Table, Ticker};

pub(super) struct Census {
    shape: Shape,
    /// All zero between calls.
    counts: Table<u32>,
}

/// Where a search should go on.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub(super) line: usize,
    /// Whether enough queens may fit with none on this line.
    pub(super) may_stay_empty: bool,
}

pub(super) struct Outlook {
    /// No more queens fit than there are lines in one direction.
    pub(super) room: usize,
    /// The line with the fewest squares, of a direction with that few lines.
    scarcest_line: usize,
    /// The number of ways to place two queens.
    pub(super) pairs: u64,
}

impl Outlook {
    /// `None` if no further queen fits, or fewer than `needed`.
    pub(super) fn branch(&self, needed: usize) -> Option<Branch> {
        let may_stay_empty = self.room > needed;
        (self.room >= needed.max(1)).then_some(Branch { line: self.scarcest_line, may_stay_empty })
    }
}

impl Census {
    pub(super) fn new(shape: Shape, meter: &Meter) -> Result<Census, Stop> {
        Ok(Census { shape, counts: meter.table(shape.line_count())? })
    }

    pub(super) fn take(&mut self, free: &[Square], ticker: &mut Ticker) -> Result<Outlook, Stop> {
        let (shape, counts) = (self.shape, &mut self.counts[..]);
        let (mut lines_used, mut attacking_pairs) = ([0; DIRECTIONS], 0);
        for stretch in free.chunks(STRETCH) {
            ticker.tick(20 + 8 * stretch.len() as u64)?;
            for &square in stretch {
                for (direction, line) in shape.lines(square).into_iter().enumerate() {
                    // Two squares share one line at most, so no pair is counted twice.
                    attacking_pairs += u64::from(counts[line]);
                    lines_used[direction] += usize::from(counts[line] == 0);
                    counts[line] += 1;
                }
            }
        }
        let room = lines_used.into_iter().fold(usize::MAX, usize::min);
        let handicaps = lines_used.map(|used| if used == room { 0 } else { u64::MAX });
        let mut scarcest = u64::MAX;
        for stretch in free.chunks(STRETCH) {
            ticker.tick(4 * stretch.len() as u64)?;
            for &square in stretch {
                for (direction, line) in shape.lines(square).into_iter().enumerate() {
                    // A line that has been cleared already wraps round to the worst key.
                    let others = std::mem::take(&mut counts[line]).wrapping_sub(1);
                    let key = u64::from(others) << u32::BITS | line as u64;
                    scarcest = scarcest.min(key | handicaps[direction]);
                }
            }
        }
        let squares = free.len() as u64;
        let pairs = squares * squares.saturating_sub(1) / 2 - attacking_pairs;
        Ok(Outlook { room, scarcest_line: scarcest as u32 as usize, pairs })
    }
}
