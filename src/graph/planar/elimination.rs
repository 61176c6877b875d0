//! The order in which a sparse matrix is eliminated, and the entries that this fills in.
//!
//! Idea: put a perfect matching on the diagonal, make the pattern symmetric, and always eliminate a
//! pivot of least degree. On planar graphs that fills in about n log n entries.
//!
//! Cost: a union of two rows of bits for each entry of the result.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use crate::Stop;
use crate::base::budget::{Buffer, Charge, Meter};
use crate::base::grid::BitGrid;
use crate::graph::bipartite::Matching;

/// Pivots are numbered in the order of elimination. A *slot* stands for a pivot and a later one that
/// it touches, and so for one entry above the diagonal and its mirror image.
pub(super) struct Elimination {
    pub(super) pivot_of_row: Vec<usize>,
    pub(super) pivot_of_column: Vec<usize>,
    /// The first slot of each pivot, and the end of the last.
    starts: Vec<usize>,
    /// The later pivot of each slot, ascending within a pivot's slots.
    pub(super) later: Buffer<u32>,
    /// For each pivot, the earlier ones that touch it, each with the slot.
    pub(super) earlier: Vec<Vec<(u32, u32)>>,
    _charge: Charge,
}

impl Elimination {
    /// For a square matrix with these `[row, column]` entries; `None` if no permutation fits them.
    pub(super) fn new(
        order: usize,
        entries: impl Iterator<Item = [usize; 2]> + Clone,
        meter: &Meter,
    ) -> Result<Option<Elimination>, Stop> {
        let _grid = meter.charge(order * order.div_ceil(64) * size_of::<u64>())?;
        let mut grid = BitGrid::new(order, order);
        entries.clone().for_each(|[row, column]| grid.set(row, column, true));
        let Matching { row_of, size, .. } = Matching::up_to(order, &grid, meter)?;
        if size < order {
            return Ok(None);
        }
        entries.clone().for_each(|[row, column]| grid.set(row, column, false));
        for [row, column] in entries.filter(|&[row, column]| row != row_of[column]) {
            grid.set(row, row_of[column], true);
            grid.set(row_of[column], row, true);
        }

        let (mut pivot_of_row, mut starts, mut later) = (vec![0; order], vec![0], meter.buffer());
        minimum_degree(grid, meter, |row, neighbours| {
            pivot_of_row[row] = starts.len() - 1;
            later.extend_from_slice(neighbours)?;
            starts.push(later.len());
            Ok(())
        })?;
        let _charge = meter.charge(2 * later.len() * size_of::<(u32, u32)>())?;
        let mut earlier = vec![Vec::new(); order];
        for (pivot, ends) in (0..).zip(starts.windows(2)) {
            let touched: &mut [u32] = &mut later[ends[0]..ends[1]];
            touched.iter_mut().for_each(|row| *row = pivot_of_row[*row as usize] as u32);
            touched.sort_unstable();
            for (slot, &other) in (ends[0] as u32..).zip(&*touched) {
                earlier[other as usize].push((pivot, slot));
            }
        }
        let pivot_of_column = row_of.iter().map(|&row| pivot_of_row[row]).collect();
        Ok(Some(Elimination { pivot_of_row, pivot_of_column, starts, later, earlier, _charge }))
    }

    pub(super) fn pivots(&self) -> usize {
        self.earlier.len()
    }

    #[inline]
    pub(super) fn slots(&self, pivot: usize) -> Range<usize> {
        self.starts[pivot]..self.starts[pivot + 1]
    }

    /// The slot of two different pivots that touch.
    pub(super) fn slot(&self, a: usize, b: usize) -> usize {
        let slots = self.slots(a.min(b));
        slots.start + self.later[slots].partition_point(|&other| (other as usize) < a.max(b))
    }

    /// The multiplications of one factorisation.
    pub(super) fn products(&self) -> f64 {
        (0..self.pivots()).map(|pivot| (self.slots(pivot).len() as f64).powi(2)).sum()
    }
}

/// Tells `eliminate` each node of a graph in turn, with the neighbours that it then has.
fn minimum_degree(
    mut graph: BitGrid,
    meter: &Meter,
    mut eliminate: impl FnMut(usize, &[u32]) -> Result<(), Stop>,
) -> Result<(), Stop> {
    const ELIMINATED: usize = usize::MAX;
    let mut degrees: Vec<_> =
        (0..graph.rows()).map(|node| graph.ones_in_row(node).count()).collect();
    let mut queue: BinaryHeap<_> = degrees.iter().copied().zip(0..).map(Reverse).collect();
    let mut ticker = meter.ticker();
    while let Some(Reverse((degree, node))) = queue.pop() {
        if degree != degrees[node] {
            continue;
        }
        degrees[node] = ELIMINATED;
        let neighbours: Vec<u32> = graph.ones_in_row(node).map(|other| other as u32).collect();
        let words = graph.row(node).iter().copied().enumerate();
        let clique: Vec<(usize, u64)> = words.filter(|&(_, word)| word != 0).collect();
        ticker.tick((graph.words_per_row() + degree * (20 + 2 * clique.len())) as u64)?;
        for other in neighbours.iter().map(|&other| other as usize) {
            let row = graph.row_mut(other);
            for &(index, word) in &clique {
                degrees[other] += (word & !row[index]).count_ones() as usize;
                row[index] |= word;
            }
            graph.set(other, other, false);
            graph.set(other, node, false);
            degrees[other] -= 2;
            queue.push(Reverse((degrees[other], other)));
        }
        eliminate(node, &neighbours)?;
    }
    Ok(())
}
