//! Odds on banded, planar and sparse boards: a backward pass over the frontier's tables.
//!
//! Idea: the forward value of a state is the number of ways to reach it, and its backward value the
//! number of ways to go on from it. Each placement that uses a cell takes just one of the arcs that
//! stand for that cell, so its uses are the sum over those arcs of the product of the two ends.
//!
//! Exact by [residues](crate::puzzles::rooks::count::residues). Cost: one forward pass, or more with
//! [checkpoints], and a backward pass that also multiplies.

use super::adjoint::Adjoint;
use super::differentiator::{Differentiator, Differentiators, Subject, Uses};
use crate::base::budget::Meter;
use crate::base::number::terms::Sizes;
use crate::base::vector::{by_lane, vectorised};
use crate::engine::{Cost, Planning};
use crate::puzzles::rooks::count::residues::{ByResidues, Modular, Modulus, Pass};
use crate::puzzles::rooks::layers::{Layers, Run, checkpoints};
use crate::{Cell, Stop};

/// For a forward pass: each step, each run, and each residue of an arc.
const NANOSECONDS_PER_STEP: f64 = 100.0;
const NANOSECONDS_PER_RUN: f64 = 2.5;
const NANOSECONDS_PER_RESIDUE: f64 = 0.1;
/// A backward pass takes as long as this many forward ones.
const BACKWARD_PASS: f64 = 2.0;

/// Up to this size every layer is kept. Beyond it, recomputing is quicker than fetching.
const BYTES_FOR_ALL_LAYERS: f64 = (16 << 20) as f64;
/// A step is taken once more rather than let the checkpoints grow beyond this size.
const BYTES_FOR_CHECKPOINTS: f64 = (1 << 30) as f64;
/// Too little memory to keep within this many repeats of a step counts as not enough.
const MOST_REPEATS: usize = 8;
/// A step has no more arcs for one cell than a layer has values, and [`Products`] holds this many.
const MOST_VALUES: f64 = u32::MAX as f64;
/// For the backward values before and after a step.
const BACKWARD_SLOTS: usize = 2;

pub(super) fn plan_full<'a>(
    subject: &Subject<'a>,
    planning: Planning<'_>,
) -> Result<Differentiators<'a>, Stop> {
    plans(subject, || subject.sweep.full(subject.board, subject.adjoint.sizes(), planning))
}

pub(super) fn plan_graded<'a>(
    subject: &Subject<'a>,
    planning: Planning<'_>,
) -> Result<Differentiators<'a>, Stop> {
    plans(subject, || subject.sweep.graded(subject.board, subject.adjoint.sizes(), planning))
}

/// Many moduli at a time are quicker, and one needs the least memory.
fn plans<'a, L: Layers + 'a>(
    subject: &Subject<'a>,
    layers: impl Fn() -> Result<Option<L>, Stop>,
) -> Result<Differentiators<'a>, Stop> {
    let layers = || Ok(layers()?.filter(|layers| layers.longest() < MOST_VALUES));
    let plans = [
        layers()?.map(|layers| Backward::<L, 1>::boxed(layers, subject)),
        layers()?.map(|layers| Backward::<L, 4>::boxed(layers, subject)),
        layers()?.map(|layers| Backward::<L, 8>::boxed(layers, subject)),
    ];
    Ok(plans.into_iter().flatten().collect())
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

impl<'a, L: Layers + 'a, const LANES: usize> Backward<'a, L, LANES> {
    fn boxed(layers: L, subject: &Subject<'a>) -> Box<dyn Differentiator + 'a> {
        let Subject { board, adjoint, bits, .. } = *subject;
        let (cells, longest) = (board.by_row.count_ones(), layers.longest());
        let mut plan = Self { layers, adjoint, bits, cells, longest, slots: 0 };
        plan.slots = plan.slots_within(BYTES_FOR_CHECKPOINTS);
        Box::new(plan)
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

impl<'a, L: Layers + 'a, const LANES: usize> Differentiator for Backward<'a, L, LANES> {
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

impl<'a, L: Layers + 'a, const LANES: usize> Modular for &Backward<'a, L, LANES> {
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
        let forward = (0..steps).map(|step| self.layers.work(step)).map(|work| {
            NANOSECONDS_PER_STEP
                + NANOSECONDS_PER_RUN * work.runs
                + NANOSECONDS_PER_RESIDUE * LANES as f64 * work.arcs
        });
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
        forward[..LANES].fill(1);
        for (size, value) in self.adjoint.sizes().iter().zip(after.as_chunks_mut::<LANES>().0) {
            *value = moduli.map(|modulus| modulus.residue(self.adjoint.get(size)));
        }

        let mut results = vec![Vec::with_capacity(self.cells); pass.moduli.len()];
        let advance = |step, old: &[u32], new: &mut [u32]| vectorised!(_ => step_forward(layers, step, moduli, old, new, pass.meter));
        let visit = |step, forward: &[u32]| {
            let sums = vectorised!(_ => step_back(layers, step, moduli, [forward, after], before, pass.meter))?;
            std::mem::swap(&mut after, &mut before);
            for (sum, _) in sums.iter().zip(layers.cells(step)).filter(|(_, cell)| cell.is_some()) {
                for (lane, results) in results.iter_mut().enumerate() {
                    results.push(sum.residue(lane, moduli[lane]));
                }
            }
            pass.advance(1.0 / steps as f64);
            Ok(())
        };
        let slots = forward.chunks_mut(self.longest as usize * LANES).collect();
        checkpoints::reverse(slots, steps - 1, advance, visit)?;
        Ok(results)
    }
}

const WORK_PER_RESIDUE: usize = 2;

#[inline(always)]
fn step_forward<const LANES: usize>(
    layers: &impl Layers,
    step: usize,
    moduli: [Modulus; LANES],
    old: &[u32],
    new: &mut [u32],
    meter: &Meter,
) -> Result<(), Stop> {
    let (old, new) = (old.as_chunks::<LANES>().0, new.as_chunks_mut::<LANES>().0);
    let (span, mut ticker) = (layers.span(step + 1), meter.ticker());
    for states in layers.stretches(step + 1) {
        let values = states.start * span..states.end * span;
        ticker.tick((values.len() * LANES * WORK_PER_RESIDUE) as u64)?;
        new[values.clone()].fill([0; LANES]);
        layers.runs(
            step,
            states,
            #[inline(always)]
            |Run { to, from, count, .. }| {
                add(&mut new[to..][..count], &old[from..][..count]);
            },
        );
        reduce(&mut new[values], moduli);
    }
    Ok(())
}

/// Fills in the backward values `before` a step, and gives the sum of products for each label.
#[inline(always)]
fn step_back<const LANES: usize>(
    layers: &impl Layers,
    step: usize,
    moduli: [Modulus; LANES],
    [forward, after]: [&[u32]; 2],
    before: &mut [u32],
    meter: &Meter,
) -> Result<Vec<Products<LANES>>, Stop> {
    let (forward, after) = (forward.as_chunks::<LANES>().0, after.as_chunks::<LANES>().0);
    let before = &mut before.as_chunks_mut::<LANES>().0[..layers.length(step) as usize];
    let mut sums = vec![Products::ZERO; layers.cells(step).len()];
    let (span, mut ticker) = (layers.span(step + 1), meter.ticker());
    before.fill([0; LANES]);
    for states in layers.stretches(step + 1) {
        ticker.tick((states.len() * span * LANES * WORK_PER_RESIDUE) as u64)?;
        layers.runs(
            step,
            states,
            #[inline(always)]
            |Run { to, from, count, label, .. }| {
                add(&mut before[from..][..count], &after[to..][..count]);
                if let Some(label) = label {
                    sums[label].add(&forward[from..][..count], &after[to..][..count]);
                }
            },
        );
    }
    reduce(before, moduli);
    Ok(sums)
}

#[inline(always)]
fn add<const LANES: usize>(sums: &mut [[u32; LANES]], terms: &[[u32; LANES]]) {
    for (sum, &term) in sums.iter_mut().zip(terms) {
        let old = *sum;
        *sum = by_lane(|lane| old[lane].wrapping_add(term[lane]));
    }
}

#[inline(always)]
fn reduce<const LANES: usize>(values: &mut [[u32; LANES]], moduli: [Modulus; LANES]) {
    for value in values {
        let old = *value;
        *value = by_lane(|lane| moduli[lane].reduce(old[lane]));
    }
}

/// A sum of up to 2^32 products of residues: modulo 2^64, and that of their upper halves.
#[derive(Clone, Copy)]
struct Products<const LANES: usize> {
    wrapped: [u64; LANES],
    upper: [u64; LANES],
}

impl<const LANES: usize> Products<LANES> {
    const ZERO: Self = Products { wrapped: [0; LANES], upper: [0; LANES] };

    #[inline(always)]
    fn add(&mut self, first: &[[u32; LANES]], second: &[[u32; LANES]]) {
        let Products { mut wrapped, mut upper } = *self;
        for (a, b) in first.iter().zip(second) {
            let products: [u64; LANES] = by_lane(|lane| u64::from(a[lane]) * u64::from(b[lane]));
            wrapped = by_lane(|lane| wrapped[lane].wrapping_add(products[lane]));
            upper = by_lane(|lane| upper[lane].wrapping_add(products[lane] >> 32));
        }
        *self = Products { wrapped, upper };
    }

    fn residue(&self, lane: usize, modulus: Modulus) -> u64 {
        let lower = self.wrapped[lane].wrapping_sub(self.upper[lane] << 32);
        (((self.upper[lane] % modulus.value) << 32) + lower % modulus.value) % modulus.value
    }
}
