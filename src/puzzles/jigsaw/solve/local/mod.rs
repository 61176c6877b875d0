//! The fast way to YES: local search towards the heap's count of each kind.
//!
//! Any choice of a direction for each inside edge is a board on which all neighbours fit. It is an
//! assembly when it has as many pieces of each kind as the heap. So the search keeps a full board
//! and lowers its *distance*, the number of its pieces that the heap cannot supply. Distance 0 is
//! an assembly by construction; failing to reach it proves nothing.
//!
//! A greedy [`fill`] gives the start, and a Metropolis [`walk`] of edge flips and ejection chains
//! does the rest, under each of the [`recipes`] in turn. Beside that runs a search for a repeating
//! [`pattern`]. A *loose* heap, one with many kinds and so with many assemblies, costs a few units
//! of work for each cell. Every heap takes about 12 bytes a cell.

mod annealing;
mod axis;
mod board;
mod closest;
mod fill;
mod goal;
mod ledger;
mod moves;
mod pattern;
mod pattern_search;
mod recipes;
mod search;
mod sides;
#[cfg(test)]
pub(crate) mod tests;
mod tiling;
mod walk;

pub(crate) use search::{LocalSearch, NANOSECONDS_PER_WORK, approximate};
