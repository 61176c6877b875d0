//! The layers of a pass in the opposite order, with few of them in memory.
//!
//! Idea: keep some layers, and compute each wanted one again from the nearest before it. With the
//! binomial spacing of Griewank's method, `s` spare slots reverse `C(s + r, r)` layers and compute
//! none more than `r` times.

use std::ops::Range;

use crate::Stop;
use crate::base::budget::Meter;

/// With fewer, the time would be quadratic in the number of layers.
const FEWEST_SLOTS: usize = 3;

pub(crate) struct Checkpoints<L> {
    /// Ascending indices with their layers.
    kept: Vec<(usize, L)>,
    slots: usize,
    /// The layers that have not been given out.
    left: usize,
}

/// The slots for so many `layers`, of at most `layer_bytes` each, that leave `reserved` bytes free.
///
/// If there is room, that is a slot for each layer where `keeps_all`, and otherwise enough to
/// compute each layer twice.
pub(crate) fn affordable_slots(
    layers: usize,
    keeps_all: bool,
    layer_bytes: f64,
    reserved: f64,
    meter: &Meter,
) -> usize {
    let wanted = if keeps_all { layers } else { (2 * layers).isqrt() + 1 };
    if meter.affords(reserved + wanted as f64 * layer_bytes) {
        return wanted;
    }
    ((meter.spare_bytes() as f64 - reserved) / layer_bytes) as usize
}

impl<L> Checkpoints<L> {
    /// For a pass of so many `layers`, the `first` included.
    pub(crate) fn new(first: L, layers: usize, slots: usize) -> Self {
        Checkpoints { kept: vec![(0, first)], slots: slots.max(FEWEST_SLOTS), left: layers }
    }

    /// The last layer that has not been given out. `advance` is given the layer at the start of a
    /// range that is not empty, and makes that at its end.
    pub(crate) fn pop(
        &mut self,
        mut advance: impl FnMut(&mut L, Range<usize>) -> Result<L, Stop>,
    ) -> Result<L, Stop> {
        while let Some((index, mut layer)) = self.kept.pop() {
            let distance = self.left - 1 - index;
            if distance == 0 {
                self.left -= 1;
                return Ok(layer);
            }
            let next = index + stride(distance, self.slots - 1 - self.kept.len());
            let later = advance(&mut layer, index..next)?;
            self.kept.extend([(index, layer), (next, later)]);
        }
        Err(Stop::bug("a pass has fewer layers than were asked for"))
    }
}

/// How far to put the next checkpoint on the way to a layer at `distance`, with `free` slots.
fn stride(distance: usize, free: usize) -> usize {
    // `within` is `C(free + repeats, repeats)`, and `beyond` is the same for one slot less.
    let (mut within, mut beyond, mut repeats) = (1u64, 1, 0);
    while within <= distance as u64 {
        repeats += 1;
        beyond = beyond * (free as u64 - 1 + repeats) / repeats;
        within += beyond;
    }
    (distance as u64 + 1).saturating_sub(beyond).max(1) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn layers_come_in_reverse_within_the_slots_and_the_binomial_bound() {
        for (layers, slots, repeats) in [(1, 3, 0), (9, 9, 1), (55, 10, 2), (56, 6, 3), (66, 3, 10)]
        {
            let mut checkpoints = Checkpoints::new(0, layers, slots);
            let mut times_computed = vec![0; layers];
            for expected in (0..layers).rev() {
                let layer = checkpoints.pop(|&mut layer, steps| {
                    assert_eq!(layer, steps.start);
                    steps.clone().for_each(|step| times_computed[step] += 1);
                    Ok(steps.end)
                });
                assert_eq!(layer, Ok(expected));
                assert!(checkpoints.kept.len() < slots);
            }
            assert_eq!(times_computed.into_iter().max(), Some(repeats));
        }
    }
}
