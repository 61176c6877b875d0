//! What describes a method: its name, what it offers for a subject, and what that would cost.

use std::fmt;

use crate::Stop;
use crate::base::budget::{Meter, show_bytes};

/// One line of a table of methods. The table that it stands in says which [`Verb`] it serves.
///
/// `plan` is a function whose type that table chooses. In a table for the
/// [planner](super::Planner::offers) it costs the method for a subject; in one for a
/// [portfolio](super::Portfolio) it sets up a search.
#[derive(Clone, Copy)]
pub(crate) struct Method<F> {
    /// What `--method`, `--explain` and `--verify` call it.
    pub(crate) name: &'static str,
    pub(crate) plan: F,
}

/// The names in a table of methods.
pub(crate) fn names<F>(methods: &[Method<F>]) -> Vec<&'static str> {
    methods.iter().map(|method| method.name).collect()
}

/// The kinds of question, each of which has its own methods.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    /// Finding a solution, or proving that there is none.
    Solve,
    /// Counting the solutions.
    Count,
    /// Listing them.
    List,
    /// Drawing them at random.
    Sample,
    /// Finding the share of them that use each cell.
    Odds,
}

impl Verb {
    /// Every verb.
    pub const ALL: &[Verb] = &[Verb::Solve, Verb::Count, Verb::List, Verb::Sample, Verb::Odds];

    pub(super) fn name(self) -> &'static str {
        match self {
            Verb::Solve => "solve",
            Verb::Count => "count",
            Verb::List => "list",
            Verb::Sample => "sample",
            Verb::Odds => "odds",
        }
    }
}

/// Which of two equally right ways a method takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Variant {
    #[default]
    Usual,
    /// Another order, other offsets or other moduli, so that a fault is unlikely to repeat itself.
    Alternative,
}

/// All that a method learns about the plan that it is part of.
#[derive(Clone, Copy)]
pub(crate) struct Planning<'a> {
    pub(crate) meter: &'a Meter,
    /// The nanoseconds of the best offer so far. Planning for longer than that cannot pay.
    pub(crate) rival: f64,
    pub(crate) variant: Variant,
}

/// A method that applies to the subject at hand, planned and ready to run.
pub(crate) struct Offer<P> {
    pub(crate) method: &'static str,
    pub(crate) cost: Cost,
    pub(crate) plan: P,
}

/// An estimate for one thread of a current processor. It is the same on every machine.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cost {
    pub(crate) nanoseconds: f64,
    pub(crate) bytes: f64,
}

impl Cost {
    pub(super) fn seconds(self) -> f64 {
        self.nanoseconds / 1e9
    }

    pub(super) fn is_within(self, most: Cost) -> bool {
        self.nanoseconds <= most.nanoseconds && self.bytes <= most.bytes
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}", show_seconds(self.seconds()), show_bytes(self.bytes))
    }
}

/// The stop for a forced method that has a `problem`, with the `methods` that `question` has.
pub(super) fn refusal(problem: &str, question: &str, methods: &[&str]) -> Stop {
    Stop::unsupported(match methods {
        [] => format!("{problem}; {question} has no method to choose"),
        _ => format!("{problem}; {question} takes {}", methods.join(", ")),
    })
}

pub(super) fn show_seconds(seconds: f64) -> String {
    const YEAR: f64 = 365.25 * 86_400.0;
    const UNITS: [(f64, &str); 6] = [
        (YEAR, "years"),
        (86_400.0, "days"),
        (3600.0, "hours"),
        (60.0, "minutes"),
        (1.0, "s"),
        (1e-3, "ms"),
    ];
    match UNITS.iter().find(|(length, _)| seconds >= 2.0 * length) {
        _ if !seconds.is_finite() => "over 1e300 years".to_owned(),
        _ if seconds > 1e6 * YEAR => format!("{:.0e} years", seconds / YEAR),
        Some((length, unit)) => format!("{:.0} {unit}", seconds / length),
        None => format!("{:.0} µs", (seconds * 1e6).ceil()),
    }
}
