//! Graph algorithms. Nothing here knows a puzzle.

pub(crate) mod bipartite;
pub(crate) mod blossom;
