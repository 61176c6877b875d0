//! Odds on banded, planar and sparse boards: a backward pass over the frontier's tables.
//!
//! Idea: the forward value of a state is the number of ways to reach it, and its backward value the
//! number of ways to go on from it. Each placement that uses a cell takes just one of the arcs that
//! stand for that cell, so its uses are the sum over those arcs of the product of the two ends.
//!
//! Exact by [residues](crate::puzzles::rooks::count::residues). Cost: one forward pass, or more with
//! [checkpoints], and a backward pass that also multiplies.

mod full;
mod graded;
mod steps;

use self::steps::Steps;
use super::adjoint::Adjoint;
use super::differentiator::{Differentiator, Differentiators, Subject, Uses};
use crate::base::budget::Meter;
use crate::base::number::terms::Sizes;
use crate::engine::{Cost, Planning};
use crate::puzzles::rooks::count::residues::{ByResidues, Modular, Pass};
use crate::puzzles::rooks::layers::checkpoints;
use crate::{Cell, Stop};

/// A backward pass takes as long as this many forward ones.
const BACKWARD_PASS: f64 = 2.0;

/// Up to this size every layer is kept. Beyond it, recomputing is quicker than fetching.
const BYTES_FOR_ALL_LAYERS: f64 = (16 << 20) as f64;
/// A step is taken once more rather than let the checkpoints grow beyond this size.
const BYTES_FOR_CHECKPOINTS: f64 = (1 << 30) as f64;
/// Too little memory to keep within this many repeats of a step counts as not enough.
const MOST_REPEATS: usize = 8;
/// A step has no more arcs for one cell than a layer has values, and a sum of products holds this many.
const MOST_VALUES: f64 = u32::MAX as f64;
/// For the backward values before and after a step.
const BACKWARD_SLOTS: usize = 2;

/// Many moduli at a time are quicker, and one needs the least memory.
pub(super) fn plan_full<'a>(
    subject: &Subject<'a>,
    planning: Planning<'_>,
) -> Result<Differentiators<'a>, Stop> {
    let layers = || subject.sweep.full(subject.board, subject.adjoint.sizes(), planning);
    let plans = [
        Backward::<_, 1>::boxed(layers()?, subject),
        Backward::<_, 4>::boxed(layers()?, subject),
        Backward::<_, 8>::boxed(layers()?, subject),
    ];
    Ok(plans.into_iter().flatten().collect())
}

pub(super) fn plan_graded<'a>(
    subject: &Subject<'a>,
    planning: Planning<'_>,
) -> Result<Differentiators<'a>, Stop> {
    let layers = subject.sweep.graded(subject.board, subject.adjoint.sizes(), planning)?;
    Ok(Vec::from_iter(Backward::<_, 1>::boxed(layers, subject)))
}

/// `LANES` is the number of moduli in a value.
struct Backward<'a, L, const LANES: usize> {
    layers: L,
    adjoint: &'a Adjoint,
    bits: usize,
    cells: usize,
    /// The values in a slot, and the number of slots for forward values.
    longest: f64,
    slots: usize,
}

impl<'a, L: Steps<LANES> + 'a, const LANES: usize> Backward<'a, L, LANES> {
    fn boxed(layers: Option<L>, subject: &Subject<'a>) -> Option<Box<dyn Differentiator + 'a>> {
        let layers = layers.filter(|layers| layers.longest() < MOST_VALUES)?;
        let Subject { board, adjoint, bits, .. } = *subject;
        let (cells, longest) = (board.by_row.count_ones(), layers.slot_length());
        let mut plan = Self { layers, adjoint, bits, cells, longest, slots: 0 };
        plan.slots = plan.slots_within(BYTES_FOR_CHECKPOINTS);
        Some(Box::new(plan))
    }

    fn bytes(&self, slots: usize) -> f64 {
        (slots + BACKWARD_SLOTS) as f64 * self.longest * size_of::<[u32; LANES]>() as f64
    }

    fn slots_within(&self, bytes: f64) -> usize {
        let slots = |repeats| checkpoints::slots(self.layers.steps(), repeats);
        let room = |repeats| if repeats == 1 { bytes.min(BYTES_FOR_ALL_LAYERS) } else { bytes };
        let fits = |&repeats: &usize| self.bytes(slots(repeats)) <= room(repeats);
        slots((1..MOST_REPEATS).find(fits).unwrap_or(MOST_REPEATS))
    }

    /// The cells in the order of the results.
    fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.layers.steps()).rev().flat_map(|step| self.layers.cells(step)).flatten().copied()
    }
}

impl<'a, L: Steps<LANES> + 'a, const LANES: usize> Differentiator for Backward<'a, L, LANES> {
    fn cost(&self) -> Cost {
        let Cost { nanoseconds, bytes } = ByResidues::signed(self, self.bits).cost_with_results();
        Cost {
            nanoseconds,
            bytes: bytes - self.bytes(self.slots) + self.bytes(self.slots_within(0.0)),
        }
    }

    fn uses(mut self: Box<Self>, meter: &Meter) -> Result<Uses, Stop> {
        self.layers.prepare(meter)?;
        let results = self.cost().bytes - self.bytes(self.slots_within(0.0));
        if !meter.affords(2.0 * (results + self.bytes(self.slots))) {
            self.slots = self.slots_within(
                (meter.spare_bytes() as f64 / 2.0 - results).min(BYTES_FOR_CHECKPOINTS),
            );
        }
        let values = ByResidues::signed(&*self, self.bits).signed_results(meter)?;
        let mut order: Vec<(Cell, u32)> = self.cells().zip(0..).collect();
        order.sort_unstable();
        Ok(Uses { values, indices: order.into_iter().map(|(_, index)| index).collect() })
    }
}

impl<'a, L: Steps<LANES> + 'a, const LANES: usize> Modular for &Backward<'a, L, LANES> {
    const NAME: &'static str = "backward pass";
    const MODULI_PER_PASS: usize = LANES;
    const IS_THREADED: bool = false;

    fn sizes(&self) -> Sizes {
        self.adjoint.sizes()
    }

    fn results(&self) -> usize {
        self.cells
    }

    fn terms_in_a_sum(&self) -> usize {
        self.layers.most_arcs()
    }

    fn table_length(&self) -> f64 {
        self.bytes(self.slots) / size_of::<u32>() as f64
    }

    fn nanoseconds_per_pass(&self) -> f64 {
        let steps = self.layers.steps();
        let forward = (0..steps).map(|step| self.layers.nanoseconds(step));
        forward.sum::<f64>() * (checkpoints::repeats(steps, self.slots) as f64 + BACKWARD_PASS)
    }

    fn describe(&self) -> String {
        format!(
            "{}, keeping {} layers",
            self.layers.describe(),
            self.slots.min(self.layers.steps())
        )
    }

    fn pass(&self, pass: &Pass, table: &mut [u32]) -> Result<Vec<Vec<u64>>, Stop> {
        let (layers, moduli, steps) = (&self.layers, pass.lanes::<LANES>(), self.layers.steps());
        let (backward, forward) =
            table.split_at_mut(BACKWARD_SLOTS * self.longest as usize * LANES);
        let (mut after, mut before) = backward.split_at_mut(backward.len() / 2);
        let weight = |size| moduli.map(|modulus| modulus.residue(self.adjoint.get(size)));
        L::write_only_state(forward, &[[1; LANES]]);
        L::write_only_state(after, &Vec::from_iter(self.adjoint.sizes().iter().map(weight)));

        let mut results = vec![Vec::with_capacity(self.cells); pass.moduli.len()];
        let advance =
            |step, old: &[u32], new: &mut [u32]| layers.forward(step, moduli, old, new, pass.meter);
        let visit = |step, forward: &[u32]| {
            let sums = layers.back(step, moduli, [forward, after], before, pass.meter)?;
            std::mem::swap(&mut after, &mut before);
            for (sum, _) in sums.iter().zip(layers.cells(step)).filter(|(_, cell)| cell.is_some()) {
                results.iter_mut().zip(sum).for_each(|(results, &residue)| results.push(residue));
            }
            pass.advance(1.0 / steps as f64);
            Ok(())
        };
        let slots = forward.chunks_mut(self.longest as usize * LANES).collect();
        checkpoints::reverse(slots, steps - 1, advance, visit)?;
        Ok(results)
    }
}
