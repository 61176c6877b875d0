//! Counts the assemblies of a heap with many kinds by dynamic programming on dense blocks.
//!
//! Idea: lay the inside row by row. The state is the *stock* of pieces left, and two *words*: the
//! open joint of each column, and that of each row. Those start as words of the top and left strips
//! and end as words of the bottom and right ones.
//!
//! The stock fixes how many ones each word has, which leaves few words. And a piece acts on the two
//! words separately. So the counts for one stock are a small matrix, its *block*, and a piece adds
//! a sub-matrix of one block to the next, with no hashing and no keys.
//!
//! Sound because each assembly is one path through the states, weighted by the ways to lay its four
//! strips. The cost is the number of stocks times the size of a block: for 8 x 8 and every kind
//! present, some tens of millions times some tens. A sample goes back through the stored layers.

mod axis;
mod cost;
mod layer;
mod sample;
mod stocks;
mod table;

pub(super) use cost::cost;

use crate::Stop;
use crate::base::budget::Meter;
use crate::puzzles::jigsaw::reduce::arrangement::Counted;
use crate::puzzles::jigsaw::reduce::heap::Heap;
use crate::puzzles::jigsaw::reduce::view::View;
use table::BlockTable;

/// The heap has passed the cheap proofs and has a [`cost`].
pub(super) fn count(
    heap: &Heap,
    view: View,
    for_sampling: bool,
    meter: &Meter,
) -> Result<Counted, Stop> {
    let mut table = BlockTable::new(heap, view, meter)?;
    Ok(Counted { count: table.fill(for_sampling, meter)?, sampler: Box::new(table) })
}
