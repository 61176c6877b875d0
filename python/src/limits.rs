//! Running the library without the GIL, within limits, and listening for Ctrl-C meanwhile.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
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

struct SignalWatch {
    /// Called at each look; it raises to abandon the work.
    check: Option<Py<PyAny>>,
    interrupted: AtomicBool,
}

impl Observer for SignalWatch {
    fn keep_going(&self) -> bool {
        if NEXT_LOOK.get().is_some_and(|due| Instant::now() >= due) {
            let look = |py: Python<'_>| {
                py.check_signals()?;
                self.check.iter().try_for_each(|check| check.call0(py).map(drop))
            };
            if let Some(Err(raised)) = Python::try_attach(look) {
                RAISED.set(Some(raised));
                self.interrupted.store(true, Relaxed);
            }
            NEXT_LOOK.set(Some(Instant::now() + BETWEEN_LOOKS));
        }
        !self.interrupted.load(Relaxed)
    }
}

/// The budget for the keywords `time_limit`, `memory_limit` and `threads`.
pub fn budget(limits: &Bound<'_, PyDict>) -> PyResult<Budget> {
    checked_budget(limits, None)
}

/// The same, with a function that is called now and then and may raise to abandon the work.
pub fn checked_budget(limits: &Bound<'_, PyDict>, check: Option<Py<PyAny>>) -> PyResult<Budget> {
    let mut budget = Budget::new();
    for (name, value) in limits {
        let name = name.cast::<PyString>()?.to_str()?;
        let refuse =
            |expected| PyValueError::new_err(format!("{name} is {value:?}; expected {expected}"));
        budget = match name {
            "time_limit" | "memory_limit" | "threads" if value.is_none() => budget,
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
                let known = "the limits are time_limit, memory_limit and threads";
                return Err(PyTypeError::new_err(format!(
                    "unexpected keyword argument '{name}'; {known}"
                )));
            }
        };
    }
    Ok(with_observer(budget, Arc::new(SignalWatch { check, interrupted: AtomicBool::new(false) })))
}

/// Runs `work` with the GIL released, and turns a stop into its exception.
pub fn run<T: Send>(py: Python<'_>, work: impl FnOnce() -> Result<T, Stop> + Send) -> PyResult<T> {
    let outer = NEXT_LOOK.replace(Some(Instant::now() + BETWEEN_LOOKS));
    let result = py.detach(work);
    NEXT_LOOK.set(outer);
    if let Some(raised) = RAISED.take() {
        return Err(raised);
    }
    result.or_else(|stop| {
        let reason = convert::reason(py, stop.reason())?.unbind();
        Err(match stop.kind() {
            StopKind::TimeLimit | StopKind::OutOfReach => TimeLimitError::new_err((reason,)),
            StopKind::MemoryLimit => MemoryLimitError::new_err((reason,)),
            StopKind::Unsupported => PyValueError::new_err(stop.to_string()),
            _ => PyRuntimeError::new_err(stop.to_string()),
        })
    })
}
