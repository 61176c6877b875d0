//! The passes of the dense sweep, and their spread over threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::kernel::{Crossing, MOST_GROUP_COLUMNS};
use super::layout::RowLayout;
use super::patterns::PatternTables;
use super::states::StateArrays;
use crate::base::budget::{Meter, NANOSECONDS_WORTH_THREADS};
use crate::base::number::lanes::Lanes;
use crate::puzzles::maze::count::interpolation::Points;
use crate::{Cell, Stop};

/// The steps that are taken on a group before the next group is fetched.
const STEPS_PER_GROUP: usize = 7;
const WORK_PER_POWER: u64 = 100;

pub(crate) struct DenseSweep<'a> {
    layout: &'a RowLayout,
    /// Before, between and after the terminals.
    tables: Vec<PatternTables>,
    /// Whether to use the processor's vector instructions. Tests compare the sweep without them.
    pub(super) is_vectorised: bool,
    meter: &'a Meter,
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
        Ok(DenseSweep { layout, tables, is_vectorised: true, meter })
    }

    /// The polynomial of the lengths at the points of each pass.
    pub(crate) fn evaluate(&self, passes: &[Points]) -> Result<Vec<Lanes>, Stop> {
        let DenseSweep { layout, meter, .. } = self;
        let is_long =
            layout.nanoseconds_per_pass() * passes.len() as f64 > NANOSECONDS_WORTH_THREADS;
        let threads = if is_long { meter.threads() } else { 1 };
        // Threads that each have a pass never wait for one another, but each needs its own arrays.
        let has_room = meter.affords(2.0 * threads as f64 * layout.bytes());
        let whole_passes =
            if has_room && threads > 1 { passes.len() / threads * threads } else { 0 };
        let _results =
            meter.charge(passes.len().saturating_mul(2 * size_of::<(usize, Lanes)>()))?;
        let rows_done = AtomicUsize::new(0);
        let report = || {
            let rows = passes.len() as f64 * layout.rows() as f64;
            meter.progress("dense sweep", Some(rows_done.fetch_add(1, Relaxed) as f64 / rows));
        };
        // Takes the next pass from a shared counter, again and again, until the counter reaches `end`.
        let work = |next: &AtomicUsize, end: usize, use_threads: bool| {
            let _charge = meter.charge(layout.bytes() as usize)?;
            let mut states = StateArrays::new(layout.columns, self.is_vectorised)?;
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            let pass =
                |index| Ok((index, self.pass(&mut states, passes[index], use_threads, &report)?));
            indices.take_while(|&index| index < end).map(pass).collect::<Result<Vec<_>, Stop>>()
        };
        // Each thread takes whole passes. Those left over are run one by one, by all threads.
        let (next, workers) = (AtomicUsize::new(0), vec![(); threads.min(whole_passes)]);
        let mut values = meter.map(workers, |()| work(&next, whole_passes, false))?.concat();
        if whole_passes < passes.len() {
            values.extend(work(&AtomicUsize::new(whole_passes), passes.len(), threads > 1)?);
        }
        values.sort_unstable_by_key(|&(index, _)| index);
        Ok(values.into_iter().map(|(_, value)| value).collect())
    }

    fn pass(
        &self,
        states: &mut StateArrays,
        points: Points,
        use_threads: bool,
        report: &impl Fn(),
    ) -> Result<Lanes, Stop> {
        let (RowLayout { columns, right, down, terminals, .. }, moduli) =
            (self.layout, points.moduli);
        let square = moduli.multiply(points.x, points.x);
        let powers = |base: Lanes| {
            let next = |&power: &Lanes| Some(moduli.multiply(power, base));
            let mut factors = Vec::with_capacity(down.len() + columns);
            let mut ticker = self.meter.ticker();
            for power in std::iter::successors(Some(Lanes::ONE), next).take(down.len() + columns) {
                ticker.tick(WORK_PER_POWER)?;
                factors.push(moduli.factor(power));
            }
            Ok::<_, Stop>(factors)
        };
        let (rising, falling) = (powers(square)?, powers(moduli.inverse(square))?);
        let stride = if *columns <= MOST_GROUP_COLUMNS { *columns } else { STEPS_PER_GROUP };
        let mut phase = 0;
        states.start();
        for row in 0..down.len() {
            report();
            let crossing = |column: usize| Crossing {
                can_go_right: right[row] >> column & 1 == 1,
                can_go_down: down[row] >> column & 1 == 1,
                factors: (!points.are_trivial())
                    .then(|| [falling[row + column], rising[row + column + 1], rising[1]]),
            };
            let mut column = 0;
            while column < *columns {
                if terminals.get(phase).is_some_and(|next| next.cell == Cell::new(row, column)) {
                    phase += 1;
                    let tables = (&self.tables[phase], moduli);
                    states.add_terminal(column, tables, &rising[row + column], self.meter)?;
                }
                let mut end = column + stride;
                end = if end + 1 >= *columns { *columns } else { end };
                if let Some(next) = terminals.get(phase).filter(|next| next.cell.row == row) {
                    end = end.min(next.cell.column);
                }
                let crossings: Vec<_> = (column..end).map(crossing).collect();
                let touched = column..(end + 1).min(*columns);
                states.cross(
                    touched,
                    &crossings,
                    (&self.tables[phase], moduli),
                    use_threads,
                    self.meter,
                )?;
                column = end;
            }
        }
        // Each terminal has left a factor of `x^(row + column)`.
        let surplus = terminals.iter().map(|t| (t.cell.row + t.cell.column) as u32).sum();
        let complete = states.finish();
        Ok(moduli.multiply(complete, moduli.power(moduli.inverse(points.x), surplus)))
    }
}
