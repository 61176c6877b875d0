//! Running the library without the GIL, within limits, and meanwhile listening for Ctrl-C
//! and passing on warnings and progress.

use std::cell::{Cell, RefCell};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use gridwit::unstable::control::{Observer, parse_bytes, with_observer};
use gridwit::{Budget, Stop, StopKind};
use pyo3::exceptions::{PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::convert;

pyo3::import_exception!(gridwit._results, TimeLimitError);
pyo3::import_exception!(gridwit._results, MemoryLimitError);

/// Looking for a signal takes the GIL, so it is done only this often.
const BETWEEN_LOOKS: Duration = Duration::from_millis(40);

thread_local! {
    /// Set on a thread that Python called us on; worker threads never touch the interpreter.
    static NEXT_LOOK: Cell<Option<Instant>> = const { Cell::new(None) };
    /// What a signal handler raised on this thread.
    static RAISED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

#[derive(Default)]
struct Watch {
    /// Called at each look; it raises to abandon the work.
    check: Option<Py<PyAny>>,
    /// Called at each look with the task and the fraction that is done.
    progress: Option<Py<PyAny>>,
    news: Mutex<News>,
    interrupted: AtomicBool,
}

/// What any thread has reported since the last look.
#[derive(Default)]
struct News {
    warnings: Vec<String>,
    task: Option<(&'static str, Option<f64>)>,
}

impl Watch {
    fn news(&self) -> MutexGuard<'_, News> {
        self.news.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn look(&self, py: Python<'_>) -> PyResult<()> {
        py.check_signals()?;
        self.check.iter().try_for_each(|check| check.call0(py).map(drop))?;
        let (warnings, task) = {
            let mut news = self.news();
            (std::mem::take(&mut news.warnings), news.task.unwrap_or(("working", None)))
        };
        for line in warnings {
            py.import("gridwit._watching")?.call_method1("warn_of_long_run", (line,))?;
        }
        self.progress.iter().try_for_each(|progress| progress.call1(py, task).map(drop))
    }
}

impl Observer for Watch {
    fn keep_going(&self) -> bool {
        if NEXT_LOOK.get().is_some_and(|due| Instant::now() >= due) {
            if let Some(Err(raised)) = Python::try_attach(|py| self.look(py)) {
                RAISED.set(Some(raised));
                self.interrupted.store(true, Relaxed);
            }
            NEXT_LOOK.set(Some(Instant::now() + BETWEEN_LOOKS));
        }
        !self.interrupted.load(Relaxed)
    }

    fn warn(&self, line: &str) {
        // A share's own front end, which gave the check, does the talking.
        if self.check.is_none() {
            self.news().warnings.push(line.to_owned());
            NEXT_LOOK.set(NEXT_LOOK.get().map(|_| Instant::now()));
            self.keep_going();
        }
    }

    fn progress(&self, task: &'static str, fraction: Option<f64>) {
        if self.progress.is_some() {
            self.news().task = Some((task, fraction));
        }
    }
}

/// The budget for the keywords `time_limit`, `memory_limit`, `threads` and `progress`.
pub fn budget(limits: &Bound<'_, PyDict>) -> PyResult<Budget> {
    checked_budget(limits, None)
}

/// The same, with a function that is called now and then and may raise to abandon the work.
pub fn checked_budget(limits: &Bound<'_, PyDict>, check: Option<Py<PyAny>>) -> PyResult<Budget> {
    let (mut budget, mut watch) = (Budget::new(), Watch { check, ..Watch::default() });
    for (name, value) in limits {
        let name = name.cast::<PyString>()?.to_str()?;
        let refuse =
            |expected| PyValueError::new_err(format!("{name} is {value:?}; expected {expected}"));
        budget = match name {
            "time_limit" | "memory_limit" | "threads" | "progress" if value.is_none() => budget,
            "progress" if value.is_callable() => {
                watch.progress = Some(value.unbind());
                budget
            }
            "progress" if !value.is_truthy()? => budget,
            "progress" => return Err(refuse("True, or a function of a task and a fraction")),
            "time_limit" => {
                let limit = Duration::try_from_secs_f64(value.extract()?);
                budget.time_limit(limit.map_err(|_| refuse("a number of seconds"))?)
            }
            "memory_limit" => {
                let bytes = parse_bytes(value.str()?.to_str()?);
                budget.memory_limit(bytes.ok_or_else(|| refuse("bytes, or a size such as '500M'"))?)
            }
            "threads" => {
                let threads =
                    usize::try_from(value.extract::<i64>()?).ok().filter(|&threads| threads > 0);
                budget.threads(threads.ok_or_else(|| refuse("1 or more"))?)
            }
            _ => {
                let known = "the limits are time_limit, memory_limit, threads and progress";
                return Err(PyTypeError::new_err(format!(
                    "unexpected keyword argument '{name}'; {known}"
                )));
            }
        };
    }
    Ok(with_observer(budget, Arc::new(watch)))
}

/// Runs `work` with the GIL released, and turns a stop into its exception.
pub fn run<T: Send>(py: Python<'_>, work: impl FnOnce() -> Result<T, Stop> + Send) -> PyResult<T> {
    let outer = NEXT_LOOK.replace(Some(Instant::now() + BETWEEN_LOOKS));
    let result = py.detach(work);
    NEXT_LOOK.set(outer);
    if let Some(raised) = RAISED.take() {
        return Err(raised);
    }
    result.map_err(|stop| exception(py, &stop))
}

pub fn exception(py: Python<'_>, stop: &Stop) -> PyErr {
    let reason = match convert::reason(py, stop.reason()) {
        Ok(reason) => (reason.unbind(),),
        Err(error) => return error,
    };
    match stop.kind() {
        StopKind::TimeLimit | StopKind::OutOfReach => TimeLimitError::new_err(reason),
        StopKind::MemoryLimit => MemoryLimitError::new_err(reason),
        StopKind::Unsupported => PyValueError::new_err(stop.to_string()),
        _ => PyRuntimeError::new_err(stop.to_string()),
    }
}
