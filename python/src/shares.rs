//! Shares of a count, as the lines that the command prints and merges.

use gridwit::unstable::shares::{Merger, Origin, ShareLine};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{self, Object};
use crate::limits::{checked_budget, run};
use crate::puzzle::Puzzle;

#[pyfunction]
pub fn fingerprint(puzzle: &Puzzle) -> String {
    ShareLine::fingerprint(&puzzle.0)
}

#[pyfunction]
pub fn share(
    puzzle: &Puzzle,
    question: &str,
    part: u64,
    parts: u64,
    limits: &Bound<'_, PyDict>,
    check: Option<Py<PyAny>>,
) -> PyResult<String> {
    let (budget, question) = (checked_budget(limits, check)?, convert::question(question)?);
    let origin = Origin { case: 1, file: None, position: 1 };
    run(limits.py(), || ShareLine::compute(&puzzle.0, origin, question, (part, parts), &budget))
        .map(|line| line.to_string())
}

/// Merges the shares of one case, each given with the name that errors should call it by.
#[pyfunction]
pub fn merge(py: Python<'_>, shares: Vec<(String, String)>) -> Object<'_> {
    let mut merger = Merger::default();
    shares.iter().for_each(|(label, line)| merger.read(label, line.as_bytes()));
    match &merger.finish().map_err(|problems| PyValueError::new_err(problems.join("\n")))?[..] {
        [merged] => convert::tally(py, &merged.tally),
        _ => Err(PyValueError::new_err("expected the shares of exactly one case")),
    }
}
