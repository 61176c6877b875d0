//! What a puzzle supplies: one function for each question.

use super::estimation::Estimation;
use super::method::Verb;
use super::odds::Odds;
use super::planner::Planner;
use super::share::{Share, ShareIndex};
use super::sizes::SolvableSizes;
use super::tally::{Question, Tally};
use crate::base::random::Rng;
use crate::{Answer, Reason, Stop};

type Fallible<T> = Result<T, Stop>;
pub(crate) type BoxedStream<S> = Box<dyn Stream<S>>;

/// The parts of the solver for puzzles `P` with solutions `S`.
///
/// The engine starts the planner and passes every solution through `check`, so the others need not.
pub(crate) struct Solver<P, S> {
    /// The names of the methods that serve a verb.
    pub(crate) methods: fn(Verb) -> Vec<&'static str>,
    /// The first rule that a solution breaks. Shares no logic with the other parts.
    pub(crate) check: fn(&P, &S) -> Option<Reason>,
    pub(crate) solve: fn(&P, &Planner) -> Fallible<Answer<S>>,
    /// Whether there is a solution, where that is quicker than giving it or a reason in words.
    pub(crate) exists: fn(&P, &Planner) -> Fallible<bool>,
    /// The sizes that have a solution, found by the methods that solve.
    pub(crate) sizes: fn(&P, &Planner) -> Fallible<SolvableSizes>,
    pub(crate) count: fn(&P, Question, &Planner) -> Fallible<Tally>,
    /// One share of a count, or `None` where the count does not split. Which it is, and the plan,
    /// depend only on the puzzle, the question and the number of shares.
    pub(crate) share: fn(&P, Question, ShareIndex, &Planner) -> Fallible<Option<Share>>,
    /// Every solution once.
    pub(crate) list: fn(&P, &Planner) -> Fallible<BoxedStream<S>>,
    /// Independent uniform solutions without end, or none if the puzzle has none.
    pub(crate) sample: fn(&P, Rng, &Planner) -> Fallible<BoxedStream<S>>,
    /// For each cell, the share of the solutions that use it.
    pub(crate) odds: fn(&P, &Planner) -> Fallible<Odds>,
    /// What estimates need beside `sample`.
    pub(crate) estimation: Estimation<P>,
}

/// The private side of a [`Puzzle`](crate::Puzzle).
pub(crate) trait HasSolver<S>: Sized {
    fn solver(&self) -> &'static Solver<Self, S>;

    /// Whether its solver's `count` gives total weights, and not numbers of solutions.
    fn is_weighted(&self) -> bool {
        false
    }
}

/// A resumable source of solutions. It owns its state and a clone of the meter, and lends each
/// solution so that listing need not allocate. It is not called again after `None` or a stop.
pub(crate) trait Stream<S>: Send {
    fn advance(&mut self) -> Result<Option<&S>, Stop>;
}

/// The stream of a puzzle without solutions.
pub(crate) struct Empty;

impl<S> Stream<S> for Empty {
    fn advance(&mut self) -> Result<Option<&S>, Stop> {
        Ok(None)
    }
}

/// Withholds a solution of ours in which the checker found a `fault`.
pub(crate) fn withhold_if_faulty(fault: Option<Reason>) -> Result<(), Stop> {
    fault.map_or(Ok(()), |fault| {
        Err(Stop::bug(format_args!("a solution failed its check: {fault}")))
    })
}
