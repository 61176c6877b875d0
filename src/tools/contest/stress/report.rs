//! The outcome of a stress test.

use serde_json::{Value, json};

use super::Fault;
use crate::tools::contest::Spacing;
use crate::{Case, PuzzleKind};

/// How a stress test ended.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The cases of clean input that were answered correctly, in files without any fault.
    pub cases_passed: usize,
    /// How often the program was run.
    pub runs: usize,
    /// What is worth knowing, but no failure.
    pub notes: Vec<String>,
    /// The failures, the gravest first: at most one time-out on clean input, and one other.
    pub findings: Vec<Counterexample>,
}

/// The verdict on a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Nothing was found.
    Passed,
    /// It fails only on input with untidy line ends.
    Fragile,
    /// It fails on clean input.
    Failed,
}

/// An input on which the program fails.
#[derive(Clone, Debug)]
pub struct Counterexample {
    /// How it fails.
    pub fault: Fault,
    /// The line ends of the input.
    pub spacing: Spacing,
    /// The input's exact text.
    pub input: String,
    /// The cases in it.
    pub cases: Vec<Case>,
    /// The index of the case at fault, if it is known.
    pub culprit: Option<usize>,
    /// The right output.
    pub expected: String,
    /// The program's standard output.
    pub output: String,
    /// The start of its standard error.
    pub errors: String,
    /// What to bear in mind about this input.
    pub remark: Option<String>,
    /// The likely cause.
    pub cause: Option<Cause>,
}

/// Why a program fails.
#[derive(Clone, Debug)]
pub struct Cause {
    /// As JSON has it.
    pub name: String,
    /// The cause and its cure, in sentences.
    pub advice: String,
}

impl Cause {
    pub(super) fn new(name: &str, advice: &str) -> Cause {
        Cause { name: name.to_owned(), advice: advice.to_owned() }
    }
}

impl Report {
    /// It follows from the gravest finding.
    pub fn verdict(&self) -> Verdict {
        match self.findings.first().map(|finding| finding.spacing) {
            None => Verdict::Passed,
            Some(Spacing::Clean) => Verdict::Failed,
            Some(_) => Verdict::Fragile,
        }
    }

    /// The schema of `stress --format json`. A field that a release has printed keeps its meaning.
    pub fn to_json(&self, puzzle: PuzzleKind, command: &[String], seed: u64) -> Value {
        let finding = |found: &Counterexample| {
            json!({
                "fault": found.fault.name(),
                "summary": found.fault.to_string(),
                "spacing": found.spacing.name(),
                "input": found.input,
                "case": found.culprit.map(|index| index + 1),
                "expected": found.expected,
                "output": found.output,
                "errors": found.errors,
                "remark": found.remark,
                "cause": found.cause.as_ref().map(|cause| &cause.name),
                "advice": found.cause.as_ref().map(|cause| &cause.advice),
            })
        };
        json!({
            "puzzle": puzzle.name(),
            "command": command,
            "seed": seed.to_string(),
            "verdict": match self.verdict() {
                _ if self.runs == 0 => "not-run",
                Verdict::Passed => "passed",
                Verdict::Fragile => "fragile",
                Verdict::Failed => "failed",
            },
            "cases_passed": self.cases_passed,
            "runs": self.runs,
            "notes": self.notes,
            "findings": Vec::from_iter(self.findings.iter().map(finding)),
        })
    }
}
