//! One direction of the inside on its own: the joints down the columns, or those along the rows.
//!
//! At any step each line of that direction has one open joint, and together they are the *word*.
//! It starts as a word of the near strip and must end as one of the far strip. A piece acts on it
//! only through its *arc*: its joints behind and ahead. So the words that can occur, given how many
//! pieces of each arc are left, are found without a look at the other direction.

use std::ops::Range;

use crate::base::budget::{Buffer, Meter};
use crate::{Stop, StopKind};

/// The joint behind a piece in bit 0, and the joint ahead in bit 1.
pub(super) type Arc = usize;

/// The open joints in the low bits of a state. The counts of the four arcs lie above them.
pub(super) const WORD_BITS: usize = 14;
const COUNT_BITS: usize = 12;
const WORK_PER_STATE: u64 = 60;

type State = u64;

fn word(state: State) -> u32 {
    (state % (1 << WORD_BITS)) as u32
}

fn arc_unit(arc: Arc) -> State {
    1 << (WORD_BITS + COUNT_BITS * arc)
}

/// The state after a piece of `arc` in `line`, if one is left and fits. It keeps states in order.
#[inline]
fn successor(state: State, line: usize, arc: Arc) -> Option<State> {
    let is_left = state & (((1 << COUNT_BITS) - 1) * arc_unit(arc)) != 0;
    let (behind, ahead) = (arc as State % 2, arc as State / 2);
    (is_left & (state >> line & 1 == behind))
        .then(|| (state - arc_unit(arc)) & !(1 << line) | ahead << line)
}

/// Finds `wanted` in ascending `states`, by moving `cursor` on from the last state that was sought.
#[inline]
fn seek(states: &[State], cursor: &mut usize, wanted: State) -> bool {
    *cursor += states[*cursor..].iter().take_while(|&&state| state < wanted).count();
    states.get(*cursor) == Some(&wanted)
}

/// What a piece of one arc does to a group.
#[derive(Clone, Default)]
struct Transition {
    target: u32,
    /// In `WordAxis::pairs`.
    pairs: Range<u32>,
}

/// The states with the same counts. They are numbered from 0 within it.
#[derive(Clone, Default)]
struct Group {
    size: u32,
    moves: [Transition; 4],
}

/// The words of a strip with the ways to show each, ascending.
pub(super) type Words = [(u32, u64)];

pub(super) struct WordAxis {
    /// The groups of all steps, in order of step.
    groups: Buffer<Group>,
    /// The number of a state before a move and after it.
    pairs: Buffer<[u16; 2]>,
    /// The states of the first and of the last group, as words with their ways.
    pub(super) first_words: Vec<(u32, u64)>,
    pub(super) last_words: Vec<(u32, u64)>,
}

impl WordAxis {
    /// Keeps just the states on some way from a `near` word to a `far` one. `lines` gives the line
    /// of each step. `None` if there is no such way.
    pub(super) fn new(
        arcs: [u32; 4],
        lines: &[usize],
        near: &Words,
        far: &Words,
        meter: &Meter,
    ) -> Result<Option<WordAxis>, Stop> {
        let layers = live_states(arcs, lines, near, far, meter)?;
        if layers[0].is_empty() {
            return Ok(None);
        }
        let kept = |words: &Words, states: &[State]| {
            let is_kept = |own| states.binary_search_by_key(&own, |&state| word(state)).is_ok();
            words.iter().copied().filter(|&(own, _)| is_kept(own)).collect()
        };
        let mut axis = WordAxis {
            groups: meter.buffer(),
            pairs: meter.buffer(),
            first_words: kept(near, &layers[0]),
            last_words: kept(far, &layers[lines.len()]),
        };
        for (layers, &line) in layers.windows(2).zip(lines) {
            axis.add_groups(&layers[0], &layers[1], line, meter)?;
        }
        axis.groups.push(Group { size: axis.last_words.len() as u32, ..Group::default() })?;
        Ok(Some(axis))
    }

    fn add_groups(
        &mut self,
        states: &[State],
        next: &[State],
        line: usize,
        meter: &Meter,
    ) -> Result<(), Stop> {
        let mut ticker = meter.ticker();
        let targets: Vec<_> = groups_of(next).collect();
        let first_target = self.groups.len() + groups_of(states).count();
        for states in groups_of(states) {
            ticker.tick(WORK_PER_STATE * states.len() as u64)?;
            let mut group = Group { size: states.len() as u32, ..Group::default() };
            for (arc, Transition { target, pairs }) in group.moves.iter_mut().enumerate() {
                let counts = states[0].wrapping_sub(arc_unit(arc)) >> WORD_BITS;
                let Ok(found) =
                    targets.binary_search_by_key(&counts, |group| group[0] >> WORD_BITS)
                else {
                    continue;
                };
                let (start, mut to) = (self.pairs.len() as u32, 0);
                for (from, &state) in states.iter().enumerate() {
                    if successor(state, line, arc)
                        .is_some_and(|after| seek(targets[found], &mut to, after))
                    {
                        self.pairs.push([from as u16, to as u16])?;
                    }
                }
                (*target, *pairs) =
                    (narrow(first_target + found)?, start..narrow(self.pairs.len())?);
            }
            self.groups.push(group)?;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn size(&self, group: u32) -> usize {
        self.groups[group as usize].size as usize
    }

    /// The group after a piece of `arc`, if any state leads there.
    #[inline]
    pub(super) fn target(&self, group: u32, arc: Arc) -> Option<u32> {
        let Transition { target, pairs } = &self.groups[group as usize].moves[arc];
        (!pairs.is_empty()).then_some(*target)
    }

    /// Which state of the group becomes which of the target.
    #[inline]
    pub(super) fn pairs(&self, group: u32, arc: Arc) -> &[[u16; 2]] {
        let Range { start, end } = self.groups[group as usize].moves[arc].pairs;
        &self.pairs[start as usize..end as usize]
    }
}

fn narrow(index: usize) -> Result<u32, Stop> {
    u32::try_from(index)
        .map_err(|_| Stop::new(StopKind::MemoryLimit, "an axis has too many states"))
}

fn groups_of(states: &[State]) -> impl Iterator<Item = &[State]> {
    states.chunk_by(|a, b| a >> WORD_BITS == b >> WORD_BITS)
}

/// The states before each step and after the last, ascending.
fn live_states(
    arcs: [u32; 4],
    lines: &[usize],
    near: &Words,
    far: &Words,
    meter: &Meter,
) -> Result<Vec<Buffer<State>>, Stop> {
    let mut ticker = meter.ticker();
    let counts: State = (0..4).map(|arc| State::from(arcs[arc]) * arc_unit(arc)).sum();
    let mut layers = vec![meter.buffer()];
    near.iter().try_for_each(|&(word, _)| layers[0].push(counts | State::from(word)))?;
    for (step, &line) in lines.iter().enumerate() {
        let mut next = meter.buffer();
        // The sort then has only four runs to merge.
        for arc in 0..4 {
            for &state in layers[step].iter() {
                ticker.tick(WORK_PER_STATE / 4)?;
                if let Some(after) = successor(state, line, arc) {
                    next.push(after)?;
                }
            }
        }
        next.sort();
        let mut previous = None;
        retain(&mut next, |state| Ok(previous.replace(state) != Some(state)))?;
        layers.push(next);
    }

    let ends_well = |state| Ok(far.binary_search_by_key(&word(state), |entry| entry.0).is_ok());
    retain(&mut layers[lines.len()], ends_well)?;
    for (step, &line) in lines.iter().enumerate().rev() {
        let (earlier, later) = layers.split_at_mut(step + 1);
        let mut cursors = [0; 4];
        retain(&mut earlier[step], |state| {
            ticker.tick(WORK_PER_STATE)?;
            let is_live = |arc: Arc| {
                successor(state, line, arc)
                    .is_some_and(|after| seek(&later[0], &mut cursors[arc], after))
            };
            Ok((0..4).any(is_live))
        })?;
    }
    Ok(layers)
}

fn retain(
    states: &mut Buffer<State>,
    mut keep: impl FnMut(State) -> Result<bool, Stop>,
) -> Result<(), Stop> {
    let mut kept = 0;
    for index in 0..states.len() {
        states[kept] = states[index];
        kept += usize::from(keep(states[index])?);
    }
    states.truncate(kept);
    Ok(())
}
