//! Building the diagram of a model.
//!
//! Idea: states are hashed once, here, so that every later question is a sum along plain arrays.
//! A forward pass finds the least and greatest length by which each state is reached, a backward
//! pass those by which it is completed, and together they give each state its window.
//!
//! Sound because a length is only left out of a window if no path of a wanted length passes through
//! it. The cost is a hash look-up for each arc, and about 20 bytes for each state.

use super::index::StateIndex;
use super::layers::{Arc, Arcs, Diagram, Layer, MOST_STATES, Window};
use super::model::{CHOICES, Model};
use crate::base::budget::Meter;
use crate::base::number::sizes::Sizes;
use crate::{Stop, StopKind};

/// What a state costs to build, in units of roughly a nanosecond.
pub(crate) const WORK_PER_STATE: u64 = 45;
/// A state's window and its arcs.
pub(crate) const BYTES_PER_STATE: f64 = 20.0;

/// The least and greatest length at one state. There is one for each state, so it is kept small.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Bounds {
    low: u32,
    high: u32,
}

impl Bounds {
    const ZERO: Bounds = Bounds { low: 0, high: 0 };
    const NONE: Bounds = Bounds { low: u32::MAX, high: 0 };

    /// Widens these to hold the lengths of `other`, each with `added` more.
    #[inline]
    fn include(&mut self, other: Bounds, added: u32) {
        self.low = self.low.min(other.low + added);
        self.high = self.high.max(other.high + added);
    }
}

impl Diagram {
    /// The diagram of the paths of the `wanted` lengths, or `None` if that takes over `most_work`.
    pub(crate) fn build(
        model: &impl Model,
        wanted: Sizes<u32>,
        most_work: u64,
        meter: &Meter,
    ) -> Result<Option<Diagram>, Stop> {
        let mut ticker = meter.ticker();
        let mut layers = meter.buffer();
        let (mut current, mut next) = (StateIndex::new(meter), StateIndex::new(meter));
        let (mut spans, mut next_spans) = (meter.buffer::<Bounds>(), meter.buffer::<Bounds>());
        let mut arcs = meter.buffer::<Arc>();
        current.reset(1)?;
        current.number(model.root());
        spans.push(Bounds::ZERO)?;
        // The union of the differences between lengths that reach one state.
        let mut differences = 0;
        for depth in 0..=model.layers() {
            meter.progress("frontier states", Some(depth as f64 / (model.layers() + 1) as f64));
            let is_last = depth == model.layers();
            let lengths = if is_last { [0; CHOICES] } else { model.lengths(depth) };
            let (mut first_arcs, mut windows) = (meter.buffer(), meter.buffer());
            first_arcs.reserve(spans.len() + 1)?;
            windows.reserve(spans.len() + 1)?;
            next.reset(spans.len())?;
            next_spans.clear();
            arcs.clear();
            let mut most_arcs = 1;
            for (&state, &span) in current.states().iter().zip(spans.iter()) {
                ticker.tick(WORK_PER_STATE)?;
                if ticker.work() > most_work {
                    return Ok(None);
                }
                first_arcs.push(arcs.len() as u32)?;
                // Until the windows are narrowed, they hold the least and greatest length so far.
                windows.push(Window { low: span.low, start: span.high })?;
                let so_far = Sizes::between(span.low, span.high);
                if is_last || !model.is_promising(depth, state, so_far, wanted) {
                    continue;
                }
                next.reserve(CHOICES, &mut ticker)?;
                let (mut children, mut count) = ([Arc::default(); CHOICES], 0);
                model.successors(depth, state, |state, choice| {
                    children[count] = Arc::new(next.number(state), choice);
                    count += 1;
                });
                if next.states().len() >= MOST_STATES {
                    return Err(too_large());
                }
                for &arc in &children[..count] {
                    let added = lengths[usize::from(arc.choice())];
                    if let Some(known) = next_spans.get_mut(arc.state()) {
                        differences |= known.low.wrapping_sub(span.low + added);
                        known.include(span, added);
                    } else {
                        let first = Bounds { low: span.low + added, high: span.high + added };
                        next_spans.push(first)?;
                    }
                    arcs.push(arc)?;
                }
                most_arcs = most_arcs.max(count);
            }
            first_arcs.push(arcs.len() as u32)?;
            windows.push(Window::default())?;
            let mut kept = meter.buffer();
            kept.extend_from_slice(&arcs)?;
            let arcs = Arcs { starts: first_arcs, all: kept, most: most_arcs };
            layers.push(Layer { arcs, windows, lengths })?;
            std::mem::swap(&mut current, &mut next);
            std::mem::swap(&mut spans, &mut next_spans);
        }
        let stride_bits = (differences | Sizes::<u32>::ALL.high).trailing_zeros();
        let mut diagram = Diagram { layers, stride_bits };
        diagram.narrow_windows(wanted, meter)?;
        Ok(Some(diagram))
    }

    /// Turns the lengths by which each state is reached into its window, from the last layer up.
    fn narrow_windows(&mut self, wanted: Sizes<u32>, meter: &Meter) -> Result<(), Stop> {
        const WORK_PER_WINDOW: u64 = 10;
        let (mut ticker, bits) = (meter.ticker(), self.stride_bits);
        let mut below: Option<&Layer> = None;
        for layer in self.layers.iter_mut().rev() {
            let mut values = 0u32;
            for state in 0..layer.states() {
                ticker.tick(WORK_PER_WINDOW)?;
                let mut rest = if below.is_some() { Bounds::NONE } else { Bounds::ZERO };
                for (&arc, below) in layer.arcs.of(state).iter().zip(below.iter().cycle()) {
                    if let (low, count @ 1..) = below.window(arc.state()) {
                        let high = low + ((count - 1) << bits);
                        rest.include(Bounds { low, high }, layer.length(arc));
                    }
                }
                let Window { low: least, start: most } = layer.windows[state];
                let (mut low, mut count) = (0, 0);
                if rest != Bounds::NONE && least <= wanted.high {
                    let too_short = wanted.low.saturating_sub(most).saturating_sub(rest.low);
                    low = rest.low + (((too_short + (1 << bits) - 1) >> bits) << bits);
                    let high = rest.high.min(wanted.high - least);
                    count = high.checked_sub(low).map_or(0, |range| (range >> bits) + 1);
                }
                layer.windows[state] = Window { low, start: values };
                values = values.checked_add(count).ok_or_else(too_large)?;
            }
            let end = layer.states();
            layer.windows[end].start = values;
            below = Some(layer);
        }
        Ok(())
    }
}

fn too_large() -> Stop {
    Stop::new(StopKind::MemoryLimit, "one layer of the sweep outgrew the tables that can hold it")
}
