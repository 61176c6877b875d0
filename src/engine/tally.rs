//! The counting questions and their answers.

use std::fmt;

use dashu_int::UBig;
use serde::{Deserialize, Serialize};

use crate::{Count, Counts, TotalWeight};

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
    /// For `Count` and `Total` on a board with weights.
    Weight {
        /// That of all the solutions.
        total: TotalWeight,
        /// Whether there are any. Their weights may cancel.
        is_solvable: bool,
    },
    /// For `All` on a board with weights: each size that has a solution, ascending.
    WeightsBySize(Vec<(usize, TotalWeight)>),
}

impl Tally {
    pub(crate) fn one(count: UBig) -> Tally {
        Tally::One(Count(count))
    }

    /// The answer for a puzzle without solutions of any size.
    pub(crate) fn zero(question: Question) -> Tally {
        match question {
            Question::All => Tally::BySize(Counts::default()),
            Question::Count | Question::Total => Tally::One(Count::default()),
        }
    }

    /// The one count, or the sum over all sizes. The puzzle has no weights.
    pub(crate) fn into_count(self) -> Count {
        match self {
            Tally::One(count) => count,
            other => other.into_counts().total(),
        }
    }

    /// The counts by size. A single count has size 0, as in shares.
    pub(crate) fn into_counts(self) -> Counts {
        match self {
            Tally::One(count) => Counts::from_terms([(0, count.0)]),
            Tally::BySize(counts) => counts,
            _ => unreachable!("a board with weights is not asked for counts"),
        }
    }

    /// The total weight of each size that has a solution. A single total has size 0.
    pub(crate) fn into_weights(self) -> Vec<(usize, TotalWeight)> {
        let exact = |(size, count): (usize, &Count)| (size, TotalWeight::exact(count.0.clone()));
        match self {
            Tally::Weight { total, is_solvable } => {
                Vec::from_iter(is_solvable.then_some((0, total)))
            }
            Tally::WeightsBySize(totals) => totals,
            plain => plain.into_counts().iter().map(exact).collect(),
        }
    }

    /// The answer to `Count` or `Total` as a weight.
    pub(crate) fn into_weight(self) -> TotalWeight {
        match self {
            Tally::Weight { total, .. } => total,
            plain => TotalWeight::exact(plain.into_count().0),
        }
    }

    /// Whether the two are equal, or differ by no more than rounding explains.
    pub(super) fn agrees_with(&self, other: &Tally) -> bool {
        let [first, second] = [self, other].map(|tally| tally.clone().into_weights());
        let agree = |(a, b): (&(usize, TotalWeight), &(usize, TotalWeight))| {
            a.0 == b.0 && a.1.agrees_with(&b.1)
        };
        first.len() == second.len() && first.iter().zip(&second).all(agree)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Tally::One(count) => count.fmt(f),
            Tally::BySize(counts) => counts.fmt(f),
            Tally::Weight { total, .. } => total.fmt(f),
            Tally::WeightsBySize(totals) => {
                for (index, (size, total)) in totals.iter().enumerate() {
                    write!(f, "{}{size}:{total}", if index == 0 { "" } else { " " })?;
                }
                Ok(())
            }
        }
    }
}
