//! The counting questions and their answers.

use std::fmt;

use dashu_int::UBig;
use serde::{Deserialize, Serialize};

use crate::{Count, Counts};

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

    /// The one count, or the sum over all sizes.
    pub(crate) fn into_count(self) -> Count {
        match self {
            Tally::One(count) => count,
            Tally::BySize(counts) => counts.total(),
        }
    }

    /// The counts by size. A single count has size 0, as in shares.
    pub(crate) fn into_counts(self) -> Counts {
        match self {
            Tally::One(count) => Counts::from_terms([(0, count.0)]),
            Tally::BySize(counts) => counts,
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Tally::One(count) => count.fmt(f),
            Tally::BySize(counts) => counts.fmt(f),
        }
    }
}
