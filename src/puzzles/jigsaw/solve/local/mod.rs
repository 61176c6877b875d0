//! The fast way to YES: local search towards the heap's count of each kind.
//!
//! Any choice of a direction for each inside edge is a board on which all neighbours fit. It is an
//! assembly when it has as many pieces of each kind as the heap. So the search keeps a full board
//! and lowers its *distance*, the number of its pieces that the heap cannot supply. Distance 0 is
//! an assembly by construction; failing to reach it proves nothing.
//!
//! A greedy [`fill`] gives the start, and a [`walk`] of flips and chains does the rest, under each
//! of the [`recipes`] in turn. Beside that runs a search for a repeating [`pattern`]. A loose heap
//! costs a few units of work for each cell, and every heap about 12 bytes.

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

pub(crate) use search::NANOSECONDS_PER_WORK;
use search::{Aim, LocalSearch};

use crate::Stop;
use crate::base::budget::Meter;
use crate::puzzles::jigsaw::reduce::heap::Heap;
use crate::puzzles::jigsaw::reduce::kind::Kind;

/// A search for an assembly that can be paused and resumed.
pub(crate) struct AssemblyFinder(LocalSearch);

impl AssemblyFinder {
    pub(crate) fn new(heap: &Heap, meter: &Meter) -> Result<AssemblyFinder, Stop> {
        LocalSearch::new(heap, Aim::Assembly, meter).map(AssemblyFinder)
    }

    /// Searches on for about `work` units of some 10 ns, and tells whether it has an arrangement.
    /// Which one is found does not depend on how the work is sliced.
    pub(crate) fn run(&mut self, work: u64, meter: &Meter) -> Result<bool, Stop> {
        Ok(self.0.run(work, meter)? == 0)
    }

    /// The one that `run` has found.
    pub(crate) fn arrangement(&mut self, meter: &Meter) -> Result<Vec<Kind>, Stop> {
        self.0.closest(meter)
    }
}

/// The board with the fewest pieces from outside the heap that `work` units can find, and their
/// number. The search ends early at `enough` of them.
pub(crate) fn approximate(
    heap: &Heap,
    enough: u32,
    work: u64,
    meter: &Meter,
) -> Result<(u32, Vec<Kind>), Stop> {
    let mut search = LocalSearch::new(heap, Aim::Nearest { enough }, meter)?;
    let distance = search.run(work.max(1), meter)?;
    Ok((distance, search.closest(meter)?))
}
