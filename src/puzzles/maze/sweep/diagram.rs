//! The layered diagram of a sweep: every state that can occur, and the choices that join them.
//!
//! Idea: states are hashed once, here. Counts, sets of lengths and samples are then sums along
//! plain arrays. A forward pass finds the least and greatest length by which each state is reached,
//! a backward pass those by which it is completed, and together they leave each state a *window*:
//! the remaining lengths that can still make a wanted total.
//!
//! Sound because routes from the root to the last layer correspond one to one to paths, and a
//! length is only left out of a window if no route of a wanted length passes through it. Building
//! costs a hash look-up for each arc, and about 20 bytes for each state.

use super::index::StateIndex;
use crate::base::budget::{Buffer, Meter};
use crate::base::number::sizes::Sizes;
use crate::{Stop, StopKind};

const CHOICE_BITS: u32 = 4;
/// A layer tells this many choices apart.
pub(crate) const CHOICES: usize = 1 << CHOICE_BITS;
const MOST_STATES: usize = 1 << (u32::BITS - CHOICE_BITS);
/// What a state costs to build, in units of roughly a nanosecond.
pub(crate) const WORK_PER_STATE: u64 = 45;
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

    #[inline]
    fn include(&mut self, other: Bounds, added: u32) {
        self.low = self.low.min(other.low + added);
        self.high = self.high.max(other.high + added);
    }
}

/// A sequence of choices in which each path is made in exactly one way.
pub(crate) trait Model {
    fn layers(&self) -> usize;

    fn root(&self) -> u128;

    /// The length that each choice of a layer adds.
    fn lengths(&self, layer: usize) -> [u32; CHOICES];

    /// False only if `state`, reached by lengths within `so_far`, cannot make a `wanted` total.
    fn is_promising(
        &self,
        layer: usize,
        state: u128,
        so_far: Sizes<u32>,
        wanted: Sizes<u32>,
    ) -> bool;

    /// Emits each next state with its choice. After the last layer only one state may be left,
    /// which stands for a complete path.
    fn successors(&self, layer: usize, state: u128, emit: impl FnMut(u128, u8));
}

/// A choice and the state of the next layer that it leads to.
#[derive(Clone, Copy)]
pub(crate) struct Arc(u32);

impl Arc {
    #[inline]
    pub(crate) fn child(self) -> usize {
        (self.0 >> CHOICE_BITS) as usize
    }

    #[inline]
    pub(crate) fn choice(self) -> u8 {
        (self.0 % CHOICES as u32) as u8
    }
}

/// The lengths `low`, `low + stride` and so on. Their values lie in the layer's array from `start`
/// up to the start of the next state.
#[derive(Clone, Copy, Default)]
struct Window {
    low: u32,
    start: u32,
}

/// Each array but `arcs` has an entry for each state and one to close the last.
pub(crate) struct Layer {
    first_arcs: Buffer<u32>,
    arcs: Buffer<Arc>,
    /// Until the backward pass, `start` holds the greatest length so far and `low` the least.
    windows: Buffer<Window>,
    pub(crate) lengths: [u32; CHOICES],
    /// The most arcs that leave one state.
    pub(crate) most_arcs: usize,
}

impl Layer {
    #[inline]
    pub(crate) fn states(&self) -> usize {
        self.windows.len() - 1
    }

    #[inline]
    pub(crate) fn arcs(&self, state: usize) -> &[Arc] {
        &self.arcs[self.first_arcs[state] as usize..self.first_arcs[state + 1] as usize]
    }

    #[inline]
    pub(crate) fn length(&self, arc: Arc) -> u32 {
        self.lengths[usize::from(arc.choice())]
    }

    /// Where the values of `state` start. For the number of states, that is the number of values.
    #[inline]
    pub(crate) fn start(&self, state: usize) -> usize {
        self.windows[state].start as usize
    }

    pub(crate) fn values(&self) -> usize {
        self.start(self.states())
    }

    /// The least length of a state's window, and the number of lengths in it.
    #[inline]
    fn window(&self, state: usize) -> (u32, u32) {
        let Window { low, start } = self.windows[state];
        (low, self.windows[state + 1].start - start)
    }
}

/// A run of a child's values that adds to a run of its parent's.
pub(crate) struct Overlap {
    pub(crate) parent: usize,
    pub(crate) child: usize,
    pub(crate) count: usize,
}

pub(crate) struct Diagram {
    /// The model's layers, and then the one that holds the complete path.
    pub(crate) layers: Buffer<Layer>,
    /// All the lengths from one state agree modulo two to this power.
    stride_bits: u32,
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
                windows.push(Window { low: span.low, start: span.high })?;
                if is_last
                    || !model.is_promising(
                        depth,
                        state,
                        Sizes::between(span.low, span.high),
                        wanted,
                    )
                {
                    continue;
                }
                next.reserve(CHOICES, &mut ticker)?;
                let (mut children, mut count) = ([Arc(0); CHOICES], 0);
                model.successors(depth, state, |state, choice| {
                    children[count] = Arc(next.number(state) << CHOICE_BITS | u32::from(choice));
                    count += 1;
                });
                if next.states().len() >= MOST_STATES {
                    return Err(too_large());
                }
                for &arc in &children[..count] {
                    let added = lengths[usize::from(arc.choice())];
                    if let Some(known) = next_spans.get_mut(arc.child()) {
                        differences |= known.low.wrapping_sub(span.low + added);
                        known.include(span, added);
                    } else {
                        next_spans
                            .push(Bounds { low: span.low + added, high: span.high + added })?;
                    }
                    arcs.push(arc)?;
                }
                most_arcs = most_arcs.max(count);
            }
            first_arcs.push(arcs.len() as u32)?;
            windows.push(Window::default())?;
            let mut kept = meter.buffer();
            kept.extend_from_slice(&arcs)?;
            layers.push(Layer { first_arcs, arcs: kept, windows, lengths, most_arcs })?;
            std::mem::swap(&mut current, &mut next);
            std::mem::swap(&mut spans, &mut next_spans);
        }
        let stride_bits = (differences | Sizes::<u32>::ALL.high).trailing_zeros();
        let mut diagram = Diagram { layers, stride_bits };
        diagram.narrow_windows(wanted, meter)?;
        Ok(Some(diagram))
    }

    /// The backward pass.
    fn narrow_windows(&mut self, wanted: Sizes<u32>, meter: &Meter) -> Result<(), Stop> {
        const WORK_PER_WINDOW: u64 = 10;
        let (mut ticker, bits) = (meter.ticker(), self.stride_bits);
        let mut below: Option<&Layer> = None;
        for layer in self.layers.iter_mut().rev() {
            let mut values = 0u32;
            for state in 0..layer.states() {
                ticker.tick(WORK_PER_WINDOW)?;
                let mut rest = if below.is_some() { Bounds::NONE } else { Bounds::ZERO };
                for (&arc, below) in layer.arcs(state).iter().zip(below.iter().cycle()) {
                    if let (low, count @ 1..) = below.window(arc.child()) {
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

    /// The number of choices on the way to a complete path.
    pub(crate) fn depth(&self) -> usize {
        self.layers.len() - 1
    }

    pub(crate) fn states(&self) -> usize {
        self.layers.iter().map(Layer::states).sum()
    }

    /// The length that each value of the root stands for.
    pub(crate) fn root_lengths(&self) -> impl Iterator<Item = u32> + use<> {
        let ((low, count), bits) = (self.layers[0].window(0), self.stride_bits);
        (0..count).map(move |index| low + (index << bits))
    }

    /// Where a layer keeps the number of ways to complete `state` by exactly `length`, if at all.
    pub(crate) fn place(&self, depth: usize, state: usize, length: u32) -> Option<usize> {
        let layer = &self.layers[depth];
        let (low, count) = layer.window(state);
        let index = length.checked_sub(low)? >> self.stride_bits;
        let is_kept = index < count && low + (index << self.stride_bits) == length;
        is_kept.then(|| layer.start(state) + index as usize)
    }

    /// The runs of values of `below` that add to those of a state of `layer`.
    #[inline(always)]
    pub(crate) fn overlaps<'a>(
        &self,
        [layer, below]: [&'a Layer; 2],
        state: usize,
    ) -> impl Iterator<Item = Overlap> + use<'a> {
        let ((low, count), bits) = (layer.window(state), self.stride_bits);
        layer.arcs(state).iter().filter_map(move |&arc| {
            let (child_low, child_count) = below.window(arc.child());
            let lead = ((child_low + layer.length(arc)) as i32 - low as i32) >> bits;
            let (skipped, child_skipped) = (lead.max(0), (-lead).max(0));
            let shared = (count as i32 - skipped).min(child_count as i32 - child_skipped);
            (shared > 0).then(|| Overlap {
                parent: layer.start(state) + skipped as usize,
                child: below.start(arc.child()) + child_skipped as usize,
                count: shared as usize,
            })
        })
    }
}

fn too_large() -> Stop {
    Stop::new(StopKind::MemoryLimit, "one layer of the sweep outgrew the tables that can hold it")
}
