//! The questions that every puzzle answers. Here each one gets its meter, and each solution its
//! check.

use std::fmt;

use crate::budget::{Meter, Ticker, show_bytes};
use crate::engine::{Engine, Stream};
use crate::random::Rng;
use crate::{Answer, Budget, Count, Reason, Stop};

/// The questions that a [`Maze`](crate::Maze), [`Rooks`](crate::Rooks) and a
/// [`Jigsaw`](crate::Jigsaw) all answer. No other type can implement it.
///
/// For one version, puzzle and seed, results are the same on every platform and thread count.
/// Which solution, order, sample or reason appears may change between versions.
#[expect(private_bounds, reason = "the private supertrait seals the trait and hides the methods")]
pub trait Puzzle: Engine<<Self as Puzzle>::Solution> + Clone + Send + Sync + 'static {
    /// A path, a placement or an assembly.
    type Solution: Clone + fmt::Debug + Eq + Send + 'static;

    /// Whether there is a solution.
    fn is_solvable(&self, budget: &Budget) -> Result<bool, Stop> {
        metered::<Self, _>(budget, |meter| self.exists(meter))
    }

    /// A solution, or the reason why there is none.
    fn solve(&self, budget: &Budget) -> Result<Answer<Self::Solution>, Stop> {
        let answer = metered::<Self, _>(budget, |meter| self.find(meter))?;
        answer.solution().map_or(Ok(()), |solution| vouch(self, solution))?;
        Ok(answer)
    }

    /// The exact number of solutions.
    fn count(&self, budget: &Budget) -> Result<Count, Stop> {
        metered::<Self, _>(budget, |meter| self.count_exact(meter)).map(Count)
    }

    /// Every solution once, found as the iterator is advanced.
    fn solutions(&self, budget: &Budget) -> Solutions<Self> {
        Solutions::new(self, None, budget)
    }

    /// Independent, exactly uniform solutions without end, or none if the puzzle has none.
    fn samples(&self, seed: u64, budget: &Budget) -> Solutions<Self> {
        Solutions::new(self, Some(seed), budget)
    }

    /// Accepts a valid solution, or gives the first rule that it breaks.
    fn check(&self, solution: &Self::Solution) -> Result<(), Reason> {
        self.fault(solution).map_or(Ok(()), Err)
    }
}

/// Runs one question on a fresh meter.
pub(crate) fn metered<P: Puzzle, T>(
    budget: &Budget,
    work: impl FnOnce(&Meter) -> Result<T, Stop>,
) -> Result<T, Stop> {
    let meter = Meter::start(budget);
    refuse_unknown_method::<P>(&meter)?;
    let result = work(&meter);
    if meter.peak_bytes() > 0 {
        meter.explain(|| format!("tables took at most {}", show_bytes(meter.peak_bytes() as f64)));
    }
    result
}

fn refuse_unknown_method<P: Puzzle>(meter: &Meter) -> Result<(), Stop> {
    match meter.forced_method() {
        Some(name) if !P::METHODS.contains(&name) => Err(Stop::unsupported(format!(
            "this puzzle has no method {name:?}; it has {}",
            P::METHODS.join(", ")
        ))),
        _ => Ok(()),
    }
}

/// Withholds a solution of ours that breaks a rule.
pub(crate) fn vouch<P: Puzzle>(puzzle: &P, solution: &P::Solution) -> Result<(), Stop> {
    puzzle
        .check(solution)
        .map_err(|fault| Stop::bug(format_args!("a solution failed its check: {fault}")))
}

/// A lazy iterator of checked solutions. After a [`Stop`] it ends.
#[must_use = "solutions are only found as the iterator is advanced"]
pub struct Solutions<P: Puzzle> {
    puzzle: P,
    seed: Option<u64>,
    meter: Meter,
    ticker: Ticker,
    /// Started by the first call, so that creating the iterator is instant and cannot fail.
    stream: Option<Box<dyn Stream<P::Solution>>>,
    ended: bool,
}

impl<P: Puzzle> Solutions<P> {
    fn new(puzzle: &P, seed: Option<u64>, budget: &Budget) -> Self {
        let meter = Meter::start(budget);
        Solutions {
            puzzle: puzzle.clone(),
            seed,
            ticker: meter.ticker(),
            meter,
            stream: None,
            ended: false,
        }
    }
}

/// The next solution without a copy of it.
pub fn next_borrowed<P: Puzzle>(
    solutions: &mut Solutions<P>,
) -> Result<Option<&P::Solution>, Stop> {
    /// Makes every few dozen solutions a poll, however little the stream works for them.
    const WORK_PER_SOLUTION: u64 = 2000;
    let Solutions { puzzle, seed, meter, ticker, stream, ended } = solutions;
    if std::mem::replace(ended, true) {
        return Ok(None);
    }
    let stream = match stream {
        Some(stream) => stream,
        None => {
            refuse_unknown_method::<P>(meter)?;
            stream.insert(match seed {
                Some(seed) => puzzle.draw(Rng::new(*seed), meter)?,
                None => puzzle.enumerate(meter)?,
            })
        }
    };
    ticker.tick(WORK_PER_SOLUTION)?;
    let Some(solution) = stream.advance()? else { return Ok(None) };
    vouch(puzzle, solution)?;
    *ended = false;
    Ok(Some(solution))
}

impl<P: Puzzle> Iterator for Solutions<P> {
    type Item = Result<P::Solution, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        next_borrowed(self).map(Option::<&_>::cloned).transpose()
    }
}

impl<P: Puzzle> std::iter::FusedIterator for Solutions<P> {}

impl<P: Puzzle> fmt::Debug for Solutions<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("ended", &self.ended).finish_non_exhaustive()
    }
}
