//! The states of a frontier on which every line gets a piece, numbered by rank.

use std::sync::LazyLock;

use super::step::LineStep;
use crate::Stop;
use crate::base::budget::{Meter, Table};

/// A rank is looked up in two tables, one for this many low bits and one for the others.
pub(super) const LOW_BITS: usize = 11;
pub(super) const LOW_MASK: u64 = (1 << LOW_BITS) - 1;

/// For each step, the bits in each of its states and the number of states. The list ends early if a
/// step has no states, and then there is no placement.
pub(super) fn layers(steps: &[LineStep]) -> Vec<(usize, u64)> {
    let layer = |surplus: &mut isize, step: &LineStep| {
        *surplus += if step.is_row { 1 } else { -1 };
        let size = usize::try_from(*surplus + step.rows.count_ones() as isize).ok()?;
        let binomial = |states, chosen| states * (step.width - chosen) as u64 / (chosen as u64 + 1);
        (size <= step.width).then(|| (size, (0..size).fold(1, binomial)))
    };
    steps.iter().scan(0, layer).collect()
}

/// The sets of `LOW_BITS` bits by their size, ascending, and each set's place in its list.
pub(super) struct LowSets {
    of_size: [Vec<u16>; LOW_BITS + 1],
    pub(super) place: [u16; 1 << LOW_BITS],
}

pub(super) static LOW_SETS: LazyLock<LowSets> = LazyLock::new(|| {
    let mut of_size: [Vec<u16>; LOW_BITS + 1] = Default::default();
    let place = std::array::from_fn(|set| {
        let list = &mut of_size[set.count_ones() as usize];
        list.push(set as u16);
        list.len() as u16 - 1
    });
    LowSets { of_size, place }
});

/// Numbers the states that have `size` bits once `flipped`, in ascending order of that form.
pub(super) struct Ranking {
    pub(super) size: usize,
    pub(super) flipped: u64,
    /// For each value of the high bits, the rank of its first state.
    pub(super) starts: Table<u64>,
}

impl Ranking {
    pub(super) fn new(
        width: usize,
        size: usize,
        flipped: u64,
        meter: &Meter,
    ) -> Result<Ranking, Stop> {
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
    pub(super) fn low_sets(size: usize, high: usize) -> &'static [u16] {
        LOW_SETS
            .of_size
            .get(size.wrapping_sub(high.count_ones() as usize))
            .map_or(&[], Vec::as_slice)
    }
}
