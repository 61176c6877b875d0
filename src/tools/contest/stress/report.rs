//! The outcome of a stress test.

use super::Fault;
use crate::Case;
use crate::tools::contest::Spacing;

/// How a stress test ended.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The cases of clean input that were answered correctly, in files without any fault.
    pub cases_passed: usize,
    /// How often the program was run.
    pub runs: usize,
    /// What is worth knowing, but no failure.
    pub note: Option<String>,
    /// The failure. If its spacing is not clean, all clean input passed.
    pub finding: Option<Counterexample>,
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
    /// The index of the case whose solution is worth seeing.
    pub culprit: usize,
    /// The right output.
    pub expected: String,
    /// The program's standard output.
    pub output: String,
    /// The start of its standard error.
    pub errors: String,
    /// The likely cause and its cure, in sentences.
    pub advice: Option<String>,
}
