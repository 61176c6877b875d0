//! Dense boards, few pieces and repeated lines: a value for each set of filled columns.
//!
//! Idea: take the rows one by one. What is still possible depends only on which columns have a
//! piece, and of columns with equal weights only on how many of each kind do. A row that takes a
//! kind with m empty columns has m ways to do so. Every placement is thus built in exactly one way.
//!
//! A state lists the kinds of its pieces in ascending order. States are numbered by their size and
//! then colexicographically, as in the combinatorial number system, so a layer holds only the sizes
//! that can lead to a wanted one. Cost: for each row, a product for each piece of each such state.

use std::ops::Range;

use super::passes::{self, Paths};
use super::subject::{Core, Planned, Subject};
use crate::base::budget::{Buffer, Meter};
use crate::base::grid::BitGrid;
use crate::base::number::terms::Sizes;
use crate::engine::{Planning, Variant};
use crate::puzzles::rooks::layers::{Layers, Run, Work};
use crate::puzzles::rooks::weights::Bits;
use crate::{Cell, Stop};

/// With more kinds times sizes than this, the states are far beyond any memory.
const MOST_RANKS: usize = 1 << 20;

pub(super) fn plan_subset<'a>(subject: &Subject<'a>, planning: Planning<'_>) -> Planned<'a> {
    let singles = |by_column: &BitGrid, _| Some((0..by_column.rows()).map(|c| vec![c]).collect());
    plan(subject, planning, singles)
}

pub(super) fn plan_twins<'a>(subject: &Subject<'a>, planning: Planning<'_>) -> Planned<'a> {
    plan(subject, planning, |by_column, is_transposed| {
        let mut lines: Vec<_> = (0..by_column.rows()).map(|line| (Vec::new(), line)).collect();
        for (cell, weight) in &subject.core.weights.entries {
            let Cell { row, column } = oriented(*cell, is_transposed);
            lines[column].0.push((row, Bits::of(weight)));
        }
        lines.sort_unstable();
        let kinds = lines.chunk_by(|a, b| a.0 == b.0);
        let kinds: Vec<_> = kinds.map(|kind| kind.iter().map(|line| line.1).collect()).collect();
        (kinds.len() < lines.len()).then_some(kinds)
    })
}

/// Offers the quicker of the two directions. `kinds` groups the columns of one.
fn plan<'a>(
    subject: &Subject<'a>,
    planning: Planning<'_>,
    kinds: impl Fn(&BitGrid, bool) -> Option<Vec<Vec<usize>>>,
) -> Planned<'a> {
    let (core, board) = (subject.core, &subject.core.board);
    let offer = |(by_column, is_transposed): (&'a BitGrid, bool)| {
        let mut kinds = kinds(by_column, is_transposed)?;
        if planning.variant == Variant::Alternative {
            kinds.reverse();
        }
        Some(passes::offer(subject, Subsets::new(core, by_column, is_transposed, kinds)?))
    };
    let offers = [(&board.by_column, false), (&board.by_row, true)].into_iter().filter_map(offer);
    Ok(offers.min_by(|a, b| a.0.nanoseconds.total_cmp(&b.0.nanoseconds)))
}

fn oriented(cell: Cell, is_transposed: bool) -> Cell {
    if is_transposed { Cell::new(cell.column, cell.row) } else { cell }
}

/// Step `i` takes row `i`. The columns, kind by kind, are its labels, and the `j`th piece of a kind
/// has the label of its `j`th column.
struct Subsets<'a> {
    by_column: &'a BitGrid,
    is_transposed: bool,
    sizes: Sizes,
    /// For each label, its column and its kind.
    labels: Vec<(usize, usize)>,
    /// For each kind and one more, its first label.
    starts: Vec<usize>,
    /// For each kind and one more, and each size: the states of that size that use only earlier
    /// kinds. They saturate where no memory would hold them.
    ranks: Vec<usize>,
    /// For each size and one more: the smaller states, and the arcs into those if no cell is a hole.
    smaller: Vec<(f64, f64)>,
    /// The share of the cells that are usable.
    density: f64,
    /// Once prepared, the cell of each label in each row.
    cells: Option<Buffer<Option<Cell>>>,
}

impl<'a> Subsets<'a> {
    fn new(
        core: &Core,
        by_column: &'a BitGrid,
        is_transposed: bool,
        kinds: Vec<Vec<usize>>,
    ) -> Option<Subsets<'a>> {
        let (sizes, width) = (core.sizes, core.sizes.high + 1);
        if (kinds.len() + 1).saturating_mul(width) > MOST_RANKS {
            return None;
        }
        let (mut labels, mut starts) = (Vec::new(), vec![0]);
        let mut states: Vec<f64> = (0..width).map(|size| f64::from(u8::from(size == 0))).collect();
        let mut ranks: Vec<usize> = states.iter().map(|&count| count as usize).collect();
        for (kind, columns) in kinds.iter().enumerate() {
            labels.extend(columns.iter().map(|&column| (column, kind)));
            starts.push(labels.len());
            for size in (0..width).rev() {
                let sum: f64 = states[size.saturating_sub(columns.len())..=size].iter().sum();
                states[size] = sum.min(1e250);
            }
            ranks.extend(states.iter().map(|&count| count as usize));
        }
        let mut smaller = vec![(0.0, 0.0)];
        for (size, count) in states.into_iter().enumerate() {
            let (states, arcs) = smaller[size];
            smaller.push((states + count, arcs + count * size.min(kinds.len()) as f64));
        }
        let cells = (by_column.rows() * by_column.columns()).max(1);
        let density = core.weights.entries.len() as f64 / cells as f64;
        Some(Subsets {
            by_column,
            is_transposed,
            sizes,
            labels,
            starts,
            ranks,
            smaller,
            density,
            cells: None,
        })
    }

    /// The sizes of the states in a layer.
    fn live(&self, layer: usize) -> Sizes {
        self.sizes.helped_by(self.steps() - layer).at_most(layer)
    }

    /// The place in a layer of the first state of a size.
    fn first(&self, layer: usize, size: usize) -> usize {
        (self.smaller[size].0 - self.smaller[self.live(layer).low].0) as usize
    }

    /// What a piece of this `kind` adds to the rank of a state in which it is the `nth`, from 1.
    #[inline(always)]
    fn rank(&self, kind: usize, nth: usize) -> usize {
        self.ranks[kind * (self.sizes.high + 1) + nth]
    }

    fn unrank(&self, size: usize, mut rank: usize) -> Vec<usize> {
        let (mut pieces, mut kind) = (vec![0; size], self.starts.len() - 1);
        for nth in (1..=size).rev() {
            while self.rank(kind, nth) > rank {
                kind -= 1;
            }
            pieces[nth - 1] = kind;
            rank -= self.rank(kind, nth);
        }
        pieces
    }

    /// Goes to the next state of the same size, if there is one.
    #[inline(always)]
    fn advance(&self, pieces: &mut [usize]) {
        let can_rise = |&at: &usize| {
            let next = pieces[at] + 1;
            self.starts.get(next + 1).is_some_and(|end| {
                pieces.get(at + 1).is_none_or(|&above| above >= next)
                    && pieces.get(at + end - self.starts[next]) != Some(&next)
            })
        };
        if let Some(at) = (0..pieces.len()).find(can_rise) {
            pieces[at] += 1;
            pieces[..at].iter_mut().zip(&self.labels).for_each(|(piece, label)| *piece = label.1);
        }
    }
}

impl Layers for Subsets<'_> {
    fn prepare(&mut self, meter: &Meter) -> Result<(), Stop> {
        let mut cells = meter.buffer();
        cells.reserve(self.steps().saturating_mul(self.labels.len()))?;
        for row in 0..self.steps() {
            meter.poll()?;
            for &(column, _) in &self.labels {
                let cell = oriented(Cell::new(row, column), self.is_transposed);
                cells.push(self.by_column.get(column, row).then_some(cell))?;
            }
        }
        self.cells = Some(cells);
        Ok(())
    }

    fn steps(&self) -> usize {
        self.by_column.columns()
    }

    fn states(&self, layer: usize) -> u64 {
        self.length(layer) as u64
    }

    fn length(&self, layer: usize) -> f64 {
        let Sizes { low, high, .. } = self.live(layer);
        self.smaller[high + 1].0 - self.smaller[low].0
    }

    fn cells(&self, step: usize) -> &[Option<Cell>] {
        let labels = self.labels.len();
        self.cells.as_ref().map_or(&[], |cells| &cells[step * labels..][..labels])
    }

    fn most_arcs(&self) -> usize {
        self.starts.len()
    }

    fn work(&self, step: usize) -> Work {
        let (Sizes { low, high, .. }, states) = (self.live(step + 1), self.length(step + 1));
        let pieces = self.smaller[high + 1].1 - self.smaller[low].1;
        Work { runs: 3.0 * states + pieces, arcs: states + self.density * pieces }
    }

    fn describe(&self) -> String {
        format!("sets of {} lines of {} kinds", self.labels.len(), self.starts.len() - 1)
    }

    #[inline(always)]
    fn runs(&self, step: usize, states: Range<usize>, mut visit: impl FnMut(Run)) {
        let (cells, before) = (self.cells(step), self.live(step).iter());
        for size in self.live(step + 1).iter() {
            let (first, end) = (self.first(step + 1, size), self.first(step + 1, size + 1));
            let states = states.start.max(first)..states.end.min(end);
            if states.is_empty() {
                continue;
            }
            let first_before = |size| before.contains(&size).then(|| self.first(step, size));
            let (same, fewer) = (first_before(size), first_before(size.wrapping_sub(1)));
            let mut pieces = self.unrank(size, states.start - first);
            for to in states {
                if let Some(same) = same {
                    visit(Run { to, from: same + to - first, count: 1, label: None, ways: 1 });
                }
                // Without a piece, those below it keep their places and those above move down.
                let (mut from, mut at) = (fewer.map_or(0, |fewer| fewer + to - first), size);
                while fewer.is_some() && at > 0 {
                    let (kind, top) = (pieces[at - 1], at);
                    let without = from - self.rank(kind, top);
                    while at > 0 && pieces[at - 1] == kind {
                        at -= 1;
                    }
                    let label = self.starts[kind] + top - at - 1;
                    if cells[label].is_some() {
                        let ways = self.starts[kind + 1] - label;
                        visit(Run { to, from: without, count: 1, label: Some(label), ways });
                    }
                    from = without + self.rank(kind, at);
                }
                self.advance(&mut pieces);
            }
        }
    }
}

impl Paths for Subsets<'_> {
    fn ends(&self, index: usize) -> Range<usize> {
        let size = self.sizes.low + index;
        self.first(self.steps(), size)..self.first(self.steps(), size + 1)
    }

    fn alike(&self, label: usize) -> Range<usize> {
        let kind = self.labels[label].1;
        self.starts[kind]..self.starts[kind + 1]
    }
}
