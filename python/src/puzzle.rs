//! A puzzle of any kind, and the questions that can be put to it.

use std::sync::Mutex;

use gridwit::unstable::asking::{AnySolutions, Solution, puzzle_of};
use gridwit::unstable::pictures::{Picture, svg_of};
use gridwit::{Answer, Case, InvalidPuzzle, Jigsaw, Maze, Piece, PuzzleKind, Reader, Rooks};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{self, Object};
use crate::limits::{budget, run};

pyo3::import_exception!(gridwit._results, ReadError);

type Optional<'py> = Option<Bound<'py, PyAny>>;

#[pyclass(frozen, eq, hash, module = "gridwit._native")]
#[derive(PartialEq, Hash)]
pub struct Puzzle(pub Case);

fn built<P>(puzzle: Result<P, InvalidPuzzle>, case: fn(P) -> Case) -> PyResult<Puzzle> {
    puzzle
        .map(|puzzle| Puzzle(case(puzzle)))
        .map_err(|fault| PyValueError::new_err(fault.to_string()))
}

fn piece(is_queen: bool) -> Piece {
    if is_queen { Piece::Queen } else { Piece::Rook }
}

#[pymethods]
impl Puzzle {
    #[staticmethod]
    fn maze(rows: Vec<String>, steps: usize) -> PyResult<Puzzle> {
        built(Maze::new(rows, steps), Case::Maze)
    }

    #[staticmethod]
    fn rooks(rows: Vec<String>, k: usize, queens: bool) -> PyResult<Puzzle> {
        built(Rooks::new(rows, k).map(|rooks| rooks.with_piece(piece(queens))), Case::Rooks)
    }

    /// `entries` holds a byte for each cell, row by row.
    #[staticmethod]
    fn matrix(
        rows: usize,
        columns: usize,
        entries: &[u8],
        k: usize,
        queens: bool,
    ) -> PyResult<Puzzle> {
        let board = Rooks::from_fn(rows, columns, k, |cell| {
            entries.get(cell.row * columns + cell.column) == Some(&1)
        });
        built(board.map(|rooks| rooks.with_piece(piece(queens))), Case::Rooks)
    }

    #[staticmethod]
    fn jigsaw(rows: usize, columns: usize, pieces: Vec<String>, turn: bool) -> PyResult<Puzzle> {
        built(
            Jigsaw::new(rows, columns, pieces).map(|jigsaw| jigsaw.with_turning(turn)),
            Case::Jigsaw,
        )
    }

    fn kind(&self) -> &'static str {
        self.0.kind().name()
    }

    fn size(&self) -> (usize, usize) {
        puzzle_of(&self.0).size()
    }

    /// Whether the pieces are queens, or may be turned.
    fn is_variant(&self) -> bool {
        puzzle_of(&self.0).variant().is_some()
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    /// The solution and the reason, of which one is `None`.
    fn solve<'py>(&self, limits: &Bound<'py, PyDict>) -> PyResult<(Optional<'py>, Optional<'py>)> {
        let (py, budget) = (limits.py(), budget(limits)?);
        let answer: Answer<_> = run(py, || puzzle_of(&self.0).any_solve(&budget))?;
        let solution = answer.solution().map(|solution| convert::solution(py, solution));
        Ok((
            solution.transpose()?,
            answer.reason().map(|reason| convert::reason(py, reason)).transpose()?,
        ))
    }

    fn tally<'py>(&self, question: &str, verify: bool, limits: &Bound<'py, PyDict>) -> Object<'py> {
        let (py, budget, question) = (limits.py(), budget(limits)?, convert::question(question)?);
        if !verify {
            return convert::tally(py, &run(py, || puzzle_of(&self.0).tally(question, &budget))?);
        }
        let both = run(py, || puzzle_of(&self.0).verified_tally(question, &budget))?;
        match both.mismatch() {
            Some(reason) => Err(PyRuntimeError::new_err(reason.to_string())),
            None => convert::tally(py, &both.first),
        }
    }

    fn stream(&self, seed: Option<u64>, limits: &Bound<'_, PyDict>) -> PyResult<Stream> {
        Ok(Stream(Mutex::new(puzzle_of(&self.0).stream(seed, &budget(limits)?))))
    }

    /// The first rule that a solution breaks, if any.
    fn fault<'py>(&self, py: Python<'py>, pairs: Vec<(usize, usize)>) -> PyResult<Optional<'py>> {
        let fault = puzzle_of(&self.0).any_check(self.claimed(pairs)).err();
        fault.map(|reason| convert::reason(py, &reason)).transpose()
    }

    /// The picture, or `None` for a board too large to draw.
    fn svg(&self, pairs: Option<Vec<(usize, usize)>>) -> Option<String> {
        let solution = pairs.map(|pairs| self.claimed(pairs));
        Picture::blank(&self.0).fits_svg().then(|| svg_of(&self.0, solution.as_ref()))
    }
}

impl Puzzle {
    fn claimed(&self, pairs: Vec<(usize, usize)>) -> Solution<'static> {
        convert::claimed(pairs, (self.0.kind() == PuzzleKind::Jigsaw).then(|| self.size().1))
    }
}

#[pyclass(frozen, module = "gridwit._native")]
pub struct Stream(Mutex<Box<dyn AnySolutions>>);

#[pymethods]
impl Stream {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Optional<'py>> {
        // As with a generator, a second thread is refused. Waiting here would hold the GIL.
        let mut solutions = self
            .0
            .try_lock()
            .map_err(|_| PyValueError::new_err("the iterator is already running"))?;
        let solutions = &mut **solutions;
        run(py, move || solutions.advance())?
            .map(|solution| convert::solution(py, &solution))
            .transpose()
    }
}

/// The cases of a judge file, and the warnings about it.
#[pyfunction]
pub fn read(
    py: Python<'_>,
    data: &[u8],
    puzzle: Option<&str>,
) -> PyResult<(Vec<Puzzle>, Vec<String>)> {
    let mut reader = Reader::new(data);
    if let Some(name) = puzzle {
        let unknown = || {
            PyValueError::new_err(format!(
                "puzzle is {name:?}; expected 'jigsaw', 'maze' or 'rooks'"
            ))
        };
        reader = reader.expecting(PuzzleKind::from_name(name).ok_or_else(unknown)?);
    }
    let cases =
        py.detach(|| reader.by_ref().map(|case| case.map(Puzzle)).collect::<Result<_, _>>());
    let cases = cases.map_err(|error| {
        let message = format!("{error}\n{}", error.excerpt()).trim_end().to_owned();
        ReadError::new_err((message, error.line(), error.column()))
    })?;
    Ok((cases, reader.take_warnings().iter().map(ToString::to_string).collect()))
}
