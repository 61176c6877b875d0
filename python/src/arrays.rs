//! `permanent`, which is native because a small NumPy array takes no longer than a call in Python.

use bytemuck::try_cast_slice;
use gridwit::unstable::matrices::{SMALL_MATRIX_ROWS, SmallMatrix};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyDict, PyType};

use crate::convert::{self, Object, Optional};

/// NumPy's array type, and its native `float64`, `complex128` and `int64`.
struct NumPy {
    array: Py<PyType>,
    dtypes: [Py<PyAny>; 3],
}

/// `None` until NumPy's own array is seen, so that nothing is imported for its sake.
fn numpy(matrix: &Bound<'_, PyAny>) -> PyResult<Option<&'static NumPy>> {
    static NUMPY: PyOnceLock<NumPy> = PyOnceLock::new();
    let py = matrix.py();
    if NUMPY.get(py).is_none() && matrix.get_type().fully_qualified_name()? != "numpy.ndarray" {
        return Ok(None);
    }
    let find = || {
        let dtype =
            |name| PyResult::Ok(py.import("numpy")?.call_method1("dtype", (name,))?.unbind());
        let dtypes = [dtype("float64")?, dtype("complex128")?, dtype("int64")?];
        Ok(NumPy { array: matrix.get_type().unbind(), dtypes })
    };
    NUMPY.get_or_try_init(py, find).map(Some)
}

/// The permanent of a square matrix, dense or sparse. The empty matrix gives 1.
///
/// It is an exact `int` for integers, and for zeros and ones of any type. Otherwise it is a `float`
/// or a `complex`, and `Rooks(matrix).total_weight()` also bounds its error.
#[pyfunction]
#[pyo3(signature = (matrix, *, verify = None, **limits))]
#[pyo3(text_signature = "(matrix, *, verify=False, **limits)")]
pub fn permanent<'py>(
    matrix: &Bound<'py, PyAny>,
    verify: Optional<'py>,
    limits: Option<Bound<'py, PyDict>>,
) -> Object<'py> {
    static OF_BOARD: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let (py, verify) = (matrix.py(), verify.map_or(Ok(false), |verify| verify.is_truthy())?);
    if !verify
        && limits.is_none()
        && let Some(value) = small_permanent(matrix)?
    {
        return Ok(value);
    }
    let of_board = OF_BOARD.import(py, "gridwit._matrices", "permanent_of_board")?;
    of_board.call1((matrix, verify, limits.unwrap_or_else(|| PyDict::new(py))))
}

/// `None` if the matrix must be read as a board.
fn small_permanent<'py>(matrix: &Bound<'py, PyAny>) -> PyResult<Optional<'py>> {
    let py = matrix.py();
    let Some(numpy) = numpy(matrix)?.filter(|numpy| matrix.get_type().is(&numpy.array)) else {
        return Ok(None);
    };
    // These are quicker to get than the tuple `shape`.
    let number = |name| matrix.getattr(name)?.extract::<usize>();
    let rows = if number(intern!(py, "ndim"))? == 2 { matrix.len()? } else { usize::MAX };
    if rows > SMALL_MATRIX_ROWS || number(intern!(py, "size"))? != rows * rows {
        return Ok(None);
    }
    let dtype = matrix.getattr(intern!(py, "dtype"))?;
    let kind = numpy.dtypes.iter().position(|known| dtype.is(known));
    // An array that was pickled has a copy of its type.
    let is_equal = |known| dtype.eq(known).unwrap_or(false);
    let Some(kind) = kind.or_else(|| numpy.dtypes.iter().position(is_equal)) else {
        return Ok(None);
    };
    let bytes = matrix.call_method0(intern!(py, "tobytes"))?;
    let bytes = bytes.cast::<PyBytes>()?.as_bytes();
    let entries = match kind {
        0 => try_cast_slice(bytes).map(SmallMatrix::Real),
        1 => try_cast_slice(bytes).map(SmallMatrix::Complex),
        _ => try_cast_slice(bytes).map(SmallMatrix::Whole),
    };
    let permanent = entries.ok().and_then(SmallMatrix::permanent);
    permanent.map(|value| convert::weight(py, &value)).transpose()
}
