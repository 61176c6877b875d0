//! Cheap proofs that a heap has no assembly. Each is a necessary condition on the counts of kinds,
//! so all of them together cost a few passes over at most 81 numbers, whatever the board's size.
//!
//! - Every place on the border takes a piece with just its flats.
//! - A jut meets a cavity, so they balance: on the whole board, and within a *band*, which is the
//!   first line, the last line, or all the lines between, since no piece can leave its band.
//! - Read as arcs from one joint to the next, a band's pieces form trails from flat to flat. So
//!   they must be connected, as for an Eulerian trail.
//! - A *run* is a longest stretch of equal joints along a line. A horizontal and a vertical run
//!   share at most one piece, and the counts tell how many runs there are.
//!
//! Pieces that may be turned can change sides and bands. For them only the totals count, and the
//! border as one ring.

mod fixed;
mod turning;
mod types;
mod words;

pub(super) use types::Proof;

use super::reduce::heap::Heap;
use crate::base::budget::Meter;

/// The simplest of the cheap proofs that holds. The heap has as many pieces as places.
pub(crate) fn refute(heap: &Heap) -> Option<Proof> {
    if heap.turn { turning::examine(heap) } else { fixed::examine(heap) }.err()
}

/// The same, with a line for `--explain`.
pub(super) fn refute_and_explain(heap: &Heap, meter: &Meter) -> Option<Proof> {
    let proof = refute(heap);
    meter.explain(|| {
        let (pieces, kinds) = (heap.cells(), heap.classes().count());
        let verdict =
            if proof.is_some() { "rule out any assembly" } else { "pass the cheap proofs" };
        format!("pieces: {pieces}; kinds: {kinds}; their counts {verdict}")
    });
    proof
}
