//! Ways to divide a board into zones, and the sites into which a division folds its cells.

use rustc_hash::FxHashMap;

use super::texture::Periods;
use crate::Stop;
use crate::base::budget::{Buffer, Meter};
use crate::base::random::Rng;
use crate::puzzles::jigsaw::reduce::heap::Heap;

pub(super) type Zone = u16;

/// The most squares along a side of a mesh, and about the most contours.
const MOST_SQUARES: usize = 32;
const MOST_CONTOURS: usize = 2048;

#[derive(Clone, Copy, Debug)]
pub(super) enum Partition {
    Whole,
    /// Squares, each cut into four triangles by its diagonals. A few zones make any coarse shape.
    Mesh {
        side: usize,
    },
    /// The bands between contour lines, which make many long boundaries with few corners.
    Contours {
        height: Height,
        thickness: usize,
    },
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Height {
    /// The distance from the border plus `bevel`, or that from the nearest corner if it is less.
    Pyramid { bevel: usize },
    /// It rises by so much a row and a column.
    Plane { rises: [isize; 2] },
}

/// Cells that hold the same kind in every mosaic.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Site {
    /// Of the cell, the one above it and the one to its left. Its own stands in for a missing one.
    pub(super) zones: [Zone; 3],
    pub(super) phase: u8,
    pub(super) flats: u8,
}

impl Partition {
    /// The contours that are tried first: nested rectangles, and the two diagonals.
    pub(super) fn plain_contours(heap: &Heap, index: usize) -> Option<Partition> {
        const HEIGHTS: [Height; 3] = [
            Height::Pyramid { bevel: 0 },
            Height::Plane { rises: [1, 1] },
            Height::Plane { rises: [1, -1] },
        ];
        Some(Partition::contours(heap, *HEIGHTS.get(index)?, 1))
    }

    /// About `squares` squares along each side of a square board.
    pub(super) fn mesh(heap: &Heap, squares: usize, periods: Periods) -> Partition {
        let finest = heap.rows.max(heap.cols).div_ceil(MOST_SQUARES);
        let side = heap.cells().isqrt().div_ceil(squares).max(finest).max(2);
        // Parallel boundaries then meet the textures in the same phase.
        Partition::Mesh { side: side.next_multiple_of(periods.common()) }
    }

    pub(super) fn random_contours(heap: &Heap, rng: &mut Rng) -> Partition {
        /// Of rows to a column, or the reverse.
        const SLOPES: [isize; 6] = [0, 1, 1, 1, 2, 3];
        let slope = SLOPES[rng.below(SLOPES.len())];
        let sign = [1, -1][rng.below(2)];
        let height = match rng.below(6) {
            0 => Height::Pyramid { bevel: 0 },
            1 => Height::Pyramid { bevel: rng.below(heap.rows.min(heap.cols)) },
            2 | 3 => Height::Plane { rises: [1, sign * slope] },
            _ => Height::Plane { rises: [slope, sign] },
        };
        Partition::contours(heap, height, rng.between(1, 3))
    }

    fn contours(heap: &Heap, height: Height, thinnest: usize) -> Partition {
        let (last_row, last_column) = (heap.rows - 1, heap.cols - 1);
        let peaks = [(last_row, 0), (last_row, last_column), (last_row / 2, last_column / 2)];
        let highest =
            peaks.map(|(row, column)| height.at(heap, row, column)).into_iter().fold(0, usize::max);
        Partition::Contours { height, thickness: thinnest + highest / MOST_CONTOURS }
    }

    /// Writes the zone of each cell of a row.
    pub(super) fn zones_of_row(self, heap: &Heap, row: usize, zones: &mut [Zone]) {
        match self {
            Partition::Whole => zones.fill(0),
            Partition::Mesh { side } => {
                let (first, y) = (row / side * heap.cols.div_ceil(side), row % side);
                for (square, zones) in zones.chunks_mut(side).enumerate() {
                    for (x, zone) in zones.iter_mut().enumerate() {
                        let triangle = 2 * usize::from(y > x) + usize::from(y + x >= side);
                        *zone = (4 * (first + square) + triangle) as Zone;
                    }
                }
            }
            Partition::Contours { height, thickness } => {
                for (column, zone) in zones.iter_mut().enumerate() {
                    *zone = (height.at(heap, row, column) / thickness) as Zone;
                }
            }
        }
    }

    /// Each site with its number of cells.
    pub(super) fn sites(
        self,
        heap: &Heap,
        periods: Periods,
        meter: &Meter,
    ) -> Result<Buffer<(Site, i32)>, Stop> {
        let [mut above, mut here] = [meter.buffer(), meter.buffer()];
        above.resize(heap.cols, 0)?;
        here.resize(heap.cols, 0)?;
        self.zones_of_row(heap, 0, &mut above);
        let (mut copies, mut charge) = (FxHashMap::<Site, i32>::default(), meter.charge(0)?);
        let mut ticker = meter.ticker();
        for row in 0..heap.rows {
            self.zones_of_row(heap, row, &mut here);
            let zones_at = |x: usize| [here[x], above[x], here[x.saturating_sub(1)]];
            let mut start = 0;
            while start < heap.cols {
                let (zones, flats) = (zones_at(start), heap.flats_at(row, start));
                let inner_end = if start == 0 { 0 } else { heap.cols - 1 };
                let run = 1 + (start + 1..inner_end).take_while(|&x| zones_at(x) == zones).count();
                if copies.len() + periods.columns > copies.capacity() {
                    // The table doubles, and the old one lives until it has been copied.
                    charge
                        .resize(4 * (copies.len() + periods.columns) * size_of::<(Site, i32)>())?;
                }
                for step in 0..run.min(periods.columns) {
                    let site = Site { zones, phase: periods.phase(row, start + step) as u8, flats };
                    *copies.entry(site).or_default() +=
                        (run - step).div_ceil(periods.columns) as i32;
                }
                start += run;
            }
            ticker.tick(4 * heap.cols as u64)?;
            std::mem::swap(&mut above, &mut here);
        }
        let mut sites = meter.buffer();
        copies.into_iter().try_for_each(|site| sites.push(site))?;
        sites.sort_unstable();
        Ok(sites)
    }
}

impl Height {
    #[inline]
    fn at(self, heap: &Heap, row: usize, column: usize) -> usize {
        let (rows_left, columns_left) = (heap.rows - 1 - row, heap.cols - 1 - column);
        match self {
            Height::Pyramid { bevel } => {
                let (y, x) = (row.min(rows_left), column.min(columns_left));
                (y.min(x) + bevel).min(y + x)
            }
            Height::Plane { rises: [down, across] } => {
                let x = if across < 0 { columns_left } else { column };
                down.unsigned_abs() * row + across.unsigned_abs() * x
            }
        }
    }
}
