//! The proofs for pieces that may be turned.

use super::{Proof, examine_places, require};
use crate::jigsaw::Edge;
use crate::jigsaw::heap::Heap;
use crate::jigsaw::kind::Kind;

pub(super) fn examine(heap: &Heap) -> Result<(), Proof> {
    let total = |sides: fn(Kind) -> u8| -> u64 {
        heap.classes().map(|(kind, count)| u64::from(count * sides(kind).count_ones())).sum()
    };
    let (found, needed) = (total(Kind::flats), 2 * (heap.rows + heap.cols) as u64);
    require(found == needed, Proof::Flats { side: None, found, needed })?;
    let (juts, cavities) = (total(Kind::juts), total(Kind::cavities));
    require(juts == cavities, Proof::Balance { side: None, juts, cavities })?;

    let (mut found, mut needed) = ([0; 16], [0; 16]);
    for (class, count) in heap.classes() {
        found[usize::from(class.flats())] += u64::from(count);
    }
    for flats in 0..16 {
        needed[usize::from(Kind::new(flats, 0).class().flats())] += heap.places(flats) as u64;
    }
    examine_places(&found, &needed)?;
    if heap.rows.min(heap.cols) == 1 { Ok(()) } else { examine_ring(heap) }
}

/// However a border piece is turned, the same side of it leads the way clockwise.
fn examine_ring(heap: &Heap) -> Result<(), Proof> {
    let [[both_cavities, anticlockwise], [clockwise, both_juts]] = [Edge::Cavity, Edge::Jut]
        .map(|ahead| [Edge::Cavity, Edge::Jut].map(|behind| Some((ahead, behind))))
        .map(|pairs| pairs.map(|pair| heap.count_where(|kind| ring_edges(kind) == pair)));
    let (juts, cavities) = (clockwise + both_juts, clockwise + both_cavities);
    require(juts == cavities, Proof::RingBalance { juts, cavities })?;
    let connected = both_juts > 0 || clockwise == 0 || anticlockwise == 0;
    require(connected, Proof::RingSplit { clockwise, anticlockwise })
}

/// The edges of a border piece that face the next piece clockwise and the previous one.
fn ring_edges(kind: Kind) -> Option<(Edge, Edge)> {
    let beside_flat = |quarters: usize| {
        (0..4).find(|&side| !kind.is_flat(side) && kind.is_flat((side + quarters) % 4))
    };
    Some((kind.edge(beside_flat(3)?), kind.edge(beside_flat(1)?)))
}
