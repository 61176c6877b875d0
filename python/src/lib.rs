//! `gridwit._native`: thin, untyped access to the library. The Python files beside it make the API.

mod arrays;
mod convert;
mod limits;
mod puzzle;
mod questions;
mod shares;
mod sources;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::arrays::permanent;
    #[pymodule_export]
    use super::puzzle::Puzzle;
    #[pymodule_export]
    use super::questions::{
        Stream, estimate_count, extreme, most_pieces, odds, repair, sizes, solve, stream, tally,
        total_weights,
    };
    #[pymodule_export]
    use super::shares::{fingerprint, merge, share};
    #[pymodule_export]
    use super::sources::{generate, load, read};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
