//! The passes of the dense sweep, and their spread over threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::layout::RowLayout;
use super::patterns::PatternTables;
use super::stages::{Stage, Weights};
use super::states::StateArrays;
use crate::Stop;
use crate::base::budget::{Buffer, Meter, NANOSECONDS_WORTH_THREADS};
use crate::base::number::lanes::Lanes;
use crate::puzzles::maze::count::interpolation::Points;

pub(crate) struct DenseSweep<'a> {
    pub(super) layout: &'a RowLayout,
    /// Before, between and after the terminals.
    pub(super) tables: Vec<PatternTables>,
    pub(super) stages: Buffer<Stage>,
    /// Whether to use the processor's vector instructions. Tests compare the sweep without them.
    pub(super) is_vectorised: bool,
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
        Ok(DenseSweep { layout, tables, stages, is_vectorised: true, meter })
    }

    /// The polynomial of the lengths at the points of each pass.
    pub(crate) fn evaluate(&self, passes: &[Points]) -> Result<Vec<Lanes>, Stop> {
        let DenseSweep { layout, meter, .. } = *self;
        let report = self.reporter(passes.len());
        let new_arrays = |use_threads| {
            let charge = meter.charge(layout.bytes() as usize)?;
            Ok((StateArrays::new(layout.columns, self.is_vectorised, use_threads)?, charge))
        };
        self.spread(passes.len(), layout.bytes(), new_arrays, |(states, _), index| {
            let weights = Weights::new(layout, passes[index], meter)?;
            states.start(Lanes::ONE);
            for &stage in self.stages.iter() {
                report();
                self.advance(states, stage, &weights)?;
            }
            Ok(weights.moduli.multiply(states.finish(), weights.correction))
        })
    }

    /// What reports the progress of so many passes, if it is called at each of their stages.
    pub(super) fn reporter(&self, passes: usize) -> impl Fn() + Sync {
        let (done, all) = (AtomicUsize::new(0), passes as f64 * self.stages.len() as f64);
        let meter = self.meter;
        move || meter.progress("dense sweep", Some(done.fetch_add(1, Relaxed) as f64 / all))
    }

    /// The result of each of so many `passes`. They run in arrays that take about `bytes`, and
    /// `new_arrays` is told whether threads share each pass that runs in them.
    pub(super) fn spread<A>(
        &self,
        passes: usize,
        bytes: f64,
        new_arrays: impl Fn(bool) -> Result<A, Stop> + Sync,
        pass: impl Fn(&mut A, usize) -> Result<Lanes, Stop> + Sync,
    ) -> Result<Vec<Lanes>, Stop> {
        let DenseSweep { layout, meter, .. } = self;
        let is_long = layout.nanoseconds_per_pass() * passes as f64 > NANOSECONDS_WORTH_THREADS;
        let threads = if is_long { meter.threads() } else { 1 };
        // Threads that each have a pass never wait for one another, but each needs its own arrays.
        let has_room = meter.affords(2.0 * threads as f64 * bytes);
        let whole_passes = if has_room && threads > 1 { passes / threads * threads } else { 0 };
        let _results = meter.charge(passes.saturating_mul(2 * size_of::<(usize, Lanes)>()))?;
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

    pub(super) fn advance(
        &self,
        states: &mut StateArrays,
        stage: Stage,
        weights: &Weights,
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
