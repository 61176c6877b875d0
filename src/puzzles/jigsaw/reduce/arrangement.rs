//! An *arrangement* is what the methods give for a heap: the kind at each place, row by row.

use dashu_int::UBig;

use super::heap::Heap;
use super::kind::Kind;
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::random::Rng;

/// What a counting method has stored, from which it draws samples.
pub(crate) trait ArrangementSampler: Send {
    /// Writes an exactly uniform arrangement. The count was not zero.
    fn draw(&mut self, rng: &mut Rng, out: &mut [Kind]) -> Result<(), Stop>;
}

/// The result of a counting method.
pub(crate) struct Counted {
    pub(crate) count: UBig,
    pub(crate) sampler: Box<dyn ArrangementSampler>,
}

/// A new arrangement, which `lay` fills.
pub(crate) fn arrange(
    heap: &Heap,
    meter: &Meter,
    lay: impl FnOnce(&mut [Kind]),
) -> Result<Vec<Kind>, Stop> {
    let mut arrangement = Vec::new();
    arrangement
        .try_reserve_exact(heap.cells())
        .map_err(|_| meter.out_of_memory(heap.cells() as f64))?;
    arrangement.resize(heap.cells(), Kind::default());
    lay(&mut arrangement);
    Ok(arrangement)
}
