//! The complete search, which solving, listing and counting share.
//!
//! Idea: take somebody with the fewest choices, and either make one of their gifts or rule it out.
//! Propagation costs a matching, and is wasted where nearly every branch holds a draw. So it runs
//! only from a dead end until the next draw.
//!
//! Sound because the two branches partition the draws, and propagation loses none.
//! Cost: exponential at worst. On a dense board each draw takes a few steps.

use super::model::{Block, Draw};
use super::partial::Partial;
use crate::Stop;
use crate::base::budget::{Meter, Ticker};
use crate::base::random::Rng;

pub(super) const NAME: &str = "backtrack";

/// With so few gifts missing, trying them all is quicker than propagation.
const FEW_GIFTS: usize = 6;
/// A probe propagates where somebody has so few choices, as the search meets its dead ends there.
const FEW_CHOICES: usize = 3;

/// A gift that has been made, and whose ruling out is still to be tried.
struct Decision {
    mark: usize,
    giver: usize,
    receiver: usize,
}

#[derive(PartialEq, Eq)]
pub(super) enum Outcome {
    Found,
    Exhausted,
    Paused,
}

pub(super) struct Search {
    partial: Partial,
    decisions: Vec<Decision>,
    /// A draw whose gifts are tried first.
    guide: Option<Draw>,
    must_backtrack: bool,
    propagates: bool,
    ticker: Ticker,
}

impl Search {
    /// With a `guide`, that is the first draw, and it is found without a dead end.
    pub(super) fn new(block: &Block, guide: Option<Draw>, meter: &Meter) -> Result<Search, Stop> {
        Ok(Search {
            partial: Partial::new(block, meter)?,
            decisions: Vec::new(),
            guide,
            must_backtrack: false,
            propagates: false,
            ticker: meter.ticker(),
        })
    }

    pub(super) fn restart(&mut self) {
        self.partial.undo(0);
        self.decisions.clear();
        (self.must_backtrack, self.propagates) = (false, false);
    }

    /// The draw that was last found.
    pub(super) fn draw(&self) -> &[usize] {
        self.partial.draw()
    }

    /// The next draw, however long it takes.
    pub(super) fn next_draw(&mut self) -> Result<Option<&[usize]>, Stop> {
        Ok((self.run(u64::MAX)? == Outcome::Found).then(|| self.draw()))
    }

    /// Goes on to the next draw, or until all its work so far reaches `until`.
    pub(super) fn run(&mut self, until: u64) -> Result<Outcome, Stop> {
        while self.ticker.work() < until {
            self.ticker.tick(self.partial.work_per_gift())?;
            if self.must_backtrack {
                let Some(Decision { mark, giver, receiver }) = self.decisions.pop() else {
                    return Ok(Outcome::Exhausted);
                };
                self.partial.undo(mark);
                self.partial.ban(giver, receiver)?;
            }
            self.must_backtrack = self.propagates
                && self.partial.missing() > FEW_GIFTS
                && !self.partial.propagate(&mut self.ticker)?;
            if self.must_backtrack {
                continue;
            }
            let Some((giver, choices)) = self.partial.most_constrained() else {
                (self.must_backtrack, self.propagates) = (true, false);
                return Ok(Outcome::Found);
            };
            let guided = self.guide.as_ref().map(|guide| guide[giver]);
            let guided = guided.filter(|&receiver| self.partial.may_give(giver, receiver));
            let Some(receiver) = guided.or_else(|| self.partial.choice(giver, 0)) else {
                (self.must_backtrack, self.propagates) = (true, true);
                continue;
            };
            if choices > 1 {
                self.decisions.push(Decision { mark: self.partial.mark(), giver, receiver });
            }
            self.partial.give(giver, receiver)?;
        }
        Ok(Outcome::Paused)
    }
}

/// Knuth's estimate of a whole search, from random descents.
#[derive(Default)]
pub(super) struct Forecast {
    pub(super) nanoseconds: f64,
    pub(super) draws: f64,
}

/// Makes descents, at least one, until they have taken `work`.
pub(super) fn forecast(block: &Block, work: f64, meter: &Meter) -> Result<Forecast, Stop> {
    const MOST_PROBES: u32 = 100;
    /// More probes would not make a search of this length worth choosing.
    const HOPELESS_NANOSECONDS: f64 = 1e24;
    let (mut partial, mut ticker) = (Partial::new(block, meter)?, meter.ticker());
    let (mut rng, mut sum, mut probes) = (Rng::new(0x61f7), Forecast::default(), 0);
    while probes == 0
        || probes < MOST_PROBES
            && (ticker.work() as f64) < work
            && sum.nanoseconds < HOPELESS_NANOSECONDS
    {
        probes += 1;
        partial.undo(0);
        let mut weight = 1.0;
        loop {
            let before = ticker.work();
            ticker.tick(2 * partial.work_per_gift())?;
            let Some((giver, choices)) = partial.most_constrained() else {
                sum.draws += weight;
                break;
            };
            let choice = partial.choice(giver, rng.below(choices.max(1)));
            let Some(receiver) = choice else { break };
            weight *= choices as f64;
            partial.give(giver, receiver)?;
            let is_tight = choices <= FEW_CHOICES && partial.missing() > FEW_GIFTS;
            let is_dead = is_tight && !partial.propagate(&mut ticker)?;
            sum.nanoseconds += weight * (ticker.work() - before) as f64;
            if is_dead {
                break;
            }
        }
    }
    let probes = f64::from(probes);
    Ok(Forecast { nanoseconds: sum.nanoseconds / probes, draws: sum.draws / probes })
}
