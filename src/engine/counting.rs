//! Putting a counting question: twice to compare the answers, or for one share.

use dashu_int::{IBig, UBig};

use super::method::Verb;
use super::puzzle::{Puzzle, ask};
use super::share::{Share, ShareIndex};
use super::solver::Solver;
use super::tally::{Question, Tally};
use super::verification::{Verification, count_twice};
use crate::{Budget, Stop};

/// Answers a counting question twice, within one time limit, and gives both answers.
pub(crate) fn verified_tally<P: Puzzle>(
    puzzle: &P,
    question: Question,
    budget: &Budget,
) -> Result<Verification, Stop> {
    ask(puzzle, Verb::Count, budget, |planner| {
        count_twice(planner, |planner| (puzzle.solver().count)(puzzle, question, planner))
    })
}

/// A share, and whether the count splits at all. If it does not, the first share holds all of it.
pub struct Portion {
    pub(crate) share: Share,
    pub(crate) split: bool,
}

/// One share of a count.
pub(crate) fn portion<P: Puzzle>(
    puzzle: &P,
    question: Question,
    part: ShareIndex,
    budget: &Budget,
) -> Result<Portion, Stop> {
    ask(puzzle, Verb::Count, budget, |planner| {
        let Solver { share, count, .. } = puzzle.solver();
        if let Some(share) = share(puzzle, question, part, planner)? {
            return Ok(Portion { share, split: true });
        }
        let tally = (part.index == 0).then(|| count(puzzle, question, planner)).transpose()?;
        let terms = match tally {
            Some(Tally::One(count)) => vec![(0, IBig::from(count.0))],
            Some(tally) => {
                let totals = tally.into_weights().into_iter();
                let terms =
                    totals.map(|(size, total)| Some((size, total.value.as_whole()?.clone())));
                terms.collect::<Option<_>>().ok_or_else(|| Stop::bug("a share is not exact"))?
            }
            None => Vec::new(),
        };
        let share = Share { plan: "whole".to_owned(), modulus: None, divisor: UBig::ONE, terms };
        Ok(Portion { share, split: false })
    })
}
