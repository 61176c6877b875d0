//! The frontier method for placements that fill every row and column.
//!
//! Every taken line has a piece, so the frontier's filled columns outnumber its filled rows by just
//! as much as the taken rows outnumber the taken columns. With the rows' bits flipped, all states of
//! a step therefore have the same number of bits. The table holds only those, by their rank, which
//! is a seventh of all subsets at width 30. Ranking costs more than adding, so an entry may hold
//! the residues for several moduli.

use std::sync::Arc;

use super::ranking::{self, LOW_BITS, LOW_MASK, LOW_SETS, Ranking};
use super::step::{LineStep, describe};
use crate::Stop;
use crate::base::grid::ones;
use crate::base::number::terms::Sizes;
use crate::base::vector::{by_lane, vectorised};
use crate::puzzles::rooks::count::residues::{Modular, Modulus, Pass, fill_table};

pub(in crate::puzzles::rooks) const NAME: &str = "frontier-full";

const NANOSECONDS_PER_STEP: f64 = 200.0;
const NANOSECONDS_PER_STATE: f64 = 1.0;
/// For each source of a state: to find its rank, and to add one of its residues.
const NANOSECONDS_PER_RANK: f64 = 1.2;
const NANOSECONDS_PER_RESIDUE: f64 = 0.15;

/// `LANES` is the number of moduli in an entry.
pub(super) struct Full<const LANES: usize> {
    steps: Arc<[LineStep]>,
    /// As [`ranking::layers`] gives them.
    layers: Vec<(usize, u64)>,
}

impl<const LANES: usize> Full<LANES> {
    pub(super) fn new(steps: Arc<[LineStep]>) -> Self {
        Full { layers: ranking::layers(&steps), steps }
    }

    fn nanoseconds(step: &LineStep, states: u64) -> f64 {
        let per_state = NANOSECONDS_PER_STATE
            + step.mean_sources() * (NANOSECONDS_PER_RANK + NANOSECONDS_PER_RESIDUE * LANES as f64);
        NANOSECONDS_PER_STEP + per_state * states as f64 + ((1u64 << step.width) >> LOW_BITS) as f64
    }
}

impl<const LANES: usize> Modular for Full<LANES> {
    const NAME: &'static str = NAME;
    const MODULI_PER_PASS: usize = LANES;

    fn sizes(&self) -> Sizes {
        Sizes::only(self.steps.len() / 2)
    }

    fn terms_in_a_sum(&self) -> usize {
        self.steps.iter().map(LineStep::most_sources).max().unwrap_or(1)
    }

    fn table_length(&self) -> f64 {
        (2 * LANES) as f64 * self.layers.iter().map(|layer| layer.1).fold(1, u64::max) as f64
    }

    fn nanoseconds_per_pass(&self) -> f64 {
        self.steps
            .iter()
            .zip(&self.layers)
            .map(|(step, layer)| Self::nanoseconds(step, layer.1))
            .sum()
    }

    fn describe(&self) -> String {
        describe(&self.steps)
    }

    fn pass(&self, pass: &Pass, table: &mut [u32]) -> Result<Vec<Vec<u64>>, Stop> {
        if self.layers.len() < self.steps.len() {
            return Ok(vec![vec![0]; pass.moduli.len()]);
        }
        let moduli = pass.lanes::<LANES>();
        let (mut old, mut new) = table.split_at_mut(table.len() / 2);
        old[..LANES].fill(1);
        let mut before = Ranking::new(0, 0, 0, pass.meter)?;
        let (mut ticker, nanoseconds) = (pass.meter.ticker(), self.nanoseconds_per_pass());
        for (step, &(size, states)) in self.steps.iter().zip(&self.layers) {
            let after = Ranking::new(step.width, size, step.rows, pass.meter)?;
            let entries = &mut new[..states as usize * LANES];
            fill_table(entries, LANES, pass, &mut ticker, |first, entries| {
                let (old, entries) = (old.as_chunks().0, entries.as_chunks_mut().0);
                vectorised!(_ => take_line(*step, [&before, &after], moduli, old, first, entries));
            })?;
            (old, new, before) = (new, old, after);
            pass.advance(Self::nanoseconds(step, states) / nanoseconds);
        }
        Ok(old[..pass.moduli.len()].iter().map(|&count| vec![u64::from(count)]).collect())
    }
}

/// Fills the entries from rank `first` on.
#[inline(always)]
fn take_line<const LANES: usize>(
    step: LineStep,
    rankings: [&Ranking; 2],
    moduli: [Modulus; LANES],
    old: &[[u32; LANES]],
    first: usize,
    mut entries: &mut [[u32; LANES]],
) {
    let [before, after] = rankings;
    let (starts, place) = (&before.starts[..], &LOW_SETS.place);
    let source = |state: u64| {
        let set = state ^ before.flipped;
        let low_rank = usize::from(place[(set & LOW_MASK) as usize]);
        old[starts[(set >> LOW_BITS) as usize] as usize + low_rank]
    };
    let mut high = after.starts.partition_point(|&start| start <= first as u64) - 1;
    let mut skipped = first - after.starts[high] as usize;
    while !entries.is_empty() {
        let lows = &Ranking::low_sets(after.size, high)[skipped..];
        let (stretch, rest) = entries.split_at_mut(lows.len().min(entries.len()));
        for (entry, &low) in stretch.iter_mut().zip(lows) {
            let state = ((high as u64) << LOW_BITS | u64::from(low)) ^ after.flipped;
            *entry = match step.sources(state) {
                None => [0; LANES],
                Some(sources) if sources.uses_joining_line => source(sources.base),
                Some(sources) => {
                    let mut sums = [0u32; LANES];
                    for bit in ones(sources.flips) {
                        let terms = source(sources.base ^ 1 << bit);
                        sums = by_lane(|lane| sums[lane].wrapping_add(terms[lane]));
                    }
                    by_lane(|lane| moduli[lane].reduce(sums[lane]))
                }
            };
        }
        (entries, high, skipped) = (rest, high + 1, 0);
    }
}
