//! The way from one layer to its neighbour: which values of the one add to which of the other.
//!
//! A forward crossing is the backward one with its arcs reversed. In both, each state gathers its
//! own sums, so states can be shared out among threads.

use super::layers::{Arc, Arcs, Diagram, Layer};
use super::model::CHOICES;
use crate::Stop;
use crate::base::budget::Meter;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    /// From the last layer to the root. A value sums the ways to complete its state.
    Backward,
    /// From the root to the last layer. A value sums the ways to reach its state; where lengths are
    /// told apart, those ways that make a wanted total with the length that is still to go.
    Forward,
}

/// Along one arc, `count` values from place `term` on add to those from place `sum` on.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub(crate) sum: usize,
    pub(crate) term: usize,
    pub(crate) count: usize,
    pub(crate) choice: u8,
}

pub(super) struct Crossing<'a> {
    /// The layer whose values are known.
    from: &'a Layer,
    /// The layer whose values are wanted.
    pub(super) to: &'a Layer,
    /// The arcs of a forward crossing. A backward one uses those of `to`.
    reversed: Option<Arcs>,
    /// What each choice adds to a path.
    pub(super) lengths: &'a [u32; CHOICES],
    /// How much more length is to go in `to` than in `from`, for each choice.
    shifts: [i32; CHOICES],
    stride_bits: u32,
}

impl<'a> Crossing<'a> {
    /// Between the layers `depth` and `depth + 1`.
    pub(super) fn new(
        diagram: &'a Diagram,
        depth: usize,
        direction: Direction,
        meter: &Meter,
    ) -> Result<Self, Stop> {
        let (upper, lower) = (&diagram.layers[depth], &diagram.layers[depth + 1]);
        let (from, to, reversed, sign) = match direction {
            Direction::Backward => (lower, upper, None, 1),
            Direction::Forward => (upper, lower, Some(reverse(upper, lower.states(), meter)?), -1),
        };
        let (lengths, stride_bits) = (&upper.lengths, diagram.stride_bits);
        let shifts = lengths.map(|length| sign * length as i32);
        Ok(Crossing { from, to, reversed, lengths, shifts, stride_bits })
    }

    /// From the states of `to` to those of `from`.
    #[inline]
    pub(super) fn arcs(&self) -> &Arcs {
        self.reversed.as_ref().unwrap_or(&self.to.arcs)
    }

    /// What the `arcs` of a state of `to` add to its window: each the part that the window at its
    /// other end overlaps.
    #[inline(always)]
    pub(super) fn runs(&self, state: usize, arcs: &[Arc]) -> impl Iterator<Item = Run> {
        let Crossing { from, to, stride_bits, .. } = *self;
        let (low, count) = to.window(state);
        arcs.iter().filter_map(move |&arc| {
            let (term_low, term_count) = from.window(arc.state());
            let shift = self.shifts[usize::from(arc.choice())];
            let lead = (term_low as i32 + shift - low as i32) >> stride_bits;
            let (skipped, terms_skipped) = (lead.max(0), (-lead).max(0));
            let shared = (count as i32 - skipped).min(term_count as i32 - terms_skipped);
            (shared > 0).then(|| Run {
                sum: to.start(state) + skipped as usize,
                term: from.start(arc.state()) + terms_skipped as usize,
                count: shared as usize,
                choice: arc.choice(),
            })
        })
    }
}

/// The arcs of `layer`, grouped by which of the next layer's `states` they enter: a counting sort.
fn reverse(layer: &Layer, states: usize, meter: &Meter) -> Result<Arcs, Stop> {
    const WORK_PER_ARC: u64 = 3;
    let (mut starts, mut ticker) = (meter.table::<u32>(states + 1)?, meter.ticker());
    let mut all = meter.table(layer.arcs.all.len())?;
    for arc in layer.arcs.all.iter() {
        ticker.tick(WORK_PER_ARC)?;
        starts[arc.state()] += 1;
    }
    let most = starts.iter().fold(1, |most, &count| most.max(count as usize));
    (0..states).for_each(|state| starts[state + 1] += starts[state]);
    // Each group is filled from its end, which leaves its entry at its start.
    for parent in 0..layer.states() {
        for arc in layer.arcs.of(parent) {
            ticker.tick(WORK_PER_ARC)?;
            starts[arc.state()] -= 1;
            all[starts[arc.state()] as usize] = Arc::new(parent as u32, arc.choice());
        }
    }
    Ok(Arcs { starts, all, most })
}
