//! The questions that every puzzle answers. Here each one gets its planner, and each solution its
//! check.

use std::fmt;

use super::estimate::{self, Estimate, OddsEstimate, Request};
use super::method::{Verb, refusal};
use super::odds::Odds;
use super::planner::Planner;
use super::sizes::SolvableSizes;
use super::solver::{BoxedStream, HasSolver, withhold_if_faulty};
use super::tally::{Question, Tally};
use super::verification::count_twice;
use crate::base::budget::{Ticker, show_bytes};
use crate::base::grid::BitGrid;
use crate::base::random::Rng;
use crate::{Answer, Budget, Cell, Count, Reason, Stop};

/// The questions that a [`Maze`](crate::Maze), [`Rooks`](crate::Rooks) and a
/// [`Jigsaw`](crate::Jigsaw) all answer. No other type can implement it.
///
/// For one version, puzzle and seed, results are the same on every platform and thread count.
/// Which solution, order, sample or reason appears may change between versions.
#[expect(private_bounds, reason = "the private supertrait seals the trait and hides the methods")]
pub trait Puzzle: HasSolver<<Self as Puzzle>::Solution> + Clone + Send + Sync + 'static {
    /// A path, a placement or an assembly.
    type Solution: Clone + fmt::Debug + Eq + Send + 'static;

    /// Whether there is a solution.
    fn is_solvable(&self, budget: &Budget) -> Result<bool, Stop> {
        ask(self, Verb::Solve, budget, |planner| (self.solver().exists)(self, planner))
    }

    /// A solution, or the reason why there is none.
    fn solve(&self, budget: &Budget) -> Result<Answer<Self::Solution>, Stop> {
        let answer =
            ask(self, Verb::Solve, budget, |planner| (self.solver().solve)(self, planner))?;
        answer.solution().map_or(Ok(()), |solution| vouch(self, solution))?;
        Ok(answer)
    }

    /// The exact number of solutions. A board with weights refuses this question, and has
    /// [`total_weight`](crate::Rooks::total_weight) in its place.
    fn count(&self, budget: &Budget) -> Result<Count, Stop> {
        Ok(plain_tally(self, Question::Count, budget)?.into_count())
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
        (self.solver().check)(self, solution).map_or(Ok(()), Err)
    }
}

/// Runs one question on a fresh planner.
pub(crate) fn ask<P: Puzzle, T>(
    puzzle: &P,
    verb: Verb,
    budget: &Budget,
    work: impl FnOnce(&Planner) -> Result<T, Stop>,
) -> Result<T, Stop> {
    let planner = Planner::start(budget);
    refuse_foreign_method(puzzle, verb, &planner)?;
    let result = work(&planner);
    if let peak @ 1.. = planner.peak_bytes() {
        planner.explain(|| format!("tables took at most {}", show_bytes(peak as f64)));
    }
    result
}

/// The sizes that have a solution.
pub(crate) fn sizes<P: Puzzle>(puzzle: &P, budget: &Budget) -> Result<SolvableSizes, Stop> {
    ask(puzzle, Verb::Solve, budget, |planner| (puzzle.solver().sizes)(puzzle, planner))
}

/// Answers a counting question, and verifies the answer if the budget says so.
pub(crate) fn tally<P: Puzzle>(
    puzzle: &P,
    question: Question,
    budget: &Budget,
) -> Result<Tally, Stop> {
    let count = |planner: &Planner| (puzzle.solver().count)(puzzle, question, planner);
    ask(puzzle, Verb::Count, budget, |planner| match budget.verifies() {
        true => count_twice(planner, count)?.into_agreed(planner),
        false if question == Question::Count => {
            count(&estimate::suggest_for_count(puzzle, planner))
        }
        false => count(planner),
    })
}

/// The same where the answer must be a number of solutions.
pub(crate) fn plain_tally<P: Puzzle>(
    puzzle: &P,
    question: Question,
    budget: &Budget,
) -> Result<Tally, Stop> {
    if puzzle.is_weighted() {
        return Err(Stop::unsupported(
            "this board has weights; ask for its total weight, or count it without its weights",
        ));
    }
    tally(puzzle, question, budget)
}

/// For each cell, the share of the solutions that use it.
pub(crate) fn odds<P: Puzzle>(puzzle: &P, budget: &Budget) -> Result<Odds, Stop> {
    ask(puzzle, Verb::Odds, budget, |planner| {
        (puzzle.solver().odds)(puzzle, &estimate::suggest_for_odds(puzzle, planner))
    })
}

/// The number of solutions to a relative `precision`, or exactly if that is quicker.
pub(crate) fn estimate_count<P: Puzzle>(
    puzzle: &P,
    precision: f64,
    seed: u64,
    budget: &Budget,
) -> Result<Estimate, Stop> {
    if puzzle.is_weighted() {
        return Err(Stop::unsupported(
            "a total weight cannot be estimated; --pattern makes every entry but 0 a usable cell without a weight",
        ));
    }
    let verb = verb_of_estimate(puzzle, Verb::Count, budget);
    let request = Request::new(precision, seed, verb == Verb::Sample)?;
    ask(puzzle, verb, budget, |planner| estimate::count(puzzle, request, planner))
}

/// The odds to an absolute `precision`, or exactly if that is quicker. No solution uses a cell that
/// is not `open`.
pub(crate) fn estimate_odds<P: Puzzle<Solution = Vec<Cell>>>(
    puzzle: &P,
    open: &BitGrid,
    precision: f64,
    seed: u64,
    budget: &Budget,
) -> Result<OddsEstimate, Stop> {
    let verb = verb_of_estimate(puzzle, Verb::Odds, budget);
    let request = Request::new(precision, seed, verb == Verb::Sample)?;
    ask(puzzle, verb, budget, |planner| estimate::odds(puzzle, open, request, planner))
}

/// A forced method of an estimate serves the `exact` verb if it can, and is otherwise a sampler.
fn verb_of_estimate<P: Puzzle>(puzzle: &P, exact: Verb, budget: &Budget) -> Verb {
    match budget.forced_method() {
        Some(name) if !(puzzle.solver().methods)(exact).contains(&&*name) => Verb::Sample,
        _ => exact,
    }
}

/// Refuses a forced method that could not take effect.
fn refuse_foreign_method<P: Puzzle>(puzzle: &P, verb: Verb, planner: &Planner) -> Result<(), Stop> {
    let Some(name) = planner.forced_method() else { return Ok(()) };
    let methods = puzzle.solver().methods;
    let served = Verb::ALL.iter().filter(|&&verb| methods(verb).contains(&name));
    let served: Vec<_> = served.map(|verb| verb.name()).collect();
    let problem = match served.len() {
        _ if served.contains(&verb.name()) => return Ok(()),
        0 => format!("this puzzle has no method {name:?} that can be forced"),
        _ => format!("the method {name} serves only {}", served.join(" and ")),
    };
    Err(refusal(&problem, verb.name(), &methods(verb)))
}

fn vouch<P: Puzzle>(puzzle: &P, solution: &P::Solution) -> Result<(), Stop> {
    withhold_if_faulty((puzzle.solver().check)(puzzle, solution))
}

/// A lazy iterator of checked solutions. After a [`Stop`] it ends.
#[must_use = "solutions are only found as the iterator is advanced"]
pub struct Solutions<P: Puzzle> {
    puzzle: P,
    seed: Option<u64>,
    planner: Planner,
    ticker: Ticker,
    /// Started by the first call, so that creating the iterator is instant and cannot fail.
    stream: Option<BoxedStream<P::Solution>>,
    ended: bool,
}

impl<P: Puzzle> Solutions<P> {
    fn new(puzzle: &P, seed: Option<u64>, budget: &Budget) -> Self {
        let planner = Planner::start(budget);
        Solutions {
            puzzle: puzzle.clone(),
            seed,
            ticker: planner.ticker(),
            planner,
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
    let Solutions { puzzle, seed, planner, ticker, stream, ended } = solutions;
    if std::mem::replace(ended, true) {
        return Ok(None);
    }
    let stream = match stream {
        Some(stream) => stream,
        None => {
            let verb = if seed.is_some() { Verb::Sample } else { Verb::List };
            refuse_foreign_method(puzzle, verb, planner)?;
            stream.insert(match seed {
                Some(seed) => (puzzle.solver().sample)(puzzle, Rng::new(*seed), planner)?,
                None => (puzzle.solver().list)(puzzle, planner)?,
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
