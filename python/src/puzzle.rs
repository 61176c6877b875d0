//! A puzzle of any kind: how it is built, and what it holds.

use gridwit::unstable::asking::{Solution, puzzle_of};
use gridwit::unstable::pictures::{Picture, svg_of};
use gridwit::{Case, Cell, InvalidPuzzle, Jigsaw, Maze, PuzzleKind, Rooks, Weight};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{self, Optional, Steps};

#[pyclass(frozen, module = "gridwit._native")]
pub struct Puzzle(pub Case);

fn built<P>(puzzle: Result<P, InvalidPuzzle>, case: fn(P) -> Case) -> PyResult<Puzzle> {
    puzzle
        .map(|puzzle| Puzzle(case(puzzle)))
        .map_err(|fault| PyValueError::new_err(fault.to_string()))
}

#[pymethods]
impl Puzzle {
    #[staticmethod]
    fn maze(rows: Vec<String>, steps: Steps) -> PyResult<Puzzle> {
        let asking = |maze: Maze| match steps {
            Steps::Exactly(steps) => maze.with_steps(steps),
            Steps::Within(least, most) => maze.with_step_range(least..=most.unwrap_or(usize::MAX)),
            Steps::Full(_) => maze.through_every_cell(),
        };
        built(Maze::new(rows, 0).map(asking), Case::Maze)
    }

    /// With a rook in every line of the shorter side.
    #[staticmethod]
    fn rooks(rows: Vec<String>) -> PyResult<Puzzle> {
        let full = |rooks: Rooks| {
            let k = rooks.rows().min(rooks.columns());
            rooks.with_k(k)
        };
        built(Rooks::new(rows, 0).map(full), Case::Rooks)
    }

    /// The same from a byte for each cell, row by row.
    #[staticmethod]
    fn matrix(rows: usize, columns: usize, entries: &[u8]) -> PyResult<Puzzle> {
        let is_usable = |cell: Cell| entries.get(cell.row * columns + cell.column) == Some(&1);
        built(Rooks::from_fn(rows, columns, rows.min(columns), is_usable), Case::Rooks)
    }

    /// The same from the places of some cells in reading order, and their weights.
    #[staticmethod]
    fn weighted(
        rows: usize,
        columns: usize,
        places: Vec<usize>,
        weights: Vec<Bound<'_, PyAny>>,
    ) -> PyResult<Puzzle> {
        let entry = |(place, number): (usize, &Bound<'_, PyAny>)| {
            let cell = Cell::new(place / columns.max(1), place % columns.max(1));
            let weight = convert::to_weight(number)?;
            let is_finite = match weight {
                Weight::Real(real) => real.is_finite(),
                Weight::Complex(real, imaginary) => real.is_finite() && imaginary.is_finite(),
                _ => true,
            };
            is_finite.then_some((cell, weight)).ok_or_else(|| {
                let Cell { row, column } = cell;
                let fault =
                    format!("entry [{row}, {column}] is {number}; expected a finite number");
                PyValueError::new_err(fault)
            })
        };
        let entries = places.into_iter().zip(&weights).map(entry).collect::<PyResult<Vec<_>>>()?;
        built(Rooks::from_entries(rows, columns, rows.min(columns), entries), Case::Rooks)
    }

    /// From each usable cell to its weight, or empty if the board has no weights.
    fn weights<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let weights = PyDict::new(py);
        for (cell, weight) in self.as_rooks()?.weights() {
            weights.set_item((cell.row, cell.column), convert::weight(py, weight)?)?;
        }
        Ok(weights)
    }

    fn with_k(&self, k: usize) -> PyResult<Puzzle> {
        Ok(Puzzle(Case::Rooks(self.as_rooks()?.clone().with_k(k))))
    }

    /// The same rooks board with another question.
    fn asking(
        &self,
        k: Option<usize>,
        piece: &str,
        placed: Vec<(usize, usize)>,
        names: (Option<Vec<String>>, Option<Vec<String>>),
        rule: Option<&str>,
    ) -> PyResult<Puzzle> {
        let (rooks, rule) = (self.as_rooks()?, rule.map(convert::gift_rule).transpose()?);
        let rooks =
            (rooks.clone().with_k(k.unwrap_or(rooks.k())).with_piece(convert::piece(piece)?))
                .with_placed(placed.into_iter().map(|(row, column)| Cell::new(row, column)))
                .and_then(|rooks| rooks.with_names(names.0, names.1))
                .and_then(|rooks| rule.into_iter().try_fold(rooks, Rooks::with_gift_rule));
        built(rooks, Case::Rooks)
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

    /// The least and the greatest T, which is `None` if there is no limit.
    fn steps(&self) -> PyResult<(usize, Option<usize>)> {
        let (least, most) = self.as_maze()?.step_range().into_inner();
        Ok((least, (most < usize::MAX || least == most).then_some(most)))
    }

    fn k(&self) -> PyResult<usize> {
        Ok(self.as_rooks()?.k())
    }

    fn placed(&self) -> PyResult<Vec<(usize, usize)>> {
        Ok(self.as_rooks()?.placed().iter().map(|cell| (cell.row, cell.column)).collect())
    }

    fn rule(&self) -> Option<&'static str> {
        self.0.gift_rule().map(|rule| rule.name())
    }

    fn names(&self) -> PyResult<[Option<&[String]>; 2]> {
        let rooks = self.as_rooks()?;
        Ok([rooks.row_names(), rooks.column_names()])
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
    pub fn as_maze(&self) -> PyResult<&Maze> {
        if let Case::Maze(maze) = &self.0 { Ok(maze) } else { Err(self.is_not("a maze")) }
    }

    pub fn as_rooks(&self) -> PyResult<&Rooks> {
        if let Case::Rooks(rooks) = &self.0 { Ok(rooks) } else { Err(self.is_not("a rooks board")) }
    }

    pub fn as_jigsaw(&self) -> PyResult<&Jigsaw> {
        if let Case::Jigsaw(jigsaw) = &self.0 { Ok(jigsaw) } else { Err(self.is_not("a jigsaw")) }
    }

    fn is_not(&self, wanted: &str) -> PyErr {
        PyTypeError::new_err(format!("expected {wanted}, but this puzzle is {:?}", self.kind()))
    }

    fn claimed(&self, pairs: Vec<(usize, usize)>) -> Solution<'static> {
        convert::claimed(pairs, (self.0.kind() == PuzzleKind::Jigsaw).then(|| self.size().1))
    }
}
