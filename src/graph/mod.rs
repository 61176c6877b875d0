//! Graph algorithms. Nothing here knows a puzzle.

pub(crate) mod adjacency;
pub(crate) mod bipartite;
pub(crate) mod blocks;
pub(crate) mod blossom;
pub(crate) mod order;
pub(crate) mod planar;
pub(crate) mod walks;
