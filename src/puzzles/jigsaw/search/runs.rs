//! A lookahead bound for the rectangle that is still empty, from its runs: longest stretches of
//! equal joints along a row or column.
//!
//! A run begins at the rectangle's near side or at a piece that switches to its joint, and it ends
//! at the far side or at a piece that switches away. So the counts tell how many runs there are,
//! and how many at least span the rectangle. Two runs share at most one piece, two spanning runs
//! share exactly one, and no run is longer than the rectangle.

use super::tree::{JointPatterns, WITH_JOINT};
use crate::puzzles::jigsaw::reduce::kind::{LEFT, TOP, opposite};

/// The pieces at hand, by pattern.
type Counts = [u32; 16];

/// The runs of one joint in one direction.
struct Runs {
    total: u32,
    spanning: u32,
    /// The patterns that lie on such a run, and those that it passes through.
    touching: JointPatterns,
    carrying: JointPatterns,
}

impl Runs {
    #[inline(always)]
    fn new(counts: &Counts, near: usize, joint: usize, at_near_side: u32) -> Runs {
        let (behind, ahead) = (WITH_JOINT[near][joint], WITH_JOINT[opposite(near)][joint]);
        Runs {
            total: at_near_side + pieces(counts, ahead & !behind),
            spanning: at_near_side.saturating_sub(pieces(counts, behind & !ahead)),
            touching: behind | ahead,
            carrying: behind & ahead,
        }
    }

    #[inline(always)]
    fn fit_lines(&self, counts: &Counts, length: u32) -> bool {
        (self.spanning * length <= pieces(counts, self.carrying))
            & (pieces(counts, self.touching) <= self.total * length)
    }

    #[inline(always)]
    fn fit_across(&self, counts: &Counts, other: &Runs) -> bool {
        (self.spanning * other.spanning <= pieces(counts, self.carrying & other.carrying))
            & (pieces(counts, self.touching & other.touching) <= self.total * other.total)
    }
}

/// Once inlined, the set is a constant and this a plain sum.
#[inline(always)]
fn pieces(counts: &Counts, patterns: JointPatterns) -> u32 {
    let mut sum = 0;
    for (pattern, count) in counts.iter().enumerate() {
        sum += count * u32::from(patterns >> pattern & 1);
    }
    sum
}

/// False only if the pieces cannot fill `rows` by `cols` places that have so many joints of 1 along
/// their left side and their top.
pub(super) fn can_fit(counts: &Counts, [rows, cols]: [u32; 2], [left, top]: [u32; 2]) -> bool {
    let across = [Runs::new(counts, LEFT, 0, rows - left), Runs::new(counts, LEFT, 1, left)];
    let down = [Runs::new(counts, TOP, 0, cols - top), Runs::new(counts, TOP, 1, top)];
    // Spelt out, so that every set of patterns is a constant.
    let lines_fit = across[0].fit_lines(counts, cols)
        & across[1].fit_lines(counts, cols)
        & down[0].fit_lines(counts, rows)
        & down[1].fit_lines(counts, rows);
    let crossings_fit = across[0].fit_across(counts, &down[0])
        & across[0].fit_across(counts, &down[1])
        & across[1].fit_across(counts, &down[0])
        & across[1].fit_across(counts, &down[1]);
    lines_fit & crossings_fit
}
