//! The library's values as plain Python objects, and back.

use std::borrow::Cow;

use gridwit::unstable::asking::{Question, Solution, Tally};
use gridwit::{
    Assembly, Cell, Count, Evidence, GiftRule, Integer, Piece, PuzzleKind, Reason, Weight,
};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{IntoPyDict, PyBytes, PyComplex, PyDict, PyFloat, PyInt, PyList, PyType};

pub type Object<'py> = PyResult<Bound<'py, PyAny>>;

pub type Optional<'py> = Option<Bound<'py, PyAny>>;

/// The lengths of the paths that are asked for.
#[derive(FromPyObject)]
pub enum Steps {
    Exactly(usize),
    Within(usize, Option<usize>),
    /// Through every cell.
    Full(#[expect(dead_code, reason = "only its type is looked at")] String),
}

/// The value that `name` stands for as the `argument` of that name.
pub fn choice<T>(
    argument: &str,
    name: &str,
    find: fn(&str) -> Option<T>,
    names: &str,
) -> PyResult<T> {
    find(name)
        .ok_or_else(|| PyValueError::new_err(format!("{argument} is {name:?}; expected {names}")))
}

pub fn puzzle_kind(name: &str) -> PyResult<PuzzleKind> {
    choice("puzzle", name, PuzzleKind::from_name, "'jigsaw', 'maze' or 'rooks'")
}

pub fn piece(name: &str) -> PyResult<Piece> {
    let find = |name: &str| {
        [("rook", Piece::Rook), ("queen", Piece::Queen)].into_iter().find(|piece| piece.0 == name)
    };
    Ok(choice("piece", name, find, "'rook' or 'queen'")?.1)
}

pub fn gift_rule(name: &str) -> PyResult<GiftRule> {
    let find = |name: &str| {
        [GiftRule::NoMutual, GiftRule::OneChain].into_iter().find(|rule| rule.name() == name)
    };
    choice("rule", name, find, "'no-mutual' or 'one-chain'")
}

pub fn question(name: &str) -> PyResult<Question> {
    let found = [Question::Count, Question::All, Question::Total]
        .into_iter()
        .find(|question| question.name() == name);
    found.ok_or_else(|| PyValueError::new_err(format!("no question is called {name:?}")))
}

pub fn count<'py>(py: Python<'py>, count: &Count) -> Object<'py> {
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
        Tally::Weight { total, .. } => weight(py, total.value()),
        Tally::WeightsBySize(totals) => {
            let dict = PyDict::new(py);
            for (size, total) in totals {
                dict.set_item(size, weight(py, total.value())?)?;
            }
            Ok(dict.into_any())
        }
    }
}

/// An `int`, a `float` or a `complex`.
pub fn weight<'py>(py: Python<'py>, weight: &Weight) -> Object<'py> {
    match *weight {
        Weight::Whole(ref whole) => match whole.to_i128().map(i64::try_from) {
            Some(Ok(small)) => small.into_bound_py_any(py),
            _ => py.get_type::<PyInt>().call_method(
                "from_bytes",
                (PyBytes::new(py, &whole.to_le_bytes()), "little"),
                Some(&[("signed", true)].into_py_dict(py)?),
            ),
        },
        Weight::Real(real) => real.into_bound_py_any(py),
        Weight::Complex(real, imaginary) => {
            Ok(PyComplex::from_doubles(py, real, imaginary).into_any())
        }
        _ => Err(PyValueError::new_err("this kind of weight has no Python type")),
    }
}

/// The weight of an `int`, a `float` or a `complex`.
pub fn to_weight(number: &Bound<'_, PyAny>) -> PyResult<Weight> {
    if let Ok(real) = number.cast::<PyFloat>() {
        return Ok(real.value().into());
    } else if let Ok(complex) = number.cast::<PyComplex>() {
        return Ok((complex.real(), complex.imag()).into());
    } else if let Ok(small) = number.extract::<i64>() {
        return Ok(small.into());
    }
    let length = number.call_method0("bit_length")?.extract::<usize>()? / 8 + 1;
    let signed = [("signed", true)].into_py_dict(number.py())?;
    let bytes = number.call_method("to_bytes", (length, "little"), Some(&signed))?;
    Ok(Integer::from_le_bytes(bytes.extract()?).into())
}

pub fn cells<'py>(py: Python<'py>, cells: &[Cell]) -> Object<'py> {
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
