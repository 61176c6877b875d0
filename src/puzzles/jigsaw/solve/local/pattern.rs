//! Boards that repeat themselves, with a border of their own.
//!
//! Local moves seldom reach such a board, as it needs the same order everywhere at once. But it has
//! only a few different rows and columns, so it folds into a small pattern whose cells each stand
//! for many. Edges that fold onto each other are one *joint*. If each joint has one bit, the
//! unfolded board fits together. The cost of a search does not depend on the size of the board.

use super::axis::FoldedAxis;
use crate::Stop;
use crate::base::budget::{Buffer, Meter};
use crate::puzzles::jigsaw::reduce::kind::{BOTTOM, Kind, LEFT, RIGHT, TOP};

#[derive(Clone)]
pub(super) struct FoldedPattern {
    /// The rows and the columns.
    pub(super) axes: [FoldedAxis; 2],
    /// Row by row.
    pub(super) cells: Vec<Kind>,
}

/// Where a cell lies in its pattern.
#[derive(Clone, Copy)]
pub(super) struct Site {
    /// Its row and its column.
    pub(super) lines: [usize; 2],
    /// The joint on each side that is not flat.
    pub(super) joints: [Option<usize>; 4],
}

impl FoldedPattern {
    /// The pattern whose joints are all 0, its cells' sites, and its number of joints.
    pub(super) fn blank(axes: [FoldedAxis; 2]) -> (FoldedPattern, Vec<Site>, usize) {
        let [rows, columns] = axes.each_ref().map(|axis| &axis.lines);
        let between_rows = axes[0].seams() * columns.len();
        let mut sites = Vec::new();
        for (row, across) in rows.iter().enumerate() {
            for (column, down) in columns.iter().enumerate() {
                let in_column = |seam| seam * columns.len() + column;
                let in_row = |seam| between_rows + seam * rows.len() + row;
                let mut joints = [None; 4];
                joints[TOP] = across.before.map(in_column);
                joints[BOTTOM] = across.after.map(in_column);
                joints[LEFT] = down.before.map(in_row);
                joints[RIGHT] = down.after.map(in_row);
                sites.push(Site { lines: [row, column], joints });
            }
        }
        let flats =
            |site: &Site| (0..4).map(|side| u8::from(site.joints[side].is_none()) << side).sum();
        let cells = sites.iter().map(|site| Kind::new(flats(site), 0)).collect();
        let joints = between_rows + axes[1].seams() * rows.len();
        (FoldedPattern { axes, cells }, sites, joints)
    }

    /// The number of the board's cells that fold onto a site.
    #[inline]
    pub(super) fn copies(&self, site: &Site) -> i32 {
        self.axes[0].lines[site.lines[0]].times * self.axes[1].lines[site.lines[1]].times
    }

    /// Writes the whole board, row by row.
    pub(super) fn unfold(&self, cells: &mut Buffer<Kind>, meter: &Meter) -> Result<(), Stop> {
        let [rows, columns] = &self.axes;
        let mut whole_rows = Vec::new();
        for folded in self.cells.chunks(columns.lines.len()) {
            let mut row = meter.buffer();
            columns.unfolded().try_for_each(|column| row.push(folded[column]))?;
            whole_rows.push(row);
            meter.poll()?;
        }
        cells.clear();
        cells.reserve(rows.unfolded().map(|row| whole_rows[row].len()).sum())?;
        rows.unfolded().try_for_each(|row| cells.extend_from_slice(&whole_rows[row]))
    }
}
