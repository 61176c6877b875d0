//! Sampling from a counting method's tables: one pass to fill them, and a walk back for each sample.
//!
//! Idea: let a state's value be at least the sum of its sources' values, each times the weight of
//! its arc. From the last state, step to each source with probability exactly that term over the
//! value, and start again with the probability that is left.
//!
//! Sound because the values cancel along a path, so each path is taken with its weight over the last
//! value. The values need not be exact counts: one word each, [rounded up](super::ceiling), is
//! enough, and a step then fails about once in 10^8 times.
//!
//! Cost: one pass, however long the counts are, and a few operations for each step of a sample.
//! Where the layers are too large to keep, a few more passes serve a whole batch of samples.

use std::ops::Range;

use super::block::{Block, Weights};
use super::ceiling::{Ceiling, Draw, Factor, MOST_TERMS};
use super::sampling::{Sampling, Subject};
use crate::base::budget::{Charge, Meter, Table};
use crate::base::number::terms::Sizes;
use crate::base::random::Rng;
use crate::base::vector::vectorised;
use crate::engine::{Cost, Planner, Planning, Stream};
use crate::puzzles::rooks::count::frontier::{FullLayers, GradedLayers};
use crate::puzzles::rooks::layers::{Layers, Run, checkpoints};
use crate::{Cell, Stop};

/// The precision of a value.
const MANTISSA_BITS: u32 = 32;
const BYTES_PER_VALUE: f64 = 8.0;

/// For a pass: each step, each run, each arc, and each value's fresh memory.
const NANOSECONDS_PER_STEP: f64 = 100.0;
const NANOSECONDS_PER_RUN: f64 = 2.5;
const NANOSECONDS_PER_ARC: f64 = 1.0;
const NANOSECONDS_PER_VALUE: f64 = 2.0;
/// For one step of one sample.
const NANOSECONDS_PER_CHOICE: f64 = 60.0;

/// Every layer is kept up to this size, and checkpoints up to it where that saves passes.
const BYTES_FOR_LAYERS: f64 = (240 << 20) as f64;
/// No offer is made if even the fewest checkpoints need more, since a count needs less.
const MOST_BYTES: f64 = (4u64 << 30) as f64;
const BYTES_FOR_A_BATCH: f64 = (16 << 20) as f64;
/// Checkpoints are saved on only until a step is taken this many times.
const MOST_REPEATS: usize = 6;

/// Layers that a walk can go back over, from the first value of the last one.
pub(super) trait Paths: Layers + 'static {
    /// Visits those of the first layer's `states` at which a walk can end. Each has one value.
    fn ends(&self, states: Range<usize>, visit: impl FnMut(usize)) {
        states.for_each(visit);
    }

    /// Moves the pieces of arcs with several ways to distinct cells, uniformly.
    fn spread(&self, _pieces: &mut [Cell], _rng: &mut Rng) {}
}

impl Paths for FullLayers {}
impl Paths for GradedLayers {}

pub(super) fn plan_full<'a>(
    subject: &Subject<'a>,
    planning: Planning<'_>,
) -> Result<Option<Sampling<'a>>, Stop> {
    let Block { board, k, .. } = subject.block;
    Ok(subject
        .sweep
        .full(board, Sizes::only(*k), planning)?
        .and_then(|layers| offer(layers, subject.block)))
}

pub(super) fn plan_graded<'a>(
    subject: &Subject<'a>,
    planning: Planning<'_>,
) -> Result<Option<Sampling<'a>>, Stop> {
    let Block { board, k, .. } = subject.block;
    Ok(subject
        .sweep
        .graded(board, Sizes::only(*k), planning)?
        .and_then(|layers| offer(layers, subject.block)))
}

pub(super) fn offer<'a>(layers: impl Paths, block: &Block) -> Option<Sampling<'a>> {
    let (fewest, pass) =
        (slot_bytes(&layers, checkpoints::FEWEST_SLOTS), pass_nanoseconds(&layers));
    if fewest > MOST_BYTES || layers.most_arcs() > MOST_TERMS {
        return None;
    }
    let mut setup = Cost { nanoseconds: pass, bytes: all_bytes(&layers) };
    let mut nanoseconds_each = NANOSECONDS_PER_CHOICE * layers.steps() as f64;
    let batch =
        (pass / nanoseconds_each).min(BYTES_FOR_A_BATCH / walker_bytes(block.k) as f64).max(1.0);
    if setup.bytes > BYTES_FOR_LAYERS {
        let slots = slots(&layers, BYTES_FOR_LAYERS);
        let passes = checkpoints::repeats(layers.steps() + 1, slots) as f64;
        setup = Cost { nanoseconds: passes * pass, bytes: slot_bytes(&layers, slots) };
        nanoseconds_each += setup.nanoseconds / batch;
    }
    let (weights, k) = (block.weights.clone(), block.k);
    let start = move |rng, planner: &Planner| {
        let walks =
            Walks::<_, MANTISSA_BITS>::new(layers, weights, (k, batch as usize), rng, planner)?;
        Ok(Box::new(walks) as _)
    };
    Some(Sampling { setup, nanoseconds_each, start: Box::new(start) })
}

fn pass_nanoseconds(layers: &impl Layers) -> f64 {
    let of_step = |step| {
        let work = layers.work(step);
        NANOSECONDS_PER_STEP
            + NANOSECONDS_PER_RUN * work.runs
            + NANOSECONDS_PER_ARC * work.arcs
            + NANOSECONDS_PER_VALUE * layers.length(step)
    };
    (0..layers.steps()).map(of_step).sum()
}

fn all_bytes(layers: &impl Layers) -> f64 {
    BYTES_PER_VALUE * (0..=layers.steps()).map(|layer| layers.length(layer)).sum::<f64>()
}

fn slot_bytes(layers: &impl Layers, slots: usize) -> f64 {
    BYTES_PER_VALUE * layers.longest() * slots as f64
}

/// As many slots as are worth having within `bytes`, or else the fewest that are bearable.
fn slots(layers: &impl Layers, bytes: f64) -> usize {
    let [few, many] =
        [MOST_REPEATS, 2].map(|repeats| checkpoints::slots(layers.steps() + 1, repeats));
    ((bytes / slot_bytes(layers, 1)) as usize).clamp(few.min(many), many)
}

fn walker_bytes(k: usize) -> usize {
    size_of::<Walker<MANTISSA_BITS>>() + k * size_of::<Cell>()
}

/// One attempt on its way back. Each has its own generator, so that batches change no sample.
struct Walker<const BITS: u32> {
    index: usize,
    value: Ceiling<BITS>,
    pieces: Vec<Cell>,
    rng: Rng,
}

/// Layers with a weight for each arc.
struct Weighted<L> {
    layers: L,
    weights: Option<Weights>,
    meter: Meter,
}

impl<L: Paths> Weighted<L> {
    #[inline(always)]
    fn factor(&self, cell: Option<Cell>, ways: usize) -> Factor {
        self.weights
            .as_ref()
            .zip(cell)
            .map_or(Factor::whole(ways), |(weights, cell)| Factor::weight(weights(cell)))
    }

    fn fill_first<const BITS: u32>(&self, values: &mut [Ceiling<BITS>]) -> Result<(), Stop> {
        let mut ticker = self.meter.ticker();
        for states in self.layers.stretches(0) {
            ticker.tick(NANOSECONDS_PER_RUN as u64 * states.len() as u64)?;
            values[states.clone()].fill(Ceiling::ZERO);
            self.layers.ends(states, |state| values[state] = Ceiling::ONE);
        }
        Ok(())
    }

    fn advance<const BITS: u32>(
        &self,
        step: usize,
        old: &[Ceiling<BITS>],
        new: &mut [Ceiling<BITS>],
    ) -> Result<(), Stop> {
        self.meter.poll()?;
        let (layers, mut ticker) = (&self.layers, self.meter.ticker());
        let cells = if self.weights.is_some() { layers.cells(step) } else { &[] };
        let factors: Vec<_> = cells.iter().map(|&cell| self.factor(cell, 1)).collect();
        let span = layers.span(step + 1);
        for states in layers.stretches(step + 1) {
            ticker.tick((states.len() * span * (layers.cells(step).len() + 2)) as u64)?;
            new[states.start * span..states.end * span].fill(Ceiling::ZERO);
            vectorised!(_ => layers.runs(step, states, #[inline(always)] |run| {
                let (sums, terms) = (&mut new[run.to..][..run.count], &old[run.from..][..run.count]);
                let factor = run.label.and_then(|label| factors.get(label).copied());
                let factor = factor.or((run.ways > 1).then_some(Factor::whole(run.ways)));
                for at in 0..run.count {
                    let term = if let Some(factor) = factor { terms[at].times(factor) } else { terms[at] };
                    sums[at] = sums[at].plus(term);
                }
            }));
        }
        Ok(())
    }

    /// Takes a walker back into `layer`, which has these `values`. False if its attempt fails.
    fn enter<const BITS: u32>(
        &self,
        layer: usize,
        values: &[Ceiling<BITS>],
        walker: &mut Walker<BITS>,
    ) -> bool {
        let Walker { index, value, pieces, rng } = walker;
        if layer == self.layers.steps() {
            *value = values[0];
            return true;
        }
        let (target, mut draw, mut has_moved) = (*index, Draw::new(*value, rng), false);
        let state = target / self.layers.span(layer + 1);
        self.layers.runs(layer, state..state + 1, |Run { to, from, count, label, ways }| {
            if !has_moved && (to..to + count).contains(&target) {
                let (source, cell) =
                    (from + (target - to), label.and_then(|label| self.layers.cells(layer)[label]));
                if draw.chooses(values[source], self.factor(cell, ways), rng) {
                    (*index, *value, has_moved) = (source, values[source], true);
                    pieces.extend(cell);
                }
            }
        });
        has_moved
    }
}

enum Memory<const BITS: u32> {
    EveryLayer(Vec<Table<Ceiling<BITS>>>),
    Checkpoints { slots: Table<Ceiling<BITS>>, length: usize, batch: usize, _walkers: Charge },
}

pub(super) struct Walks<L, const BITS: u32> {
    graph: Weighted<L>,
    memory: Memory<BITS>,
    k: usize,
    rng: Rng,
    /// The attempts that succeeded and have not been given out, the next one last.
    finished: Vec<Walker<BITS>>,
    pieces: Vec<Cell>,
}

impl<L: Paths, const BITS: u32> Walks<L, BITS> {
    /// A `batch` of samples is drawn at a time if the layers are not kept.
    pub(super) fn new(
        mut layers: L,
        weights: Option<Weights>,
        (k, batch): (usize, usize),
        rng: Rng,
        meter: &Meter,
    ) -> Result<Self, Stop> {
        layers.prepare(meter)?;
        let graph = Weighted { layers, weights, meter: meter.clone() };
        let layers = &graph.layers;
        let memory = if all_bytes(layers) <= BYTES_FOR_LAYERS
            && meter.affords(2.0 * all_bytes(layers))
        {
            meter.explain(|| format!("walking over {}, keeping every layer", layers.describe()));
            let mut kept = vec![meter.table(layers.length(0) as usize)?];
            graph.fill_first(&mut kept[0])?;
            for step in 0..layers.steps() {
                let mut next = meter.table(layers.length(step + 1) as usize)?;
                graph.advance(step, &kept[step], &mut next)?;
                kept.push(next);
            }
            Memory::EveryLayer(kept)
        } else {
            let count = slots(layers, BYTES_FOR_LAYERS.min(meter.spare_bytes() as f64 / 2.0));
            meter.explain(|| format!("walking over {}, keeping {count} layers", layers.describe()));
            let length = layers.longest() as usize;
            let slots = meter.table(length.saturating_mul(count))?;
            let batch =
                (meter.spare_bytes() / 2 / walker_bytes(k) as u64).clamp(1, batch as u64) as usize;
            Memory::Checkpoints {
                slots,
                length,
                batch,
                _walkers: meter.charge(batch * walker_bytes(k))?,
            }
        };
        Ok(Walks { graph, memory, k, rng, finished: Vec::new(), pieces: Vec::new() })
    }

    fn attempt(&mut self) -> Result<(), Stop> {
        let Walks { graph, memory, k, rng, finished: walkers, .. } = self;
        let batch = if let Memory::Checkpoints { batch, .. } = *memory { batch } else { 1 };
        let walker = |_| Walker {
            index: 0,
            value: Ceiling::ZERO,
            pieces: Vec::with_capacity(*k),
            rng: rng.fork(),
        };
        walkers.extend((0..batch).map(walker));
        walkers.reverse();
        let (steps, mut ticker) = (graph.layers.steps(), graph.meter.ticker());
        let mut visit = |layer, values: &[Ceiling<BITS>]| {
            if layer == steps && values[0] == Ceiling::ZERO {
                return Err(Stop::bug("a block has no placement"));
            }
            walkers.retain_mut(|walker| graph.enter(layer, values, walker));
            ticker.tick(NANOSECONDS_PER_CHOICE as u64 * batch as u64)
        };
        graph.meter.poll()?;
        match memory {
            Memory::EveryLayer(kept) => {
                kept.iter().enumerate().rev().try_for_each(|(layer, values)| visit(layer, values))
            }
            Memory::Checkpoints { slots, length, .. } => {
                graph.fill_first(slots)?;
                let advance = |step, old: &[_], new: &mut [_]| graph.advance(step, old, new);
                checkpoints::reverse(slots.chunks_mut(*length).collect(), steps, advance, visit)
            }
        }
    }
}

impl<L: Paths, const BITS: u32> Stream<Vec<Cell>> for Walks<L, BITS> {
    fn advance(&mut self) -> Result<Option<&Vec<Cell>>, Stop> {
        loop {
            if let Some(Walker { pieces, mut rng, .. }) = self.finished.pop() {
                self.pieces = pieces;
                self.graph.layers.spread(&mut self.pieces, &mut rng);
                return Ok(Some(&self.pieces));
            }
            self.attempt()?;
        }
    }
}

#[cfg(test)]
mod tests;
