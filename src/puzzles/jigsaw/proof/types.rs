//! What a proof states, and the comparisons that both sorts of heap share.

use crate::puzzles::jigsaw::reduce::kind::{BOTTOM, Kind, LEFT, RIGHT, TOP, opposite};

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
    pub(super) forward: usize,
    /// Which of the two sides along the lines are flat.
    pub(super) flats: u8,
}

impl Band {
    /// The two sides along the lines.
    pub(super) fn flanks(forward: usize) -> [usize; 2] {
        if forward == RIGHT { [TOP, BOTTOM] } else { [LEFT, RIGHT] }
    }

    pub(super) fn holds(self, kind: Kind) -> bool {
        let [first, last] = Band::flanks(self.forward);
        kind.flats() & (1 << first | 1 << last) == self.flats
    }

    pub(super) fn carries(self, kind: Kind, joint: u8) -> bool {
        let sides = [self.forward, opposite(self.forward)];
        self.holds(kind) && sides.iter().all(|&side| has_joint(kind, side, joint))
    }
}

fn has_joint(kind: Kind, side: usize, joint: u8) -> bool {
    !kind.is_flat(side) && kind.bit(side) == joint
}

pub(super) fn require(condition: bool, otherwise: Proof) -> Result<(), Proof> {
    if condition { Ok(()) } else { Err(otherwise) }
}

/// Compares the pieces and the places for each set of flats, the most flats first.
pub(super) fn examine_places(found: &[u64; 16], needed: &[u64; 16]) -> Result<(), Proof> {
    let unequal =
        (0..16u8).filter(|&flats| found[usize::from(flats)] != needed[usize::from(flats)]);
    unequal.max_by_key(|flats| flats.count_ones()).map_or(Ok(()), |flats| {
        let (found, needed) = (found[usize::from(flats)], needed[usize::from(flats)]);
        Err(Proof::Places { flats, found, needed })
    })
}
