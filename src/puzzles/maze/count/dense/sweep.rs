//! The passes of the dense sweep, and their spread over threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::layout::RowLayout;
use super::patterns::PatternTables;
use super::stages::{Stage, Weights};
use super::states::StateArrays;
use crate::Stop;
use crate::base::budget::{Buffer, Meter, NANOSECONDS_WORTH_THREADS};
use crate::base::number::lanes::{LanePair, Lanes, Residues};
use crate::puzzles::maze::count::interpolation::Points;

/// Larger arrays wait for memory, so that a pair of passes would gain little for twice the room.
const MOST_BYTES_TO_PAIR: f64 = (512 << 20) as f64;

pub(crate) struct DenseSweep<'a> {
    pub(super) layout: &'a RowLayout,
    /// Before, between and after the terminals.
    pub(super) tables: Vec<PatternTables>,
    pub(super) stages: Buffer<Stage>,
    pub(super) meter: &'a Meter,
}

impl<'a> DenseSweep<'a> {
    pub(crate) fn new(layout: &'a RowLayout, meter: &'a Meter) -> Result<Self, Stop> {
        if !meter.affords(layout.bytes()) {
            return Err(meter.out_of_memory(layout.bytes()));
        }
        let mut tables = Vec::new();
        for (swept, most_ends) in layout.phases() {
            tables.push(PatternTables::new(swept, most_ends, tables.last(), meter)?);
        }
        let stages = Stage::all(layout, meter)?;
        Ok(DenseSweep { layout, tables, stages, meter })
    }

    /// The polynomial of the lengths at the points of each pass.
    pub(crate) fn evaluate(&self, passes: &[Points]) -> Result<Vec<Lanes>, Stop> {
        // Two passes in one sweep share the finding of blocks and patterns, and fill wider vectors.
        let (threads, bytes) = (self.threads(passes.len()), 2.0 * self.layout.bytes());
        let has_room =
            bytes <= MOST_BYTES_TO_PAIR && self.meter.affords(2.0 * threads as f64 * bytes);
        if has_room && passes.len() >= 2 * threads {
            self.evaluate_in::<LanePair>(passes)
        } else {
            self.evaluate_in::<Lanes>(passes)
        }
    }

    /// Takes as many passes in one sweep as `R` has parts.
    pub(super) fn evaluate_in<R: Residues>(&self, passes: &[Points]) -> Result<Vec<Lanes>, Stop> {
        let DenseSweep { layout, meter, .. } = *self;
        let (sweeps, bytes) = (passes.len().div_ceil(R::PARTS), R::PARTS as f64 * layout.bytes());
        let report = self.reporter(sweeps);
        let new_arrays = |use_threads| {
            let charge = meter.charge(bytes as usize)?;
            Ok((StateArrays::new(layout.columns, use_threads)?, charge))
        };
        let values = self.spread(sweeps, bytes, new_arrays, |(states, _), index| {
            let own = &passes[index * R::PARTS..passes.len().min((index + 1) * R::PARTS)];
            let weights = Weights::new(layout, own, meter)?;
            states.start(R::from_fn(|_| 1));
            for &stage in self.stages.iter() {
                report();
                self.advance(states, stage, &weights)?;
            }
            Ok(weights.moduli.multiply(states.finish(), weights.correction))
        })?;
        Ok((0..passes.len()).map(|pass| values[pass / R::PARTS].part(pass % R::PARTS)).collect())
    }

    /// The threads that so many passes are worth.
    fn threads(&self, passes: usize) -> usize {
        let is_long =
            self.layout.nanoseconds_per_pass() * passes as f64 > NANOSECONDS_WORTH_THREADS;
        if is_long { self.meter.threads() } else { 1 }
    }

    /// What reports the progress of so many passes, if it is called at each of their stages.
    pub(super) fn reporter(&self, passes: usize) -> impl Fn() + Sync {
        let (done, all) = (AtomicUsize::new(0), passes as f64 * self.stages.len() as f64);
        let meter = self.meter;
        move || meter.progress("dense sweep", Some(done.fetch_add(1, Relaxed) as f64 / all))
    }

    /// The result of each of so many `passes`. They run in arrays that take about `bytes`, and
    /// `new_arrays` is told whether threads share each pass that runs in them.
    pub(super) fn spread<A, R: Residues>(
        &self,
        passes: usize,
        bytes: f64,
        new_arrays: impl Fn(bool) -> Result<A, Stop> + Sync,
        pass: impl Fn(&mut A, usize) -> Result<R, Stop> + Sync,
    ) -> Result<Vec<R>, Stop> {
        let (meter, threads) = (self.meter, self.threads(passes));
        // Threads that each have a pass never wait for one another, but each needs its own arrays.
        let has_room = meter.affords(2.0 * threads as f64 * bytes);
        let whole_passes = if has_room && threads > 1 { passes / threads * threads } else { 0 };
        let _results = meter.charge(passes.saturating_mul(2 * size_of::<(usize, R)>()))?;
        // Takes the next pass from a shared counter, again and again, until the counter reaches `end`.
        let work = |next: &AtomicUsize, end: usize, use_threads: bool| {
            let mut arrays = new_arrays(use_threads)?;
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            let pass = |index| Ok((index, pass(&mut arrays, index)?));
            indices.take_while(|&index| index < end).map(pass).collect::<Result<Vec<_>, Stop>>()
        };
        // Each thread takes whole passes. Those left over are run one by one, by all threads.
        let (next, workers) = (AtomicUsize::new(0), vec![(); threads.min(whole_passes)]);
        let mut values = meter.map(workers, |()| work(&next, whole_passes, false))?.concat();
        if whole_passes < passes {
            values.extend(work(&AtomicUsize::new(whole_passes), passes, threads > 1)?);
        }
        values.sort_unstable_by_key(|&(index, _)| index);
        Ok(values.into_iter().map(|(_, value)| value).collect())
    }

    pub(super) fn advance<R: Residues>(
        &self,
        states: &mut StateArrays<R>,
        stage: Stage,
        weights: &Weights<R>,
    ) -> Result<(), Stop> {
        let DenseSweep { layout, meter, .. } = *self;
        let tables = (&self.tables[usize::from(stage.phase)], weights.moduli);
        if stage.is_terminal() {
            states.add_terminal(stage.cell.column, tables, weights.absorbing(stage.cell), meter)
        } else {
            states.cross(stage.touched(layout), &weights.crossings(layout, stage), tables, meter)
        }
    }
}
