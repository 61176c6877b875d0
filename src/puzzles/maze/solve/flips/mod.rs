//! Finds paths of a wanted length by rerouting round the faces of the plane graph.
//!
//! A face is a square of four cells or the ring of cells round a clump of walls. Where the path
//! meets a face in one stretch and nowhere else, it may take the other way round instead and is
//! still a path. Flips are made greedily, and by simulated annealing when that stalls. A flip costs
//! the size of its face. The method can only say YES.

mod anneal;
mod faces;
mod merge;
mod route;

pub(super) use anneal::{Cooling, FlipAnnealer};
pub(super) use merge::CoverCycles;
pub(super) use route::FlipRoute;
