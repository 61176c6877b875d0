//! The three counting questions behind one call, and counting twice to verify.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::budget::Meter;
use crate::puzzle::metered;
use crate::{Budget, Count, Counts, Puzzle, Reason, Stop};

/// What to count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Question {
    /// Solutions of the puzzle's own T or k.
    Count,
    /// Solutions of each size.
    All,
    /// Solutions of any size.
    Total,
}

impl Question {
    /// The name that shares store.
    pub fn name(self) -> &'static str {
        match self {
            Question::Count => "count",
            Question::All => "all",
            Question::Total => "total",
        }
    }
}

/// The answer to a [`Question`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tally {
    /// For `Count` and `Total`.
    One(Count),
    /// For `All`.
    BySize(Counts),
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Tally::One(count) => count.fmt(f),
            Tally::BySize(counts) => counts.fmt(f),
        }
    }
}

/// Two counts of one thing, which should be equal.
#[derive(Clone, Debug)]
pub struct Verification {
    /// The ordinary count.
    pub first: Tally,
    /// The count by another route.
    pub second: Tally,
    /// The two routes, in words.
    pub routes: String,
}

impl Verification {
    /// What to tell the user if the two counts differ.
    pub fn mismatch(&self) -> Option<Reason> {
        let Verification { first, second, routes } = self;
        (first != second).then(|| {
            let message = format!(
                "{routes}, and the counts differ: {first} against {second}; please report this"
            );
            Reason::new("mismatch", message)
        })
    }
}

/// Answers a counting question.
pub fn tally<P: Puzzle>(puzzle: &P, question: Question, budget: &Budget) -> Result<Tally, Stop> {
    metered::<P, _>(budget, |meter| ask(puzzle, question, meter))
}

/// Answers a counting question twice, within one time limit.
pub fn verified_tally<P: Puzzle>(
    puzzle: &P,
    question: Question,
    budget: &Budget,
) -> Result<Verification, Stop> {
    metered::<P, _>(budget, |meter| {
        let first = ask(puzzle, question, meter)?;
        let recount = meter.for_recount();
        let second = ask(puzzle, question, &recount)?;
        let names = |meter: &Meter| {
            let mut route = meter.route();
            route.sort_unstable();
            if route.is_empty() { "reductions alone".to_owned() } else { route.join(" and ") }
        };
        let routes = match (names(meter), names(&recount)) {
            (first, second) if first != second => format!("counted by {first}, then by {second}"),
            (both, _) if recount.route().is_empty() => format!("counted twice by {both}"),
            (both, _) => format!("counted twice by {both}, under another order, offsets or moduli"),
        };
        Ok(Verification { first, second, routes })
    })
}

pub(crate) fn ask<P: Puzzle>(puzzle: &P, question: Question, meter: &Meter) -> Result<Tally, Stop> {
    Ok(match question {
        Question::Count => Tally::One(Count(puzzle.count_exact(meter)?)),
        Question::All => Tally::BySize(puzzle.count_by_size(meter)?),
        Question::Total => Tally::One(Count(puzzle.count_any_size(meter)?)),
    })
}
