//! `gridwit._native`: thin, untyped access to the library. The Python files beside it make the API.

mod convert;
mod limits;
mod puzzle;
mod shares;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::puzzle::{Puzzle, Stream, read};
    #[pymodule_export]
    use super::shares::{fingerprint, merge, share};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
