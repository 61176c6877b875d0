//! Explanations for people, with evidence for scripts.

use std::borrow::Cow;
use std::fmt;

use crate::Cell;

/// Why a puzzle has no solution, why a claimed solution is none, or why work stopped.
///
/// Messages number rows, columns and pieces from 1; evidence numbers them from 0. Which reason a
/// puzzle gets, and its wording, may change between versions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    kind: &'static str,
    message: Cow<'static, str>,
    evidence: Vec<(&'static str, Evidence)>,
}

/// One fact that supports a [`Reason`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evidence {
    /// An amount or an index.
    Number(u64),
    /// Several of those, such as rows or pieces.
    Numbers(Vec<u64>),
    /// Cells of the board.
    Cells(Vec<Cell>),
    /// A name, such as that of a side.
    Text(String),
}

impl Reason {
    /// `kind` is in kebab-case. `message` starts in lower case and has no final full stop, so that
    /// it can follow "NO: ".
    pub(crate) fn new(kind: &'static str, message: impl Into<Cow<'static, str>>) -> Reason {
        Reason { kind, message: message.into(), evidence: Vec::new() }
    }

    /// The reason of last resort.
    pub(crate) fn exhausted() -> Reason {
        Reason::new("exhausted", "every possibility was tried")
    }

    /// Adds a field of evidence, named in snake_case.
    pub(crate) fn with(mut self, name: &'static str, value: impl IntoEvidence) -> Reason {
        self.evidence.push((name, value.into_evidence()));
        self
    }

    /// Adds a clause to the message.
    pub(crate) fn and(mut self, clause: impl fmt::Display) -> Reason {
        self.message = format!("{}; {clause}", self.message).into();
        self
    }

    /// Puts a condition before the message.
    pub(crate) fn given(mut self, condition: impl fmt::Display) -> Reason {
        self.message = format!("{condition}, {}", self.message).into();
        self
    }

    /// A short name, such as `parity`. New kinds may appear.
    pub fn kind(&self) -> &str {
        self.kind
    }

    /// The reason in words.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The named facts behind the message.
    pub fn evidence(&self) -> impl Iterator<Item = (&str, &Evidence)> {
        self.evidence.iter().map(|(name, value)| (*name, value))
    }

    /// The fact of the given name.
    pub fn get(&self, name: &str) -> Option<&Evidence> {
        self.evidence().find(|(field, _)| *field == name).map(|(_, value)| value)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Reason {}

/// A private stand-in for `Into<Evidence>`, whose impls would be public.
pub(crate) trait IntoEvidence {
    fn into_evidence(self) -> Evidence;
}

impl IntoEvidence for usize {
    fn into_evidence(self) -> Evidence {
        Evidence::Number(self as u64)
    }
}

impl IntoEvidence for u64 {
    fn into_evidence(self) -> Evidence {
        Evidence::Number(self)
    }
}

impl IntoEvidence for Vec<usize> {
    fn into_evidence(self) -> Evidence {
        Evidence::Numbers(self.into_iter().map(|n| n as u64).collect())
    }
}

impl IntoEvidence for Vec<Cell> {
    fn into_evidence(self) -> Evidence {
        Evidence::Cells(self)
    }
}

impl IntoEvidence for &str {
    fn into_evidence(self) -> Evidence {
        Evidence::Text(self.to_owned())
    }
}

/// "1 step" or "2 steps", for nouns with a regular plural.
pub(crate) fn counted(amount: usize, noun: &str) -> String {
    format!("{amount} {noun}{}", if amount == 1 { "" } else { "s" })
}

/// A word of the input for a message: in quotes, escaped, and cut short if it is long.
pub(crate) fn quoted(word: &str) -> String {
    const LONGEST: usize = 40;
    match word.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{:?}[...]", &word[..end]),
        None => format!("{word:?}"),
    }
}
