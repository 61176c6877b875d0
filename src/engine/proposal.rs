//! What a rejection sampler tells about the number of solutions.

use std::ops::Add;

use crate::base::budget::{Meter, Ticker};
use crate::base::number::magnitude::Magnitude;
use crate::base::random::Rng;
use crate::{Cell, Stop};

/// A pilot makes at least this many attempts, however long they take.
const FEWEST_ATTEMPTS: u64 = 4;

/// Makes one attempt, and gives the chance that it is accepted: 0 if it found no solution.
/// Otherwise it appends the cells of the solution.
pub(crate) type Attempt<'a> =
    Box<dyn FnMut(&mut Rng, &mut Ticker, &mut Vec<Cell>) -> Result<f64, Stop> + 'a>;

/// The attempts of a rejection sampler whose total is known: each solution is proposed and accepted
/// with a chance of 1 in [`total`](Proposal::total). So the mean chance of acceptance, times the
/// total, is the number of solutions.
pub(crate) trait Proposal: Send + Sync {
    fn total(&self) -> Magnitude;

    /// Independent attempts, for one thread.
    fn attempts(&self) -> Attempt<'_>;
}

/// Sums over some attempts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Moments {
    pub(super) attempts: u64,
    /// Of the chances of acceptance.
    pub(super) sum: f64,
    pub(super) squares: f64,
    pub(super) work: u64,
}

impl Moments {
    /// Makes attempts until they are enough.
    pub(super) fn gather(
        proposal: &dyn Proposal,
        mut rng: Rng,
        meter: &Meter,
        is_enough: impl Fn(&Moments) -> bool,
    ) -> Result<Moments, Stop> {
        let (mut attempt, mut ticker) = (proposal.attempts(), meter.ticker());
        let (mut moments, mut cells) = (Moments::default(), Vec::new());
        while !is_enough(&moments) {
            ticker.tick(1)?;
            cells.clear();
            let chance = attempt(&mut rng, &mut ticker, &mut cells)?;
            moments.attempts += 1;
            moments.sum += chance;
            moments.squares += chance * chance;
            moments.work = ticker.work();
        }
        Ok(moments)
    }

    /// The mean chance of acceptance.
    pub(super) fn mean(&self) -> f64 {
        self.sum / self.attempts as f64
    }

    /// The work for one accepted sample. Infinite if no attempt had a chance.
    pub(crate) fn nanoseconds_per_sample(&self) -> f64 {
        self.work as f64 / self.sum
    }
}

impl Add for Moments {
    type Output = Moments;

    fn add(self, other: Moments) -> Moments {
        Moments {
            attempts: self.attempts + other.attempts,
            sum: self.sum + other.sum,
            squares: self.squares + other.squares,
            work: self.work + other.work,
        }
    }
}

/// A trial run that forecasts costs and enters no result. Its seed is fixed, so that no choice of
/// method depends on the user's. It ends once it is worth `successes` attempts of equal chance
/// (Kish's effective sample size), or after `work`.
pub(crate) fn pilot(
    proposal: &dyn Proposal,
    successes: f64,
    work: f64,
    meter: &Meter,
) -> Result<Moments, Stop> {
    Moments::gather(proposal, Rng::new(0x9110), meter, |so_far| {
        so_far.sum * so_far.sum > successes * so_far.squares
            || so_far.attempts >= FEWEST_ATTEMPTS && so_far.work as f64 >= work
    })
}
