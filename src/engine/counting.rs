//! Putting a counting question: once, twice to verify it, or for one share.

use dashu_int::{IBig, UBig};

use super::method::Verb;
use super::planner::Planner;
use super::puzzle::{Puzzle, ask};
use super::share::{Share, ShareIndex};
use super::solver::Solver;
use super::tally::{Question, Tally, Verification};
use crate::{Budget, Stop};

/// Answers a counting question.
pub fn tally<P: Puzzle>(puzzle: &P, question: Question, budget: &Budget) -> Result<Tally, Stop> {
    ask(puzzle, Verb::Count, budget, |planner| (puzzle.solver().count)(puzzle, question, planner))
}

/// Answers a counting question twice, within one time limit.
pub fn verified_tally<P: Puzzle>(
    puzzle: &P,
    question: Question,
    budget: &Budget,
) -> Result<Verification, Stop> {
    ask(puzzle, Verb::Count, budget, |planner| {
        let first = (puzzle.solver().count)(puzzle, question, planner)?;
        let recount = Planner::of(&planner.for_recount());
        let second = (puzzle.solver().count)(puzzle, question, &recount)?;
        let names = |planner: &Planner| {
            let mut route = planner.route();
            route.sort_unstable();
            if route.is_empty() { "reductions alone".to_owned() } else { route.join(" and ") }
        };
        let routes = match (names(planner), names(&recount)) {
            (first, second) if first != second => format!("counted by {first}, then by {second}"),
            (both, _) if recount.route().is_empty() => format!("counted twice by {both}"),
            (both, _) => format!("counted twice by {both}, under another order, offsets or moduli"),
        };
        Ok(Verification { first, second, routes })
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
        let terms = match (part.index == 0).then(|| count(puzzle, question, planner)).transpose()? {
            Some(Tally::One(count)) => vec![(0, IBig::from(count.0))],
            Some(Tally::BySize(counts)) => {
                counts.iter().map(|(size, count)| (size, count.0.clone().into())).collect()
            }
            None => Vec::new(),
        };
        let share = Share { plan: "whole".to_owned(), modulus: None, divisor: UBig::ONE, terms };
        Ok(Portion { share, split: false })
    })
}
