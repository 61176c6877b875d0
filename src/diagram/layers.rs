//! How a diagram is stored: layers of states, and the arcs from each layer to the next.
//!
//! The *paths* from the root to the last layer correspond one to one to the model's solutions. Each
//! state has a *window*: the remaining lengths with which it can still make a wanted total. A layer's
//! windows lie end to end, so each pair of a state and a length has a *place* in the layer.

use bytemuck::{Pod, Zeroable};

use super::model::CHOICES;
use crate::base::budget::{Buffer, Table};
use crate::{Stop, StopKind};

const CHOICE_BITS: u32 = CHOICES.ilog2();
/// In one layer.
pub(super) const MOST_STATES: usize = 1 << (u32::BITS - CHOICE_BITS);

pub(super) fn too_large() -> Stop {
    Stop::new(StopKind::MemoryLimit, "one layer of the sweep outgrew the tables that can hold it")
}

/// A choice, and the state of the neighbouring layer that it leads to.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Arc(u32);

impl Arc {
    #[inline]
    pub(super) fn new(state: u32, choice: u8) -> Arc {
        Arc(state << CHOICE_BITS | u32::from(choice))
    }

    #[inline]
    pub(super) fn state(self) -> usize {
        (self.0 >> CHOICE_BITS) as usize
    }

    #[inline]
    pub(super) fn choice(self) -> u8 {
        (self.0 % CHOICES as u32) as u8
    }
}

/// The arcs of a layer, grouped by the state that they leave.
pub(super) struct Arcs {
    /// An index into `all` for each state, and one to close the last.
    pub(super) starts: Table<u32>,
    pub(super) all: Table<Arc>,
    /// No state has more arcs than this, which is at least one.
    pub(super) most: usize,
}

impl Arcs {
    #[inline]
    pub(super) fn of(&self, state: usize) -> &[Arc] {
        &self.all[self.starts[state] as usize..self.starts[state + 1] as usize]
    }
}

/// The lengths `low`, `low + stride` and so on, at the places from `start` up to the start of the
/// next state.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Window {
    pub(super) low: u32,
    pub(super) start: u32,
}

pub(super) struct Layer {
    /// To the next layer.
    pub(super) arcs: Arcs,
    /// One for each state, and one to close the last.
    pub(super) windows: Table<Window>,
    /// What each choice adds.
    pub(super) lengths: [u32; CHOICES],
}

impl Layer {
    #[inline]
    pub(super) fn states(&self) -> usize {
        self.windows.len() - 1
    }

    #[inline]
    pub(super) fn length(&self, arc: Arc) -> u32 {
        self.lengths[usize::from(arc.choice())]
    }

    /// The first place of `state`. For the number of states, that is the number of places.
    #[inline]
    pub(super) fn start(&self, state: usize) -> usize {
        self.windows[state].start as usize
    }

    /// The least length of a state's window, and the number of lengths in it.
    #[inline]
    pub(super) fn window(&self, state: usize) -> (u32, u32) {
        let Window { low, start } = self.windows[state];
        (low, self.windows[state + 1].start - start)
    }
}

pub(crate) struct Diagram {
    /// The model's layers, and then the one that holds the complete solution.
    pub(super) layers: Buffer<Layer>,
    /// All the lengths from one state agree modulo two to this power, the *stride*.
    pub(super) stride_bits: u32,
}

impl Diagram {
    /// The number of choices on a path, which is also the index of the last layer.
    pub(crate) fn depth(&self) -> usize {
        self.layers.len() - 1
    }

    pub(crate) fn states(&self) -> usize {
        self.layers.iter().map(Layer::states).sum()
    }

    /// The length that each place of the root stands for.
    pub(super) fn root_lengths(&self) -> impl Iterator<Item = u32> + use<> {
        let ((low, count), bits) = (self.layers[0].window(0), self.stride_bits);
        (0..count).map(move |index| low + (index << bits))
    }

    /// The place of `state` with exactly `length` to go, if that is in its window.
    pub(super) fn place(&self, depth: usize, state: usize, length: u32) -> Option<usize> {
        let layer = &self.layers[depth];
        let (low, count) = layer.window(state);
        let index = length.checked_sub(low)? >> self.stride_bits;
        let is_kept = index < count && low + (index << self.stride_bits) == length;
        is_kept.then(|| layer.start(state) + index as usize)
    }
}
