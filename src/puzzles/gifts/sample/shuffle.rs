//! Sampling one chain by shuffling the people into a ring.
//!
//! Idea: extend a path by a uniform choice among the people who are not yet on it, and start afresh
//! at the first gift that is not allowed.
//!
//! Sound because each ring has a chance of 1 in (n - 1)! in one attempt.
//! Cost: with h holes in each row, about e^h attempts of n / h steps each.

use std::sync::Arc;

use super::sampling::{Patience, Sampling};
use crate::base::budget::Ticker;
use crate::base::number::magnitude::Magnitude;
use crate::base::random::Rng;
use crate::engine::{Attempt, Planner, Planning, Proposal, Stream, pilot};
use crate::puzzles::gifts::model::{Block, Draw, degrees};
use crate::{Cell, GiftRule, Stop};

pub(super) const NAME: &str = "shuffle";

const WORK_PER_ATTEMPT: u64 = 20;
const WORK_PER_STEP: u64 = 5;
/// The pilot ends after so many successes, or after the work that twice as many should take.
const PILOT_SUCCESSES: f64 = 4.0;
const MOST_PILOT_WORK: f64 = 2e7;
/// Without a pilot, a sample is taken to cost this many times what independent holes would.
const CAUTION: f64 = 4.0;

pub(super) fn plan<'a>(
    block: &'a Arc<Block>,
    _: f64,
    planning: Planning<'_>,
    _: &Planner,
) -> Result<Vec<Sampling<'a>>, Stop> {
    let Some(shuffle) = Shuffle::new(block) else { return Ok(Vec::new()) };
    let guess = nanoseconds_if_independent(block);
    let work = 2.0 * PILOT_SUCCESSES * guess;
    let nanoseconds_each = match work <= MOST_PILOT_WORK {
        true => pilot(&shuffle, PILOT_SUCCESSES, work, planning.meter)?.nanoseconds_per_sample(),
        false => CAUTION * guess,
    };
    let start = |rng, planner: &Planner| {
        let ring = shuffle.any_ring();
        let (ticker, patience) = (planner.ticker(), Patience::new(planner));
        Ok(Box::new(Samples { shuffle, draw: ring.clone(), ring, rng, ticker, patience }) as _)
    };
    Ok(vec![Sampling { setup: Sampling::NO_SETUP, nanoseconds_each, start: Box::new(start) }])
}

/// The time for a sample if the givers, or else the receivers, met their holes independently.
fn nanoseconds_if_independent(block: &Block) -> f64 {
    let others = (block.people() - 1) as f64;
    let attempts = |gifts| degrees(gifts).map(|cells| others / cells as f64).product::<f64>();
    let holes = others - block.gifts.count_ones() as f64 / block.people() as f64;
    let work = WORK_PER_ATTEMPT as f64 + WORK_PER_STEP as f64 * others / holes.max(1.0);
    attempts(&block.gifts).max(attempts(&block.gifts.transposed())) * work
}

pub(super) struct Shuffle(Arc<Block>);

impl Shuffle {
    /// `None` unless the rule is one chain.
    pub(super) fn new(block: &Arc<Block>) -> Option<Shuffle> {
        (block.rule == GiftRule::OneChain).then(|| Shuffle(block.clone()))
    }

    fn any_ring(&self) -> Vec<usize> {
        (0..self.0.people()).collect()
    }

    /// Shuffles all but the first of the `ring`, and says whether each may give to the next.
    fn attempt(
        &self,
        ring: &mut [usize],
        rng: &mut Rng,
        ticker: &mut Ticker,
    ) -> Result<bool, Stop> {
        let (gifts, people) = (&self.0.gifts, ring.len());
        let (words, width) = (gifts.words(), gifts.words_per_row());
        let (mut giver, mut length) = (ring[0], 1);
        while length < people {
            ring.swap(length, length + rng.below(people - length));
            let receiver = ring[length];
            if words[giver * width + receiver / 64] >> (receiver % 64) & 1 == 0 {
                break;
            }
            (giver, length) = (receiver, length + 1);
        }
        ticker.tick(WORK_PER_ATTEMPT + WORK_PER_STEP * length as u64)?;
        Ok(length == people && gifts.get(giver, ring[0]))
    }
}

impl Proposal for Shuffle {
    fn total(&self) -> Magnitude {
        (1..self.0.people()).fold(Magnitude::ONE, |total, choices| total * choices as f64)
    }

    fn attempts(&self) -> Attempt<'_> {
        let mut ring = self.any_ring();
        Box::new(move |rng, ticker, cells| {
            let is_ring = self.attempt(&mut ring, rng, ticker)?;
            if is_ring {
                cells.extend(gifts_of(&ring));
            }
            Ok(is_ring.into())
        })
    }
}

fn gifts_of(ring: &[usize]) -> impl Iterator<Item = Cell> {
    ring.iter().zip(ring[1..].iter().chain(ring)).map(|(&giver, &next)| Cell::new(giver, next))
}

struct Samples {
    shuffle: Shuffle,
    ring: Vec<usize>,
    draw: Draw,
    rng: Rng,
    ticker: Ticker,
    patience: Patience,
}

impl Stream<Draw> for Samples {
    fn advance(&mut self) -> Result<Option<&Draw>, Stop> {
        let before = self.ticker.work();
        while !self.shuffle.attempt(&mut self.ring, &mut self.rng, &mut self.ticker)? {
            self.patience.note((self.ticker.work() - before) as f64);
        }
        gifts_of(&self.ring).for_each(|gift| self.draw[gift.row] = gift.column);
        Ok(Some(&self.draw))
    }
}
