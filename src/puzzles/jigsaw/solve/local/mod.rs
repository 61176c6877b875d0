//! The fast way to YES: local search towards the heap's count of each kind.
//!
//! Any choice of a direction for each inside edge is a board on which all neighbours fit. It is an
//! assembly when it has as many pieces of each kind as the heap. So the search keeps a full board
//! and lowers its *distance*, the number of its pieces that the heap cannot supply. Distance 0 is
//! an assembly by construction; failing to reach it proves nothing.
//!
//! A Metropolis [`walk`] lowers the distance, from two sorts of start that take turns. A greedy
//! [`fill`] suits a heap without long-range order. A [`tiling`] or a [`mosaic`] of periodic textures
//! suits one that has it. A *loose* heap, one with many kinds and so with many assemblies, costs a
//! few units of work and about 12 bytes for each cell. The others take twice the memory.

mod axis;
mod board;
mod closest;
mod fill;
mod fill_search;
mod goal;
mod ledger;
mod mosaic;
mod mosaic_search;
mod moves;
mod pairs;
mod pattern;
mod recipes;
mod search;
mod sides;
#[cfg(test)]
pub(crate) mod tests;
mod tiling;
mod walk;
mod work;

pub(crate) use search::{LocalSearch, approximate};
pub(crate) use work::NANOSECONDS_PER_WORK;
