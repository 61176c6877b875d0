//! The paths that leave out each cell, from a dense sweep in each direction.
//!
//! Idea: a path leaves out the current cell exactly if the cell is untouched and stays so, which
//! keeps the state as it is. So those paths are the dot product of the untouched states' forward
//! values before the step and their backward values after it. The forward values come from a
//! checkpoint before each stage, and the stage's steps are repeated on one group at a time, so that
//! what they leave for the way back stays in the cache.
//!
//! Sound because the backward steps are the transposes of the forward ones. A pass costs about as
//! much as five of a count.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::adjoint;
use super::kernel::{self, BlockGroup, Crossing, MOST_GROUP_COLUMNS, StateBlock};
use super::layout::RowLayout;
use super::patterns::PatternTables;
use super::snapshot::Snapshot;
use super::stages::{Stage, Weights};
use super::states::StateArrays;
use super::sweep::DenseSweep;
use crate::Stop;
use crate::base::budget::Charge;
use crate::base::number::lanes::{Arithmetic, DotProduct, Lanes};
use crate::base::vector::vectorised;
use crate::diagram::{Checkpoints, affordable_slots};
use crate::puzzles::maze::count::interpolation::Points;

/// A checkpoint is kept for every stage while together they take no more than this.
const MOST_BYTES_TO_KEEP_ALL: f64 = (128 << 20) as f64;
/// The fewest checkpoints, and the work on one group, take as much as this many layers.
const FEWEST_LAYERS: f64 = 4.0;
/// The work on a group that is the whole frontier takes as much as this many layers.
const LAYERS_FOR_GROUPS: f64 = 6.0;

/// The memory below which [`DenseSweep::absences`] cannot run.
pub(super) fn least_bytes(layout: &RowLayout) -> f64 {
    2.0 * layout.bytes() + FEWEST_LAYERS * layout.bytes_per_layer()
}

/// What one thread needs for its passes.
struct Arrays {
    forward: StateArrays,
    backward: StateArrays,
    slots: usize,
    /// Checkpoints that are no longer needed.
    spare: Vec<Snapshot>,
    /// One for each thread that has worked on a group.
    scratch: Mutex<Vec<GroupScratch>>,
    /// The result, for each cell of the layout in reading order.
    absences: Vec<Lanes>,
    _charge: Charge,
}

/// The forward steps on one group.
struct GroupScratch {
    states: StateArrays,
    /// The untouched blocks before each step.
    untouched: Snapshot,
    charge: Charge,
}

impl DenseSweep<'_> {
    /// As [`evaluate`](DenseSweep::evaluate). It also shows `visit` the index of each pass, and the
    /// values for the paths that leave out each cell of the layout, in reading order.
    pub(super) fn absences(
        &self,
        passes: &[Points],
        visit: impl Fn(usize, &[Lanes]) -> Result<(), Stop> + Sync,
    ) -> Result<Vec<Lanes>, Stop> {
        let DenseSweep { layout, meter, .. } = *self;
        let (stages, layer_bytes) = (self.stages.len(), layout.bytes_per_layer());
        let keeps_all = stages as f64 * layer_bytes <= MOST_BYTES_TO_KEEP_ALL;
        let cells = layout.rows() * layout.columns;
        let fixed_bytes = 2.0 * layout.bytes() + cells as f64 * size_of::<Lanes>() as f64;
        let group_share = 0.5f64.powi(layout.columns.saturating_sub(MOST_GROUP_COLUMNS) as i32);
        let reserved = fixed_bytes + (1.0 + LAYERS_FOR_GROUPS * group_share) * layer_bytes;
        let slots = affordable_slots(stages, keeps_all, layer_bytes, reserved, meter);
        let new_arrays = |use_threads| {
            let _charge = meter.charge(fixed_bytes as usize)?;
            let states = || StateArrays::new(layout.columns, use_threads);
            let (forward, backward, absences) = (states()?, states()?, vec![Lanes::ZERO; cells]);
            let (spare, scratch) = Default::default();
            Ok(Arrays { forward, backward, slots, spare, scratch, absences, _charge })
        };
        let (bytes, report) = (reserved + slots as f64 * layer_bytes, self.reporter(passes.len()));
        self.spread(passes.len(), bytes, new_arrays, |arrays, index| {
            let total =
                self.pass(arrays, &Weights::new(layout, &passes[index..=index], meter)?, &report)?;
            visit(index, &arrays.absences)?;
            Ok(total)
        })
    }

    fn pass(
        &self,
        arrays: &mut Arrays,
        weights: &Weights,
        report: impl Fn(),
    ) -> Result<Lanes, Stop> {
        let DenseSweep { layout, meter, .. } = *self;
        let Arrays { forward, backward, spare, scratch, absences, .. } = arrays;
        let room = self.tables.iter().map(|t| t.states(layout.columns)).fold(0, usize::max);
        let save = |states: &StateArrays, spare: &mut Vec<Snapshot>| {
            let mut snapshot = spare.pop().unwrap_or_else(|| Snapshot::new(meter));
            snapshot.save(states, room, meter).map(|()| snapshot)
        };
        forward.clear();
        forward.start(Lanes::ONE);
        backward.clear();
        backward.start(weights.correction);
        let mut checkpoints =
            Checkpoints::new(save(forward, spare)?, self.stages.len(), arrays.slots);
        // The stage that `forward` stands before.
        let mut position = 0;
        for &stage in self.stages.iter().rev() {
            report();
            let before = checkpoints.pop(|checkpoint, stages| {
                if std::mem::replace(&mut position, stages.end) != stages.start {
                    checkpoint.restore(forward, meter)?;
                }
                self.stages[stages].iter().try_for_each(|&s| self.advance(forward, s, weights))?;
                save(forward, spare)
            })?;
            if stage.is_terminal() {
                let phase = usize::from(stage.phase);
                let tables = [&self.tables[phase - 1], &self.tables[phase]];
                let weight = (weights.absorbing(stage.cell), weights.moduli);
                adjoint::remove_terminal(backward, stage.cell.column, tables, weight, meter)?;
            } else {
                let products = self.go_back(stage, weights, &before, backward, scratch)?;
                let first = stage.cell.row * layout.columns + stage.cell.column;
                for (absence, product) in absences[first..].iter_mut().zip(products) {
                    *absence = product;
                }
            }
            spare.push(before);
        }
        Ok(backward.finish())
    }

    /// Takes `backward` back over a stage, and gives the dot product of each of its steps.
    fn go_back(
        &self,
        stage: Stage,
        weights: &Weights,
        before: &Snapshot,
        backward: &mut StateArrays,
        scratch: &Mutex<Vec<GroupScratch>>,
    ) -> Result<Vec<Lanes>, Stop> {
        let DenseSweep { layout, meter, .. } = *self;
        let (tables, moduli) = (&self.tables[usize::from(stage.phase)], weights.moduli);
        let crossings = weights.crossings(layout, stage);
        let sums = Mutex::new(vec![Lanes::ZERO; crossings.len()]);
        backward.for_each_group(stage.touched(layout), meter, |blocks, group, among_all| {
            let idle = lock(scratch).pop();
            let mut own = idle.map_or_else(|| self.new_scratch(), Ok)?;
            before.restore_group(among_all, [&mut own.states.open, &mut own.states.used])?;
            let products = vectorised!(v => own.go_back(blocks, group, &crossings, tables, moduli.held_in(v)))?;
            own.charge.resize(own.states.bytes())?;
            lock(scratch).push(own);
            for (sum, product) in lock(&sums).iter_mut().zip(products) {
                *sum = moduli.add(*sum, product.reduce(moduli));
            }
            Ok(())
        })?;
        Ok(sums.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    fn new_scratch(&self) -> Result<GroupScratch, Stop> {
        let columns = self.stages.iter().map(|s| s.touched(self.layout).len()).fold(1, usize::max);
        let states = StateArrays::new(columns, false)?;
        let charge = self.meter.charge(states.bytes())?;
        Ok(GroupScratch { states, untouched: Snapshot::new(self.meter), charge })
    }
}

impl GroupScratch {
    /// Takes the `crossings` on its own states, and then takes `backward` back over them.
    #[inline(always)]
    fn go_back(
        &mut self,
        [open, used]: [&mut [StateBlock]; 2],
        group: BlockGroup,
        crossings: &[Crossing],
        tables: &PatternTables,
        moduli: impl Arithmetic,
    ) -> Result<[DotProduct; MOST_GROUP_COLUMNS], Stop> {
        let GroupScratch { states, untouched, .. } = self;
        let has_patterns =
            |others: &usize| tables.size(group.ends_outside + others.count_ones() as usize) > 0;
        let others: Vec<usize> = (0..1 << (group.columns - 1)).filter(has_patterns).collect();
        let without = |column: usize, others: usize| others + (others >> column << column);

        untouched.clear();
        for (column, crossing) in crossings.iter().enumerate() {
            for &others in &others {
                untouched.push(&states.open[without(column, others)])?;
            }
            if column + 1 < crossings.len() {
                let blocks = [&mut states.open[..], &mut states.used[..]];
                kernel::step(blocks, group.by_itself(), (column, crossing), tables, moduli)?;
            }
        }
        let mut products = [DotProduct::default(); MOST_GROUP_COLUMNS];
        for (column, crossing) in crossings.iter().enumerate().rev() {
            let mut product = DotProduct::default();
            for (index, &set) in (column * others.len()..).zip(&others) {
                product.add(untouched.block(index), &open[group.open(without(column, set))]);
            }
            products[column] = product;
            adjoint::step([open, used], group, (column, crossing), tables, moduli)?;
        }
        Ok(products)
    }
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
