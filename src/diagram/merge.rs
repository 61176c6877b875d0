//! Expanding a large layer on several threads.
//!
//! Idea: each stretch of the layer is expanded by itself. The states that the stretches find are
//! dealt to shards by a hash, so that equal states meet, and each shard finds out which stretch saw a
//! state first. That stretch gives it its number.
//!
//! Sound because shards take the stretches in order, so every state has the number that one thread
//! would give it. The cost is a second look-up for each state that a stretch finds.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::expand::{Bounds, Expansion, Reached, Step, Stretch};
use super::layers::{Arc, MOST_STATES, too_large};
use super::model::Model;
use crate::Stop;
use crate::base::budget::{Buffer, Meter, Table};

const SHARDS: usize = 64;
/// Marks the first sighting of a state, beside its number in a shard.
const IS_FIRST: u32 = 1 << 31;
const WORK_PER_SIGHTING: u64 = 10;

/// The tables, which serve one layer after another.
#[derive(Default)]
pub(super) struct Merger {
    pieces: Vec<Piece>,
    shards: Vec<Shard>,
}

/// What one stretch has found.
struct Piece {
    expansion: Expansion,
    /// The numbers that it gave its states, shard by shard, and where each shard's start.
    by_shard: Buffer<u32>,
    starts: [usize; SHARDS + 1],
    /// For each of its states, first the shard's answer and in the end its number in the layer.
    numbers: Buffer<u32>,
}

struct Shard {
    reached: Reached,
    /// For each sighting, stretch by stretch, the state's number in this shard and [`IS_FIRST`].
    answers: Buffer<u32>,
    /// For each stretch and one more, the answers and the states that came before it.
    before: Vec<(usize, usize)>,
    /// Each state's number in the layer.
    numbers: Buffer<AtomicU32>,
}

/// The arcs of a layer that has been expanded.
pub(super) struct Expanded {
    pub(super) arcs: Table<Arc>,
    pub(super) most_arcs: usize,
    pub(super) differences: u32,
}

impl Merger {
    /// Expands a `layer` in stretches of some `length`. Its successors wait for [`Merger::number`].
    /// Returns how many there are.
    pub(super) fn expand(
        &mut self,
        step: &Step<impl Model>,
        mut layer: Stretch,
        length: usize,
        meter: &Meter,
    ) -> Result<usize, Stop> {
        let Merger { pieces, shards } = self;
        pieces.resize_with(layer.states.len().div_ceil(length), || Piece::new(meter));
        shards.resize_with(SHARDS, || Shard::new(meter));
        meter.map(pieces.iter_mut().zip(layer.split(length)).collect(), |(piece, stretch)| {
            meter.poll()?;
            piece.expansion.expand(step, stretch, &mut meter.ticker())?;
            piece.deal()
        })?;
        meter.map(shards.iter_mut().enumerate().collect(), |(index, shard)| {
            shard.gather(index, pieces, meter)
        })?;
        let states = shards.iter().map(|shard| shard.reached.states().len()).sum();
        if states < MOST_STATES { Ok(states) } else { Err(too_large()) }
    }

    /// Lists the successors in `states` and `spans`, and gives the arcs their numbers in the layer.
    pub(super) fn number(
        &mut self,
        (mut states, mut spans): (&mut [u128], &mut [Bounds]),
        first_arcs: std::slice::ChunksMut<u32>,
        meter: &Meter,
    ) -> Result<Expanded, Stop> {
        let Merger { pieces, shards } = self;
        let (mut jobs, mut first) = (Vec::new(), 0);
        for (index, piece) in pieces.iter_mut().enumerate() {
            let new = |shard: &Shard| shard.before[index + 1].1 - shard.before[index].1;
            let count = shards.iter().map(new).sum();
            jobs.push((index, piece, first, take(&mut states, count), take(&mut spans, count)));
            first += count as u32;
        }
        meter.map(jobs, |(index, piece, first, states, spans)| {
            piece.number_new_states(index, shards, first, states, spans);
            meter.poll()
        })?;

        let count = pieces.iter().map(|piece| piece.expansion.arcs.len()).sum();
        let mut arcs = meter.table(count)?;
        let (mut jobs, mut rest) = (Vec::new(), &mut arcs[..]);
        for (piece, first_arcs) in pieces.iter_mut().zip(first_arcs) {
            let before = u32::try_from(count - rest.len()).map_err(|_| too_large())?;
            let own = take(&mut rest, piece.expansion.arcs.len());
            jobs.push((piece, first_arcs, before, own));
        }
        meter.map(jobs, |(piece, first_arcs, before, arcs)| {
            first_arcs.iter_mut().for_each(|first| *first = first.wrapping_add(before));
            piece.renumber(shards, arcs);
            meter.poll()
        })?;
        let expansions = || pieces.iter().map(|piece| &piece.expansion);
        let reached = expansions().map(|e| &e.next).chain(shards.iter().map(|s| &s.reached));
        Ok(Expanded {
            arcs,
            most_arcs: expansions().map(|expansion| expansion.most_arcs).fold(1, usize::max),
            differences: reached.fold(0, |union, reached| union | reached.differences),
        })
    }
}

impl Piece {
    fn new(meter: &Meter) -> Piece {
        let (by_shard, numbers) = (meter.buffer(), meter.buffer());
        Piece { expansion: Expansion::new(meter), by_shard, starts: [0; SHARDS + 1], numbers }
    }

    /// A counting sort.
    fn deal(&mut self) -> Result<(), Stop> {
        let states = self.expansion.next.states();
        self.by_shard.resize(states.len(), 0)?;
        self.numbers.resize(states.len(), 0)?;
        self.starts.fill(0);
        states.iter().for_each(|&state| self.starts[shard_of(state) + 1] += 1);
        (0..SHARDS).for_each(|shard| self.starts[shard + 1] += self.starts[shard]);
        let mut ends = self.starts;
        for (number, &state) in (0..).zip(states) {
            let end = &mut ends[shard_of(state)];
            self.by_shard[*end] = number;
            *end += 1;
        }
        Ok(())
    }

    fn dealt_to(&self, shard: usize) -> &[u32] {
        &self.by_shard[self.starts[shard]..self.starts[shard + 1]]
    }

    /// Numbers the states that this, stretch `index`, saw first, from `first` on.
    fn number_new_states(
        &mut self,
        index: usize,
        shards: &[Shard],
        first: u32,
        states: &mut [u128],
        spans: &mut [Bounds],
    ) {
        let mut places: [usize; SHARDS] = std::array::from_fn(|at| shards[at].before[index].0);
        let mut count = 0;
        for (answer, &state) in self.numbers.iter_mut().zip(self.expansion.next.states()) {
            let (shard, place) = (&shards[shard_of(state)], &mut places[shard_of(state)]);
            *answer = shard.answers[*place];
            *place += 1;
            if *answer & IS_FIRST != 0 {
                let in_shard = (*answer ^ IS_FIRST) as usize;
                (states[count], spans[count]) = (state, shard.reached.spans[in_shard]);
                shard.numbers[in_shard].store(first + count as u32, Relaxed);
                *answer = IS_FIRST | (first + count as u32);
                count += 1;
            }
        }
    }

    /// Once every state has its number, writes out the `arcs`.
    fn renumber(&mut self, shards: &[Shard], arcs: &mut [Arc]) {
        for (number, &state) in self.numbers.iter_mut().zip(self.expansion.next.states()) {
            *number = match *number & IS_FIRST {
                0 => shards[shard_of(state)].numbers[*number as usize].load(Relaxed),
                _ => *number ^ IS_FIRST,
            };
        }
        for (arc, own) in arcs.iter_mut().zip(self.expansion.arcs.iter()) {
            *arc = Arc::new(self.numbers[own.state()], own.choice());
        }
    }
}

impl Shard {
    fn new(meter: &Meter) -> Shard {
        let (answers, numbers) = (meter.buffer(), meter.buffer());
        Shard { reached: Reached::new(meter), answers, before: Vec::new(), numbers }
    }

    /// Takes in the states that were dealt to this, shard `index`.
    fn gather(&mut self, index: usize, pieces: &[Piece], meter: &Meter) -> Result<(), Stop> {
        let Shard { reached, answers, before, numbers } = self;
        reached.reset(pieces.iter().map(|piece| piece.dealt_to(index).len()).sum())?;
        answers.clear();
        *before = vec![(0, 0)];
        let mut ticker = meter.ticker();
        for piece in pieces {
            let (found, dealt) = (&piece.expansion.next, piece.dealt_to(index));
            ticker.tick(WORK_PER_SIGHTING * dealt.len() as u64)?;
            for &own in dealt {
                let number = reached.number(found.states()[own as usize]);
                let is_first = number as usize == reached.spans.len();
                reached.reach(number as usize, found.spans[own as usize], 0)?;
                answers.push(number | if is_first { IS_FIRST } else { 0 })?;
            }
            before.push((answers.len(), reached.spans.len()));
        }
        (numbers.len()..reached.spans.len()).try_for_each(|_| numbers.push(AtomicU32::new(0)))
    }
}

/// Independent of the hash within a shard's own table.
#[inline]
fn shard_of(state: u128) -> usize {
    const MULTIPLIERS: [u64; 2] = [0xA076_1D64_78BD_642F, 0xE703_7ED1_A0B4_28DB];
    let folded = (state as u64).wrapping_add(((state >> 64) as u64).wrapping_mul(MULTIPLIERS[1]));
    (folded.wrapping_mul(MULTIPLIERS[0]) >> (u64::BITS - SHARDS.ilog2())) as usize
}

fn take<'a, T>(rest: &mut &'a mut [T], count: usize) -> &'a mut [T] {
    let (taken, later) = std::mem::take(rest).split_at_mut(count);
    *rest = later;
    taken
}
