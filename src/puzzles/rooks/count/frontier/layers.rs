//! The frontier methods' tables as [`Layers`], for odds and samples.

use std::ops::Range;
use std::sync::Arc;

use super::graph::Graph;
use super::ranking::{self, LOW_BITS, LOW_MASK, LOW_SETS, Ranking};
use super::step::{LineStep, describe};
use crate::base::budget::{Charge, Meter};
use crate::base::grid::ones;
use crate::base::number::terms::Sizes;
use crate::puzzles::rooks::layers::{Layers, Run, Work};
use crate::puzzles::rooks::subboard::Subboard;
use crate::{Cell, Stop};

/// The steps of an order, and the cells that each one settles.
pub(super) struct LabelledSweep {
    steps: Vec<LineStep>,
    /// For each step, the cell that each label stands for: where its line crosses each line of the
    /// frontier before it, and then each joining line.
    cells: Vec<Vec<Option<Cell>>>,
    _charge: Charge,
}

impl LabelledSweep {
    pub(super) fn new(
        board: &Subboard,
        graph: &Graph,
        order: &[u32],
        meter: &Meter,
    ) -> Result<Self, Stop> {
        let cell = |line: u32, other: u32| {
            let (row, column) = (line.min(other) as usize, line.max(other) as usize);
            let column = column.checked_sub(graph.rows).filter(|_| row < graph.rows)?;
            let is_wide = board.rows() == graph.rows;
            let cell = if is_wide { Cell::new(row, column) } else { Cell::new(column, row) };
            board.by_row.get(cell.row, cell.column).then_some(cell)
        };
        let mut cells = Vec::<Vec<_>>::new();
        let steps = LineStep::list(graph, order, |line, others| {
            cells.push(others.iter().map(|&other| cell(line, other)).collect());
        });
        let _charge = meter.charge(cells.iter().map(|cells| size_of_val(&cells[..])).sum())?;
        Ok(LabelledSweep { steps, cells, _charge })
    }

    /// Calls `visit` with each source of a state, its label, and whether the line has a piece.
    #[inline(always)]
    fn sources(step: &LineStep, state: u64, mut visit: impl FnMut(u64, Option<usize>, bool)) {
        let Some(sources) = step.sources(state) else { return };
        if sources.uses_joining_line {
            let label = state.ilog2() as usize + usize::from(step.own != 0);
            return visit(sources.base, Some(label), true);
        }
        visit(sources.base, None, false);
        if step.own != 0 {
            visit(sources.base ^ step.own, None, true);
        }
        for bit in ones(sources.flips & !step.own) {
            visit(sources.base ^ 1 << bit, Some(bit), true);
        }
    }

    /// A state has a source, and a target, for each line that the step's line crosses, and two more.
    fn most_arcs(&self) -> usize {
        self.cells.iter().map(|cells| cells.iter().flatten().count()).max().unwrap_or(0) + 2
    }
}

/// A state has a value for each number of taken rows with a piece that can lead to a wanted size.
pub(in crate::puzzles::rooks) struct GradedLayers {
    sweep: Arc<LabelledSweep>,
    /// For each layer.
    grades: Vec<Range<usize>>,
}

impl GradedLayers {
    pub(super) fn new(sweep: Arc<LabelledSweep>, sizes: Sizes) -> GradedLayers {
        let rows = sweep.steps.iter().filter(|step| step.is_row).count();
        let taken = sweep.steps.iter().scan(0, |taken, step| {
            *taken += usize::from(step.is_row);
            Some(*taken)
        });
        let grades =
            |taken: usize| sizes.low.saturating_sub(rows - taken)..sizes.high.min(taken) + 1;
        GradedLayers { grades: [0].into_iter().chain(taken).map(grades).collect(), sweep }
    }

    /// Calls `visit` with each source of a state after `step`, its label, and a shift from -1 to 1:
    /// value `i` of the state gets value `i + shift` of the source, if there is such a one.
    #[inline(always)]
    pub(in crate::puzzles::rooks) fn sources(
        &self,
        step: usize,
        state: usize,
        mut visit: impl FnMut(usize, Option<usize>, isize),
    ) {
        let line = &self.sweep.steps[step];
        let dropped = (self.grades[step + 1].start - self.grades[step].start) as isize;
        LabelledSweep::sources(
            line,
            state as u64,
            #[inline(always)]
            |source, label, is_filled| {
                visit(source as usize, label, dropped - isize::from(is_filled && line.is_row));
            },
        );
    }
}

impl Layers for GradedLayers {
    fn steps(&self) -> usize {
        self.sweep.steps.len()
    }

    fn states(&self, layer: usize) -> u64 {
        layer.checked_sub(1).map_or(1, |step| 1 << self.sweep.steps[step].width)
    }

    fn span(&self, layer: usize) -> usize {
        self.grades[layer].len()
    }

    fn cells(&self, step: usize) -> &[Option<Cell>] {
        &self.sweep.cells[step]
    }

    fn most_arcs(&self) -> usize {
        self.sweep.most_arcs()
    }

    fn work(&self, step: usize) -> Work {
        let states = self.states(step + 1) as f64;
        let runs = states * self.sweep.steps[step].mean_sources();
        Work { runs, arcs: runs * self.span(step + 1) as f64 }
    }

    fn describe(&self) -> String {
        describe(&self.sweep.steps)
    }

    #[inline(always)]
    fn runs(&self, step: usize, states: Range<usize>, mut visit: impl FnMut(Run)) {
        let (line, before, after) =
            (self.sweep.steps[step], &self.grades[step], &self.grades[step + 1]);
        let overlap = |raise: usize| {
            let low = after.start.max(before.start + raise);
            let count = after.end.min(before.end + raise).saturating_sub(low);
            if count == 0 {
                (0, 0, 0)
            } else {
                (low - after.start, low - raise - before.start, count)
            }
        };
        let (if_empty, if_filled) = (overlap(0), overlap(usize::from(line.is_row)));
        let (span_before, span) = (before.len(), after.len());
        for state in states {
            LabelledSweep::sources(
                &line,
                state as u64,
                #[inline(always)]
                |source, label, is_filled| {
                    let (to, from, count) = if is_filled { if_filled } else { if_empty };
                    let (to, from) = (state * span + to, source as usize * span_before + from);
                    visit(Run { to, from, count, label, ways: 1 });
                },
            );
        }
    }
}

/// Every line gets a piece. A state has one value, and is numbered by its rank.
pub(in crate::puzzles::rooks) struct FullLayers {
    sweep: Arc<LabelledSweep>,
    /// For each layer: the bits in a state, and the number of states.
    sizes: Vec<(usize, u64)>,
    /// Empty until the layers are prepared.
    rankings: Vec<Ranking>,
}

impl FullLayers {
    /// `None` if the order shows that not every line can have a piece.
    pub(super) fn new(sweep: Arc<LabelledSweep>) -> Option<FullLayers> {
        let sizes = [(0, 1)].into_iter().chain(ranking::layers(&sweep.steps)).collect::<Vec<_>>();
        (sizes.len() > sweep.steps.len()).then(|| FullLayers { sweep, sizes, rankings: Vec::new() })
    }
}

impl Layers for FullLayers {
    fn prepare(&mut self, meter: &Meter) -> Result<(), Stop> {
        let shapes =
            [(0, 0)].into_iter().chain(self.sweep.steps.iter().map(|step| (step.width, step.rows)));
        let ranking = |((width, rows), &(size, _))| Ranking::new(width, size, rows, meter);
        self.rankings = shapes.zip(&self.sizes).map(ranking).collect::<Result<_, _>>()?;
        Ok(())
    }

    fn steps(&self) -> usize {
        self.sweep.steps.len()
    }

    fn states(&self, layer: usize) -> u64 {
        self.sizes[layer].1
    }

    fn cells(&self, step: usize) -> &[Option<Cell>] {
        &self.sweep.cells[step]
    }

    fn most_arcs(&self) -> usize {
        self.sweep.most_arcs()
    }

    fn work(&self, step: usize) -> Work {
        let runs = self.states(step + 1) as f64 * self.sweep.steps[step].mean_sources();
        Work { runs, arcs: runs }
    }

    fn describe(&self) -> String {
        describe(&self.sweep.steps)
    }

    #[inline(always)]
    fn runs(&self, step: usize, states: Range<usize>, mut visit: impl FnMut(Run)) {
        let (line, before, after) =
            (self.sweep.steps[step], &self.rankings[step], &self.rankings[step + 1]);
        let (starts, place, flipped) = (&before.starts[..], &LOW_SETS.place, before.flipped);
        let mut high = after.starts.partition_point(|&start| start <= states.start as u64) - 1;
        let (mut to, mut skipped) = (states.start, states.start - after.starts[high] as usize);
        while to < states.end {
            let lows = &Ranking::low_sets(after.size, high)[skipped..];
            for &low in &lows[..lows.len().min(states.end - to)] {
                let state = ((high as u64) << LOW_BITS | u64::from(low)) ^ after.flipped;
                LabelledSweep::sources(
                    &line,
                    state,
                    #[inline(always)]
                    |source, label, is_filled| {
                        if is_filled {
                            let set = source ^ flipped;
                            let low_rank = usize::from(place[(set & LOW_MASK) as usize]);
                            let from = starts[(set >> LOW_BITS) as usize] as usize + low_rank;
                            visit(Run { to, from, count: 1, label, ways: 1 });
                        }
                    },
                );
                to += 1;
            }
            (high, skipped) = (high + 1, 0);
        }
    }
}
