//! The frontier method for placements that fill every row and column.
//!
//! Every taken line has a piece, so the frontier's filled columns outnumber its filled rows by just
//! as much as the taken rows outnumber the taken columns. With the rows' bits flipped, all states of
//! a step therefore have the same number of bits. The table holds only those, by their rank, which
//! is a seventh of all subsets at width 30. Ranking costs more than adding, so an entry may hold
//! the residues for several moduli.

use std::sync::{Arc, LazyLock};

use super::step::{LineStep, describe};
use crate::Stop;
use crate::base::budget::{Meter, Table};
use crate::base::grid::ones;
use crate::base::number::terms::Sizes;
use crate::base::vector::{by_lane, vectorised};
use crate::puzzles::rooks::count::residues::{Modular, Modulus, Pass, fill_table};

pub(in crate::puzzles::rooks::count) const NAME: &str = "frontier-full";

const NANOSECONDS_PER_STEP: f64 = 200.0;
const NANOSECONDS_PER_STATE: f64 = 1.0;
/// For each source of a state: to find its rank, and to add one of its residues.
const NANOSECONDS_PER_RANK: f64 = 1.2;
const NANOSECONDS_PER_RESIDUE: f64 = 0.15;

/// A rank is looked up in two tables, one for this many low bits and one for the others.
const LOW_BITS: usize = 11;
const LOW_MASK: u64 = (1 << LOW_BITS) - 1;

/// `LANES` is the number of moduli in an entry.
pub(super) struct Full<const LANES: usize> {
    steps: Arc<[LineStep]>,
    /// For each step, the bits in each of its states and the number of states. The list ends early
    /// if a step has no states, and then there is no placement.
    layers: Vec<(usize, u64)>,
}

impl<const LANES: usize> Full<LANES> {
    pub(super) fn new(steps: Arc<[LineStep]>) -> Self {
        let layer = |surplus: &mut isize, step: &LineStep| {
            *surplus += if step.is_row { 1 } else { -1 };
            let size = usize::try_from(*surplus + step.rows.count_ones() as isize).ok()?;
            let binomial =
                |states, chosen| states * (step.width - chosen) as u64 / (chosen as u64 + 1);
            (size <= step.width).then(|| (size, (0..size).fold(1, binomial)))
        };
        Full { layers: steps.iter().scan(0, layer).collect(), steps }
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

/// The sets of `LOW_BITS` bits by their size, ascending, and each set's place in its list.
struct LowSets {
    of_size: [Vec<u16>; LOW_BITS + 1],
    place: [u16; 1 << LOW_BITS],
}

static LOW_SETS: LazyLock<LowSets> = LazyLock::new(|| {
    let mut of_size: [Vec<u16>; LOW_BITS + 1] = Default::default();
    let place = std::array::from_fn(|set| {
        let list = &mut of_size[set.count_ones() as usize];
        list.push(set as u16);
        list.len() as u16 - 1
    });
    LowSets { of_size, place }
});

/// Numbers the states that have `size` bits once `flipped`, in ascending order of that form.
struct Ranking {
    size: usize,
    flipped: u64,
    /// For each value of the high bits, the rank of its first state.
    starts: Table<u64>,
}

impl Ranking {
    fn new(width: usize, size: usize, flipped: u64, meter: &Meter) -> Result<Ranking, Stop> {
        let length = usize::try_from(1u64 << width.saturating_sub(LOW_BITS)).unwrap_or(usize::MAX);
        let (mut starts, mut rank) = (meter.table(length)?, 0);
        let mut ticker = meter.ticker();
        for (high, start) in starts.iter_mut().enumerate() {
            ticker.tick(2)?;
            *start = rank;
            rank += Ranking::low_sets(size, high).len() as u64;
        }
        Ok(Ranking { size, flipped, starts })
    }

    #[inline(always)]
    fn low_sets(size: usize, high: usize) -> &'static [u16] {
        LOW_SETS
            .of_size
            .get(size.wrapping_sub(high.count_ones() as usize))
            .map_or(&[], Vec::as_slice)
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
