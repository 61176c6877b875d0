//! Puzzles from files and from the generator.

use gridwit::unstable::generate::{CaseKind, Generator, Request};
use gridwit::{Case, Cell, Form, LoadOptions, Loader, NamedLines, Place, Reader, Warning};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{self, Steps, choice};
use crate::limits::{budget, run};
use crate::puzzle::Puzzle;

pyo3::import_exception!(gridwit._results, ReadError);

/// The cases, and the warnings about the file.
type Loaded = PyResult<(Vec<Puzzle>, Vec<String>)>;

#[pyfunction]
pub fn read(py: Python<'_>, data: &[u8], puzzle: Option<&str>) -> Loaded {
    let puzzle = puzzle.map(convert::puzzle_kind).transpose()?;
    let mut reader = puzzle.into_iter().fold(Reader::new(data), Reader::expecting);
    let cases = py.detach(|| reader.by_ref().collect());
    loaded(cases, reader.take_warnings())
}

#[derive(FromPyObject)]
enum End {
    Symbol(String),
    Cell(usize, usize),
}

impl From<End> for Place {
    fn from(end: End) -> Place {
        match end {
            End::Symbol(symbol) => Place::Symbol(symbol),
            End::Cell(row, column) => Place::Cell(Cell::new(row, column)),
        }
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Options {
    file_name: String,
    read: Option<String>,
    puzzle: Option<String>,
    open: Vec<String>,
    blocked: Vec<String>,
    start: Option<End>,
    door: Option<End>,
    steps: Option<Steps>,
    k: Option<usize>,
    names: Option<String>,
    pattern: bool,
    piece: Option<String>,
    turn: bool,
    rule: Option<String>,
}

#[pyfunction]
pub fn load(py: Python<'_>, data: &[u8], given: Options) -> Loaded {
    let forms = "judge, grid, table, json, mtx, map, pairs or people";
    let form = given.read.map(|name| choice("read", &name, Form::from_name, forms)).transpose()?;
    let lines = "both, rows, columns or none";
    let names =
        given.names.map(|name| choice("names", &name, NamedLines::from_name, lines)).transpose()?;
    let puzzle = given.puzzle.as_deref().map(convert::puzzle_kind).transpose()?;
    let piece = given.piece.as_deref().map(convert::piece).transpose()?;
    let rule = given.rule.as_deref().map(convert::gift_rule).transpose()?;

    let mut options =
        LoadOptions::new().file_name(given.file_name).pattern(given.pattern).turn(given.turn);
    options = form.into_iter().fold(options, LoadOptions::form);
    options = names.into_iter().fold(options, LoadOptions::names);
    options = puzzle.into_iter().fold(options, LoadOptions::puzzle);
    options = piece.into_iter().fold(options, LoadOptions::piece);
    options = rule.into_iter().fold(options, LoadOptions::gift_rule);
    options = given.open.into_iter().fold(options, LoadOptions::open);
    options = given.blocked.into_iter().fold(options, LoadOptions::blocked);
    options = given.start.map(Place::from).into_iter().fold(options, LoadOptions::start);
    options = given.door.map(Place::from).into_iter().fold(options, LoadOptions::door);
    options = given.k.into_iter().fold(options, LoadOptions::k);
    options = match given.steps {
        Some(Steps::Exactly(steps)) => options.steps(steps),
        Some(Steps::Within(least, most)) => options.step_range(least..=most.unwrap_or(usize::MAX)),
        Some(Steps::Full(_)) => options.through_every_cell(),
        None => options,
    };
    let mut loader = Loader::new(data, options);
    let cases = py.detach(|| loader.by_ref().collect());
    loaded(cases, loader.take_warnings())
}

fn loaded(cases: Result<Vec<Case>, gridwit::ReadError>, warnings: Vec<Warning>) -> Loaded {
    let cases = cases.map_err(|error| {
        let message = format!("{error}\n{}", error.excerpt()).trim_end().to_owned();
        ReadError::new_err((message, error.line(), error.column()))
    })?;
    Ok((
        cases.into_iter().map(Puzzle).collect(),
        warnings.iter().map(ToString::to_string).collect(),
    ))
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Wanted<'py> {
    puzzle: String,
    kind: String,
    size: Option<(usize, usize)>,
    steps: Option<usize>,
    k: Option<usize>,
    base: Option<Bound<'py, Puzzle>>,
}

#[pyfunction]
pub fn generate(
    wanted: Wanted<'_>,
    cases: usize,
    seed: u64,
    limits: &Bound<'_, PyDict>,
) -> PyResult<Vec<Puzzle>> {
    let Wanted { size, steps, k, .. } = wanted;
    let kind =
        choice("kind", &wanted.kind, CaseKind::from_name, "random, yes, no, hard or unique")?;
    let map = wanted.base.map(|base| base.get().as_maze().cloned()).transpose()?;
    let request =
        Request { puzzle: convert::puzzle_kind(&wanted.puzzle)?, kind, size, steps, k, map };
    let (py, budget) = (limits.py(), budget(limits)?);
    let mut generator = run(py, || Generator::new(request, seed, &budget))?;
    let next = |_| py.check_signals().and_then(|()| run(py, || generator.next_case())).map(Puzzle);
    (0..cases).map(next).collect()
}
