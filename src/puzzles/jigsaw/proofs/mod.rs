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
mod words;

use super::heap::Heap;
use super::kind::{BOTTOM, Kind, LEFT, RIGHT, TOP, opposite};

/// Why a heap has no assembly. A side of `None` stands for all four together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Proof {
    Flats {
        side: Option<usize>,
        found: u64,
        needed: u64,
    },
    /// The juts on `side` do not match the cavities on the opposite side.
    Balance {
        side: Option<usize>,
        juts: u64,
        cavities: u64,
    },
    Places {
        flats: u8,
        found: u64,
        needed: u64,
    },
    /// Along the band, the forward juts do not match the backward cavities.
    StripBalance {
        band: Band,
        juts: u64,
        cavities: u64,
    },
    /// Some pieces of the band carry `joint` straight through, and none begins a run of it.
    StripSplit {
        band: Band,
        joint: u8,
    },
    RingBalance {
        juts: u64,
        cavities: u64,
    },
    /// All border pieces carry their joint straight through, and both joints occur.
    RingSplit {
        clockwise: u64,
        anticlockwise: u64,
    },
    /// In no order of the corners do the other border pieces fill the sides between them.
    RingCorners,
    /// `joints` and `runs` are the horizontal and the vertical one.
    Crossing {
        joints: [u8; 2],
        runs: [u64; 2],
        pieces: u64,
    },
    /// A complete search found nothing.
    Exhausted,
}

/// The rows (`forward` is right) or the columns (`forward` is bottom) with the given flats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Band {
    forward: usize,
    /// Which of the two sides along the lines are flat.
    flats: u8,
}

impl Band {
    /// The two sides along the lines.
    fn flanks(forward: usize) -> [usize; 2] {
        if forward == RIGHT { [TOP, BOTTOM] } else { [LEFT, RIGHT] }
    }

    fn holds(self, kind: Kind) -> bool {
        let [first, last] = Band::flanks(self.forward);
        kind.flats() & (1 << first | 1 << last) == self.flats
    }

    fn carries(self, kind: Kind, joint: u8) -> bool {
        let sides = [self.forward, opposite(self.forward)];
        self.holds(kind) && sides.iter().all(|&side| has_joint(kind, side, joint))
    }
}

fn has_joint(kind: Kind, side: usize, joint: u8) -> bool {
    !kind.is_flat(side) && kind.bit(side) == joint
}

/// The simplest of the cheap proofs that holds. The heap has as many pieces as places.
pub(crate) fn refute(heap: &Heap) -> Option<Proof> {
    if heap.turn { turning::examine(heap) } else { fixed::examine(heap) }.err()
}

fn require(condition: bool, otherwise: Proof) -> Result<(), Proof> {
    if condition { Ok(()) } else { Err(otherwise) }
}

/// Compares the pieces and the places for each set of flats, the most flats first.
fn examine_places(found: &[u64; 16], needed: &[u64; 16]) -> Result<(), Proof> {
    let unequal =
        (0..16u8).filter(|&flats| found[usize::from(flats)] != needed[usize::from(flats)]);
    unequal.max_by_key(|flats| flats.count_ones()).map_or(Ok(()), |flats| {
        let (found, needed) = (found[usize::from(flats)], needed[usize::from(flats)]);
        Err(Proof::Places { flats, found, needed })
    })
}
