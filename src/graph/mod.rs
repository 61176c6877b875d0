//! Graph algorithms. Nothing here knows a puzzle.

pub(crate) mod blossom;
