//! Exactly uniform paths of a given length, without any state's counts by length.
//!
//! Idea (Boltzmann sampling): [`walks`] draws paths in proportion to `2^(tilt * length)`, and those
//! of the wanted length are kept. Newton's method on the lengths of each batch moves the tilt until
//! their mean is the wanted one. Paths of other lengths are put by for later requests.
//!
//! Uniform because paths of one length have one weight whatever the tilt, and nothing but lengths
//! steers the batches. On open ground, about one walk in the length of the board's side is kept. A
//! rare length between two common ones stays rare under every tilt, and the sampler then gives up.

use std::collections::BTreeMap;
use std::f64::consts::LN_2;

use super::bounds::Weight;
use super::layout::RowLayout;
use super::patterns::PatternTables;
use super::transitions::Transitions;
use super::walks::{self, RowSteps, WORK_PER_MOVE, WORK_PER_STATE};
use crate::base::budget::{Buffer, Meter};
use crate::base::number::sizes::Sizes;
use crate::base::random::Rng;
use crate::puzzles::maze::reduce::part::MazePart;
use crate::{Cell, Stop};

/// With more cells in the layout, the exponent of a weight could overflow.
pub(super) const MOST_CELLS: usize = 1 << 20;
const MOST_TILT: f64 = 64.0;
/// The most that one batch moves the tilt.
const MOST_TILT_STEP: f64 = 1.5;
/// The sampler gives up after so many batches without a path of the wanted length.
const MOST_BATCHES: usize = 16;
const FEWEST_WALKS: usize = 256;
/// The rows of all the walks of a batch, unless that leaves too few walks.
const MOST_BATCH_ROWS: usize = 1 << 17;
/// For a length that was not asked for, paths are put by up to a batch divided by this.
const STOCK_DIVISOR: usize = 8;
/// The batches that the first sample takes, as a rule, where its length is given.
const TYPICAL_BATCHES: f64 = 3.0;
/// A batch computes each layer twice.
const PASSES_PER_BATCH: f64 = 2.0;
/// Stands for the walks that are wasted later on, so that small blocks go to a method with none.
const WASTE_NANOSECONDS: f64 = 3e7;

pub(crate) struct DenseSampler {
    transitions: Transitions,
    wanted: Sizes<u32>,
    /// Of the last batch.
    lengths: Option<Lengths>,
    /// By length, the rows of the paths that have not been given out.
    stock: BTreeMap<u32, Buffer<RowSteps>>,
    rng: Rng,
}

/// The lengths that a tilt gave.
#[derive(Clone, Copy)]
struct Lengths {
    tilt: f64,
    mean: f64,
    variance: f64,
}

/// The time to the first sample, once the block has been counted.
pub(super) fn nanoseconds(layout: &RowLayout, wanted: Sizes<u32>) -> f64 {
    let batches = if wanted.is_summed { 1.0 } else { TYPICAL_BATCHES };
    let moves = (walks_per_batch(layout) * layout.rows() * layout.columns) as f64;
    WASTE_NANOSECONDS + batches * (work_of_passes(layout) + moves * WORK_PER_MOVE as f64)
}

fn work_of_passes(layout: &RowLayout) -> f64 {
    PASSES_PER_BATCH * layout.states_per_pass() * WORK_PER_STATE as f64
}

/// As many as take as long as the passes that they share.
fn walks_per_batch(layout: &RowLayout) -> usize {
    let walk = (layout.rows() * layout.columns) as f64 * WORK_PER_MOVE as f64;
    let walks = (work_of_passes(layout) / walk).min((MOST_BATCH_ROWS / layout.rows()) as f64);
    FEWEST_WALKS.max(walks as usize)
}

impl DenseSampler {
    pub(super) fn new(
        layout: RowLayout,
        tables: Vec<PatternTables>,
        wanted: Sizes<u32>,
        rng: Rng,
        meter: &Meter,
    ) -> Result<DenseSampler, Stop> {
        let transitions = Transitions::new(layout, tables, meter)?;
        Ok(DenseSampler { transitions, wanted, lengths: None, stock: BTreeMap::new(), rng })
    }

    /// A path across the `part` that it was made for, or `None` if the `length` is too rare.
    pub(crate) fn path(
        &mut self,
        part: &MazePart,
        length: u32,
        meter: &Meter,
    ) -> Result<Option<Vec<u32>>, Stop> {
        let (mut too_low, mut too_high) = (-MOST_TILT, MOST_TILT);
        for _ in 0..MOST_BATCHES {
            if let Some(path) = self.take_from_stock(part, length) {
                return Ok(Some(path));
            }
            let mut next = 0.0;
            if let Some(Lengths { tilt, mean, variance }) = self.lengths {
                let shortfall = f64::from(length) - mean;
                *if shortfall > 0.0 { &mut too_low } else { &mut too_high } = tilt;
                let step = shortfall / (LN_2 * variance.max(1.0));
                next = tilt + step.clamp(-MOST_TILT_STEP, MOST_TILT_STEP);
            }
            let is_between = (too_low..=too_high).contains(&next);
            self.draw_batch(
                if is_between { next } else { too_low.midpoint(too_high) },
                length,
                meter,
            )?;
        }
        Ok(self.take_from_stock(part, length))
    }

    /// A generator that is independent of all its paths.
    pub(crate) fn fork(&mut self) -> Rng {
        self.rng.fork()
    }

    fn draw_batch(&mut self, tilt: f64, asked: u32, meter: &Meter) -> Result<(), Stop> {
        let DenseSampler { transitions, wanted, stock, rng, .. } = self;
        let (walks, mut sums) = (walks_per_batch(&transitions.layout), [0.0; 3]);
        let absence = Weight::near_power_of_two(-tilt);
        walks::draw(transitions, absence, walks, (rng, meter), |rows| {
            let steps: u32 = rows.as_flattened().iter().map(|columns| columns.count_ones()).sum();
            let [count, sum, squares] = &mut sums;
            (*count, *sum) = (*count + 1.0, *sum + f64::from(steps));
            *squares += f64::from(steps) * f64::from(steps);
            if !(wanted.low..=wanted.high).contains(&steps) {
                return Ok(());
            }
            let length = if wanted.is_summed { 0 } else { steps };
            let paths = stock.entry(length).or_insert_with(|| meter.buffer());
            let has_room = length == asked || paths.len() < walks / STOCK_DIVISOR * rows.len();
            if has_room { paths.extend_from_slice(rows) } else { Ok(()) }
        })?;
        let [count, sum, squares] = sums;
        let (mean, mean_square) = (sum / count, squares / count);
        meter.explain(|| {
            format!("{walks} walks at a tilt of {tilt:.2} had {mean:.1} steps on average")
        });
        if !wanted.is_summed && count > 0.0 {
            self.lengths = Some(Lengths { tilt, mean, variance: mean_square - mean * mean });
        }
        Ok(())
    }

    fn take_from_stock(&mut self, part: &MazePart, length: u32) -> Option<Vec<u32>> {
        let (layout, paths) = (&self.transitions.layout, self.stock.get_mut(&length)?);
        let first = paths.len().checked_sub(layout.rows())?;
        let is_step = |from: u32, to: u32| {
            let [from, to] = [from, to].map(|cell| layout.place(part.cell(cell)));
            let Cell { row, column } = from.min(to);
            paths[first + row][usize::from(from.row != to.row)] >> column & 1 == 1
        };
        let onward = |&(last, here): &(u32, u32)| {
            let next =
                part.neighbours_of(here).find(|&next| next != last && is_step(here, next))?;
            Some((here, next))
        };
        let cells = std::iter::successors(Some((part.entry, part.entry)), onward);
        let path = cells.take(part.len()).map(|(_, cell)| cell).collect();
        paths.truncate(first);
        Some(path)
    }
}
