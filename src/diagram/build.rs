//! Building the diagram of a model.
//!
//! Idea: states are hashed once, here, so that every later question is a sum along plain arrays.
//! A forward pass finds the least and greatest length by which each state is reached, a backward
//! pass those by which it is completed, and together they give each state its window.
//!
//! Sound because a length is only left out of a window if no path of a wanted length passes through
//! it. The cost is a hash look-up for each arc, and about 20 bytes for each state.

use super::expand::{Bounds, Expansion, Step, Stretch, WORK_PER_STATE};
use super::layers::{Arcs, Diagram, Layer, Window, too_large};
use super::merge::{Expanded, Merger};
use super::model::{CHOICES, Model};
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::number::sizes::Sizes;

/// A state's window and its arcs.
pub(crate) const BYTES_PER_STATE: f64 = 20.0;
/// Threads share a layer of this many states...
const STATES_WORTH_THREADS: usize = 1 << 15;
/// ...if there is this much room for each, which is a few times what their tables take.
const BYTES_PER_SHARED_STATE: f64 = 1000.0;
/// The tables of a stretch this long stay in a core's cache.
const LONGEST_STRETCH: usize = 1 << 14;
const STRETCHES_PER_THREAD: usize = 4;

impl Diagram {
    /// The diagram of the paths of the `wanted` lengths, or `None` if that takes over `most_work`.
    /// It is the same on any number of threads.
    pub(crate) fn build(
        model: &impl Model,
        wanted: Sizes<u32>,
        most_work: u64,
        meter: &Meter,
    ) -> Result<Option<Diagram>, Stop> {
        let stretch_length = |states: usize| {
            let is_shared = states >= STATES_WORTH_THREADS
                && meter.threads() > 1
                && meter.affords(BYTES_PER_SHARED_STATE * states as f64);
            if !is_shared {
                return usize::MAX;
            }
            states.div_ceil(STRETCHES_PER_THREAD * meter.threads()).min(LONGEST_STRETCH)
        };
        Diagram::build_in_stretches(model, wanted, most_work, stretch_length, meter)
    }

    /// `stretch_length` says how many of a layer's states make one job.
    pub(super) fn build_in_stretches(
        model: &impl Model,
        wanted: Sizes<u32>,
        most_work: u64,
        stretch_length: impl Fn(usize) -> usize,
        meter: &Meter,
    ) -> Result<Option<Diagram>, Stop> {
        let (mut layers, mut ticker) = (meter.buffer(), meter.ticker());
        let (mut states, mut spans) = (meter.buffer(), meter.buffer());
        states.push(model.root())?;
        spans.push(Bounds::ZERO)?;
        // Only one of the two keeps its tables from a layer to the next.
        let (mut whole, mut merger) = (Expansion::new(meter), Merger::default());
        let (mut work, mut differences) = (0, 0);
        for depth in 0..=model.layers() {
            meter.progress("frontier states", Some(depth as f64 / (model.layers() + 1) as f64));
            let (count, length) = (states.len(), stretch_length(states.len()));
            work += count as u64 * WORK_PER_STATE;
            if work > most_work {
                return Ok(None);
            }
            let is_last = depth == model.layers();
            let lengths = if is_last { [0; CHOICES] } else { model.lengths(depth) };
            let step = Step { model, depth, lengths, wanted };
            let (mut starts, mut windows) = (meter.table(count + 1)?, meter.table(count + 1)?);
            let layer = Stretch {
                states: &states,
                spans: &spans,
                first_arcs: &mut starts,
                windows: &mut windows,
            };
            let expanded = if count <= length {
                merger = Merger::default();
                whole.expand(&step, layer, &mut ticker)?;
                states.clear();
                states.extend_from_slice(whole.next.states())?;
                std::mem::swap(&mut spans, &mut whole.next.spans);
                let mut arcs = meter.table(whole.arcs.len())?;
                arcs.copy_from_slice(&whole.arcs);
                Expanded { arcs, most_arcs: whole.most_arcs, differences: whole.next.differences }
            } else {
                whole = Expansion::new(meter);
                let successors = merger.expand(&step, layer, length, meter)?;
                states.resize(successors, 0)?;
                spans.resize(successors, Bounds::ZERO)?;
                merger.number(
                    (&mut states, &mut spans),
                    starts[..count].chunks_mut(length),
                    meter,
                )?
            };
            differences |= expanded.differences;
            starts[count] = u32::try_from(expanded.arcs.len()).map_err(|_| too_large())?;
            let arcs = Arcs { starts, all: expanded.arcs, most: expanded.most_arcs };
            layers.push(Layer { arcs, windows, lengths })?;
        }
        let stride_bits = (differences | Sizes::<u32>::ALL.high).trailing_zeros();
        let mut diagram = Diagram { layers, stride_bits };
        diagram.narrow_windows(wanted, stretch_length, meter)?;
        Ok(Some(diagram))
    }

    /// Turns the lengths by which each state is reached into its window, from the last layer up.
    fn narrow_windows(
        &mut self,
        wanted: Sizes<u32>,
        stretch_length: impl Fn(usize) -> usize,
        meter: &Meter,
    ) -> Result<(), Stop> {
        const WORK_PER_WINDOW: u64 = 10;
        let bits = self.stride_bits;
        let mut below: Option<&Layer> = None;
        for layer in self.layers.iter_mut().rev() {
            let (states, length) = (layer.states(), stretch_length(layer.states()));
            let Layer { arcs, windows, lengths } = &mut *layer;
            // Each stretch counts its places from zero at first.
            let narrow = |(index, windows): (usize, &mut [Window])| {
                let (mut places, mut ticker) = (0u32, meter.ticker());
                for (state, window) in (index * length..).zip(windows) {
                    ticker.tick(WORK_PER_WINDOW)?;
                    let mut rest = if below.is_some() { Bounds::NONE } else { Bounds::ZERO };
                    for (&arc, below) in arcs.of(state).iter().zip(below.iter().cycle()) {
                        if let (low, count @ 1..) = below.window(arc.state()) {
                            let high = low + ((count - 1) << bits);
                            rest.include(Bounds { low, high }, lengths[usize::from(arc.choice())]);
                        }
                    }
                    let so_far = Bounds { low: window.low, high: window.start };
                    let (low, count) = useful_lengths(so_far, rest, wanted, bits);
                    *window = Window { low, start: places };
                    places = places.checked_add(count).ok_or_else(too_large)?;
                }
                meter.poll().map(|()| places)
            };
            let counts =
                meter.map(windows[..states].chunks_mut(length).enumerate().collect(), narrow)?;
            let (mut moves, mut places) = (Vec::new(), 0u32);
            for (windows, count) in windows[..states].chunks_mut(length).zip(counts) {
                moves.extend((places > 0).then_some((windows, places)));
                places = places.checked_add(count).ok_or_else(too_large)?;
            }
            meter.map(moves, |(windows, before)| {
                windows.iter_mut().for_each(|window| window.start += before);
                Ok(())
            })?;
            windows[states].start = places;
            below = Some(layer);
        }
        Ok(())
    }
}

/// The least of the lengths of the `rest` that make a `wanted` total with one `so_far`, and their
/// number. They lie `2^bits` apart.
#[inline]
fn useful_lengths(so_far: Bounds, rest: Bounds, wanted: Sizes<u32>, bits: u32) -> (u32, u32) {
    if rest == Bounds::NONE || so_far.low > wanted.high {
        return (0, 0);
    }
    let too_short = wanted.low.saturating_sub(so_far.high).saturating_sub(rest.low);
    let low = rest.low + (((too_short + (1 << bits) - 1) >> bits) << bits);
    let high = rest.high.min(wanted.high - so_far.low);
    (low, high.checked_sub(low).map_or(0, |range| (range >> bits) + 1))
}
