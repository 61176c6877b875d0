//! How a question ends: with an answer, stopped by a limit, or refused as malformed.

use std::borrow::Cow;
use std::fmt;

use crate::Reason;

/// A settled puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer<S> {
    /// A solution, which has passed the checker.
    Yes(S),
    /// Why there is provably none.
    No(Reason),
}

impl<S> Answer<S> {
    /// The solution, if there is one.
    pub fn solution(&self) -> Option<&S> {
        match self {
            Answer::Yes(solution) => Some(solution),
            Answer::No(_) => None,
        }
    }

    /// The reason why there is no solution, if there is none.
    pub fn reason(&self) -> Option<&Reason> {
        match self {
            Answer::Yes(_) => None,
            Answer::No(reason) => Some(reason),
        }
    }
}

/// Why work ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StopKind {
    /// The time limit ran out.
    TimeLimit,
    /// No method fits in the memory limit, or the system refused an allocation.
    MemoryLimit,
    /// The budget was cancelled.
    Cancelled,
    /// The question cannot be put to this puzzle.
    Unsupported,
    /// A result failed gridwit's own check and was withheld. Please report it.
    Bug,
    /// An estimate was asked for, and neither it nor the exact answer could finish in weeks.
    OutOfReach,
}

impl StopKind {
    /// The name that JSON output uses.
    pub fn name(self) -> &'static str {
        match self {
            StopKind::TimeLimit => "time-limit",
            StopKind::MemoryLimit => "memory-limit",
            StopKind::Cancelled => "cancelled",
            StopKind::Unsupported => "unsupported",
            StopKind::Bug => "bug",
            StopKind::OutOfReach => "out-of-reach",
        }
    }
}

/// Work ended without an answer. This says nothing about whether the puzzle has a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stop(Box<(StopKind, Reason)>); // Boxed to keep `Result`s in inner loops one word wide.

impl Stop {
    /// Whether it came from outside the work, which was sound until then.
    pub(crate) fn is_interruption(&self) -> bool {
        matches!(self.kind(), StopKind::Cancelled | StopKind::TimeLimit)
    }

    #[cold]
    pub(crate) fn new(kind: StopKind, message: impl Into<Cow<'static, str>>) -> Stop {
        Stop(Box::new((kind, Reason::new(kind.name(), message))))
    }

    pub(crate) fn bug(what: impl fmt::Display) -> Stop {
        let message = format!("{what}. This is a bug in gridwit; please report it with the input");
        Stop::new(StopKind::Bug, message)
    }

    pub(crate) fn unsupported(why: impl Into<Cow<'static, str>>) -> Stop {
        Stop::new(StopKind::Unsupported, why)
    }

    /// Adds what was known when work ended, as a sentence and as evidence.
    pub(crate) fn knowing(self, describe: impl FnOnce(Reason) -> Reason) -> Stop {
        let (kind, reason) = *self.0;
        Stop(Box::new((kind, describe(reason))))
    }

    /// What ended the work.
    pub fn kind(&self) -> StopKind {
        self.0.0
    }

    /// The same in words, with whatever had been found out by then as evidence.
    pub fn reason(&self) -> &Reason {
        &self.0.1
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.reason().fmt(f)
    }
}

impl std::error::Error for Stop {}

/// The arguments of a constructor do not describe a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InvalidPuzzle(pub(crate) String);

impl fmt::Display for InvalidPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for InvalidPuzzle {}
