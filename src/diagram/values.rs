//! What a kind of value must provide to be evaluated on a diagram.

use bytemuck::Pod;

use super::crossing::Run;
use super::layers::Layer;
use super::model::CHOICES;
use crate::Stop;
use crate::base::budget::{Meter, Table};
use crate::base::vector::Vector;

/// The values of one job. They are cleared and then added to while they are still in the cache.
pub(super) const BYTES_PER_JOB: usize = 1 << 17;
/// Layers of fewer jobs are not worth waking a thread for.
pub(super) const JOBS_WORTH_THREADS: usize = 8;

/// How the values of a layer lie in its table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    /// Whole words for each state and length, so that threads can share a layer.
    WordsByLength,
    /// Less than a word for each state and length.
    PackedByLength,
    /// One word for each state, which sums over all lengths. Paths of unwanted lengths may be among
    /// them, so the diagram should be that of all lengths.
    WordByState,
}

impl Layout {
    /// The number of values that `layer` has.
    pub(super) fn places(self, layer: &Layer) -> usize {
        if self == Layout::WordByState { layer.states() } else { layer.start(layer.states()) }
    }
}

/// A semiring, with the way in which a layer of its values is stored. Zero is all zero bits.
///
/// The value of a path is the product of its arcs' weights, and an evaluation sums over paths.
pub(crate) trait ValueKind: Sized + Sync {
    type Word: Pod + Send + Sync;
    /// What may differ from layer to layer, such as the size of a number.
    type Format: Copy + Sync;
    const LAYOUT: Layout;
    /// That of the layer where a pass begins.
    const FIRST_FORMAT: Self::Format;
    /// What progress reports call a pass, if it is worth any.
    const TASK: Option<&str> = None;

    /// The words that so many values take.
    fn words(format: Self::Format, values: usize) -> usize;

    /// Likewise, in a table that should also serve for the formats of some layers to come.
    fn words_with_room(format: Self::Format, values: usize) -> usize {
        Self::words(format, values)
    }

    /// Turns a zero of the first format into a one.
    fn set_one(words: &mut [Self::Word], place: usize);

    /// Makes sure that up to `addends` of the `values` can be added in their format. It may take the
    /// `spare` table, and leave another.
    fn make_room(
        _values: &mut Values<Self>,
        _addends: usize,
        _spare: &mut Option<Table<Self::Word>>,
        _meter: &Meter,
    ) -> Result<(), Stop> {
        Ok(())
    }

    /// The format of sums of up to `addends` terms. It takes the same words as that of the terms.
    fn format_of_sums(terms: Self::Format, _addends: usize) -> Self::Format {
        terms
    }

    /// Sets the weights of the arcs that are crossed next, given the length of each choice.
    fn weigh(&mut self, _lengths: &[u32; CHOICES]) {}

    /// Adds a run of `terms`, times the weight of its choice, to `sums`. To be always inlined.
    fn add(
        &self,
        vector: impl Vector,
        format: Self::Format,
        sums: &mut [Self::Word],
        terms: &[Self::Word],
        run: Run,
    );
}

/// The values of one layer.
pub(crate) struct Values<K: ValueKind> {
    /// May be longer than needed.
    pub(super) words: Table<K::Word>,
    pub(super) count: usize,
    pub(super) format: K::Format,
}

impl<K: ValueKind> Values<K> {
    pub(crate) fn words(&self) -> &[K::Word] {
        &self.words[..K::words(self.format, self.count)]
    }
}

/// The `spare` table if it has that many `words`, or else a new one.
pub(super) fn reuse<W: Pod>(
    spare: Option<Table<W>>,
    words: usize,
    meter: &Meter,
) -> Result<Table<W>, Stop> {
    spare.filter(|spare| spare.len() >= words).map_or_else(|| meter.table(words), Ok)
}

/// Runs the jobs of one layer, on threads if there are enough of them.
pub(super) fn run_jobs<I: Send, T: Send>(
    jobs: Vec<I>,
    meter: &Meter,
    job: impl Fn(I) -> T + Sync,
) -> Result<Vec<T>, Stop> {
    let polled = |item| meter.poll().map(|()| job(item));
    if jobs.len() < JOBS_WORTH_THREADS {
        return jobs.into_iter().map(polled).collect();
    }
    meter.map(jobs, polled)
}
