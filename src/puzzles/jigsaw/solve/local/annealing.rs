//! Simulated annealing over [`FoldedPattern`]s, in their joints and in the widths of their bands.
//!
//! Each attempt draws a layout of periods or bands and cools it once, in about a millisecond. A
//! pattern that only comes close is of use too: as the start of a walk, or as a repair.

use super::axis::FoldedAxis;
use super::goal::{Classes, Goal, PerClass, each_of};
use super::pattern::{FoldedPattern, Site};
use super::sides::{Sides, flipped};
use super::walk::is_accepted;
use crate::base::random::Rng;
use crate::puzzles::jigsaw::reduce::heap::Heap;
use crate::puzzles::jigsaw::reduce::kind::CLASSES;

/// The longest period and the most bands: usually, and in one attempt of `LARGE_LAYOUT_EVERY`.
const PERIODS: [usize; 2] = [4, 8];
const BANDS: [usize; 2] = [3, 5];
const LARGE_LAYOUT_EVERY: usize = 8;

const STEPS_PER_JOINT: usize = 100;
/// One proposal with its test, in the unit of `NANOSECONDS_PER_WORK`.
const WORK_PER_STEP: u64 = 12;
/// The first temperature, as a share of the cost of having the whole board in one wrong class.
const FIRST_TEMPERATURE: f32 = 0.2;
/// The share of the first temperature at which the joints no longer change.
const FROZEN: f32 = 0.25;
/// The share of steps that resize a band, while the joints freeze and afterwards.
const STRETCH_PERCENT: [usize; 2] = [25, 70];

/// The closest pattern of one random layout, and the work that it took.
pub(super) fn anneal(heap: &Heap, goal: &Goal, rng: &mut Rng) -> (FoldedPattern, u64) {
    let mut annealer = Annealer::new(random_axes(heap, rng), goal);
    let steps = STEPS_PER_JOINT * annealer.joints.len();
    let first = FIRST_TEMPERATURE * root(heap.cells() as i32);
    let mut done = annealer.cool(first, first * FROZEN, steps, STRETCH_PERCENT[0], rng);
    if !annealer.stretchable.is_empty() {
        // One line more or less changes the cost very little, so widths freeze much later.
        let last = first * FROZEN / heap.rows.max(heap.cols) as f32;
        done += annealer.cool(first * FROZEN, last, steps / 4, STRETCH_PERCENT[1], rng);
    }
    (annealer.closest, (done + annealer.pattern.cells.len()) as u64 * WORK_PER_STEP)
}

fn random_axes(heap: &Heap, rng: &mut Rng) -> [FoldedAxis; 2] {
    const LAYOUTS: [[bool; 2]; 8] = {
        let (tiled, blocks) = ([false; 2], [true; 2]);
        [tiled, tiled, tiled, tiled, blocks, blocks, [false, true], [true, false]]
    };
    let size = usize::from(rng.below(LARGE_LAYOUT_EVERY) == 0);
    let [banded_rows, banded_columns] = LAYOUTS[rng.below(LAYOUTS.len())];
    [(heap.rows, banded_rows), (heap.cols, banded_columns)].map(|(length, is_banded)| {
        if is_banded {
            FoldedAxis::banded(length, rng.between(2, BANDS[size]))
        } else {
            FoldedAxis::periodic(length, rng.between(1, PERIODS[size]))
        }
    })
}

/// Counts are compared by their fourth roots, so that a common class does not swamp a scarce one.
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
    pattern: FoldedPattern,
    closest: FoldedPattern,
    /// For each joint, the sides of cells that lie on it.
    joints: Vec<Vec<(usize, Sides)>>,
    /// For each cell, its distinct joints.
    joints_around: Vec<Vec<usize>>,
    sites: Vec<Site>,
    /// The axes with several bands, and those bands.
    stretchable: Vec<(usize, Vec<usize>)>,
    counts: PerClass<i32>,
    touched: Classes,
    /// Each class's cost when a step was last accepted.
    costs: PerClass<f32>,
    wanted_roots: PerClass<f32>,
}

impl<'a> Annealer<'a> {
    fn new(axes: [FoldedAxis; 2], goal: &'a Goal) -> Annealer<'a> {
        let bands = axes.iter().map(FoldedAxis::bands).enumerate();
        let stretchable = bands.filter(|(_, bands)| bands.len() > 1).collect();
        let (pattern, sites, joints) = FoldedPattern::blank(axes);
        let mut joints = vec![Vec::new(); joints];
        let mut joints_around = vec![Vec::new(); sites.len()];
        for (cell, site) in sites.iter().enumerate() {
            for (side, joint) in (0..4).filter_map(|side| Some((side, site.joints[side]?))) {
                joints[joint].push((cell, 1 << side));
                if !joints_around[cell].contains(&joint) {
                    joints_around[cell].push(joint);
                }
            }
        }
        let mut annealer = Annealer {
            goal,
            closest: pattern.clone(),
            pattern,
            joints,
            joints_around,
            sites,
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
        let (mut inverse_temperature, cooling) =
            (1.0 / first, libm::powf(first / last, 1.0 / steps as f32));
        for step in 0..steps {
            if self.closest.distance == 0 {
                return step;
            }
            inverse_temperature *= cooling;
            self.touched = 0;
            if !self.stretchable.is_empty() && rng.percent(stretch_percent) {
                let stretch = self.random_stretch(rng);
                self.stretch(stretch);
                if !self.judge(inverse_temperature, rng) {
                    self.stretch(Stretch { amount: -stretch.amount, ..stretch });
                }
            } else {
                let cell = rng.below(self.pattern.cells.len());
                let around = self.joints_around[cell].len();
                let chosen = match rng.below(2) {
                    0 => 1 << rng.below(around),
                    _ => rng.between(1, (1 << around) - 1),
                };
                self.flip_around(cell, chosen as u64);
                if !self.judge(inverse_temperature, rng) {
                    self.flip_around(cell, chosen as u64);
                }
            }
        }
        steps
    }

    fn copies(&self, cell: usize) -> i32 {
        self.pattern.copies(&self.sites[cell])
    }

    #[inline]
    fn count(&mut self, cell: usize, copies: i32) {
        let class = self.goal.class(self.pattern.cells[cell]);
        self.counts[class] += copies;
        self.touched |= 1 << class;
    }

    /// Flips those of a cell's joints whose bit is set in `chosen`.
    fn flip_around(&mut self, cell: usize, chosen: u64) {
        for index in each_of(chosen) {
            let joint = self.joints_around[cell][index];
            for index in 0..self.joints[joint].len() {
                let (cell, side) = self.joints[joint][index];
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

    /// Whether the step just made is accepted. If not, the caller undoes it.
    fn judge(&mut self, inverse_temperature: f32, rng: &mut Rng) -> bool {
        let added: f32 =
            each_of(self.touched).map(|class| self.cost(class) - self.costs[class]).sum();
        let stands = is_accepted(added * inverse_temperature, rng);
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
