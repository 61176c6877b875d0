//! Frontier states and their transitions.
//!
//! Idea: add the nodes one at a time, each with its links to earlier nodes. What a path uses of the
//! added links is a set of fragments, and all that matters later is how they look from the
//! *frontier*, the added nodes that still have undecided links: each such node is untouched, used
//! up, or the end of a fragment whose other end is a terminal or another frontier node.
//!
//! Sound because a set of links is a path between the terminals exactly if the terminals have one
//! link each, other nodes have none or two, and there is no cycle, and each transition checks that
//! for the nodes it touches. A planar frontier of `w` nodes has somewhat fewer than `3^w` states.

use super::graph::{Graph, MAX_DEGREE};
use crate::Stop;
use crate::base::budget::{Buffer, Meter};
use crate::base::grid::ones;

/// The widest frontier whose states fit in a word.
pub(crate) const MAX_WIDTH: usize = 25;
/// The subsets of at most two of a node's links.
const MAX_CHOICES: usize = 11;

const SLOT_BITS: usize = 5;
const SLOT_MASK: u128 = (1 << SLOT_BITS) - 1;
/// The lowest bit of every slot.
const LOW_BITS: u128 = ((1 << (SLOT_BITS * MAX_WIDTH)) - 1) / SLOT_MASK;

/// The slot is vacant, or its node can take no further link.
const CLOSED: u8 = 0;
/// The node has no link yet.
const FREE: u8 = 1;
/// The node ends a fragment that comes from a terminal.
const TO_TERMINAL: u8 = 2;
/// This plus `slot`: the node ends a fragment whose other end is in that slot.
const TO_SLOT: u8 = 3;

/// For each mark, the lowest bit of the slot that it points to, if any. A product with this is much
/// quicker than a shift of 128 bits, and needs no test for a terminal.
const POINTED_AT: [u128; 1 << SLOT_BITS] = {
    let (mut bits, mut slot) = ([0; 1 << SLOT_BITS], 0);
    while slot < MAX_WIDTH {
        bits[TO_SLOT as usize + slot] = 1 << (SLOT_BITS * slot);
        slot += 1;
    }
    bits
};

/// A mark for each slot of the frontier. A node keeps one slot while it is on the frontier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct State(pub(crate) u128);

impl State {
    /// Before the first node.
    pub(crate) const START: State = State(0);
    /// The path is complete, and no further link may be taken.
    pub(crate) const DONE: State = State(1 << 127);

    /// Whether the slot's node ends a fragment, so that it needs exactly one more link.
    #[inline]
    pub(crate) fn is_end(self, slot: usize) -> bool {
        self.mark(slot) >= TO_TERMINAL
    }

    /// One of three values, as the slot's node is closed, free or an end.
    #[inline]
    pub(crate) fn pick<T: Copy>(self, slot: usize, values: &[T; 3]) -> T {
        values[usize::from(self.mark(slot).min(TO_TERMINAL))]
    }

    #[inline]
    fn mark(self, slot: usize) -> u8 {
        (self.0 >> (SLOT_BITS * slot) & SLOT_MASK) as u8
    }

    /// Gives a new mark to the slot that `pointer` points to, if any.
    #[inline]
    fn with(self, pointer: u8, mark: u8) -> State {
        let bit = POINTED_AT[usize::from(pointer) % POINTED_AT.len()];
        State(self.0 & !(bit * SLOT_MASK) | (bit * u128::from(mark)))
    }

    /// Makes one fragment with the two given ends, or `None` if that completes the path too early.
    #[inline]
    fn joining(self, a: u8, b: u8) -> Option<State> {
        if a == TO_TERMINAL && b == TO_TERMINAL {
            return (self.0 & !LOW_BITS == 0).then_some(State::DONE);
        }
        Some(self.with(a, b).with(b, a))
    }
}

/// A link from the new node back to the frontier.
#[derive(Clone, Copy, Debug, Default)]
struct BackLink {
    link: u32,
    slot: u8,
}

/// A set of links back to the frontier that suits the new node itself.
#[derive(Clone, Copy, Debug, Default)]
struct Choice {
    /// A bit for each of the back links.
    links: u8,
    /// Which of them are the first and the last. There are at most two.
    outer: [u8; 2],
}

/// The addition of one node. A *choice* is a bit set of its links back to the frontier.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub(crate) node: u32,
    /// The node's slot, unless all its links are decided at once.
    pub(crate) slot: Option<u8>,
    back: [BackLink; MAX_DEGREE],
    back_count: u8,
    is_terminal: bool,
    /// The node's mark if it takes no link now.
    idle_mark: u8,
    /// The slots whose nodes leave the frontier.
    leaving: u32,
    /// The slots whose nodes have at most one undecided link left, so cannot stay free.
    expiring: u32,
    /// Each with the slots that it reaches.
    choices: [(Choice, u32); MAX_CHOICES],
    choice_count: u8,
}

impl Step {
    /// The links that `choice` takes.
    #[inline]
    pub(crate) fn links(&self, choice: u8) -> impl Iterator<Item = u32> + '_ {
        ones(u64::from(choice)).map(|index| self.back[index].link)
    }

    /// The choice of every link that this step decides.
    pub(crate) fn all_links(&self) -> u8 {
        (1 << self.back_count) - 1
    }

    /// Calls `emit` with each state that can follow `state`, and the choice that leads there.
    #[inline(always)]
    pub(crate) fn successors(&self, state: State, mut emit: impl FnMut(State, u8)) {
        if state == State::DONE {
            return emit(state, 0);
        }
        // For each back link, the far end of the fragment that it would extend.
        let mut far = [CLOSED; MAX_DEGREE];
        let (mut closed, mut ends, mut rest) = (0u32, 0u32, state);
        for (far, back) in far.iter_mut().zip(&self.back[..usize::from(self.back_count)]) {
            let mark = state.mark(usize::from(back.slot));
            closed |= u32::from(mark == CLOSED) << back.slot;
            ends |= u32::from(mark >= TO_TERMINAL) << back.slot;
            *far = if mark == FREE { TO_SLOT + back.slot } else { mark };
        }
        for slot in ones(u64::from(self.expiring & !ends)) {
            rest = rest.with(TO_SLOT + slot as u8, CLOSED);
        }
        for &(choice, reached) in &self.choices[..usize::from(self.choice_count)] {
            if reached & closed | (reached ^ ends) & self.leaving != 0 {
                continue;
            }
            if let Some(next) = self.apply(rest, choice, far) {
                emit(next, choice.links);
            }
        }
    }

    #[inline(always)]
    fn apply(&self, rest: State, choice: Choice, far: [u8; MAX_DEGREE]) -> Option<State> {
        if choice.links == 0 {
            return Some(self.slot.map_or(rest, |slot| rest.with(TO_SLOT + slot, self.idle_mark)));
        }
        let [first, last] = choice.outer.map(|index| usize::from(index) % MAX_DEGREE);
        let pointer = |index: usize| TO_SLOT + self.back[index].slot;
        let rest = rest.with(pointer(first), CLOSED);
        if first == last {
            let near = if self.is_terminal { TO_TERMINAL } else { TO_SLOT + self.slot? };
            return rest.joining(far[first], near);
        } else if far[first] == pointer(last) {
            return None; // It would close a cycle.
        }
        rest.with(pointer(last), CLOSED).joining(far[first], far[last])
    }
}

/// The steps of a sweep in `order`, or `None` if its frontier gets wider than [`MAX_WIDTH`].
pub(crate) fn schedule(
    graph: &Graph,
    order: &[u32],
    meter: &Meter,
) -> Result<Option<Buffer<Step>>, Stop> {
    const WORK_PER_STEP: u64 = 100;
    let (mut steps, mut ticker) = (meter.buffer(), meter.ticker());
    steps.reserve(order.len())?;
    let mut slots: Vec<Option<u8>> = vec![None; graph.nodes()];
    let mut undecided = vec![0u8; graph.nodes()];
    let mut taken = 0u32;
    for &node in order {
        ticker.tick(WORK_PER_STEP)?;
        let mut back = [BackLink::default(); MAX_DEGREE];
        let (mut back_count, mut leaving, mut expiring) = (0, 0, 0);
        for port in graph.ports(node) {
            let Some(slot) = slots[port.neighbour as usize] else { continue };
            back[back_count] = BackLink { link: port.link, slot };
            back_count += 1;
            let left = &mut undecided[port.neighbour as usize];
            *left -= 1;
            leaving |= u32::from(*left == 0) << slot;
            expiring |= u32::from(*left <= 1) << slot;
        }
        let ahead = graph.ports(node).len() - back_count;
        taken &= !leaving;
        let slot = (ahead > 0).then_some(taken.trailing_ones() as u8);
        match slot {
            Some(slot) if usize::from(slot) >= MAX_WIDTH => return Ok(None),
            Some(slot) => taken |= 1 << slot,
            None => {}
        }
        (slots[node as usize], undecided[node as usize]) = (slot, ahead as u8);

        let is_terminal = graph.is_terminal(node);
        let (choices, choice_count) = choices(&back[..back_count], is_terminal, ahead);
        let idle_mark = match ahead {
            _ if is_terminal => TO_TERMINAL,
            0 | 1 => CLOSED,
            _ => FREE,
        };
        steps.push(Step {
            node,
            slot,
            back,
            back_count: back_count as u8,
            is_terminal,
            idle_mark,
            leaving,
            expiring,
            choices,
            choice_count,
        })?;
    }
    Ok(Some(steps))
}

/// The subsets of `back` after which a node with `ahead` more links can still get its degree right.
fn choices(
    back: &[BackLink],
    is_terminal: bool,
    ahead: usize,
) -> ([(Choice, u32); MAX_CHOICES], u8) {
    let (mut choices, mut count) = ([Default::default(); MAX_CHOICES], 0);
    for choice in 0..1u8 << back.len() {
        let reached = ones(choice.into()).fold(0u32, |slots, index| slots | 1 << back[index].slot);
        let degree = choice.count_ones() + u32::from(is_terminal);
        let doubles_back = reached.count_ones() < choice.count_ones();
        if degree <= 2 && (degree != 1 || ahead > 0) && !doubles_back {
            let outer = [choice.trailing_zeros(), choice.max(1).ilog2()].map(|index| index as u8);
            choices[count] = (Choice { links: choice, outer }, reached);
            count += 1;
        }
    }
    (choices, count as u8)
}
