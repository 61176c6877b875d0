//! Total weights and uses from a method's [`Layers`], for any kind of value.
//!
//! Idea: each placement is one path through the layers, and each of its pieces one labelled arc. A
//! forward pass multiplies by a cell's weight along its arcs, and ends with the totals. The uses of
//! a cell are the sum over its arcs of the forward value, the weight and the backward value.
//!
//! Only sums and products occur, so nothing cancels unless the weights do. Each value's terms are
//! added in one order, on any number of threads. Cost: a product for each arc, in two layers; for
//! uses three or more, in the layers that [`checkpoints`] keeps.

use std::ops::Range;

use super::subject::{Core, Goal, Subject, Work};
use super::value::{Amount, Value, with_value};
use crate::base::budget::{Buffer, Meter, NANOSECONDS_WORTH_THREADS};
use crate::engine::Cost;
use crate::puzzles::rooks::layers::{Layers, Run, checkpoints};
use crate::puzzles::rooks::weights::Kind;
use crate::{Cell, Stop};

const NANOSECONDS_PER_STEP: f64 = 300.0;
/// Finding a run of arcs, and the weight of a label.
const NANOSECONDS_PER_RUN: f64 = 3.0;
const NANOSECONDS_PER_LABEL: f64 = 40.0;
/// For one arc: with reals, complex numbers, and whole ones that need no allocation.
const NANOSECONDS_PER_REAL_ARC: f64 = 5.0;
const NANOSECONDS_PER_COMPLEX_ARC: f64 = 9.0;
const NANOSECONDS_PER_SHORT_ARC: f64 = 14.0;
/// For longer ones: each arc, and each product of two words.
const NANOSECONDS_PER_LONG_ARC: f64 = 50.0;
const NANOSECONDS_PER_WORD: f64 = 0.7;
const SHORT_BITS: usize = 128;
/// A backward pass takes as long as this many forward ones.
const BACKWARD_PASS: f64 = 2.5;

/// Up to this size every layer is kept for the backward pass.
const BYTES_FOR_ALL_LAYERS: f64 = (64 << 20) as f64;
/// A step is taken once more rather than let the checkpoints grow beyond this size.
const BYTES_FOR_CHECKPOINTS: f64 = (512 << 20) as f64;
const MOST_REPEATS: usize = 6;
const NANOSECONDS_PER_JOB: f64 = 1e5;

/// Layers whose paths start at the only value of the first.
pub(super) trait Paths: Layers {
    /// The values of the last layer at which the placements of the `index`th wanted size end.
    fn ends(&self, index: usize) -> Range<usize> {
        index..index + 1
    }

    /// The labels whose cells are interchangeable with that of `label`. An arc has as many ways as
    /// there are labels from its own to the last of these.
    fn alike(&self, label: usize) -> Range<usize> {
        label..label + 1
    }
}

pub(super) fn offer<'a>(subject: &Subject<'a>, mut layers: impl Paths + 'a) -> (Cost, Work<'a>) {
    let Subject { core, goal, .. } = *subject;
    let (price, steps, longest) = (Price::of(core, goal), layers.steps(), layers.longest());
    let forward: f64 = (0..steps).map(|step| price.of_step(&layers, step)).sum();
    let labels = NANOSECONDS_PER_LABEL * core.weights.entries.len() as f64;
    let bytes_of = |slots: usize| (slots + 2) as f64 * longest * price.bytes;
    let (slots, passes) = match goal {
        Goal::Totals => (0, 1.0),
        Goal::Uses(_) => {
            let room =
                |repeats| if repeats == 1 { BYTES_FOR_ALL_LAYERS } else { BYTES_FOR_CHECKPOINTS };
            let fits =
                |&repeats: &usize| bytes_of(checkpoints::slots(steps, repeats)) <= room(repeats);
            let repeats = (1..MOST_REPEATS).find(fits).unwrap_or(MOST_REPEATS);
            (checkpoints::slots(steps, repeats), repeats as f64 + BACKWARD_PASS)
        }
    };
    let cost = Cost { nanoseconds: (forward + labels) * passes, bytes: bytes_of(slots) };
    let work = move |meter: &Meter| {
        if !meter.affords(cost.bytes) {
            return Err(meter.out_of_memory(cost.bytes));
        }
        layers.prepare(meter)?;
        meter.explain(|| format!("adding up weights over {}", layers.describe()));
        let pass = Pass { layers: &layers, core, price, meter };
        with_value!(core.weights.kind, V => {
            let digits = cost.bytes * (1.0 - size_of::<V>() as f64 / price.bytes);
            let _digits = meter.charge(digits as usize)?;
            match goal {
                Goal::Totals => pass.totals::<V>(),
                Goal::Uses(factors) => pass.uses::<V>(factors, slots),
            }
        })
    };
    (cost, Box::new(work))
}

/// What one arc and one value cost.
#[derive(Clone, Copy)]
struct Price {
    nanoseconds: f64,
    bytes: f64,
}

impl Price {
    fn of(core: &Core, goal: Goal) -> Price {
        let in_place = with_value!(core.weights.kind, V => size_of::<V>()) as f64;
        let (nanoseconds, digits) = match (core.weights.kind, core.bits()) {
            (Kind::Real, _) => (NANOSECONDS_PER_REAL_ARC, 0),
            (Kind::Complex, _) => (NANOSECONDS_PER_COMPLEX_ARC, 0),
            (Kind::Whole, (..=SHORT_BITS, _)) => (NANOSECONDS_PER_SHORT_ARC, 0),
            (Kind::Whole, (total, weight)) => {
                let other = if let Goal::Uses(_) = goal { weight + total / 8 } else { weight };
                let words = (total / 128) as f64 * (2 + other / 64) as f64;
                (NANOSECONDS_PER_LONG_ARC + NANOSECONDS_PER_WORD * words, 32 + total / 8)
            }
        };
        Price { nanoseconds, bytes: in_place + digits as f64 }
    }

    fn of_step(self, layers: &impl Layers, step: usize) -> f64 {
        let work = layers.work(step);
        NANOSECONDS_PER_STEP + NANOSECONDS_PER_RUN * work.runs + self.nanoseconds * work.arcs
    }
}

struct Pass<'a, L> {
    layers: &'a L,
    core: &'a Core,
    price: Price,
    meter: &'a Meter,
}

impl<L: Paths> Pass<'_, L> {
    /// Room for so many layers, one after another.
    fn slots<V: Value>(&self, count: usize) -> Result<(Buffer<V>, usize), Stop> {
        const VALUES_PER_POLL: usize = 1 << 16;
        let (mut table, length) = (self.meter.buffer(), self.layers.longest() as usize);
        let all = length.saturating_mul(count);
        table.reserve(all)?;
        while table.len() < all {
            self.meter.poll()?;
            table.resize(all.min(table.len() + VALUES_PER_POLL), V::ZERO)?;
        }
        Ok((table, length))
    }

    /// For each label of a step, its cell's weight times its ways.
    fn factors<V: Value>(&self, step: usize) -> Vec<V> {
        let factor = |(label, cell): (usize, &Option<Cell>)| {
            let Some(cell) = *cell else { return V::ZERO };
            let ways = Amount::whole(self.layers.alike(label).end - label);
            V::from_amount(&Amount::from(self.core.weights.of(cell)).times(&ways))
        };
        self.layers.cells(step).iter().enumerate().map(factor).collect()
    }

    /// The number of states of a step's next layer that make one job.
    fn states_per_job(&self, step: usize) -> usize {
        let share = NANOSECONDS_PER_JOB / self.price.of_step(self.layers, step);
        (share.min(1.0) * self.layers.states(step + 1) as f64).max(1.0) as usize
    }

    fn advance<V: Value>(&self, step: usize, old: &[V], new: &mut [V]) -> Result<(), Stop> {
        let (layers, meter, factors) = (self.layers, self.meter, self.factors::<V>(step));
        let (span, states) = (layers.span(step + 1), self.states_per_job(step));
        let job = |(index, sums): (usize, &mut [V])| {
            meter.poll()?;
            sums.fill(V::ZERO);
            let first = index * states;
            layers.runs(
                step,
                first..first + sums.len() / span,
                #[inline(always)]
                |Run { to, from, count, label, .. }| {
                    let pairs = sums[to - first * span..][..count].iter_mut().zip(&old[from..]);
                    match label {
                        Some(label) => {
                            pairs.for_each(|(sum, v)| sum.add_product(v, &factors[label]))
                        }
                        None => pairs.for_each(|(sum, value)| sum.add(value)),
                    }
                },
            );
            Ok(())
        };
        let mut jobs =
            new[..layers.length(step + 1) as usize].chunks_mut(states * span).enumerate();
        if self.price.of_step(layers, step) < NANOSECONDS_WORTH_THREADS {
            return jobs.try_for_each(job);
        }
        meter.map(jobs.collect(), job).map(drop)
    }

    fn totals<V: Value>(&self) -> Result<Vec<Amount>, Stop> {
        let (mut table, length) = self.slots::<V>(2)?;
        let (mut old, mut new) = table.split_at_mut(length);
        old[0] = V::ONE;
        for step in 0..self.layers.steps() {
            self.meter.progress("weights", Some(step as f64 / self.layers.steps() as f64));
            self.advance(step, old, new)?;
            std::mem::swap(&mut old, &mut new);
        }
        let total = |index| Ok(self.sum(&mut old[self.layers.ends(index)])?.into_amount());
        (0..self.core.sizes.len()).map(total).collect()
    }

    /// Adds in pairs, so that the error grows only with the logarithm of the number of `terms`.
    fn sum<V: Value>(&self, mut terms: &mut [V]) -> Result<V, Stop> {
        let mut ticker = self.meter.ticker();
        while terms.len() > 1 {
            let (low, high) = terms.split_at_mut(terms.len().div_ceil(2));
            for (sum, term) in low.iter_mut().zip(high) {
                ticker.tick(self.price.nanoseconds as u64)?;
                sum.add(term);
            }
            terms = low;
        }
        Ok(terms.first().cloned().unwrap_or(V::ZERO))
    }

    fn uses<V: Value>(&self, by_size: &[Amount], slots: usize) -> Result<Vec<Amount>, Stop> {
        let (layers, weights) = (self.layers, &self.core.weights);
        let ((mut forward, length), (mut backward, _)) = (self.slots::<V>(slots)?, self.slots(2)?);
        let (mut after, mut before) = backward.split_at_mut(length);
        forward[0] = V::ONE;
        for (index, factor) in by_size.iter().enumerate() {
            after[layers.ends(index)].fill(V::from_amount(factor));
        }
        let mut uses = vec![Amount::ZERO; weights.entries.len()];
        let visit = |step, values: &[V]| {
            self.meter.progress("weights", Some(1.0 - step as f64 / layers.steps() as f64));
            let by_label = self.step_back(step, [values, after], before)?;
            std::mem::swap(&mut after, &mut before);
            let cells = layers.cells(step);
            let classes = (0..cells.len()).filter(|&label| layers.alike(label).start == label);
            for alike in classes.map(|label| layers.alike(label)) {
                let sum = by_label[alike.clone()].iter().fold(Amount::ZERO, Amount::plus);
                let each = sum.over(&alike.len().into());
                for &cell in cells[alike].iter().flatten() {
                    uses[weights.index(cell)] = each.clone();
                }
            }
            Ok(())
        };
        let advance = |step, old: &[V], new: &mut [V]| self.advance(step, old, new);
        checkpoints::reverse(
            forward.chunks_mut(length).collect(),
            layers.steps() - 1,
            advance,
            visit,
        )?;
        Ok(uses)
    }

    /// Fills in the backward values `before` a step, and gives the weight of the paths of each label.
    fn step_back<V: Value>(
        &self,
        step: usize,
        [forward, after]: [&[V]; 2],
        before: &mut [V],
    ) -> Result<Vec<Amount>, Stop> {
        let (layers, factors) = (self.layers, self.factors::<V>(step));
        let (states, per_job) = (layers.states(step + 1) as usize, self.states_per_job(step));
        let mut sums = vec![V::ZERO; factors.len()];
        before[..layers.length(step) as usize].fill(V::ZERO);
        for first in (0..states).step_by(per_job) {
            self.meter.poll()?;
            // Short sums of their own keep the rounding error small.
            let mut parts = vec![V::ZERO; factors.len()];
            layers.runs(
                step,
                first..states.min(first + per_job),
                |Run { to, from, count, label, .. }| {
                    for (from, later) in (from..).zip(&after[to..][..count]) {
                        match label {
                            Some(label) => {
                                before[from].add_product(later, &factors[label]);
                                parts[label].add_product(later, &forward[from]);
                            }
                            None => before[from].add(later),
                        }
                    }
                },
            );
            sums.iter_mut().zip(&parts).for_each(|(sum, part)| sum.add(part));
        }
        let weighed = |(sum, factor): (V, V)| sum.into_amount().times(&factor.into_amount());
        Ok(sums.into_iter().zip(factors).map(weighed).collect())
    }
}
