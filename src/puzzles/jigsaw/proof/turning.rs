//! The proofs for pieces that may be turned.

use super::types::{Proof, examine_places, require};
use crate::puzzles::jigsaw::model::shape::Edge;
use crate::puzzles::jigsaw::reduce::heap::Heap;
use crate::puzzles::jigsaw::reduce::kind::Kind;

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

/// A border piece by its joints behind and ahead, going clockwise. A joint is 1 where its jut
/// points clockwise.
type Arc = [usize; 2];

/// However a border piece is turned, the same side of it leads the way clockwise.
fn ring_arc(kind: Kind) -> Option<Arc> {
    let beside_flat = |quarters: usize| {
        (0..4).find(|&side| !kind.is_flat(side) && kind.is_flat((side + quarters) % 4))
    };
    let (behind, ahead) = (kind.edge(beside_flat(1)?), kind.edge(beside_flat(3)?));
    Some([behind == Edge::Cavity, ahead == Edge::Jut].map(usize::from))
}

fn examine_ring(heap: &Heap) -> Result<(), Proof> {
    let (mut all, mut between_corners) = ([[0; 2]; 2], [[0; 2]; 2]);
    let (mut corners, mut corners_found) = ([Arc::default(); 4], 0);
    for (kind, count) in heap.classes() {
        let Some([behind, ahead]) = ring_arc(kind) else { continue };
        all[behind][ahead] += u64::from(count);
        if kind.flats().count_ones() == 1 {
            between_corners[behind][ahead] += u64::from(count);
        } else {
            corners[corners_found..][..count as usize].fill([behind, ahead]);
            corners_found += count as usize;
        }
    }
    let [[anticlockwise, both_juts], [both_cavities, clockwise]] = all;
    let (juts, cavities) = (clockwise + both_juts, clockwise + both_cavities);
    require(juts == cavities, Proof::RingBalance { juts, cavities })?;
    let connected = both_juts > 0 || clockwise == 0 || anticlockwise == 0;
    require(connected, Proof::RingSplit { clockwise, anticlockwise })?;

    let lengths = [heap.cols, heap.rows, heap.cols, heap.rows].map(|side| side as u64 - 2);
    let closes = |order: [usize; 4]| {
        let corners = order.map(|corner| corners[corner]);
        (0..16).any(|uniform| sides_can_be_filled(corners, lengths, uniform, between_corners))
    };
    require(orders_of_four().any(closes), Proof::RingCorners)
}

fn orders_of_four() -> impl Iterator<Item = [usize; 4]> {
    (0..24).map(|rank| {
        let mut order = [0, 1, 2, 3];
        order.swap(0, rank % 4);
        order.swap(1, 1 + rank / 4 % 3);
        order.swap(2, 2 + rank / 12);
        order
    })
}

/// Whether the pieces with one flat fill the sides after each corner, if the sides in the set
/// `uniform` keep one joint throughout. Any other side has runs of both joints, so it takes any
/// pieces that carry a joint through, and pairs of switching pieces while it has room.
fn sides_can_be_filled(
    corners: [Arc; 4],
    lengths: [u64; 4],
    uniform: u8,
    arcs: [[u64; 2]; 2],
) -> bool {
    let (mut carriers_needed, mut switches_needed, mut room_for_switches) = ([0; 2], 0, 0);
    for (side, length) in lengths.into_iter().enumerate() {
        let (first, last) = (corners[side][1], corners[(side + 1) % 4][0]);
        let fewest_switches = if first == last { 2 } else { 1 };
        match uniform >> side & 1 == 1 {
            true if first == last => carriers_needed[first] += length,
            false if length >= fewest_switches => {
                switches_needed += fewest_switches;
                room_for_switches += length - (length - fewest_switches) % 2;
            }
            _ => return false,
        }
    }
    (switches_needed..=room_for_switches).contains(&(arcs[0][1] + arcs[1][0]))
        && (0..2).all(|joint| carriers_needed[joint] <= arcs[joint][joint])
}
