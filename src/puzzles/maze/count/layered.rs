//! What the methods that count along a layered diagram have in common: its building and its cost.

use super::terms::Terms;
use super::uses::UsesQuery;
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::number::sizes::Sizes;
use crate::diagram::{BYTES_PER_STATE, DIGIT_BITS, Diagram, Labelling, Model, WORK_PER_STATE};
use crate::engine::Cost;

/// Building a state, then narrowing its window of lengths and visiting it to add.
const NANOSECONDS_PER_STATE: f64 = 2.0 * WORK_PER_STATE as f64;
/// Adding up one word of a state's counts.
const NANOSECONDS_PER_WORD: f64 = 1.1;
/// Two layers of counts are held at once.
const BYTES_PER_WORD: f64 = 2.0 * size_of::<u64>() as f64;
/// A diagram far larger than the caches takes this many times as long for each state, in cache
/// misses and fresh pages...
const SLOWDOWN_WHEN_LARGE: f64 = 2.2;
/// ...and one of this size is halfway there.
const CACHE_BYTES: f64 = 8e6;
/// The time of all odds in counts, while numbers have few words.
pub(super) const COUNTS_PER_ODDS: f64 = 3.0;
/// Multiplying numbers of this many words takes as long as a count takes for them.
const WORDS_PER_COUNT_OF_PRODUCTS: f64 = 2.0;

/// The mean words of a count, as it grows from nothing in the last layer to `bits` at the root.
pub(super) fn mean_words(bits: f64) -> f64 {
    1.0 + bits / 2.0 / DIGIT_BITS as f64
}

/// For so many states in all and in the widest layer, which hold `words` each on average.
pub(super) fn cost(states: f64, peak_states: f64, words: f64) -> Cost {
    let bytes = states * BYTES_PER_STATE + peak_states * words * BYTES_PER_WORD;
    let slowdown = SLOWDOWN_WHEN_LARGE - (SLOWDOWN_WHEN_LARGE - 1.0) / (1.0 + bytes / CACHE_BYTES);
    let each = slowdown * (NANOSECONDS_PER_STATE + words * NANOSECONDS_PER_WORD);
    Cost { nanoseconds: states * each, bytes }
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

/// The cost of the odds, given that of the `count`.
pub(super) fn cost_of_uses(query: UsesQuery, count: Cost) -> Cost {
    let bits = query.block.likely_bits().min(query.block.wanted.high.into());
    let words = mean_words(bits) - 1.0 + query.weight_bits() as f64 / DIGIT_BITS as f64;
    let counts = COUNTS_PER_ODDS + words / WORDS_PER_COUNT_OF_PRODUCTS;
    Cost { nanoseconds: count.nanoseconds * counts, ..count }
}

/// Credits each label with the weight of its paths, and gives the counts.
pub(super) fn marginals(
    diagram: &Diagram,
    query: UsesQuery,
    labelling: &mut impl Labelling,
    meter: &Meter,
) -> Result<Terms, Stop> {
    diagram.marginals(|length| query.weights.get(length), labelling, meter).map(Terms::from_pairs)
}
