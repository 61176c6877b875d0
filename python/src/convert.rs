//! The library's values as plain Python objects, and solutions back.

use std::borrow::Cow;

use gridwit::unstable::asking::{Question, Solution, Tally};
use gridwit::{Assembly, Cell, Count, Evidence, Reason};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyDict, PyInt, PyList, PyType};

pub type Object<'py> = PyResult<Bound<'py, PyAny>>;

pub fn question(name: &str) -> PyResult<Question> {
    let found = [Question::Count, Question::All, Question::Total]
        .into_iter()
        .find(|question| question.name() == name);
    found.ok_or_else(|| PyValueError::new_err(format!("no question is called {name:?}")))
}

fn count<'py>(py: Python<'py>, count: &Count) -> Object<'py> {
    match count.to_u128().map(u64::try_from) {
        Some(Ok(small)) => small.into_bound_py_any(py),
        _ => py
            .get_type::<PyInt>()
            .call_method1("from_bytes", (PyBytes::new(py, &count.to_le_bytes()), "little")),
    }
}

pub fn tally<'py>(py: Python<'py>, tally: &Tally) -> Object<'py> {
    match tally {
        Tally::One(one) => count(py, one),
        Tally::BySize(counts) => {
            let dict = PyDict::new(py);
            counts.iter().try_for_each(|(size, ways)| dict.set_item(size, count(py, ways)?))?;
            Ok(dict.into_any())
        }
    }
}

fn cells<'py>(py: Python<'py>, cells: &[Cell]) -> Object<'py> {
    Ok(PyList::new(py, cells.iter().map(|cell| (cell.row, cell.column)))?.into_any())
}

pub fn reason<'py>(py: Python<'py>, reason: &Reason) -> Object<'py> {
    static REASON: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let evidence = PyDict::new(py);
    for (name, fact) in reason.evidence() {
        match fact {
            Evidence::Number(number) => evidence.set_item(name, number)?,
            Evidence::Numbers(numbers) => evidence.set_item(name, numbers)?,
            Evidence::Cells(list) => evidence.set_item(name, cells(py, list)?)?,
            Evidence::Text(text) => evidence.set_item(name, text)?,
            _ => {}
        }
    }
    REASON.import(py, "gridwit._results", "Reason")?.call1((
        reason.kind(),
        reason.message(),
        evidence,
    ))
}

/// Pairs of row and column, rows of piece numbers, or rows of pairs of piece and turns.
pub fn solution<'py>(py: Python<'py>, solution: &Solution<'_>) -> Object<'py> {
    match solution {
        Solution::Cells(list) => cells(py, list),
        Solution::Assembly(assembly, columns) => {
            let rows = assembly.pieces().chunks(*columns);
            match assembly.turns() {
                None => rows.collect::<Vec<_>>().into_bound_py_any(py),
                Some(turns) => {
                    let pair_up = |(pieces, turns): (&[usize], &[u8])| {
                        pieces.iter().copied().zip(turns.iter().copied()).collect::<Vec<_>>()
                    };
                    rows.zip(turns.chunks(*columns))
                        .map(pair_up)
                        .collect::<Vec<_>>()
                        .into_bound_py_any(py)
                }
            }
        }
    }
}

/// A claimed solution from pairs: of row and column, or of piece and turns if `columns` is given.
pub fn claimed(pairs: Vec<(usize, usize)>, columns: Option<usize>) -> Solution<'static> {
    let Some(columns) = columns else {
        return Solution::Cells(
            pairs.into_iter().map(|(row, column)| Cell::new(row, column)).collect(),
        );
    };
    let mut assembly = Assembly::new(pairs.iter().map(|pair| pair.0).collect());
    if pairs.iter().any(|pair| pair.1 != 0) {
        let turns = pairs.iter().map(|pair| u8::try_from(pair.1).unwrap_or(u8::MAX));
        assembly = assembly.with_turns(turns.collect());
    }
    Solution::Assembly(Cow::Owned(assembly), columns)
}
