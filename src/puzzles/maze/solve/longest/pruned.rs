//! The frontier method for the longest path, pruned by [prices](super::prices).
//!
//! Each state keeps only its longest way of arising, and is dropped once that length, together with
//! all that the undecided links could earn, falls below the length that is asked for. If a layer
//! still has too many states, only the most promising go on, as in a beam search: the result is
//! then a good path but no proof.

use std::cmp::Reverse;

use super::prices::{Earnings, Prices, UNIT};
use crate::Stop;
use crate::base::budget::{Buffer, Meter, Ticker};
use crate::base::random::Rng;
use crate::diagram::StateIndex;
use crate::puzzles::maze::sweep::graph::MAX_DEGREE;
use crate::puzzles::maze::sweep::{Graph, State, Step};

pub(super) const WORK_PER_STATE: u64 = 60;
const WORK_PER_STEP: u64 = 300;
/// A score is a length with this many random bits below it, which break ties.
const TIE_BITS: u32 = 30;
/// Each link adds less than this to those bits, so that they do not carry into the length.
const TIE_RANGE: u64 = 1 << 4;
const CHOICE_BITS: u32 = MAX_DEGREE as u32;
/// An origin must hold a state's index and a choice.
const MAX_BEAM_WIDTH: usize = 1 << (u32::BITS - CHOICE_BITS);

/// What to look for.
pub(super) struct SweepTask<'a> {
    pub graph: &'a Graph,
    pub steps: &'a [Step],
    pub prices: &'a Prices,
    /// Shorter paths are of no interest.
    pub least_length: u64,
    /// The most states that a layer may keep.
    pub beam_width: usize,
}

pub(super) struct SweepResult {
    /// The links of the longest path that was found, if it is long enough.
    pub links: Option<Vec<u32>>,
    /// The beam dropped no state, so no other path is both long enough and longer.
    pub is_proof: bool,
}

#[derive(Clone, Copy)]
struct ScoredState {
    state: State,
    score: u64,
    /// The length so far and all that can still be earned, in the units of prices.
    upper_bound: i64,
    /// The index of the state before it, and the choice made there.
    origin: u32,
}

/// What some nodes of the frontier can still earn by their slots: if they take no more
/// links, if they have none yet, and if they end a fragment of the path.
#[derive(Default)]
struct FrontierEarnings(Vec<(usize, [i64; 3])>);

impl FrontierEarnings {
    fn add(&mut self, slot: usize, earnings: Earnings) {
        self.0.push((slot, [0, earnings.two_or_none, earnings.one]));
    }

    #[inline]
    fn worth(&self, state: State) -> i64 {
        self.0.iter().map(|(slot, earnings)| state.pick(*slot, earnings)).sum()
    }
}

/// Follows the prices through the steps of a sweep.
struct StepPrices {
    slots: Vec<Option<u8>>,
    is_added: Vec<bool>,
    /// The nodes that the present step touches, before and after it.
    before: FrontierEarnings,
    after: FrontierEarnings,
    /// What each choice adds to the score.
    scores: [u64; 1 << MAX_DEGREE],
}

impl StepPrices {
    fn new(nodes: usize) -> StepPrices {
        let (before, after, scores) = Default::default();
        StepPrices { slots: vec![None; nodes], is_added: vec![false; nodes], before, after, scores }
    }

    fn advance_to(
        &mut self,
        step: &Step,
        SweepTask { graph, prices, .. }: &SweepTask,
        rng: &mut Rng,
    ) {
        self.before.0.clear();
        self.after.0.clear();
        let is_ahead = |node: u32| !self.is_added[node as usize];
        let after = |node| {
            prices.earnings(graph, node, |port| {
                is_ahead(port.neighbour) && port.neighbour != step.node
            })
        };
        for node in graph.ports(step.node).iter().map(|port| port.neighbour) {
            let Some(slot) = self.slots[node as usize].map(usize::from) else { continue };
            if self.before.0.iter().all(|&(other, _)| other != slot) {
                self.before
                    .add(slot, prices.earnings(graph, node, |port| is_ahead(port.neighbour)));
                // A node that leaves the frontier may hand its slot to the new one.
                if step.slot != Some(slot as u8) {
                    self.after.add(slot, after(node));
                }
            }
        }
        if let Some(slot) = step.slot {
            self.after.add(slot.into(), after(step.node));
        }
        self.slots[step.node as usize] = step.slot;
        self.is_added[step.node as usize] = true;

        for (index, link) in step.links(step.all_links()).enumerate() {
            let score = u64::from(graph.links()[link as usize].length) << TIE_BITS
                | (rng.bits() % TIE_RANGE);
            for choice in 0..1 << index {
                self.scores[choice | 1 << index] = self.scores[choice] + score;
            }
        }
    }
}

/// The tables of a sweep, which are kept from one to the next.
pub(super) struct PrunedSweeper {
    layer: Buffer<ScoredState>,
    next: Buffer<ScoredState>,
    /// Numbers the states of `next`.
    index: StateIndex,
    /// The origins of all layers, one after another.
    origins: Buffer<u32>,
}

impl PrunedSweeper {
    pub fn new(meter: &Meter) -> PrunedSweeper {
        let (layer, next, origins) = (meter.buffer(), meter.buffer(), meter.buffer());
        PrunedSweeper { layer, next, index: StateIndex::new(meter), origins }
    }

    pub fn run(
        &mut self,
        task: &SweepTask,
        rng: &mut Rng,
        ticker: &mut Ticker,
    ) -> Result<SweepResult, Stop> {
        let SweepTask { graph, steps, prices, .. } = *task;
        let beam_width = task.beam_width.min(MAX_BEAM_WIDTH);
        let upper_bound = (0..graph.nodes() as u32).map(|node| prices.most(graph, node)).sum();
        self.layer.clear();
        self.layer.push(ScoredState { state: State::START, score: 0, upper_bound, origin: 0 })?;
        self.origins.clear();

        let mut step_prices = StepPrices::new(graph.nodes());
        let mut layer_starts = Vec::with_capacity(steps.len());
        let mut best: Option<(ScoredState, usize)> = None;
        let mut is_proof = true;
        for (number, step) in steps.iter().enumerate() {
            ticker.tick(WORK_PER_STEP)?;
            step_prices.advance_to(step, task, rng);
            if let Some(done) = self.expand(step, task, &step_prices, ticker)?
                && best.is_none_or(|(best, _)| done.score > best.score)
            {
                best = Some((done, number));
            }
            if self.next.len() > beam_width {
                self.keep_most_promising(beam_width)?;
                is_proof = false;
            }
            layer_starts.push(self.origins.len());
            self.origins.reserve(self.next.len())?;
            self.next.iter().try_for_each(|scored| self.origins.push(scored.origin))?;
            std::mem::swap(&mut self.layer, &mut self.next);
            if self.layer.is_empty() {
                break;
            }
        }
        let links =
            best.map(|(done, last)| self.retrace(done.origin, &steps[..=last], &layer_starts));
        Ok(SweepResult { links, is_proof })
    }

    /// Fills the next layer, and returns the best path that this step completes.
    fn expand(
        &mut self,
        step: &Step,
        task: &SweepTask,
        step_prices: &StepPrices,
        ticker: &mut Ticker,
    ) -> Result<Option<ScoredState>, Stop> {
        /// No state has more successors.
        const MOST_SUCCESSORS: usize = 1 << MAX_DEGREE;
        let PrunedSweeper { layer, next, index, .. } = self;
        next.clear();
        index.reset(layer.len())?;
        let expected = task.prices.most(task.graph, step.node);
        let least_length = task.least_length as i64 * UNIT;
        let mut done: Option<ScoredState> = None;
        for (number, from) in (0..).zip(layer.iter()) {
            ticker.tick(WORK_PER_STATE)?;
            next.reserve(MOST_SUCCESSORS)?;
            index.reserve(MOST_SUCCESSORS, ticker)?;
            let untouched = from.upper_bound - expected - step_prices.before.worth(from.state);
            step.successors(from.state, |state, choice| {
                let gained = step_prices.scores[usize::from(choice)];
                let upper_bound =
                    untouched + (gained >> TIE_BITS) as i64 * UNIT + step_prices.after.worth(state);
                if upper_bound < least_length {
                    return;
                }
                let origin = number << CHOICE_BITS | u32::from(choice);
                let new = ScoredState { state, score: from.score + gained, upper_bound, origin };
                if state == State::DONE {
                    if new.score >> TIE_BITS >= task.least_length
                        && done.is_none_or(|old| new.score > old.score)
                    {
                        done = Some(new);
                    }
                    return;
                }
                match next.get_mut(index.number(state.0) as usize) {
                    Some(old) if new.score > old.score => *old = new,
                    Some(_) => {}
                    None => _ = next.push(new), // Its room is reserved.
                }
            });
        }
        Ok(done)
    }

    /// Keeps the order of the states, which a selection would leave to the platform.
    fn keep_most_promising(&mut self, beam_width: usize) -> Result<(), Stop> {
        let rank = |c: &ScoredState| Reverse((c.upper_bound, c.score, c.state));
        // The present layer has been expanded, so its table is free.
        self.layer.clear();
        self.layer.extend_from_slice(&self.next)?;
        let first_dropped = rank(self.layer.select_nth_unstable_by_key(beam_width, rank).1);
        let mut kept = 0;
        for index in 0..self.next.len() {
            self.next[kept] = self.next[index];
            kept += usize::from(rank(&self.next[index]) < first_dropped);
        }
        self.next.truncate(kept);
        Ok(())
    }

    /// The links of the path that the last of `steps` completed.
    fn retrace(&self, mut origin: u32, steps: &[Step], layer_starts: &[usize]) -> Vec<u32> {
        let mut links = Vec::new();
        for (number, step) in steps.iter().enumerate().rev() {
            links.extend(step.links((origin % (1 << CHOICE_BITS)) as u8));
            if let Some(before) = number.checked_sub(1) {
                origin = self.origins[layer_starts[before] + (origin >> CHOICE_BITS) as usize];
            }
        }
        links
    }
}
