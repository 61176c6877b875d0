//! The questions that can be put to a puzzle. Each takes the limits as its last argument.

use std::sync::Mutex;

use gridwit::unstable::asking::{AnySolutions, Solution, puzzle_of};
use gridwit::unstable::pictures::svg_of_odds;
use gridwit::unstable::report::OddsTable;
use gridwit::{Answer, Case, Maze};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{self, Object, Optional};
use crate::limits::{budget, exception, run};
use crate::puzzle::Puzzle;

type Limits<'py> = Bound<'py, PyDict>;

/// A heat map is made at once, so that odds are plain data. Of a larger board there is none.
const MOST_CELLS_DRAWN: usize = 10_000;

/// The solution and the reason, of which one is `None`.
#[pyfunction]
pub fn solve<'py>(puzzle: &Puzzle, limits: &Limits<'py>) -> Object<'py> {
    let (py, budget) = (limits.py(), budget(limits)?);
    let answer = run(py, || puzzle_of(&puzzle.0).any_solve(&budget))?;
    let solution = answer.solution().map(|solution| convert::solution(py, solution)).transpose()?;
    let reason = answer.reason().map(|reason| convert::reason(py, reason)).transpose()?;
    (solution, reason).into_bound_py_any(py)
}

#[pyfunction]
pub fn tally<'py>(
    puzzle: &Puzzle,
    question: &str,
    verify: bool,
    limits: &Limits<'py>,
) -> Object<'py> {
    let (py, budget, question) = (limits.py(), budget(limits)?, convert::question(question)?);
    if !verify {
        return convert::tally(py, &run(py, || puzzle_of(&puzzle.0).tally(question, &budget))?);
    }
    let both = run(py, || puzzle_of(&puzzle.0).verified_tally(question, &budget))?;
    match both.mismatch() {
        Some(reason) => Err(PyRuntimeError::new_err(reason.to_string())),
        None => convert::tally(py, &both.first),
    }
}

/// Each size with its total weight and the error of that: for k alone, or for `every` size that
/// has a placement.
#[pyfunction]
pub fn total_weights<'py>(
    puzzle: &Puzzle,
    every: bool,
    verify: bool,
    limits: &Limits<'py>,
) -> Object<'py> {
    let (py, budget, rooks) = (limits.py(), budget(limits)?, puzzle.as_rooks()?);
    let budget = if verify { budget.verifying() } else { budget };
    let totals = run(py, || match every {
        true => rooks.total_weights(&budget),
        false => Ok(vec![(rooks.k(), rooks.total_weight(&budget)?)]),
    })?;
    let totals = totals.iter().map(|(k, t)| Ok((k, convert::weight(py, t.value())?, t.error())));
    totals.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
}

/// The path, the reason why there is none, and the bound on the steps.
#[pyfunction]
pub fn extreme<'py>(puzzle: &Puzzle, is_longest: bool, limits: &Limits<'py>) -> Object<'py> {
    let (py, budget, maze) = (limits.py(), budget(limits)?, puzzle.as_maze()?);
    let search = if is_longest { Maze::longest } else { Maze::shortest };
    let answer: Answer<_> = run(py, || search(maze, &budget))?;
    let path = answer.solution().map(|best| convert::cells(py, best.path())).transpose()?;
    let reason = answer.reason().map(|reason| convert::reason(py, reason)).transpose()?;
    (path, reason, answer.solution().map(|best| best.bound())).into_bound_py_any(py)
}

/// The sizes that have a solution, those that a limit left open, and that limit's exception.
#[pyfunction]
pub fn sizes<'py>(puzzle: &Puzzle, limits: &Limits<'py>) -> Object<'py> {
    let (py, budget) = (limits.py(), budget(limits)?);
    let found = run(py, || puzzle_of(&puzzle.0).any_sizes(&budget))?;
    let limit = found.stop().map(|stop| exception(py, stop).into_value(py));
    (found.sizes(), found.undecided(), limit).into_bound_py_any(py)
}

#[pyfunction]
pub fn most_pieces(puzzle: &Puzzle, limits: &Limits<'_>) -> PyResult<usize> {
    let (budget, rooks) = (budget(limits)?, puzzle.as_rooks()?);
    run(limits.py(), || rooks.most_pieces(&budget))
}

/// The new pieces by number, the mended jigsaw, its assembly, and the fewest pieces that must go.
#[pyfunction]
pub fn repair<'py>(puzzle: &Puzzle, limits: &Limits<'py>) -> Object<'py> {
    let (py, budget, jigsaw) = (limits.py(), budget(limits)?, puzzle.as_jigsaw()?);
    let repair = run(py, || jigsaw.repair(&budget))?;
    let assembly =
        Solution::Assembly(std::borrow::Cow::Borrowed(repair.assembly()), jigsaw.columns());
    let (replacements, mended) =
        (repair.replacements().collect::<Vec<_>>(), Case::Jigsaw(repair.jigsaw().clone()));
    (replacements, Puzzle(mended), convert::solution(py, &assembly)?, repair.lower_bound())
        .into_bound_py_any(py)
}

/// The total, the confidence, the heat map, and for each used cell its count, share and interval.
/// `estimate` holds the precision and the seed.
#[pyfunction]
pub fn odds<'py>(
    puzzle: &Puzzle,
    estimate: Option<(f64, u64)>,
    limits: &Limits<'py>,
) -> Object<'py> {
    let (py, budget) = (limits.py(), budget(limits)?);
    let odds: Box<dyn OddsTable> = match (estimate, &puzzle.0) {
        (None, case) => Box::new(run(py, || puzzle_of(case).any_odds(&budget))?),
        (Some((precision, seed)), Case::Maze(maze)) => {
            Box::new(run(py, || maze.estimate_odds(precision, seed, &budget))?)
        }
        (Some((precision, seed)), _) => {
            let rooks = puzzle.as_rooks()?;
            Box::new(run(py, || rooks.estimate_odds(precision, seed, &budget))?)
        }
    };
    let count = |count: Option<_>| count.map(|count| convert::count(py, count)).transpose();
    let cells = odds.shares().map(|used| {
        Ok(((used.cell.row, used.cell.column), count(used.count)?, used.share, used.interval))
    });
    let (rows, columns) = puzzle_of(&puzzle.0).size();
    let svg = (odds.is_solvable() && rows * columns <= MOST_CELLS_DRAWN)
        .then(|| svg_of_odds(&puzzle.0, &*odds));
    (count(odds.total())?, odds.confidence(), svg, cells.collect::<PyResult<Vec<_>>>()?)
        .into_bound_py_any(py)
}

/// The estimate, the ends of its interval, and their confidence.
#[pyfunction]
pub fn estimate_count<'py>(
    puzzle: &Puzzle,
    precision: f64,
    seed: u64,
    limits: &Limits<'py>,
) -> Object<'py> {
    let (py, budget) = (limits.py(), budget(limits)?);
    let estimate = match &puzzle.0 {
        Case::Maze(maze) => run(py, || maze.estimate_count(precision, seed, &budget))?,
        _ => {
            let rooks = puzzle.as_rooks()?;
            run(py, || rooks.estimate_count(precision, seed, &budget))?
        }
    };
    let [value, low, high] =
        [estimate.value(), estimate.low(), estimate.high()].map(|count| convert::count(py, count));
    (value?, low?, high?, estimate.confidence()).into_bound_py_any(py)
}

/// Samples under a seed, or else every solution.
#[pyfunction]
pub fn stream(puzzle: &Puzzle, seed: Option<u64>, limits: &Limits<'_>) -> PyResult<Stream> {
    Ok(Stream(Mutex::new(puzzle_of(&puzzle.0).stream(seed, &budget(limits)?))))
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
