//! What the methods that count along a layered diagram have in common: its building and its cost.

use super::terms::Terms;
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::number::sizes::Sizes;
use crate::diagram::{BYTES_PER_STATE, DIGIT_BITS, Diagram, Model, WORK_PER_STATE};
use crate::engine::Cost;

/// Building a state, then narrowing its window of lengths and visiting it to add.
const NANOSECONDS_PER_STATE: f64 = 2.0 * WORK_PER_STATE as f64;
/// Adding up one word of a state's counts.
const NANOSECONDS_PER_WORD: f64 = 1.1;
/// Two layers of counts are held at once.
const BYTES_PER_WORD: f64 = 2.0 * size_of::<u64>() as f64;
/// Memory is estimated low on purpose: running short is noticed, but a method that is ruled out is
/// never tried.
const MEMORY_DISCOUNT: f64 = 4.0;

/// The mean words of a count, as it grows from nothing in the last layer to `bits` at the root.
pub(super) fn mean_words(bits: f64) -> f64 {
    1.0 + bits / 2.0 / DIGIT_BITS as f64
}

/// For so many states in all and in the widest layer, which hold `words` each on average.
pub(super) fn cost(states: f64, peak_states: f64, words: f64) -> Cost {
    Cost {
        nanoseconds: states * (NANOSECONDS_PER_STATE + words * NANOSECONDS_PER_WORD),
        bytes: (states * BYTES_PER_STATE + peak_states * words * BYTES_PER_WORD) / MEMORY_DISCOUNT,
    }
}

pub(super) fn build(
    model: &impl Model,
    wanted: Sizes<u32>,
    meter: &Meter,
) -> Result<Diagram, Stop> {
    let diagram = Diagram::build(model, wanted, u64::MAX, meter)?;
    let diagram = diagram.ok_or_else(|| Stop::bug("an unlimited sweep gave up"))?;
    meter.explain(|| format!("{} states in {} layers", diagram.states(), diagram.depth()));
    Ok(diagram)
}

pub(super) fn count(diagram: &Diagram, meter: &Meter) -> Result<Terms, Stop> {
    diagram.counts(meter).map(Terms::from_pairs)
}
