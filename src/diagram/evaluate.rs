//! The evaluation of a diagram, for any kind of value and in either direction.
//!
//! Idea: the values of a state are the sums of its neighbours' in the layer before, each times the
//! weight of its arc. So a pass is nothing but additions of runs of values.
//!
//! Sound because every path has exactly one place in each layer. For the same reason, forward times
//! backward value is the sum over the paths through a place, and over a whole layer it is the total.
//! The cost is one addition for each arc and value.

use std::ops::Range;

use bytemuck::Zeroable;

use super::crossing::{Crossing, Direction, Run};
use super::layers::{Diagram, Window};
use super::values::{BYTES_PER_JOB, Layout, ValueKind, Values, reuse, run_jobs};
use crate::Stop;
use crate::base::budget::{Meter, Table, Ticker};
use crate::base::vector::{Vector, vectorised};

/// Fresh memory is slow to touch, so a new table has room for a layer this many times larger...
const TABLE_GROWTH: usize = 8;
/// ...as long as this many such tables would fit in memory.
const AFFORDABLE_TABLES: f64 = 8.0;
/// For the layouts that one thread adds up.
const STATES_PER_TICK: usize = 1 << 12;
const WORK_PER_STATE: u64 = 20;

pub(crate) struct Evaluator<'a, K: ValueKind> {
    diagram: &'a Diagram,
    kind: K,
    /// A table that is no longer needed, for the next layer to use.
    spare: Option<Table<K::Word>>,
    meter: &'a Meter,
    ticker: Ticker,
}

impl<'a, K: ValueKind> Evaluator<'a, K> {
    pub(crate) fn new(diagram: &'a Diagram, kind: K, meter: &'a Meter) -> Self {
        Evaluator { diagram, kind, spare: None, meter, ticker: meter.ticker() }
    }

    /// The values of the layer where a pass ends. Two layers are held at a time.
    pub(crate) fn run(self, direction: Direction) -> Result<Values<K>, Stop> {
        self.run_visiting(direction, |_, _| Ok(()))
    }

    /// As [`run`](Self::run), and shows `visit` the depth and values of each layer in turn.
    pub(crate) fn run_visiting(
        mut self,
        direction: Direction,
        mut visit: impl FnMut(usize, &Values<K>) -> Result<(), Stop>,
    ) -> Result<Values<K>, Stop> {
        let (diagram, meter) = (self.diagram, self.meter);
        let most_places = diagram.layers.iter().map(|l| K::LAYOUT.places(l)).fold(0, usize::max);
        let depth_after = |crossings: usize| match direction {
            Direction::Backward => diagram.depth() - crossings,
            Direction::Forward => crossings,
        };
        let mut values = self.ones(depth_after(0))?;
        visit(depth_after(0), &values)?;
        for done in 1..=diagram.depth() {
            self.report_progress(done);
            let upper = depth_after(done).min(depth_after(done - 1));
            let crossing = Crossing::new(diagram, upper, direction, meter)?;
            self.make_room(&mut values, &crossing)?;
            self.provide_spare(values.format, K::LAYOUT.places(crossing.to), most_places)?;
            let sums = self.cross(&values, &crossing)?;
            self.spare = Some(std::mem::replace(&mut values, sums).words);
            visit(depth_after(done), &values)?;
        }
        Ok(values)
    }

    /// A one in each place of a layer, as a pass begins.
    pub(super) fn ones(&self, depth: usize) -> Result<Values<K>, Stop> {
        let (count, format) = (K::LAYOUT.places(&self.diagram.layers[depth]), K::FIRST_FORMAT);
        let mut words = self.meter.table(K::words(format, count))?;
        (0..count).for_each(|place| K::set_one(&mut words, place));
        Ok(Values { words, count, format })
    }

    pub(super) fn report_progress(&self, crossings: usize) {
        if let Some(task) = K::TASK {
            self.meter.progress(task, Some(crossings as f64 / self.diagram.depth() as f64));
        }
    }

    /// Readies `terms` for a crossing. They then stay ready for it.
    pub(super) fn make_room(
        &mut self,
        terms: &mut Values<K>,
        crossing: &Crossing,
    ) -> Result<(), Stop> {
        K::make_room(terms, crossing.arcs().most, &mut self.spare, self.meter)
    }

    /// Readies `terms`, and gives the values on the far side of a crossing.
    pub(super) fn step(
        &mut self,
        terms: &mut Values<K>,
        crossing: &Crossing,
    ) -> Result<Values<K>, Stop> {
        self.make_room(terms, crossing)?;
        self.cross(terms, crossing)
    }

    /// Takes values that are no longer needed, so that their table may serve again.
    pub(super) fn recycle(&mut self, values: Values<K>) {
        self.spare = Some(values.words);
    }

    /// Replaces a spare table that is too small for `places` by an ample one, if memory allows.
    fn provide_spare(
        &mut self,
        format: K::Format,
        places: usize,
        most_places: usize,
    ) -> Result<(), Stop> {
        self.spare.take_if(|spare| spare.len() < K::words(format, places));
        if self.spare.is_none() {
            let places = places.saturating_mul(TABLE_GROWTH).min(most_places);
            let words = K::words_with_room(format, places);
            if self.meter.affords(AFFORDABLE_TABLES * size_of::<K::Word>() as f64 * words as f64) {
                self.spare = Some(self.meter.table(words)?);
            }
        }
        Ok(())
    }

    /// The values on the far side of a crossing for which `terms` are ready.
    pub(super) fn cross(
        &mut self,
        terms: &Values<K>,
        crossing: &Crossing,
    ) -> Result<Values<K>, Stop> {
        self.kind.weigh(crossing.lengths);
        let (kind, layer, count) = (&self.kind, crossing.to, K::LAYOUT.places(crossing.to));
        let format = K::format_of_sums(terms.format, crossing.arcs().most);
        let mut words = reuse(self.spare.take(), K::words(format, count), self.meter)?;
        let mut rest = &mut words[..K::words(format, count)];
        let known = terms.words();
        let add = |states: Range<usize>, sums: &mut [K::Word]| vectorised!(vector => add_up(kind, vector, format, crossing, states, sums, known));
        if K::LAYOUT == Layout::WordsByLength {
            let (mut jobs, mut first) = (Vec::new(), 0);
            let places_per_job =
                (BYTES_PER_JOB / size_of::<K::Word>()).div_ceil(K::words(format, 1));
            while first < layer.states() {
                let later = &layer.windows[first + 1..layer.states()];
                let is_short =
                    |next: &Window| next.start as usize - layer.start(first) < places_per_job;
                let end = first + 1 + later.partition_point(is_short);
                let (sums, later) =
                    rest.split_at_mut(K::words(format, layer.start(end) - layer.start(first)));
                jobs.push((first..end, sums));
                (rest, first) = (later, end);
            }
            run_jobs(jobs, self.meter, |(states, sums)| {
                sums.fill(K::Word::zeroed());
                add(states, sums);
            })?;
        } else {
            if K::LAYOUT == Layout::PackedByLength {
                rest.fill(K::Word::zeroed());
            }
            for first in (0..layer.states()).step_by(STATES_PER_TICK) {
                let states = first..layer.states().min(first + STATES_PER_TICK);
                self.ticker.tick(states.len() as u64 * WORK_PER_STATE)?;
                add(states, rest);
            }
        }
        Ok(Values { words, count, format })
    }
}

/// Finds the values of some `states`. With whole words by length, `sums` holds those states alone;
/// otherwise it is the whole layer.
#[inline(always)]
fn add_up<K: ValueKind>(
    kind: &K,
    vector: impl Vector,
    format: K::Format,
    crossing: &Crossing,
    states: Range<usize>,
    sums: &mut [K::Word],
    terms: &[K::Word],
) {
    let arcs = crossing.arcs();
    let base = if K::LAYOUT == Layout::WordsByLength { crossing.to.start(states.start) } else { 0 };
    for state in states {
        if K::LAYOUT == Layout::WordByState {
            let mut sum = [K::Word::zeroed()];
            for arc in arcs.of(state) {
                let run = Run { sum: 0, term: arc.state(), count: 1, choice: arc.choice() };
                kind.add(vector, format, &mut sum, terms, run);
            }
            sums[state] = sum[0];
        } else {
            for run in crossing.runs(state, arcs.of(state)) {
                kind.add(vector, format, sums, terms, Run { sum: run.sum - base, ..run });
            }
        }
    }
}
