//! The search among boards that repeat themselves: tilings, stripes, blocks and frames.
//!
//! Such a board is a crystal, which flips and ripples can hardly grow. But it has only a few
//! different rows and columns, so it folds into a small pattern whose cells each stand for many.
//! Patterns of random periods and bands are annealed, in their edges and in the widths of their
//! bands. Edges that fold onto each other flip together, so the unfolded board always fits. The
//! cost does not depend on the size of the board.

use std::collections::BTreeMap;

use super::axis::Axis;
use super::goal::{CLASSES, Classes, Goal, PerClass, each_of};
use super::sides::{Sides, flipped};
use super::walk::is_accepted;
use crate::Stop;
use crate::budget::{Buffer, Meter};
use crate::jigsaw::heap::Heap;
use crate::jigsaw::kind::{BOTTOM, Kind, LEFT, RIGHT, TOP};
use crate::random::Rng;

/// The longest period and the most bands: usually, and in one attempt of `AMBITIOUS_EVERY`.
const PERIODS: [usize; 2] = [4, 8];
const BANDS: [usize; 2] = [3, 5];
const AMBITIOUS_EVERY: usize = 8;

const STEPS_PER_EDGE: usize = 100;
const WORK_PER_STEP: u64 = 12;
/// The first temperature, as a share of the cost of having the whole board in one wrong class.
const FIRST_HEAT: f32 = 0.2;
/// What is left of the temperature when the edges have frozen.
const FROZEN: f32 = 0.25;
/// The share of steps that resize a band, while the edges freeze and afterwards.
const STRETCH_PERCENT: [usize; 2] = [25, 70];

#[derive(Clone)]
pub(super) struct Pattern {
    /// The rows and the columns.
    axes: [Axis; 2],
    cells: Vec<Kind>,
    pub(super) distance: u32,
}

impl Pattern {
    /// The closest pattern of one random layout, and the work that it took.
    pub(super) fn anneal(heap: &Heap, goal: &Goal, rng: &mut Rng) -> (Pattern, u64) {
        let mut annealer = Annealer::new(random_axes(heap, rng), goal);
        let steps = STEPS_PER_EDGE * annealer.edges.len();
        let first = FIRST_HEAT * root(heap.cells() as i32);
        let mut done = annealer.cool(first, first * FROZEN, steps, STRETCH_PERCENT[0], rng);
        if !annealer.stretchable.is_empty() {
            // One line more or less changes the cost very little, so widths freeze much later.
            let last = first * FROZEN / heap.rows.max(heap.cols) as f32;
            done += annealer.cool(first * FROZEN, last, steps / 4, STRETCH_PERCENT[1], rng);
        }
        (annealer.closest, (done + annealer.pattern.cells.len()) as u64 * WORK_PER_STEP)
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

fn random_axes(heap: &Heap, rng: &mut Rng) -> [Axis; 2] {
    const LAYOUTS: [[bool; 2]; 8] = {
        let (tiled, blocks) = ([false; 2], [true; 2]);
        [tiled, tiled, tiled, tiled, blocks, blocks, [false, true], [true, false]]
    };
    let ambition = usize::from(rng.below(AMBITIOUS_EVERY) == 0);
    let [banded_rows, banded_columns] = LAYOUTS[rng.below(LAYOUTS.len())];
    [(heap.rows, banded_rows), (heap.cols, banded_columns)].map(|(length, is_banded)| {
        if is_banded {
            Axis::banded(length, rng.between(2, BANDS[ambition]))
        } else {
            Axis::periodic(length, rng.between(1, PERIODS[ambition]))
        }
    })
}

/// Counts are compared by their fourth roots, so that a scarce class has a say beside a vast one.
#[inline]
fn root(count: i32) -> f32 {
    (count as f32).sqrt().sqrt()
}

/// Moves `amount` lines of one axis from one band to another.
#[derive(Clone, Copy)]
struct Stretch {
    axis: usize,
    from: usize,
    to: usize,
    amount: i32,
}

struct Annealer<'a> {
    goal: &'a Goal,
    pattern: Pattern,
    closest: Pattern,
    /// For each folded edge, the sides of cells that lie on it.
    edges: Vec<Vec<(usize, Sides)>>,
    /// For each cell, its distinct edges.
    edges_around: Vec<Vec<usize>>,
    /// Each cell's row and column.
    lines_of: Vec<[usize; 2]>,
    /// The axes with several bands, and those bands.
    stretchable: Vec<(usize, Vec<usize>)>,
    counts: PerClass<i32>,
    touched: Classes,
    /// Each class's cost when a step was last accepted.
    costs: PerClass<f32>,
    wanted_roots: PerClass<f32>,
}

impl<'a> Annealer<'a> {
    fn new(axes: [Axis; 2], goal: &'a Goal) -> Annealer<'a> {
        let (mut cells, mut lines_of) = (Vec::new(), Vec::new());
        let mut edges = BTreeMap::<_, Vec<_>>::new();
        for (row, across) in axes[0].lines.iter().enumerate() {
            for (column, down) in axes[1].lines.iter().enumerate() {
                let mut flats = 0;
                for (side, axis, seam, line) in [
                    (TOP, 0, across.before, column),
                    (BOTTOM, 0, across.after, column),
                    (LEFT, 1, down.before, row),
                    (RIGHT, 1, down.after, row),
                ] {
                    match seam {
                        Some(seam) => {
                            edges
                                .entry((axis, seam, line))
                                .or_default()
                                .push((cells.len(), 1 << side));
                        }
                        None => flats |= 1 << side,
                    }
                }
                cells.push(Kind::new(flats, 0));
                lines_of.push([row, column]);
            }
        }
        let edges: Vec<_> = edges.into_values().collect();
        let mut edges_around = vec![Vec::new(); cells.len()];
        for (edge, sides) in edges.iter().enumerate() {
            sides.iter().for_each(|&(cell, _)| edges_around[cell].push(edge));
        }
        edges_around.iter_mut().for_each(Vec::dedup);
        let bands = axes.iter().map(Axis::bands).enumerate();
        let stretchable = bands.filter(|(_, bands)| bands.len() > 1).collect();
        let pattern = Pattern { axes, cells, distance: u32::MAX };
        let mut annealer = Annealer {
            goal,
            closest: pattern.clone(),
            pattern,
            edges,
            edges_around,
            lines_of,
            stretchable,
            counts: [0; CLASSES],
            touched: !0,
            costs: [0.0; CLASSES],
            wanted_roots: goal.wanted.map(root),
        };
        for cell in 0..annealer.pattern.cells.len() {
            annealer.count(cell, annealer.copies(cell));
        }
        annealer.accept();
        annealer
    }

    /// Takes up to `steps` steps while the temperature falls, and returns how many.
    fn cool(
        &mut self,
        first: f32,
        last: f32,
        steps: usize,
        stretch_percent: usize,
        rng: &mut Rng,
    ) -> usize {
        let (mut coldness, cooling) = (1.0 / first, libm::powf(first / last, 1.0 / steps as f32));
        for step in 0..steps {
            if self.closest.distance == 0 {
                return step;
            }
            coldness *= cooling;
            self.touched = 0;
            if !self.stretchable.is_empty() && rng.percent(stretch_percent) {
                let stretch = self.random_stretch(rng);
                self.stretch(stretch);
                if !self.judge(coldness, rng) {
                    self.stretch(Stretch { amount: -stretch.amount, ..stretch });
                }
            } else {
                let cell = rng.below(self.pattern.cells.len());
                let around = self.edges_around[cell].len();
                let chosen = match rng.below(2) {
                    0 => 1 << rng.below(around),
                    _ => rng.between(1, (1 << around) - 1),
                };
                self.flip_around(cell, chosen as u64);
                if !self.judge(coldness, rng) {
                    self.flip_around(cell, chosen as u64);
                }
            }
        }
        steps
    }

    fn copies(&self, cell: usize) -> i32 {
        let ([rows, columns], [row, column]) = (&self.pattern.axes, self.lines_of[cell]);
        rows.lines[row].times * columns.lines[column].times
    }

    #[inline]
    fn count(&mut self, cell: usize, copies: i32) {
        let class = self.goal.class(self.pattern.cells[cell]);
        self.counts[class] += copies;
        self.touched |= 1 << class;
    }

    /// Flips those of a cell's edges whose bit is set in `chosen`.
    fn flip_around(&mut self, cell: usize, chosen: u64) {
        for index in each_of(chosen) {
            let edge = self.edges_around[cell][index];
            for index in 0..self.edges[edge].len() {
                let (cell, side) = self.edges[edge][index];
                let copies = self.copies(cell);
                self.count(cell, -copies);
                self.pattern.cells[cell] = flipped(self.pattern.cells[cell], side);
                self.count(cell, copies);
            }
        }
    }

    /// Every scale of amount is as likely as another.
    fn random_stretch(&self, rng: &mut Rng) -> Stretch {
        let (axis, bands) = &self.stretchable[rng.below(self.stretchable.len())];
        let first = rng.below(bands.len());
        let (from, to) =
            (bands[first], bands[(first + rng.between(1, bands.len() - 1)) % bands.len()]);
        let width = self.pattern.axes[*axis].lines[from].times as usize;
        let amount = width.checked_ilog2().map_or(0, |scales| {
            let most = width >> rng.between(0, scales as usize);
            rng.between(1, most)
        });
        Stretch { axis: *axis, from, to, amount: amount as i32 }
    }

    fn stretch(&mut self, Stretch { axis, from, to, amount }: Stretch) {
        let strides = [self.pattern.axes[1].lines.len(), 1];
        for (band, amount) in [(from, -amount), (to, amount)] {
            self.pattern.axes[axis].lines[band].times += amount;
            for crossing in 0..self.pattern.axes[1 - axis].lines.len() {
                let cell = band * strides[axis] + crossing * strides[1 - axis];
                self.count(cell, amount * self.pattern.axes[1 - axis].lines[crossing].times);
            }
        }
    }

    #[inline]
    fn cost(&self, class: usize) -> f32 {
        (root(self.counts[class]) - self.wanted_roots[class]).abs()
    }

    /// Whether the step just made stands. If not, the caller undoes it.
    fn judge(&mut self, coldness: f32, rng: &mut Rng) -> bool {
        let added: f32 =
            each_of(self.touched).map(|class| self.cost(class) - self.costs[class]).sum();
        let stands = is_accepted(added * coldness, rng);
        if stands {
            self.accept();
        }
        stands
    }

    fn accept(&mut self) {
        each_of(self.touched).for_each(|class| self.costs[class] = self.cost(class));
        self.pattern.distance = self.goal.distance(&self.counts);
        if self.pattern.distance < self.closest.distance {
            self.closest = self.pattern.clone();
        }
    }
}
