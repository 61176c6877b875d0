//! The states that a layer's states lead to, numbered in the order in which they are first seen.

use super::index::StateIndex;
use super::layers::{Arc, MOST_STATES, Window, too_large};
use super::model::{CHOICES, Model};
use crate::Stop;
use crate::base::budget::{Buffer, Meter, Ticker};
use crate::base::number::sizes::Sizes;

/// What a state costs to build, in units of roughly a nanosecond.
pub(crate) const WORK_PER_STATE: u64 = 45;

/// The least and greatest length at one state. There is one for each state, so it is kept small.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Bounds {
    pub(super) low: u32,
    pub(super) high: u32,
}

impl Bounds {
    pub(super) const ZERO: Bounds = Bounds { low: 0, high: 0 };
    pub(super) const NONE: Bounds = Bounds { low: u32::MAX, high: 0 };

    /// Widens these to hold the lengths of `other`, each with `added` more.
    #[inline]
    pub(super) fn include(&mut self, other: Bounds, added: u32) {
        self.low = self.low.min(other.low + added);
        self.high = self.high.max(other.high + added);
    }
}

/// Distinct states, each with the lengths by which it is reached.
pub(super) struct Reached {
    index: StateIndex,
    pub(super) spans: Buffer<Bounds>,
    /// The union of the differences between lengths that reach one state.
    pub(super) differences: u32,
}

impl Reached {
    pub(super) fn new(meter: &Meter) -> Reached {
        Reached { index: StateIndex::new(meter), spans: meter.buffer(), differences: 0 }
    }

    /// Forgets every state, and makes room for `expected` new ones.
    pub(super) fn reset(&mut self, expected: usize) -> Result<(), Stop> {
        self.spans.clear();
        self.index.reset(expected)
    }

    pub(super) fn states(&self) -> &[u128] {
        self.index.states()
    }

    /// The number of a state, for which there must be room.
    #[inline]
    pub(super) fn number(&mut self, state: u128) -> u32 {
        self.index.number(state)
    }

    /// Notes the lengths of one way to a state. New states must come in the order of their numbers.
    #[inline]
    pub(super) fn reach(&mut self, number: usize, span: Bounds, added: u32) -> Result<(), Stop> {
        let Some(known) = self.spans.get_mut(number) else {
            return self.spans.push(Bounds { low: span.low + added, high: span.high + added });
        };
        self.differences |= known.low.wrapping_sub(span.low + added);
        known.include(span, added);
        Ok(())
    }
}

/// The step from one layer to the next.
pub(super) struct Step<'a, M> {
    pub(super) model: &'a M,
    pub(super) depth: usize,
    pub(super) lengths: [u32; CHOICES],
    pub(super) wanted: Sizes<u32>,
}

/// Consecutive states of a layer, and their entries in its tables.
pub(super) struct Stretch<'a> {
    pub(super) states: &'a [u128],
    pub(super) spans: &'a [Bounds],
    pub(super) first_arcs: &'a mut [u32],
    pub(super) windows: &'a mut [Window],
}

impl Stretch<'_> {
    pub(super) fn split(&mut self, length: usize) -> impl Iterator<Item = Stretch<'_>> {
        let given = self.states.chunks(length).zip(self.spans.chunks(length));
        let filled = self.first_arcs.chunks_mut(length).zip(self.windows.chunks_mut(length));
        given.zip(filled).map(|((states, spans), (first_arcs, windows))| Stretch {
            states,
            spans,
            first_arcs,
            windows,
        })
    }
}

/// Where a stretch leads. Its arcs and their states are numbered as if it were the whole layer.
pub(super) struct Expansion {
    pub(super) next: Reached,
    pub(super) arcs: Buffer<Arc>,
    /// Of one state, and at least one.
    pub(super) most_arcs: usize,
}

impl Expansion {
    pub(super) fn new(meter: &Meter) -> Expansion {
        Expansion { next: Reached::new(meter), arcs: meter.buffer(), most_arcs: 1 }
    }

    pub(super) fn expand(
        &mut self,
        step: &Step<impl Model>,
        stretch: Stretch,
        ticker: &mut Ticker,
    ) -> Result<(), Stop> {
        let Step { model, depth, ref lengths, wanted } = *step;
        let Expansion { next, arcs, most_arcs } = self;
        next.reset(stretch.states.len())?;
        arcs.clear();
        *most_arcs = 1;
        let is_last = depth == model.layers();
        for (at, (&state, &span)) in stretch.states.iter().zip(stretch.spans).enumerate() {
            ticker.tick(WORK_PER_STATE)?;
            stretch.first_arcs[at] = arcs.len() as u32;
            // Until the windows are narrowed, they hold the least and greatest length so far.
            stretch.windows[at] = Window { low: span.low, start: span.high };
            let so_far = Sizes::between(span.low, span.high);
            if is_last || !model.is_promising(depth, state, so_far, wanted) {
                continue;
            }
            next.index.reserve(CHOICES, ticker)?;
            let (mut children, mut count) = ([Arc::default(); CHOICES], 0);
            model.successors(depth, state, |state, choice| {
                children[count] = Arc::new(next.number(state), choice);
                count += 1;
            });
            if next.states().len() >= MOST_STATES {
                return Err(too_large());
            }
            for &arc in &children[..count] {
                next.reach(arc.state(), span, lengths[usize::from(arc.choice())])?;
                arcs.push(arc)?;
            }
            *most_arcs = count.max(*most_arcs);
        }
        Ok(())
    }
}
