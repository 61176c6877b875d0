//! Boards in the forms that people already have.
//!
//! A form is one file with `fn read(input: &Input<'_>) -> Result<Board, ReadError>`.
#![allow(dead_code)]

mod input;
mod model;
mod number;
mod options;

pub use options::{Form, LoadOptions, NamedLines, Place};
