//! The proofs for pieces that are not turned.

use super::types::{Band, Proof, examine_places, require};
use crate::puzzles::jigsaw::reduce::heap::Heap;
use crate::puzzles::jigsaw::reduce::kind::{BOTTOM, Kind, LEFT, RIGHT, TOP, opposite};

/// The ends of an arc are the joints 0 and 1, and this.
const FLAT: usize = 2;
/// The directions in which rows and columns are read.
const FORWARD: [usize; 2] = [RIGHT, BOTTOM];

/// A band's pieces by the joint behind them and the joint ahead.
type Arcs = [[u64; 3]; 3];

pub(super) fn examine(heap: &Heap) -> Result<(), Proof> {
    let mut by_flats = [0; 16];
    // For each direction: the lines between, the first line, the last line, and the only line.
    let mut bands = [[Arcs::default(); 4]; 2];
    for (kind, count) in heap.classes() {
        by_flats[usize::from(kind.flats())] += u64::from(count);
        for (bands, forward) in bands.iter_mut().zip(FORWARD) {
            let [first, last] = Band::flanks(forward).map(|side| usize::from(kind.is_flat(side)));
            let end = |side| usize::from(kind.bit(side)) + FLAT * usize::from(kind.is_flat(side));
            bands[first + 2 * last][end(opposite(forward))][end(forward)] += u64::from(count);
        }
    }

    for (side, needed) in [heap.cols, heap.rows, heap.cols, heap.rows].into_iter().enumerate() {
        let found =
            (0..16).filter(|flats| flats >> side & 1 == 1).map(|flats| by_flats[flats]).sum();
        let needed = needed as u64;
        require(found == needed, Proof::Flats { side: Some(side), found, needed })?;
    }
    for (bands, forward) in bands.iter().zip(FORWARD) {
        let (juts, cavities) = (bands.iter().map(juts).sum(), bands.iter().map(cavities).sum());
        require(juts == cavities, Proof::Balance { side: Some(forward), juts, cavities })?;
    }
    examine_places(&by_flats, &std::array::from_fn(|flats| heap.places(flats as u8) as u64))?;
    for (bands, forward) in bands.iter().zip(FORWARD) {
        let [first, last] = Band::flanks(forward).map(|side| 1 << side);
        for (index, flats) in [(1, first), (2, last), (3, first | last), (0, 0)] {
            examine_band(Band { forward, flats }, &bands[index])?;
        }
    }
    examine_crossings(heap, [&bands[0][0], &bands[1][0]])
}

fn juts(arcs: &Arcs) -> u64 {
    arcs.iter().map(|from| from[1]).sum()
}

fn cavities(arcs: &Arcs) -> u64 {
    arcs[1].iter().sum()
}

/// The number of runs of `joint`, which is the number of pieces that begin one.
fn runs(arcs: &Arcs, joint: u8) -> u64 {
    let joint = usize::from(joint);
    arcs[1 - joint][joint] + arcs[FLAT][joint]
}

fn examine_band(band: Band, arcs: &Arcs) -> Result<(), Proof> {
    let (juts, cavities) = (juts(arcs), cavities(arcs));
    require(juts == cavities, Proof::StripBalance { band, juts, cavities })?;
    // With only two joints, loops are all that a balanced band can fail to reach.
    for joint in [0, 1] {
        let loops = arcs[usize::from(joint)][usize::from(joint)];
        require(loops == 0 || runs(arcs, joint) > 0, Proof::StripSplit { band, joint })?;
    }
    Ok(())
}

fn examine_crossings(heap: &Heap, inner_bands: [&Arcs; 2]) -> Result<(), Proof> {
    if heap.places(0) == 0 {
        return Ok(());
    }
    for joints in [[0, 0], [0, 1], [1, 0], [1, 1]] {
        let runs = [0, 1].map(|direction| runs(inner_bands[direction], joints[direction]));
        let inner = (0..16).map(|bits| Kind::new(0, bits));
        let crossing = inner.filter(|&kind| is_crossing(kind, joints));
        let pieces = crossing.map(|kind| u64::from(heap.count(kind))).sum();
        require(pieces <= runs[0] * runs[1], Proof::Crossing { joints, runs, pieces })?;
    }
    Ok(())
}

/// Whether an inner piece lies on a horizontal and on a vertical run of these joints.
#[inline]
pub(super) fn is_crossing(kind: Kind, [across, down]: [u8; 2]) -> bool {
    kind.flats() == 0
        && (kind.bit(LEFT) == across || kind.bit(RIGHT) == across)
        && (kind.bit(TOP) == down || kind.bit(BOTTOM) == down)
}
